//! Writing cells: into a grid's own text, or in canonical style.

use super::alphabet::{short_symbol, spell, symbol_of};
use super::{GridText, Spacing, Symbol};
use crate::grid::{Grid, Pos};
use crate::puzzle::Mark;
use crate::syntax::title;
use crate::text::{Edit, Span, is_filler, puzzle_lines};

/// Past this many cells, a row's changes are one edit, since editors choke on millions.
const MAX_CELLS_EDITED_APART: usize = 10_000;

impl<S: Symbol> GridText<S> {
    /// The edits that write each cell of `wanted` over the one in its place. They are unchecked.
    pub(super) fn cell_edits(&self, wanted: &Grid<S>) -> Vec<Edit> {
        if self.must_separate(wanted.cells().iter().copied()) {
            return self.separated(wanted);
        }
        let spell_out = self.depends_on_empty_fields && *wanted != self.cells
            || self.leaves_only_edge_fields(wanted);
        let mut edits = Vec::new();
        for (row, cells) in wanted.rows().enumerate() {
            if spell_out || cells != &self.cells.cells()[row * cells.len()..][..cells.len()] {
                self.rewrite_row(row, cells, spell_out, &mut edits);
            }
        }
        let shows_edges_are_no_cells = |&cell: &S| cell == S::BLANK || cell == S::SOLVED;
        if self.has_dropped_fields
            && !edits.is_empty()
            && !wanted.cells().iter().any(shows_edges_are_no_cells)
        {
            edits.extend(self.dropped_fields().filter(|span| !span.is_empty()).map(Edit::delete));
            edits.sort_by_key(|edit| edit.span.start);
        }
        edits
    }

    /// The separators around the cells, which were not read as empty fields.
    fn dropped_fields(&self) -> impl Iterator<Item = Span> {
        let text = &*self.text;
        puzzle_lines(text).flat_map(move |line| {
            let start = line.code.after_bom(text).start;
            match self.rows.iter().find(|row| row.line == line) {
                Some(row) => {
                    [Span::new(start, row.region.start), Span::new(row.region.end, line.code.end)]
                }
                None if line.code.of(text).chars().all(is_filler) => {
                    [Span::new(start, line.code.end), Span::default()]
                }
                None => [Span::default(); 2],
            }
        })
    }

    /// Empty fields all around the cells, and none between them, would not be read as cells.
    fn leaves_only_edge_fields(&self, wanted: &Grid<S>) -> bool {
        if !self.spacing.has_fields() {
            return false;
        }
        let written_in = |(row, cells): (usize, &[S])| {
            let is_empty = |(span, &cell): (Span, &S)| span.is_empty() && cell == S::BLANK;
            let empty: Vec<_> = self.row_spans(row).zip(cells).map(is_empty).collect();
            Vec::from_iter(empty.split(|&empty| empty).map(<[_]>::len).filter(|&run| run > 0))
        };
        let mut rows = wanted.rows().enumerate().map(written_in).filter(|runs| !runs.is_empty());
        rows.next().is_some_and(|first| first.len() == 1 && rows.all(|runs| runs == first))
    }

    fn rewrite_row(&self, row: usize, wanted: &[S], spell_out: bool, edits: &mut Vec<Edit>) {
        let whole_rows = self.cells.cells().len() > MAX_CELLS_EDITED_APART;
        let first_edit = edits.len();
        for (col, (span, &cell)) in self.row_spans(row).zip(wanted).enumerate() {
            if cell == self.cells[Pos::new(row, col)] && !(spell_out && span.is_empty()) {
                continue;
            }
            let (span, padding) = self.aligned(span, cell, row);
            match edits[first_edit..].last_mut() {
                Some(edit) if whole_rows || edit.span.end == span.start => {
                    edit.text.push_str(&self.text[edit.span.end..span.start]);
                    edit.span.end = span.end;
                }
                _ => edits.push(Edit::delete(span)),
            }
            let last = edits.len() - 1;
            edits[last].text.extend(std::iter::repeat_n(' ', padding));
            spell(cell, &mut edits[last].text);
        }
    }

