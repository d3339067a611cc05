//! A grid's cells by place.

use std::iter::zip;

use super::alphabet::symbol_of;
use super::{GridText, Spacing, Symbol};
use crate::grid::{Grid, Pos};
use crate::puzzle::{Cells, Error, Inlay, Place, Reshape, WrittenCell};
use crate::text::{Edit, Span, quoted};

impl<S: Symbol> Cells for GridText<S> {
    fn last(&self) -> Place {
        Pos::new(self.cells.height() - 1, self.cells.width() - 1).into()
    }

    fn span(&self, place: Place) -> Option<Span> {
        self.contains(place).then(|| self.span(place.at))
    }

    fn written(&self, within: Span) -> Vec<WrittenCell> {
        let mut cells = Vec::new();
        let first = self.rows.partition_point(|row| row.region.end < within.start);
        let end = self.rows.partition_point(|row| row.region.start <= within.end);
        for row in first..end {
            for (col, span) in self.row_spans(row).take(self.cells.width()).enumerate() {
                if span.touches(within) {
                    let value = S::alphabet().read(span.of(&self.text)).map(symbol_of);
                    cells.push(WrittenCell { place: Pos::new(row, col).into(), span, value });
                }
            }
        }
        cells
    }

    fn nearest(&self, offset: usize) -> Option<Place> {
        let row = self.rows.partition_point(|row| row.line.span.end < offset);
        let row = row.min(self.rows.len() - 1);
        let spans = self.row_spans(row).take(self.cells.width());
        let started = spans.take_while(|span| span.start <= offset).count();
        Some(Pos::new(row, started.saturating_sub(1)).into())
    }

    /// Compact rows are spaced out if the text's own are.
    fn inlay(&self, mut rows: Vec<String>) -> Inlay {
        if self.spacing != Spacing::Compact {
            for row in
                rows.iter_mut().filter(|row| row.len() == self.cells.width() && row.is_ascii())
            {
                *row = row.chars().flat_map(|cell| [' ', cell]).skip(1).collect();
            }
        }
        Inlay { lines: self.rows.iter().map(|row| row.line.span).collect(), rows }
    }

    fn set(&self, changes: &[(Place, &str)]) -> Result<Vec<Edit>, Error> {
        let mut wanted = self.cells.clone();
        for &(place, value) in changes {
            if !self.contains(place) {
                return Err(place.is_missing());
            }
            let (Some(cell), false) = (S::alphabet().read(value), value.is_empty()) else {
                let (value, noun, legend) = (quoted(value), S::NOUN, S::LEGEND);
                return Err(Error::new(format!(
                    "{value} is not a cell of a {noun}: write {legend}"
                )));
            };
            wanted[place.at] = cell;
        }
        match self.cells_in_place(&wanted) {
            Some(edits) if self.checked(edits.clone(), &wanted).as_ref() == Ok(&edits) => Ok(edits),
            _ => self.rewrite(&wanted),
        }
    }

    fn reshape(&self, reshape: Reshape) -> Result<Vec<Edit>, Error> {
        reshape.check(self.last(), S::MAX_SIDE)?;
        self.reshaped(reshape)
    }
}

impl<S: Symbol> GridText<S> {
    fn contains(&self, Place { layer, at }: Place) -> bool {
        layer.is_none() && at.row < self.cells.height() && at.col < self.cells.width()
    }

    /// The edits that touch only the changed cells, and spell them as the text does. `None` if one
    /// would push its neighbours aside.
    fn cells_in_place(&self, wanted: &Grid<S>) -> Option<Vec<Edit>> {
        let usual: Vec<_> =
            S::SYMBOLS.iter().map(|&(cell, ..)| (cell, self.usual_symbol(cell))).collect();
        let mut edits = Vec::new();
        for (row, (old, new)) in zip(self.cells.rows(), wanted.rows()).enumerate() {
            if old == new {
                continue;
            }
            for (span, (&old, &new)) in self.row_spans(row).zip(zip(old, new)) {
                if old == new {
                    continue;
                }
                let own = usual.iter().find(|&&(cell, _)| cell == new).and_then(|&(_, own)| own);
                let written = own.map_or_else(|| symbol_of(new), String::from);
                let is_as_wide = written.chars().count() == span.of(&self.text).chars().count();
                if !is_as_wide && !self.spacing.has_fields() {
                    return None;
                }
                edits.push(Edit::replace(span, written));
            }
        }
        Some(edits)
    }

    /// How the first such cell is written.
    pub(super) fn usual_symbol(&self, cell: S) -> Option<&str> {
        let (at, _) = self.cells.iter().find(|&(_, &other)| other == cell)?;
        Some(self.span(at).of(&self.text))
    }
}
