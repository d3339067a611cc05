//! Other readings of a grid that can be read, and the edits that choose them.

use super::alphabet::symbol_of;
use super::{GridText, Symbol, canonical_rows};
use crate::grid::Grid;
use crate::puzzle::{Diagnostic, Report, rules};
use crate::text::{Edit, Span, is_filler, puzzle_lines};

/// The square grids that a text may be meant as.
pub struct Squares<S> {
    pub grids: Vec<Grid<S>>,
    /// The edits that make it read so.
    pub edits: Vec<Edit>,
}

impl<S: Symbol> GridText<S> {
    /// Each row as a square that was written on one line.
    pub fn folded(&self) -> Option<Squares<S>> {
        let (width, height) = (self.cells.width(), self.cells.height());
        let side = width.isqrt();
        if side < 3 || side * side != width || height == width || self.size_line.is_some() {
            return None;
        }
        let grids =
            Vec::from_iter(self.cells.rows().map(|row| Grid::from_cells(side, side, row.into())));
        let mut edits = Vec::new();
        for (index, (row, grid)) in self.rows.iter().zip(&grids).enumerate() {
            let separator = if index > 0 { "===\n" } else { "" };
            let code = Span::new(
                row.line.content.start.min(row.region.start),
                row.line.content.end.max(row.region.end),
            );
            edits.push(Edit::replace(
                code,
                separator.to_owned() + &canonical_rows(grid, Some).join("\n"),
            ));
        }
        Some(Squares { grids, edits })
    }

    /// The rows as squares that were appended to one another.
    pub fn stacked(&self) -> Option<Squares<S>> {
        let (side, height) = (self.cells.width(), self.cells.height());
        if side < 3 || height == side || height % side != 0 || self.size_line.is_some() {
            return None;
        }
        let square = |cells: &[S]| Grid::from_cells(side, side, cells.into());
        let grids = self.cells.cells().chunks(side * side).map(square).collect();
        // A comment between two grids is the title of the second.
        let last_rows = self.rows[..height - 1].iter().skip(side - 1).step_by(side);
        Some(Squares {
            grids,
            edits: last_rows.map(|row| Edit::insert(row.line.next, "===\n")).collect(),
        })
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
