//! Byte ranges, and edits over them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::is_space;

/// A range of bytes. A puzzle's spans count from the start of its section.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// Replaces a span. Puzzles write `\n`; the analysis turns that into the file's line ending.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Span {
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub const fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }

    pub fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    /// Without the byte order marks at its start, which an edit must leave first in the file.
    pub fn after_bom(self, text: &str) -> Self {
        Self::new(self.end - self.of(text).trim_start_matches('\u{feff}').len(), self.end)
    }

    /// Whether the two overlap or meet, as a cursor just after a cell meets it.
    pub fn touches(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    /// Without the spaces at either end. If nothing else is there, it is empty at its end.
    pub fn trimmed(self, text: &str) -> Self {
        let bytes = &text.as_bytes()[self.range()];
        if [bytes.first(), bytes.last()].into_iter().flatten().all(u8::is_ascii_graphic) {
            return self;
        }
        let rest = self.of(text).trim_start_matches(is_space);
        let start = self.end - rest.len();
        Self::new(start, start + rest.trim_end_matches(is_space).len())
    }
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::at(offset), text)
    }

    /// The least edit that makes `wanted` of a span of `text`, if it is not that already.
    pub fn between(text: &str, span: Span, wanted: &str) -> Option<Self> {
        let same = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
        let old = span.of(text);
        let head: usize = old.chars().zip(wanted.chars()).map_while(same).sum();
        let tails = old[head..].chars().rev().zip(wanted[head..].chars().rev());
        let tail: usize = tails.map_while(same).sum();
        let changed = Span::new(span.start + head, span.end - tail);
        (old != wanted).then(|| Self::replace(changed, &wanted[head..wanted.len() - tail]))
    }

    pub fn shifted(&self, by: usize) -> Self {
        Self::replace(self.span.shifted(by), &self.text)
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }
}

/// Applies edits that are in order and do not overlap.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let mut edited = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        edited.push_str(&text[copied..edit.span.start]);
        edited.push_str(&edit.text);
        copied = edit.span.end;
    }
    edited + &text[copied..]
}

/// One edit that does what several do. There must be at least one.
pub fn merged(text: &str, edits: &[Edit]) -> Edit {
    let span = edits[0].span.to(edits[edits.len() - 1].span);
    Edit::replace(span, apply(&text[..span.end], edits).split_off(span.start))
}
