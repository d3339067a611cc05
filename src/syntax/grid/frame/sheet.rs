//! Which of a spreadsheet's empty fields are cells, and which are only layout.

use std::iter::zip;

use super::{Frame, most_common};
use crate::syntax::grid::{Row, Spacing, Symbol};
use crate::text::{Line, Span, is_filler, lines};

impl Frame {
    /// A grid that spells out its blanks does not also leave them empty, so its indentation, the
    /// separators that end its rows and its lines of separators are not cells. Says whether that
    /// is so here.
    pub(super) fn drop_edge_fields<S: Symbol>(&mut self, text: &str) -> bool {
        let inner = |row: &Row| {
            let cells = row.line.content.of(text).trim_end_matches(is_filler);
            Row { region: Span::new(0, cells.len()).shifted(row.line.content.start), ..*row }
        };
        let indent = |row: &Row| text[row.line.span.start..row.region.start].matches('\t').count();
        let rows: Vec<_> =
            self.rows.iter().map(inner).filter(|row| !row.region.is_empty()).collect();
        let cells = |row: &Row| self.spacing.cells(text, row.region);
        let Some(first) = rows.first() else { return false };
        let width = cells(first).count();
        let is_like_first = |row: &Row| {
            indent(row) == indent(first)
                && cells(row).count() == width
                && !cells(row).any(Span::is_empty)
        };
        let has = |wanted| {
            rows.iter()
                .flat_map(cells)
                .any(|cell| S::alphabet().read(cell.of(text)) == Some(wanted))
        };
        if !rows.iter().all(is_like_first) || !(has(S::BLANK) || has(S::SOLVED)) {
            return false;
        }
        self.has_dropped_fields = rows.len() < self.rows.len()
            || self.widths.iter().any(|&fields| fields != width)
            || self.rows_of_tabs::<S>(text, width).next().is_some();
        if self.has_dropped_fields {
            (self.possible_size, self.depends_on_empty_fields) = (None, false);
        }
        (self.widths, self.rows) = (vec![width; rows.len()], rows);
        true
    }

    /// A spreadsheet saves a row of empty fields as a line that looks blank.
    pub(super) fn add_rows_of_tabs<S: Symbol>(&mut self, text: &str) {
        let width = self.width();
        let found: Vec<_> = self.rows_of_tabs::<S>(text, width).collect();
        for line in found {
            let index = self.rows.partition_point(|row| row.line.span.start < line.span.start);
            let last_tab = line.code.of(text).match_indices('\t').nth(width - 1);
            let length = last_tab.map_or(line.code.len(), |(at, _)| at);
            let region = Span::new(0, length).shifted(line.code.start);
            self.depends_on_empty_fields |= line.has_comment() && region == line.code;
            self.rows.insert(index, Row { line, region });
            self.widths.insert(index, width);
        }
    }

    /// In a sheet that leaves fields empty, the tab before a short row's comment starts its last.
    pub(super) fn add_fields_before_comments(&mut self, text: &str) {
        if self.spacing != Spacing::Tabs
            || !self.rows.iter().any(|row| self.has_empty_field(text, row))
        {
            return;
        }
        let is_sure = |row: &Row| row.region == row.line.code;
        let sure = zip(&self.rows, &self.widths).filter(|(row, _)| is_sure(row));
        let width = match Vec::from_iter(sure.map(|(_, &cells)| cells))[..] {
            [] => self.widths.iter().copied().max().unwrap_or(0),
            ref widths => most_common(widths),
        };
        for (row, cells) in zip(&mut self.rows, &mut self.widths) {
            if *cells + 1 == width && !is_sure(row) {
                (row.region, *cells) = (row.line.code, width);
                self.depends_on_empty_fields = true;
            }
        }
    }

    pub(super) fn has_empty_field(&self, text: &str, row: &Row) -> bool {
        self.spacing.cells(text, row.region).any(Span::is_empty)
    }

    pub(super) fn rows_of_tabs<'a, S: Symbol>(
        &self,
        text: &'a str,
        width: usize,
    ) -> impl Iterator<Item = Line> + use<'a, S> {
        let start =
            if self.spacing == Spacing::Tabs && width > 1 { self.inside.start } else { text.len() };
        let end = self.inside.end;
        let is_row = move |line: &Line| {
            let tabs = line.code.of(text).matches('\t').count();
            // A comment may have a column of its own.
            !line.has_content() && (tabs == width - 1 || tabs == width && line.has_comment())
        };
        lines(text, start)
            .take_while(move |line| line.span.start < end)
            .filter(is_row)
            .take(S::MAX_SIDE + 1)
    }
}
