//! Showing a grid, with a gap for each cell that cannot be read.

use std::hash::Hash;

use super::{GridText, Symbol, cell_mark};
use crate::grid::{Grid, Pos};
use crate::puzzle::{GridScene, Look, Mark, View};

impl<S: Symbol> GridText<S> {
    /// `state` gives all that a cell's look depends on.
    pub fn scene<State: Copy + Eq + Hash>(
        &self,
        view: View,
        state: impl Fn(Pos) -> State,
        look: impl Fn(State) -> Look,
    ) -> GridScene {
        let mut states =
            Grid::from_fn(self.cells.width(), self.cells.height(), |at| Some(state(at)));
        for at in self.gaps() {
            states[at] = None;
        }
        GridScene { cursor: self.cursor(view), ..GridScene::new(&states, look) }
    }

    /// Where the cursor's cell is in the canonical rows.
    pub fn marks(&self, view: View) -> Vec<Mark> {
        Vec::from_iter(self.cursor(view).map(|at| cell_mark(&self.cells, at)))
    }

    fn cursor(&self, view: View) -> Option<Pos> {
        self.cell_at(view.cursor?)
    }

    /// The cells that are mistyped or missing, and the last of a row that is too long.
    fn gaps(&self) -> Vec<Pos> {
        let mut gaps = Vec::new();
        if !self.is_draft {
            return gaps;
        }
        for row in 0..self.rows.len() {
            let mut spans = self.row_spans(row).peekable();
            for col in 0..self.cells.width() {
                let cell = spans.next().and_then(|span| S::alphabet().read(span.of(&self.text)));
                let overflows = col + 1 == self.cells.width() && spans.peek().is_some();
                if cell.is_none() || overflows {
                    gaps.push(Pos::new(row, col));
                }
            }
        }
        gaps
    }

    /// Canonical rows of a grid of this size, with a `?` in each gap.
    pub fn with_gaps(&self, mut rows: Vec<String>) -> Vec<String> {
        for at in self.gaps() {
            let (row, columns) = (&mut rows[at.row], self.cells.width());
            // Every cell has the same width, and a space before it unless the row is compact.
            let pitch = if row.len() == columns { 1 } else { (row.len() + 1) / columns };
            let start = at.col * pitch;
            let width = (pitch - 1).max(1);
            row.replace_range(start..start + width, &format!("{:>width$}", "?"));
        }
        rows
    }
}
