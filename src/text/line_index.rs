//! Offsets to lines and columns, and back.

use memchr::memchr2_iter;
use serde::{Deserialize, Serialize};

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColumnUnit {
    Utf8,
    #[default]
    Utf16,
    Char,
}

/// Counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineCol {
    pub line: usize,
    pub col: usize,
}

pub struct LineIndex {
    unit: ColumnUnit,
    starts: Vec<u32>,
    /// After each character whose bytes outnumber its units: the offset, and the excess so far.
    excess: Vec<(u32, u32)>,
}

impl ColumnUnit {
    pub fn width(self, c: char) -> usize {
        match self {
            Self::Utf8 => c.len_utf8(),
            Self::Utf16 => c.len_utf16(),
            Self::Char => 1,
        }
    }
}

impl LineIndex {
    pub fn new(text: &str, unit: ColumnUnit) -> Self {
        let bytes = text.as_bytes();
        let ends =
            memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let starts = [0].into_iter().chain(ends.map(|at| at as u32 + 1)).collect();
        let mut excess = Vec::new();
        if unit != ColumnUnit::Utf8 && !text.is_ascii() {
            let mut total = 0;
            for (at, c) in text.char_indices().filter(|(_, c)| !c.is_ascii()) {
                total += (c.len_utf8() - unit.width(c)) as u32;
                excess.push(((at + c.len_utf8()) as u32, total));
            }
        }
        Self { unit, starts, excess }
    }

    pub fn line_col(&self, offset: usize) -> LineCol {
        let line = self.starts.partition_point(|&start| start as usize <= offset) - 1;
        let col = self.units_before(offset) - self.units_before(self.starts[line] as usize);
        LineCol { line, col }
    }

    /// The nearest offset that exists: not past a line's end, nor inside a character.
    pub fn offset(&self, text: &str, at: LineCol) -> usize {
        let Some(&start) = self.starts.get(at.line) else { return text.len() };
        let mut units = 0;
        let before = text[start as usize..].chars().take_while(|&c| {
            units += self.unit.width(c);
            units <= at.col && !matches!(c, '\n' | '\r')
        });
        start as usize + before.map(char::len_utf8).sum::<usize>()
    }

    fn units_before(&self, offset: usize) -> usize {
        let passed = self.excess.partition_point(|&(end, _)| end as usize <= offset);
        offset - self.excess[..passed].last().map_or(0, |&(_, excess)| excess as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_the_chosen_unit() {
        let text = "é\r\n😀é.\r.";
        let dot = text.find('.').unwrap();
        for (unit, col) in [(ColumnUnit::Utf8, 6), (ColumnUnit::Utf16, 3), (ColumnUnit::Char, 2)] {
            let index = LineIndex::new(text, unit);
            assert_eq!(index.line_col(dot), LineCol { line: 1, col });
            assert_eq!(index.offset(text, LineCol { line: 1, col }), dot);
            assert_eq!(index.offset(text, LineCol { line: 1, col: 99 }), dot + 1);
            assert_eq!(index.offset(text, LineCol { line: 9, col: 0 }), text.len());
            assert_eq!(index.line_col(text.len()), LineCol { line: 2, col: 1 });
        }
    }
}
