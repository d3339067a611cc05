//! What the editor says of itself in `initialize`.
//!
//! `lsp_types` would refuse it all for one value from a newer protocol. These types read only what
//! we use, and take a part that they cannot read for absent.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use tower_lsp::lsp_types::{Url, WorkspaceFolder};

use crate::text::ColumnUnit;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct InitializeParams {
    pub process_id: Lenient<Option<u32>>,
    pub initialization_options: Value,
    root_uri: Lenient<Option<Url>>,
    workspace_folders: Lenient<Vec<WorkspaceFolder>>,
    client_info: Lenient<Feature>,
    capabilities: Lenient<Declared>,
}

#[derive(Default)]
pub struct Lenient<T>(pub T);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Declared {
    general: Lenient<General>,
    workspace: Lenient<Workspace>,
    text_document: Lenient<TextDocument>,
    window: Lenient<Window>,
    experimental: Lenient<Experimental>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Experimental {
    puzzle_lsp_inlay_commands: bool,
    puzzle_lsp_commands: bool,
    puzzle_lsp_tokens: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct General {
    position_encodings: Lenient<Vec<String>>,
    markdown: Lenient<Feature>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Workspace {
    apply_edit: Lenient<bool>,
    configuration: Lenient<bool>,
    workspace_edit: Lenient<Feature>,
    did_change_configuration: Lenient<Feature>,
    did_change_watched_files: Lenient<Feature>,
    inlay_hint: Lenient<Feature>,
    code_lens: Lenient<Feature>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TextDocument {
    hover: Lenient<Feature>,
    code_action: Lenient<Feature>,
    document_symbol: Lenient<Feature>,
    semantic_tokens: Lenient<Feature>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Window {
    work_done_progress: Lenient<bool>,
    show_document: Lenient<Feature>,
}

/// The fields that we read of any feature. Each has only some of them.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Feature {
    support: Lenient<bool>,
    dynamic_registration: Lenient<bool>,
    refresh_support: Lenient<bool>,
    document_changes: Lenient<bool>,
    hierarchical_document_symbol_support: Lenient<bool>,
    code_action_literal_support: Option<IgnoredAny>,
    content_format: Lenient<Vec<String>>,
    token_types: Lenient<Vec<String>>,
    token_modifiers: Lenient<Vec<String>>,
    parser: Lenient<String>,
    name: Lenient<String>,
}

/// What the editor can do.
#[derive(Default)]
pub struct Client {
    pub unit: ColumnUnit,
    pub markdown: bool,
    pub apply_edit: bool,
    pub versioned_edits: bool,
    pub nested_symbols: bool,
    pub action_literals: bool,
    pub configuration: bool,
    pub register_configuration: bool,
    pub register_watchers: bool,
    pub progress: bool,
    pub show_document: bool,
    pub refresh_inlays: bool,
    pub refresh_lenses: bool,
    pub inlay_commands: bool,
    /// It has commands of its own for our actions, so its menus can be short.
    pub own_commands: bool,
    /// The only token types and modifiers that it takes, unless it takes any.
    pub known_tokens: Option<Vec<String>>,
    /// Against the protocol, it counts a file whose lines end in CR as one line.
    pub misses_lone_cr: bool,
}

impl InitializeParams {
    pub fn folders(&self) -> Vec<Url> {
        match &self.workspace_folders.0[..] {
            [] => Vec::from_iter(self.root_uri.0.clone()),
            folders => folders.iter().map(|folder| folder.uri.clone()).collect(),
        }
    }

    pub fn client(&self) -> Client {
        let Declared { general, workspace, text_document, window, experimental } =
            &self.capabilities.0;
        let (workspace, document, window) = (&workspace.0, &text_document.0, &window.0);
        let unit = general.0.position_encodings.0.iter().find_map(|name| match name.as_str() {
            "utf-8" => Some(ColumnUnit::Utf8),
            "utf-16" => Some(ColumnUnit::Utf16),
            "utf-32" => Some(ColumnUnit::Char),
            _ => None,
        });
        Client {
            unit: unit.unwrap_or_default(),
            markdown: document.hover.0.content_format.0.iter().any(|format| format == "markdown"),
            apply_edit: workspace.apply_edit.0,
            versioned_edits: workspace.workspace_edit.0.document_changes.0,
            nested_symbols: document.document_symbol.0.hierarchical_document_symbol_support.0,
            action_literals: document.code_action.0.code_action_literal_support.is_some(),
            configuration: workspace.configuration.0,
            register_configuration: workspace.did_change_configuration.0.dynamic_registration.0,
            register_watchers: workspace.did_change_watched_files.0.dynamic_registration.0,
            progress: window.work_done_progress.0,
            show_document: window.show_document.0.support.0,
            refresh_inlays: workspace.inlay_hint.0.refresh_support.0,
            refresh_lenses: workspace.code_lens.0.refresh_support.0,
            inlay_commands: experimental.0.puzzle_lsp_inlay_commands,
            own_commands: experimental.0.puzzle_lsp_commands,
            known_tokens: self.known_tokens(),
            misses_lone_cr: self.client_info.0.name.0 == "helix",
        }
    }

    /// VS Code and Neovim list the protocol's token types and take any, which the protocol has no
    /// way to say. VS Code has many names, so it is known by its Markdown parser.
    fn known_tokens(&self) -> Option<Vec<String>> {
        /// As of version 3.16 of the protocol, but for one that VS Code leaves out.
        const STANDARD_TYPES: usize = 21;
        let Declared { general, text_document, experimental, .. } = &self.capabilities.0;
        let tokens = &text_document.0.semantic_tokens.0;
        let (types, modifiers) = (&tokens.token_types.0, &tokens.token_modifiers.0);
        let is_open_ended =
            self.client_info.0.name.0 == "Neovim" || general.0.markdown.0.parser.0 == "marked";
        if experimental.0.puzzle_lsp_tokens
            || types.is_empty()
            || is_open_ended && types.len() >= STANDARD_TYPES
        {
            return None;
        }
        Some([&types[..], modifiers].concat())
    }
}

impl<'de, T: DeserializeOwned + Default> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(serde_json::from_value(Value::deserialize(deserializer)?).unwrap_or_default()))
    }
}
