//! Reading a section as a grid.

use std::sync::Arc;

use super::diagnostics::{self, Problems};
use super::frame::Frame;
use super::repeats::{Unknown, report_unknown};
use super::{GridText, Spacing, Symbol};
use crate::grid::Grid;
use crate::puzzle::{Diagnostic, Parse, Report, rules};
use crate::text::{Line, Span, puzzle_lines};

/// How many lines may stand around a grid of the greatest height.
const ROOM_FOR_TITLES: usize = 64;

impl<S: Symbol> GridText<S> {
    /// Reads a section, and makes a puzzle of as much of it as is understood.
    pub fn read<P>(text: &Arc<str>, puzzle: impl FnOnce(Self) -> P) -> Parse<P> {
        let mut report = Report::default();
        let grid = match Self::parse(text, &mut report) {
            Ok(grid) => grid,
            Err(extent) => return Parse { report, extent, puzzle: None },
        };
        for fix in report.fixes_mut(rules::TITLE_LINE) {
            *fix = Self::keeping_rows(text, 0, fix.clone()).safe();
        }
        let extent = grid.first_row().to(grid.rows[grid.rows.len() - 1].region);
        grid.report_gap_below_title(&mut report);
        Parse { report, extent: Some(extent), puzzle: Some(Box::new(puzzle(grid))) }
    }

    /// Without a grid, it gives the extent of one that is too large, if there is one.
    pub(super) fn parse(text: &Arc<str>, report: &mut Report) -> Result<Self, Option<Span>> {
        let most_lines = S::MAX_SIDE + ROOM_FOR_TITLES;
        let mut content = Vec::with_capacity(16);
        content.extend(puzzle_lines(text).filter(Line::has_content).take(most_lines + 1));
        if let Some(line) = content.get(most_lines) {
            *report = too_large::<S>(content[0].content, "rows");
            return Err(Some(content[0].content.to(line.content)));
        }
        let frame = Frame::find::<S>(text, &content, report);
        let (Some(first), Some(last)) = (frame.rows.first(), frame.rows.last()) else {
            return Err(None);
        };
        let extent = first.region.to(last.region);
        if frame.rows.len() > S::MAX_SIDE {
            *report = too_large::<S>(first.region, "rows");
            return Err(Some(extent));
        }
        if let Some(row) = frame.widths.iter().position(|&width| width > S::MAX_SIDE) {
            let mut cells = frame.spacing.cells(text, frame.rows[row].region);
            *report = too_large::<S>(cells.nth(S::MAX_SIDE).unwrap_or(extent), "columns");
            return Err(Some(extent));
        }
        Ok(Self::of_frame(text, frame, report))
    }

    fn of_frame(text: &Arc<str>, frame: Frame, report: &mut Report) -> Self {
        let (alphabet, width) = (S::alphabet(), frame.width());
        let problems = Problems::<S>::new(text, &frame);
        let mut cells = Vec::with_capacity(width * frame.rows.len());
        let mut unknown = Vec::new();
        for (index, row) in frame.rows.iter().enumerate() {
            let written = row.region.of(text);
            if frame.spacing == Spacing::Compact && (frame.is_plain || alphabet.is_plain(written)) {
                cells.extend(alphabet.read_plain(written));
            } else if frame.is_plain {
                cells
                    .extend(written.split_ascii_whitespace().map_while(|word| alphabet.read(word)));
            }
            if cells.len() < index * width + frame.widths[index] {
                cells.truncate(index * width);
                for span in frame.spacing.cells(text, row.region) {
                    cells.push(alphabet.read(span.of(text)).unwrap_or_else(|| {
                        unknown.push(Unknown { row: index, span });
                        S::BLANK
                    }));
                }
            }
            cells.resize((index + 1) * width, S::BLANK);
        }
        if !unknown.is_empty() {
            report_unknown(text, &unknown, frame.widths.iter().sum(), &problems, report);
        }
        problems.report_possible_size(report);
        problems.report_ragged_rows(report);
        diagnostics::report_blank_rows(text, &frame.rows, report);
        Self {
            text: Arc::clone(text),
            cells: Grid::from_cells(width, frame.rows.len(), cells),
            is_rectangular: frame.widths.iter().all(|&cells| cells == width)
                && !problems.has_ellipsis(),
            unknown: unknown.len(),
            is_draft: report.has_errors(),
            rows: frame.rows,
            spacing: frame.spacing,
            size_line: frame.size_line,
            has_dropped_fields: frame.has_dropped_fields,
            depends_on_empty_fields: frame.depends_on_empty_fields,
        }
    }
}

fn too_large<S: Symbol>(span: Span, side: &str) -> Report {
    let message = format!("This {} has more than {} {side}, the limit", S::NOUN, S::MAX_SIDE);
    Diagnostic::new(rules::TOO_LARGE, span, message).into()
}
