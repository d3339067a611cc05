//! Our extensions to the protocol, which `docs/protocol.md` describes.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tower_lsp::lsp_types::{self as lsp, Position, Range, TextDocumentIdentifier, TextEdit, Url};

use crate::puzzle::{Arrangement, Place, Side};

pub const PREVIEW: &str = "puzzleLsp/preview";
pub const CELL: &str = "puzzleLsp/cell";
pub const CELLS: &str = "puzzleLsp/cells";
pub const DESCRIBE: &str = "puzzleLsp/describe";
pub const OVERFLOW: &str = "puzzleLsp/overflow";
pub const CHECK_OPTIONS: &str = "puzzleLsp/checkOptions";
pub const EXPORT_NAME: &str = "puzzleLsp/exportName";
pub const PICTURE: &str = "puzzleLsp/picture";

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
    /// A puzzle and one of its cells, in place of a position.
    #[serde(default, skip_serializing)]
    pub index: Option<usize>,
    #[serde(default, skip_serializing)]
    pub cell: Option<Place>,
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
    pub seed: Option<u64>,
    /// By the names of the action's parameters.
    #[serde(flatten)]
    pub values: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
pub struct Export {
    pub uri: Url,
    #[serde(flatten)]
    pub what: Exported,
    #[serde(skip_serializing)]
    pub target: Option<Url>,
    #[serde(default, skip_serializing)]
    pub force: bool,
    #[serde(default, skip_serializing)]
    pub quiet: bool,
}

/// What to export, and in which format.
#[derive(Default, Serialize, Deserialize)]
pub struct Exported {
    pub position: Option<Position>,
    pub format: String,
    /// These three are as in the preview that shows it.
    #[serde(default, skip_serializing)]
    pub index: Option<usize>,
    #[serde(default, skip_serializing)]
    pub side: Option<Side>,
    #[serde(default, skip_serializing)]
    pub whole: bool,
    #[serde(default, skip_serializing)]
    pub solution: bool,
    #[serde(default, skip_serializing)]
    pub scene: Option<bool>,
}

impl Exported {
    pub fn arrangement(&self) -> Arrangement {
        match self.index {
            Some(_) if self.whole => Arrangement::Both,
            _ if self.scene.unwrap_or(self.index.is_none()) => Arrangement::Scene,
            _ => Arrangement::Parts,
        }
    }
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

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Answer"))]
pub struct CommandResult {
    pub ok: bool,
    pub message: Option<String>,
    /// Of the puzzle that a starter wrote.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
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
#[cfg_attr(test, derive(ts_rs::TS))]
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
    #[serde(flatten)]
    pub what: Exported,
}

#[derive(Deserialize)]
pub struct PictureParams {
    pub language: String,
    pub text: String,
}