    /// Keeps right-aligned columns straight when a cell changes width: the span to replace, and
    /// the spaces to write first.
    fn aligned(&self, span: Span, cell: S, row: usize) -> (Span, usize) {
        if self.spacing != Spacing::Spaced {
            return (span, 0);
        }
        let (old, new) = (span.of(&self.text).chars().count(), width(cell));
        if old == new || !self.is_padded() {
            return (span, 0);
        }
        let before = &self.text[self.rows[row].line.span.start..span.start];
        let cells_before = before.trim_end_matches(' ');
        let spare = (before.len() - cells_before.len())
            .saturating_sub(usize::from(!cells_before.is_empty()));
        (
            Span::new(span.start - spare.min(new.saturating_sub(old)), span.end),
            old.saturating_sub(new),
        )
    }

    fn is_padded(&self) -> bool {
        self.rows.iter().take(3).any(|row| row.region.of(&self.text).contains("  "))
    }

    fn must_separate(&self, mut cells: impl Iterator<Item = S>) -> bool {
        self.spacing == Spacing::Compact && cells.any(|cell| width(cell) > 1)
    }

    fn separated(&self, wanted: &Grid<S>) -> Vec<Edit> {
        let rows = self.rows.iter().zip(canonical_rows(wanted, Some));
        rows.map(|(row, written)| Edit::replace(row.region, written)).collect()
    }

    /// The section with canonical rows, no size line, and every comment.
    pub fn formatted(&self, spaced: bool) -> String {
        self.with_rows(if spaced {
            spaced_rows(&self.cells)
        } else {
            canonical_rows(&self.cells, Some)
        })
    }

    fn with_rows(&self, rows: Vec<String>) -> String {
        let text = &*self.text;
        // With nothing between its cells, a single column's `12` could read as two of them.
        if self.cells.width() == 1 && column_width(&self.cells) > 1 {
            return puzzle_lines(text)
                .flat_map(|line| [line.span.of(text).trim_start_matches('\u{feff}'), "\n"])
                .collect();
        }
        let mut rows = self.rows.iter().zip(rows).peekable();
        let mut out = String::new();
        for line in puzzle_lines(text) {
            let comment = line.comment(text);
            out += &match (rows.next_if(|(row, _)| row.line == line), comment) {
                (Some((_, row)), Some(comment)) => format!("{row} {comment}"),
                (Some((_, row)), None) => row,
                (None, Some(comment)) if self.size_line == Some(line) => comment.into(),
                (None, None) if self.size_line == Some(line) => continue,
                (None, _) => title::formatted(text, &line),
            };
            out.push('\n');
        }
        out
    }
}

/// Rows in canonical style: compact, or right-aligned where a number has several digits.
/// `show` gives each cell back, or `None` to draw it as `?`.
pub fn canonical_rows<S: Symbol>(grid: &Grid<S>, show: impl Fn(S) -> Option<S>) -> Vec<String> {
    let column = column_width(grid);
    let row = |cells: &[S]| {
        if column == 1 {
            let bytes = cells.iter().map(|&cell| show(cell).map_or(b'?', short_symbol));
            return String::from_utf8(bytes.collect()).expect("canonical symbols are ASCII");
        }
        let mut out = String::new();
        for (col, &cell) in cells.iter().enumerate() {
            let shown = show(cell);
            let padding = usize::from(col > 0) + column - shown.map_or(1, width);
            out.extend(std::iter::repeat_n(' ', padding));
            match shown {
                Some(cell) => spell(cell, &mut out),
                None => out.push('?'),
            }
        }
        out
    };
    grid.rows().map(row).collect()
}

/// The same with a space between the cells, even where no number needs it.
pub fn spaced_rows<S: Symbol>(grid: &Grid<S>) -> Vec<String> {
    if column_width(grid) > 1 {
        return canonical_rows(grid, Some);
    }
    let row = |cells: &[S]| Vec::from_iter(cells.iter().map(|&cell| symbol_of(cell))).join(" ");
    grid.rows().map(row).collect()
}

/// Where a cell is in the grid's [`canonical_rows`].
pub fn cell_mark<S: Symbol>(grid: &Grid<S>, at: Pos) -> Mark {
    let column = column_width(grid);
    let end = if column > 1 { at.col * (column + 1) + column } else { at.col + 1 };
    Mark { line: at.row, start: end - width(grid[at]), end }
}

fn column_width<S: Symbol>(grid: &Grid<S>) -> usize {
    let largest = grid.cells().iter().filter_map(|cell| cell.number()).max();
    largest.and_then(S::from_number).map_or(1, |cell| symbol_of(cell).len())
}

fn width<S: Symbol>(cell: S) -> usize {
    cell.number().map_or(1, |number| number.max(1).ilog10() as usize + 1)
}
