//! A first line that gives the board's size.

use super::{Frame, most_common};
use crate::syntax::grid::alphabet::has_numbers;
use crate::syntax::grid::{Row, Spacing, Symbol};
use crate::text::is_filler;

impl Frame {
    /// Sets aside a first line such as `9`, `9 9` or `9x9` that matches the rows below and cannot
    /// be one.
    pub(super) fn take_size_line<S: Symbol>(&mut self, text: &str) {
        let [first, _, ..] = self.rows[..] else { return };
        let written = first.line.content.of(text);
        let has_cross = written.contains(['x', 'X']);
        let heading = written.strip_prefix("# ").filter(|_| has_cross);
        let Some([a, b]) = stated_size::<S>(heading.unwrap_or(written)) else { return };
        let width = most_common(&self.widths[1..]);
        let height = self.rows.len() - 1 + self.rows_of_tabs::<S>(text, width).count();
        if [a, b] != [width, height] && [a, b] != [height, width] {
            return;
        }
        let cells: Vec<_> = self.spacing.cells(text, first.region).collect();
        let is_glued = self.spacing != Spacing::Compact
            && cells.windows(2).any(|pair| pair[0].end == pair[1].start);
        let has_empty_field = |row: &Row| self.has_empty_field(text, row);
        let is_padded = has_empty_field(&first);
        let could_be_row = cells.len() == width
            && !is_glued
            && (!is_padded || self.rows[1..].iter().any(has_empty_field))
            && cells.iter().all(|cell| S::alphabet().read(cell.of(text)).is_some());
        if could_be_row {
            self.depends_on_empty_fields = is_padded;
            // Bare numbers that fill a row, such as `2 2`, are how that row has to be written.
            self.possible_size = (has_cross || is_padded).then_some([a, b]);
        } else if heading.is_none() {
            (self.size_line, self.inside.start) = (Some(first.line), first.line.next);
            self.rows.remove(0);
            self.widths.remove(0);
        }
    }
}

pub fn stated_size<S: Symbol>(line: &str) -> Option<[usize; 2]> {
    if !has_numbers::<S>() || !line.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let side = |word: &str| word.trim_matches(is_filler).parse().ok();
    let line = line.trim_end_matches(is_filler);
    let (a, b) =
        line.split_once(['x', 'X', '×']).or(line.split_once(is_filler)).unwrap_or((line, line));
    Some([side(a)?, side(b)?])
}
