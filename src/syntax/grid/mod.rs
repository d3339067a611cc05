//! A grid of cells as text: reading it however it is spelled, and writing to it in that style.

pub mod alphabet;
pub mod ambiguities;
mod cells;
pub mod diagnostics;
mod edit;
pub mod frame;
mod read;
mod repeats;
mod reshape;
mod scene;
mod spacing;
mod write;

use std::sync::Arc;

pub use alphabet::{Alphabet, Symbol, symbol_of};
pub use ambiguities::split;
pub use reshape::reshaped;
use spacing::Spacing;
pub use write::{canonical_rows, cell_mark, spaced_rows};

use crate::grid::{Grid, Pos};
use crate::puzzle::Token;
use crate::text::{Line, Span};

/// A grid that knows where its cells are written. Spans are worked out a row at a time, on demand,
/// so a huge grid costs no more than its cells.
pub struct GridText<S> {
    text: Arc<str>,
    /// An unknown or missing cell is blank here.
    pub cells: Grid<S>,
    /// Every row has the same number of cells, so each is in its right place.
    pub is_rectangular: bool,
    /// The text has errors.
    pub is_draft: bool,
    /// How many cells are none of the symbols.
    unknown: usize,
    rows: Vec<Row>,
    spacing: Spacing,
    size_line: Option<Line>,
    /// Empty fields around the cells were read as layout.
    has_dropped_fields: bool,
    /// A row would read differently if the others had no empty fields.
    depends_on_empty_fields: bool,
}

#[derive(Clone, Copy)]
pub struct Row {
    line: Line,
    /// Where its cells are. In a spreadsheet, that includes the empty fields at its ends.
    region: Span,
}

impl<S: Symbol> GridText<S> {
    pub fn source(&self) -> &Arc<str> {
        &self.text
    }

    /// Where to say what concerns the whole grid.
    pub fn first_row(&self) -> Span {
        self.rows[0].region
    }

    /// Where a new line would stand just above the grid and its size line.
    pub fn top(&self) -> usize {
        self.size_line.unwrap_or(self.rows[0].line).span.after_bom(&self.text).start
    }

    /// A cell that its row lacks is an empty span at the row's end.
    pub fn span(&self, at: Pos) -> Span {
        let end = Span::at(self.rows[at.row].region.end);
        self.row_spans(at.row).nth(at.col).unwrap_or(end)
    }

    /// The cell under a cursor at `offset`, or else the one that ends there.
    pub fn cell_at(&self, offset: usize) -> Option<Pos> {
        let row = self.rows.partition_point(|row| row.region.end < offset);
        let cells =
            (row < self.rows.len()).then(|| self.row_spans(row).take(self.cells.width()))?;
        let (col, _) =
            cells.enumerate().filter(|(_, span)| span.touches(Span::at(offset))).last()?;
        Some(Pos::new(row, col))
    }

    /// A token for each known cell of the rows that touch `within`.
    pub fn tokens(&self, within: Span, token: impl Fn(Pos, Span) -> Token) -> Vec<Token> {
        let mut tokens = Vec::new();
        for row in (0..self.rows.len()).filter(|&row| self.rows[row].region.touches(within)) {
            for (col, span) in self.row_spans(row).take(self.cells.width()).enumerate() {
                if !span.is_empty() && S::alphabet().read(span.of(&self.text)).is_some() {
                    tokens.push(token(Pos::new(row, col), span));
                }
            }
        }
        tokens
    }

    pub fn is_spaced(&self) -> bool {
        self.spacing == Spacing::Spaced
    }

    fn separator(&self) -> &'static str {
        self.spacing.separator(self.first_row().of(&self.text))
    }

    fn row_spans(&self, row: usize) -> impl Iterator<Item = Span> {
        self.spacing.cells(&self.text, self.rows[row].region)
    }
}
