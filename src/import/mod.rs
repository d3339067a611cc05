//! Text that other programs write. Where a reader finds errors, a converter may rewrite the text as
//! ours, and the reader then reads that. What no converter knows gets one message.

pub mod grid;
mod identify;
mod lists;
mod writer;

use std::sync::Arc;

pub use identify::{describe_other_file, describe_unreadable, listed_places};
pub use lists::{Node, Program};
pub use writer::{Enclosure, Writer};

use crate::puzzle::{Diagnostic, Report};
use crate::text::Span;

/// What a language makes of a section in which its reader found the errors in the report.
pub struct Importer {
    pub convert: fn(&str, &Report) -> Option<Conversion>,
    /// One problem that says more than all of those errors.
    pub summarize: fn(&str, &Report) -> Option<Diagnostic>,
    /// How many characters of a word have no place in a puzzle.
    pub count_strange: fn(&str) -> usize,
}

/// Which text a reading was made from.
#[derive(Default)]
pub enum Origin {
    #[default]
    Own,
    /// One of a conversion's puzzles.
    Translated { conversion: Arc<Conversion>, index: usize },
    /// Its own, which has errors because it is a list of these puzzles.
    Several(Arc<Conversion>),
}

/// A section as our text.
pub struct Conversion {
    /// What it was: "a program's list".
    pub format: &'static str,
    /// At least one. Their sources cover the section, and their texts make up the new one.
    pub puzzles: Vec<Translation>,
}

/// One puzzle as our text, with the comments above it and the `===` below.
pub struct Translation {
    /// The part of the section that it stands for.
    pub source: Span,
    /// From its first cell to its last, counted from the start of `source`.
    pub extent: Span,
    pub text: Arc<str>,
    links: Vec<Link>,
}

/// Where a cell or comment is in a translation's text, and in its source.
#[derive(Clone, Copy)]
struct Link {
    ours: Span,
    theirs: Span,
}

impl Translation {
    /// Where a span of the text is written in the source.
    pub fn to_source(&self, span: Span) -> Span {
        let last = self.links.len() - 1;
        let first = self.links.partition_point(|link| link.ours.end <= span.start).min(last);
        let after = self.links.partition_point(|link| link.ours.start < span.end);
        let (first, last) =
            (self.links[first].theirs, self.links[first.max(after.max(1) - 1)].theirs);
        Span::new(first.start.min(last.start), first.end.max(last.end))
    }

    /// A span of the text with all that a span of the source touches.
    pub fn to_text(&self, span: Span) -> Span {
        let after = self.links.partition_point(|link| link.theirs.start <= span.end);
        let (start, end) =
            (self.text_offset(span.start), self.links[after.saturating_sub(1)].ours.end);
        Span::new(start, end.max(start))
    }

    /// Where the cell or comment at an offset of the source, or else the one before, is in the text.
    pub fn text_offset(&self, offset: usize) -> usize {
        let after = self.links.partition_point(|link| link.theirs.start <= offset);
        self.links[after.saturating_sub(1)].ours.start
    }

    /// A diagnostic of the text, as one of the source. Its fixes still edit the text.
    pub fn relocate(&self, diagnostic: &mut Diagnostic) {
        diagnostic.span = self.to_source(diagnostic.span);
        for label in &mut diagnostic.related {
            label.span = self.to_source(label.span);
        }
    }
}

/// A whole number, however a spreadsheet or `savetxt` writes it: `2.0`, `2,0` or `2.000e+00`.
pub fn whole_number(word: &str) -> Option<i32> {
    if !word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let number: f64 = word.replace(',', ".").parse().ok()?;
    (number.fract() == 0.0 && number.abs() < 1e9).then_some(number as i32)
}

/// Whether a word is some program's name for a missing value.
pub fn is_missing(word: &str) -> bool {
    let name = word.rsplit('.').next().unwrap_or(word);
    ["none", "null", "nil", "nan", "na", "n/a", "#n/a", "<na>", "undefined", "nothing"]
        .iter()
        .any(|missing| name.eq_ignore_ascii_case(missing))
}

/// A span without the spaces and the pair of quotes around it.
pub fn unquoted(text: &str, span: Span) -> Span {
    let span = span.trimmed(text);
    match span.of(text).as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => {
            Span::new(span.start + 1, span.end - 1).trimmed(text)
        }
        _ => span,
    }
}

/// The parts of a span between separators.
pub fn split(text: &str, span: Span, is_separator: impl Fn(char) -> bool) -> Vec<Span> {
    let (mut parts, mut start) = (Vec::new(), span.start);
    for (at, separator) in span.of(text).match_indices(is_separator) {
        parts.push(Span::new(start, span.start + at));
        start = span.start + at + separator.len();
    }
    parts.push(Span::new(start, span.end));
    parts
}

pub fn characters(text: &str, span: Span) -> Vec<Span> {
    let character = |(at, c): (usize, char)| Span::new(at, at + c.len_utf8()).shifted(span.start);
    span.of(text).char_indices().map(character).collect()
}

/// Takes away the numbers that pandas writes above a table's columns, and beside its rows.
pub fn drop_index(text: &str, rows: &mut Vec<Vec<Span>>) {
    fn counts_up<'a>(text: &str, fields: impl Iterator<Item = &'a Span>) -> bool {
        fields.enumerate().all(|(index, field)| field.of(text).parse() == Ok(index))
    }
    let Some((header, body)) = rows.split_first() else { return };
    let Some(width) = body.first().map(Vec::len).filter(|&width| width > 2) else { return };
    if body.iter().any(|row| row.len() != width) {
        return;
    }
    let has_corner = header.first().is_some_and(|corner| corner.is_empty());
    let columns = &header[usize::from(has_corner)..];
    if !counts_up(text, columns.iter()) {
        return;
    }
    if columns.len() + 1 == width && counts_up(text, body.iter().map(|row| &row[0])) {
        rows.remove(0);
        for row in rows {
            row.remove(0);
        }
    } else if columns.len() == width && width != rows.len() {
        rows.remove(0);
    }
}
