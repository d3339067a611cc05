//! Our extensions to the protocol, which `docs/protocol.md` describes.

use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::{self as lsp, Position, Range, TextDocumentIdentifier, TextEdit, Url};

use crate::puzzle::{Brush, Group, Language, Parameter, Place, Side, TokenKind};

pub const PREVIEW: &str = "puzzleLsp/preview";
pub const CELL: &str = "puzzleLsp/cell";
pub const CELLS: &str = "puzzleLsp/cells";
pub const DESCRIBE: &str = "puzzleLsp/describe";
pub const OVERFLOW: &str = "puzzleLsp/overflow";
pub const CHECK_OPTIONS: &str = "puzzleLsp/checkOptions";
pub const EXPORT_NAME: &str = "puzzleLsp/exportName";

/// The argument of a `workspace/executeCommand`.
pub trait Command: Serialize + Sized {
    const NAME: &str;

    fn titled(self, title: String) -> lsp::Command {
        let argument = serde_json::to_value(self).expect("arguments are plain data");
        lsp::Command::new(title, Self::NAME.into(), Some(vec![argument]))
    }
}

pub const COMMANDS: &[&str] =
    &[Run::NAME, Set::NAME, Export::NAME, ShowPreview::NAME, ApplyEdits::NAME];

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub uri: Url,
    pub position: Option<Position>,
    pub action: String,
    #[serde(flatten)]
    pub options: StarterOptions,
    /// Which step of a hint to show.
    #[serde(default, skip_serializing)]
    pub step: Option<usize>,
    #[serde(default, skip_serializing)]
    pub quiet: bool,
    /// The editor should ask for the options first. The server itself takes the defaults.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ask: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Set {
    pub uri: Url,
    pub version: i32,
    #[serde(default)]
    pub index: usize,
    pub cells: Vec<CellValue>,
}

#[derive(Serialize, Deserialize)]
pub struct CellValue {
    pub cell: Place,
    pub value: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct StarterOptions {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symmetry: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Size {
    Side(serde_json::Number),
    Written(String),
}

#[derive(Serialize, Deserialize)]
pub struct Export {
    pub uri: Url,
    pub position: Option<Position>,
    pub format: String,
    #[serde(skip_serializing)]
    pub target: Option<Url>,
    #[serde(default, skip_serializing)]
    pub force: bool,
    #[serde(default, skip_serializing)]
    pub solution: bool,
    #[serde(default, skip_serializing)]
    pub scene: bool,
    #[serde(default, skip_serializing)]
    pub quiet: bool,
}

#[derive(Serialize, Deserialize)]
pub struct ShowPreview {
    pub uri: Url,
    pub position: Option<Position>,
}

/// A fix, for an editor whose code actions can only be commands.
#[derive(Serialize, Deserialize)]
pub struct ApplyEdits {
    pub uri: Url,
    pub version: Option<i32>,
    pub edits: Vec<TextEdit>,
}

impl Command for Run {
    const NAME: &str = "puzzleLsp.run";
}

impl Command for Set {
    const NAME: &str = "puzzleLsp.set";
}

impl Command for Export {
    const NAME: &str = "puzzleLsp.export";
}

impl Command for ShowPreview {
    const NAME: &str = "puzzleLsp.showPreview";
}

impl Command for ApplyEdits {
    const NAME: &str = "puzzleLsp.applyEdits";
}

#[derive(Serialize)]
pub struct CommandResult {
    pub ok: bool,
    pub message: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PreviewParams {
    pub text_document: TextDocumentIdentifier,
    pub position: Option<Position>,
    pub index: Option<usize>,
    pub side: Option<Side>,
    pub scene: Option<bool>,
    pub svg: Option<bool>,
    #[serde(default)]
    pub whole: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CellParams {
    pub text_document: TextDocumentIdentifier,
    #[serde(default)]
    pub index: usize,
    pub cell: Place,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CellsParams {
    pub text_document: TextDocumentIdentifier,
    pub range: Range,
}

#[derive(Serialize)]
pub struct Cells {
    pub index: usize,
    pub version: Option<i32>,
    pub size: Place,
    pub cells: Vec<Cell>,
}

#[derive(Serialize)]
pub struct Cell {
    pub cell: Place,
    pub value: Option<String>,
    pub range: Range,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OverflowParams {
    pub text_document: TextDocumentIdentifier,
}

#[derive(Serialize)]
pub struct Overflow {
    pub line: u32,
    pub rows: Vec<String>,
}

#[derive(Deserialize)]
pub struct CheckOptionsParams {
    pub language: String,
    pub action: String,
    #[serde(flatten)]
    pub options: StarterOptions,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ExportNameParams {
    pub text_document: TextDocumentIdentifier,
    pub position: Option<Position>,
    pub format: String,
    #[serde(default)]
    pub solution: bool,
}

/// The server's experimental capabilities, from which editors learn what each puzzle offers.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Experimental {
    pub puzzle_lsp: Catalog,
}

#[derive(Serialize)]
pub struct Catalog {
    pub languages: Vec<LanguageEntry>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LanguageEntry {
    name: &'static str,
    noun: &'static str,
    actions: Vec<ActionEntry>,
    starters: Vec<StarterEntry>,
    exporters: Vec<ExporterEntry>,
    rules: Vec<&'static str>,
    palette: &'static [Brush],
    takes_numbers: bool,
    tokens: &'static [&'static TokenKind],
    token_modifiers: &'static [&'static TokenKind],
}

#[derive(Serialize)]
struct ActionEntry {
    id: &'static str,
    title: &'static str,
    group: Group,
    parameters: &'static [Parameter],
}

#[derive(Serialize)]
struct StarterEntry {
    id: &'static str,
    title: &'static str,
    parameters: &'static [Parameter],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ExporterEntry {
    id: String,
    format: &'static str,
    solution: bool,
    title: &'static str,
    description: Option<&'static str>,
    suffix: &'static str,
    how_to_load: &'static str,
    from_text: bool,
    from_binary: bool,
}

impl LanguageEntry {
    pub fn of(language: &Language) -> Self {
        let actions = language.actions.iter();
        let starters = language.starters.iter();
        let exporters = language.exporters.iter().map(|it| ExporterEntry {
            id: format!("{}{}", it.format, if it.solution { "-solution" } else { "" }),
            format: it.format,
            solution: it.solution,
            title: it.title,
            description: it.description,
            suffix: it.suffix,
            how_to_load: it.how_to_load,
            from_text: it.from_text,
            from_binary: it.from_binary,
        });
        Self {
            name: language.name,
            noun: language.noun,
            actions: actions
                .map(|it| ActionEntry {
                    id: it.id,
                    title: it.title,
                    group: it.group,
                    parameters: it.parameters,
                })
                .collect(),
            starters: starters
                .map(|it| StarterEntry { id: it.id, title: it.title, parameters: it.parameters })
                .collect(),
            exporters: exporters.collect(),
            rules: language.all_rules().map(|rule| rule.code).collect(),
            palette: language.palette,
            takes_numbers: language.takes_numbers,
            tokens: language.token_types,
            token_modifiers: language.token_modifiers,
        }
    }
}
