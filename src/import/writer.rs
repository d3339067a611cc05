//! Writes what a converter found as our text, with all else that the source says as comments.

use std::collections::VecDeque;
use std::mem::take;

use crate::puzzle::{Conversion, Converted};
use crate::text::{Span, is_space, lines};

/// What stands around a puzzle's rows.
#[derive(Clone, Copy, Default)]
pub struct Enclosure {
    pub above: &'static str,
    pub below: &'static str,
    /// Before a comment between two rows.
    pub indent: &'static str,
}

pub struct Writer<'a> {
    source: &'a str,
    enclosure: Enclosure,
    /// What is still to be written as comments: in order, and each within a line.
    notes: VecDeque<Span>,
    done: Vec<Converted>,
    text: String,
    /// The cells of the puzzle that is being written.
    extent: Option<Span>,
}

impl<'a> Writer<'a> {
    pub fn new(source: &'a str, mut notes: Vec<Span>, enclosure: Enclosure) -> Self {
        notes.sort_by_key(|note| note.start);
        let (done, text) = Default::default();
        Self { source, enclosure, notes: notes.into(), done, text, extent: None }
    }

    /// Starts a row whose first cell is at `first`, and perhaps a puzzle with it.
    pub fn start_row(&mut self, first: Span, starts_puzzle: bool) {
        if let Some(extent) = self.extent {
            self.end_row(extent.end, first.start);
            if !starts_puzzle {
                return self.write_notes(first.start, self.enclosure.indent);
            }
            self.text += self.enclosure.below;
            self.text += "===\n";
            let between = &self.source[extent.end..first.start];
            let next_line = between.find(['\n', '\r']).and(lines(self.source, extent.end).next());
            self.end_puzzle(extent, next_line.map_or(first.start, |line| line.next));
        }
        self.write_notes(first.start, "");
        self.text += self.enclosure.above;
        self.extent = Some(first);
    }

    pub fn push(&mut self, punctuation: &str) {
        self.text += punctuation;
    }

    pub fn cell(&mut self, theirs: Span, symbol: &str) {
        self.text += symbol;
        self.extent = self.extent.map(|extent| extent.to(theirs));
    }

    /// `None` if no row was written.
    pub fn finish(mut self, format: &'static str) -> Option<Conversion> {
        let (source, extent) = (self.source, self.extent?);
        self.end_row(extent.end, source.len());
        self.text += self.enclosure.below;
        self.write_notes(source.len(), "");
        if let Some(separator) =
            lines(source, extent.end).skip(1).find(|it| it.is_separator(source))
        {
            self.text += &match separator.comment(source) {
                Some(comment) => format!("=== {comment}\n"),
                None => "===\n".into(),
            };
        }
        self.end_puzzle(extent, source.len());
        Some(Conversion { format, puzzles: self.done })
    }

    /// A comment that followed the row on its line stays there.
    fn end_row(&mut self, row_end: usize, next_cell: usize) {
        if let Some(&note) = self.notes.front()
            && (row_end..next_cell).contains(&note.start)
            && note.of(self.source).starts_with(['#', '%', '/'])
            && !self.source[row_end..note.start].contains(['\n', '\r'])
        {
            self.notes.pop_front();
            self.text.push(' ');
            self.text += &comment(note.of(self.source));
        }
        self.text.push('\n');
    }

    fn write_notes(&mut self, before: usize, indent: &str) {
        while let Some(&note) = self.notes.front()
            && note.start < before
        {
            self.notes.pop_front();
            self.text += indent;
            self.text += &comment(note.of(self.source));
            self.text.push('\n');
        }
    }

    fn end_puzzle(&mut self, extent: Span, end: usize) {
        let start = self.done.last().map_or(0, |last| last.source.end);
        let extent = Span::new(extent.start - start, extent.end.min(end) - start);
        let (source, text) = (Span::new(start, end), take(&mut self.text).into());
        self.done.push(Converted { source, extent, text });
    }
}

/// A note with our comment marker in place of its own.
fn comment(note: &str) -> String {
    if note.starts_with("//") {
        return note.into();
    }
    let words = match note.strip_prefix(['#', '%']) {
        Some(words) if words.contains(char::is_alphanumeric) => words.trim_start_matches(is_space),
        _ => note,
    };
    format!("// {words}")
}
