//! Text that other programs write. Where the parser finds errors, a converter may turn the text into
//! ours, which is then parsed in its place. What no converter knows gets one message.

pub mod grid;
mod identify;
mod lists;
mod writer;

pub use identify::{describe_other_file, describe_unreadable, listed_places};
pub use lists::{Node, Program};
pub use writer::{Enclosure, Writer};

use crate::text::Span;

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
