//! From the protocol's positions and options to ours. What is out of range is clamped.

use ropey::Rope;
use serde_json::Value;
use tower_lsp::lsp_types::{Position, Range};

use super::ext::StarterOptions;
use crate::lsp::snapshot::Snapshot;
use crate::puzzle::Options;
use crate::text::{ColumnUnit, LineCol, Span};

pub fn options(StarterOptions { seed, values }: StarterOptions) -> Options {
    let mut options = Options { seed, ..Options::default() };
    for (name, value) in values {
        match value {
            Value::Null => {}
            Value::String(text) => options = options.with(&name, text),
            other => options = options.with(&name, other),
        }
    }
    options
}

pub fn offset(snapshot: &Snapshot, position: Position) -> usize {
    let at = LineCol { line: position.line as usize, col: position.character as usize };
    snapshot.index.offset(&snapshot.analysis.text, at)
}

pub fn span(snapshot: &Snapshot, range: Range) -> Span {
    let (a, b) = (offset(snapshot, range.start), offset(snapshot, range.end));
    Span::new(a.min(b), a.max(b))
}

/// The characters of a rope that an edit replaces.
pub fn char_range(rope: &Rope, range: Range, unit: ColumnUnit) -> std::ops::Range<usize> {
    let (a, b) = (char_index(rope, range.start, unit), char_index(rope, range.end, unit));
    a.min(b)..a.max(b)
}

fn char_index(rope: &Rope, position: Position, unit: ColumnUnit) -> usize {
    let Some(line) = rope.get_line(position.line as usize) else { return rope.len_chars() };
    let ending =
        line.chars_at(line.len_chars()).reversed().take_while(|c| matches!(c, '\n' | '\r')).count();
    let (line, col) = (line.slice(..line.len_chars() - ending), position.character as usize);
    rope.line_to_char(position.line as usize)
        + match unit {
            ColumnUnit::Utf8 => line.byte_to_char(col.min(line.len_bytes())),
            ColumnUnit::Utf16 => line.utf16_cu_to_char(col.min(line.len_utf16_cu())),
            ColumnUnit::Char => col.min(line.len_chars()),
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rope_breaks_lines_only_where_editors_do() {
        assert_eq!(
            Rope::from_str("a\u{b}b\u{c}c\u{85}d\u{2028}e\u{2029}f\rg\r\nh\ni").len_lines(),
            4
        );
    }
}
