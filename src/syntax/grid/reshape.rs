//! Moving a grid's cells about. Each keeps its style, and every comment stays.

use super::alphabet::symbol_of;
use super::{GridText, Row, Spacing, Symbol};
use crate::grid::{Grid, Pos};
use crate::puzzle::{Axis, Error, Reshape};
use crate::text::{Edit, Span};

impl<S: Symbol> GridText<S> {
    pub(super) fn reshaped(&self, reshape: Reshape) -> Result<Vec<Edit>, Error> {
        let wanted = reshaped(&self.cells, reshape);
        let sources = sources(&self.cells, reshape);
        let mut new_rows = self.spelled_rows(&wanted, &sources);
        let mut old_rows = self.rows.clone();
        let indent = self.indent();
        let mut edits = Vec::new();
        match reshape {
            Reshape::Delete(Axis::Row, index) => {
                edits.push(self.delete_row(index));
                old_rows.remove(index);
            }
            Reshape::Insert(Axis::Row, index) => {
                edits.push(self.insert_row(index, indent, &new_rows.remove(index)));
            }
            _ => {}
        }
        for (old, new) in old_rows.iter().zip(&new_rows) {
            edits.extend(self.replace_row(old, indent, new));
        }
        // A quarter turn changes the number of rows.
        edits.extend((new_rows.len()..old_rows.len()).map(|row| self.delete_row(row)));
        for new in new_rows.iter().skip(old_rows.len()) {
            edits.push(self.insert_row(old_rows.len(), indent, new));
        }
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        self.checked(joined(edits), &wanted)
    }

    fn spelled_rows(&self, wanted: &Grid<S>, sources: &Grid<Option<Pos>>) -> Vec<String> {
        let spans: Vec<Vec<Span>> =
            (0..self.rows.len()).map(|row| self.row_spans(row).collect()).collect();
        let blank = self.usual_symbol(S::BLANK).unwrap_or(".");
        let cells = sources.zip_with(wanted, |&source, &cell| match source {
            Some(at) => spans[at.row][at.col].of(&self.text).to_owned(),
            None if cell == S::BLANK => blank.into(),
            None => symbol_of(cell),
        });
        let width = self.aligned_width(wanted);
        let row = |cells: &[String]| {
            Vec::from_iter(cells.iter().map(|cell| format!("{cell:>width$}")))
                .join(self.separator())
        };
        cells.rows().map(row).collect()
    }

    /// What stands before the rows, without the padding that aligns their first cells.
    fn indent(&self) -> &str {
        let indent = |row: &Row| &self.text[self.start(row)..row.region.start];
        let least = self.rows.iter().map(indent).min_by_key(|indent| indent.len()).unwrap_or("");
        // Where no row starts with a wide cell, all have the padding.
        let first_column = (0..self.rows.len()).map(|row| self.span(Pos::new(row, 0)).len()).max();
        let padding = self.aligned_width(&self.cells).saturating_sub(first_column.unwrap_or(1));
        least.strip_suffix(&" ".repeat(padding)).unwrap_or(least)
    }

    /// The width of every cell, if this text aligns them to the right, or else 0.
    fn aligned_width(&self, grid: &Grid<S>) -> usize {
        let is_aligned = self.spacing == Spacing::Spaced
            && self.rows.iter().any(|row| row.region.of(&self.text).contains("  "));
        let largest = grid.cells().iter().filter_map(|cell| cell.number()).max();
        if is_aligned { largest.map_or(1, |number| number.to_string().len()) } else { 0 }
    }

    fn start(&self, row: &Row) -> usize {
        row.line.span.after_bom(&self.text).start.min(row.region.start)
    }

    fn replace_row(&self, row: &Row, indent: &str, cells: &str) -> Option<Edit> {
        let old = Span::new(self.start(row), row.region.end);
        Edit::between(&self.text, old, &format!("{indent}{cells}"))
    }

    fn insert_row(&self, index: usize, indent: &str, cells: &str) -> Edit {
        let beside = &self.rows[index.min(self.rows.len() - 1)];
        if index < self.rows.len() {
            Edit::insert(self.start(beside), format!("{indent}{cells}\n"))
        } else {
            Edit::insert(beside.line.span.end, format!("\n{indent}{cells}"))
        }
    }

    fn delete_row(&self, index: usize) -> Edit {
        Edit::delete(self.rows[index].line.removal(&self.text))
    }
}

/// The grid after a change. A new cell continues what lies on both sides of it.
pub fn reshaped<S: Symbol>(grid: &Grid<S>, reshape: Reshape) -> Grid<S> {
    let sources = sources(grid, reshape);
    Grid::from_fn(sources.width(), sources.height(), |at| match sources[at] {
        Some(source) => grid[source],
        None => {
            let mut beside = sources.neighbors(at).filter_map(|next| sources[next]);
            match (beside.next(), beside.next()) {
                (Some(a), Some(b)) => S::between(grid[a], grid[b]),
                _ => S::BLANK,
            }
        }
    })
}

/// Where each cell of the new grid comes from.
fn sources<S>(grid: &Grid<S>, reshape: Reshape) -> Grid<Option<Pos>> {
    let (width, height) = (grid.width(), grid.height());
    match reshape {
        Reshape::RotateLeft => {
            Grid::from_fn(height, width, |at| Some(Pos::new(at.col, width - 1 - at.row)))
        }
        Reshape::RotateRight => {
            Grid::from_fn(height, width, |at| Some(Pos::new(height - 1 - at.col, at.row)))
        }
        _ => {
            let rows = reshape.sources(Axis::Row, height);
            let cols = reshape.sources(Axis::Column, width);
            Grid::from_fn(cols.len(), rows.len(), |at| Some(Pos::new(rows[at.row]?, cols[at.col]?)))
        }
    }
}

/// Editors disagree on the order of edits that meet, so those become one.
fn joined(edits: Vec<Edit>) -> Vec<Edit> {
    let mut joined: Vec<Edit> = Vec::new();
    for edit in edits {
        match joined.last_mut() {
            Some(last) if last.span.end == edit.span.start => {
                last.span.end = edit.span.end;
                last.text += &edit.text;
            }
            _ => joined.push(edit),
        }
    }
    joined
}
