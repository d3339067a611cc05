//! The diagnostics of `puzzle-lsp.toml` files.

use tower_lsp::lsp_types::{self as lsp, Url};

use crate::config::Mistake;
use crate::text::{ColumnUnit, LineIndex, capitalized};

/// It is no rule, since no config can turn it off.
const CODE: &str = "bad-configuration";
const MAX_SHOWN: usize = 200;

pub struct ConfigFile {
    pub uri: Url,
    pub text: String,
    pub mistakes: Vec<Mistake>,
}

impl ConfigFile {
    pub fn diagnostics(&self, unit: ColumnUnit) -> Vec<lsp::Diagnostic> {
        let index = LineIndex::new(&self.text, unit);
        let position = |offset| {
            let at = index.line_col(offset);
            lsp::Position::new(at.line as u32, at.col as u32)
        };
        let diagnostic = |Mistake { span, message }: &Mistake| lsp::Diagnostic {
            range: lsp::Range::new(position(span.start), position(span.end)),
            severity: Some(lsp::DiagnosticSeverity::ERROR),
            code: Some(lsp::NumberOrString::String(CODE.into())),
            source: Some(env!("CARGO_PKG_NAME").into()),
            message: capitalized(message),
            ..lsp::Diagnostic::default()
        };
        self.mistakes.iter().take(MAX_SHOWN).map(diagnostic).collect()
    }
}
