//! Other readings of a grid that can be read, and the edits that choose them.

use super::alphabet::symbol_of;
use super::frame::is_wordy;
use super::{GridText, Symbol, canonical_rows};
use crate::grid::Grid;
use crate::puzzle::{Diagnostic, Piece, Report, rules};
use crate::syntax::{directive, divider};
use crate::text::{Edit, Line, Span, is_filler, puzzle_lines};

/// Parts a section at its lines of dashes, unless they are rows of blank cells.
pub fn split<S: Symbol>(text: &str) -> Option<Vec<Piece>> {
    let is_blank = |c: char| S::alphabet().read_char(c) == Some(S::BLANK);
    let are_rows = |dashes: &[Line], others: &[Line]| {
        let rows = others.iter().filter(|line| !is_wordy::<S>(text, line));
        let rows = Vec::from_iter(rows.map(|line| line.content.of(text)));
        if rows.iter().any(|row| row.contains(is_blank)) {
            return rows.iter().any(|row| row.contains('-'));
        }
        // No other row has a blank left to show how blanks are written, as near the end of a game.
        let width = dashes[0].content.len();
        rows.iter().all(|row| row.len() == width)
            && (rows.is_empty()
                || rows.len() + dashes.len() == width
                || !directive::all(text).is_empty())
    };
    divider::split(
        text,
        |line| is_wordy::<S>(text, line),
        |dashes, others| is_blank('-') && are_rows(dashes, others),
    )
}

impl<S: Symbol> GridText<S> {
    /// Each row as a square that was written on one line.
    pub fn folded(&self) -> Option<Vec<Grid<S>>> {
        let (width, height) = (self.cells.width(), self.cells.height());
        let side = width.isqrt();
        if side < 3 || side * side != width || height == width || self.size_line.is_some() {
            return None;
        }
        Some(self.cells.rows().map(|row| Grid::from_cells(side, side, row.into())).collect())
    }

    /// The edits that write a grid in place of each row.
    pub fn unfold(&self, grids: &[Grid<S>]) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (row, grid) in self.rows.iter().zip(grids) {
            let separator = if edits.is_empty() { "" } else { "===\n" };
            let start = row.line.content.start.min(row.region.start);
            let end = row.line.content.end.max(row.region.end);
            let rows = canonical_rows(grid, Some).join("\n");
            edits.push(Edit::replace(Span::new(start, end), format!("{separator}{rows}")));
        }
        edits
    }

    /// The edit that starts another puzzle at a row. A comment above that row becomes its title.
    pub fn separator_above(&self, row: usize) -> Edit {
        Edit::insert(self.rows[row - 1].line.next, "===\n")
    }

    pub fn has_size_line(&self) -> bool {
        self.size_line.is_some()
    }

    /// A spreadsheet saves the blank line below a title as a row of empty fields.
    pub(super) fn report_gap_below_title(&self, report: &mut Report) {
        let (text, row) = (&*self.text, self.rows[0]);
        if !self.spacing.has_fields()
            || self.size_line.is_some()
            || self.rows.len() == 1
            || !row.line.span.of(text).chars().all(is_filler)
        {
            return;
        }
        let Some(above) = puzzle_lines(text).find(|line| line.next == row.line.span.start) else {
            return;
        };
        let (width, height) = (self.cells.width(), self.cells.height());
        let is_likely = if above.has_content() {
            height != width
        } else {
            above.has_comment() && height == width + 1
        };
        if !is_likely {
            return;
        }
        let blanks = self.row_spans(0).map(|field| Edit::replace(field, symbol_of(S::BLANK)));
        let message =
            "This line of empty fields is read as a row, but it could be a gap below the title";
        report.push(
            Diagnostic::new(rules::OTHER_READING, row.line.span, message)
                .fix("Remove the empty row", [Edit::delete(row.line.removal(text))])
                .fix("Spell it as a row", Vec::from_iter(blanks)),
        );
    }
}
