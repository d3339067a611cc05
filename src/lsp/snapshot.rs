//! One version of a file. Nothing in it changes but what its searches find.

use tower_lsp::lsp_types::Url;

use crate::analysis::Analysis;
use crate::text::{ColumnUnit, LineIndex};

pub struct Snapshot {
    pub uri: Url,
    /// `None` for a file read from disk.
    pub version: Option<i32>,
    pub analysis: Analysis,
    pub index: LineIndex,
}

impl Snapshot {
    pub fn new(uri: Url, version: Option<i32>, analysis: Analysis, unit: ColumnUnit) -> Self {
        Self { uri, version, index: LineIndex::new(&analysis.text, unit), analysis }
    }
}
