//! What we tell the editor that we can do.

use std::collections::BTreeSet;

use serde_json::json;
use tower_lsp::lsp_types::*;

use super::catalog::Catalog;
use super::client::Client;
use super::legend::Legend;
use super::{ext, to_proto};
use crate::analysis::FileType;
use crate::ide::settings;
use crate::puzzles::LANGUAGES;

pub fn of_server(client: &Client) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..TextDocumentSyncOptions::default()
    };
    let kinds = vec![
        CodeActionKind::QUICKFIX,
        CodeActionKind::REFACTOR_REWRITE,
        CodeActionKind::SOURCE,
        CodeActionKind::SOURCE_FIX_ALL,
    ];
    let tokens = SemanticTokensOptions {
        legend: Legend::of(client).to_proto(),
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..SemanticTokensOptions::default()
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    let code_actions = if client.action_literals {
        CodeActionOptions { code_action_kinds: Some(kinds), ..CodeActionOptions::default() }.into()
    } else {
        CodeActionProviderCapability::Simple(true)
    };
    let catalog = Catalog::new();
    ServerCapabilities {
        experimental: Some(json!({ "puzzleLsp": catalog })),
        position_encoding: Some(to_proto::encoding(client.unit)),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec!["@".into()]),
            ..CompletionOptions::default()
        }),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(code_actions),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(false) }),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: ext::COMMANDS.iter().map(|&name| name.into()).collect(),
            ..ExecuteCommandOptions::default()
        }),
        document_highlight_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_on_type_formatting_provider: Some(typed_symbols()),
        folding_range_provider: Some(true.into()),
        semantic_tokens_provider: Some(tokens.into()),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        ..ServerCapabilities::default()
    }
}

/// Typing one of these into a game replaces a cell.
fn typed_symbols() -> DocumentOnTypeFormattingOptions {
    let mut symbols = BTreeSet::new();
    for brush in LANGUAGES.iter().flat_map(|language| language.palette) {
        symbols.extend(
            brush.keys.chars().flat_map(|key| [key, key.to_ascii_uppercase()]).map(String::from),
        );
    }
    DocumentOnTypeFormattingOptions {
        first_trigger_character: symbols.pop_first().unwrap_or_default(),
        more_trigger_character: Some(symbols.into_iter().collect()),
    }
}

/// We watch the files ourselves too, since some editors accept this and then send nothing.
pub fn registrations(client: &Client) -> Vec<Registration> {
    let register = |method: &str, options| Registration {
        id: method.into(),
        method: method.into(),
        register_options: Some(options),
    };
    let mut registrations = Vec::new();
    if client.register_watchers {
        let extensions = Vec::from_iter(FileType::extensions()).join(",");
        let glob_pattern = format!("**/*.{{{extensions}}}").into();
        let watchers = vec![FileSystemWatcher { glob_pattern, kind: None }];
        let options = DidChangeWatchedFilesRegistrationOptions { watchers };
        registrations.push(register("workspace/didChangeWatchedFiles", json!(options)));
    }
    if client.register_configuration {
        let options =
            ConfigurationItem { scope_uri: None, section: Some(settings::SECTION.into()) };
        registrations.push(register("workspace/didChangeConfiguration", json!(options)));
    }
    registrations
}
