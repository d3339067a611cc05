//! Which lines of a section are the grid's rows, and which stand around it.

mod sheet;
mod size;
mod titles;

use std::collections::BTreeMap;
use std::iter::zip;

pub use size::stated_size;
pub use titles::is_wordy;

use super::alphabet::has_numbers;
use super::spacing::{Spacing, is_number};
use super::{Row, Symbol};
use crate::puzzle::Report;
use crate::text::{Line, Span, is_filler};

pub struct Frame {
    pub rows: Vec<Row>,
    pub spacing: Spacing,
    /// The number of cells in each row.
    pub widths: Vec<usize>,
    /// Every row is a [`plain_row`] with this spacing.
    pub is_plain: bool,
    pub size_line: Option<Line>,
    /// The size that the first row gives if it is no row, where both readings are likely.
    pub possible_size: Option<[usize; 2]>,
    pub has_dropped_fields: bool,
    pub depends_on_empty_fields: bool,
    /// The text between whatever stands above the rows and whatever stands below.
    inside: Span,
}

impl Frame {
    /// Sorts the lines that have content into titles, which it reports, a size line, and rows.
    pub fn find<S: Symbol>(text: &str, content: &[Line], report: &mut Report) -> Self {
        let mut frame = Self::of_rows::<S>(text, content);
        if !frame.is_plain && content.iter().any(|line| titles::is_wordy::<S>(text, line)) {
            frame = Self::of_rows::<S>(text, titles::peel::<S>(text, content, report));
        }
        if let (Some(first), Some(last)) = (frame.rows.first(), frame.rows.last()) {
            let above = content.iter().rfind(|line| line.span.start < first.line.span.start);
            let below = content.iter().find(|line| line.span.start > last.line.span.start);
            frame.inside = Span::new(
                above.map_or(0, |line| line.next),
                below.map_or(text.len(), |line| line.span.start),
            );
        }
        frame.take_size_line::<S>(text);
        // A size line that matches has shown that every field is a cell.
        if frame.spacing.has_fields()
            && (frame.size_line.is_some() || !frame.drop_edge_fields::<S>(text))
        {
            frame.add_fields_before_comments(text);
            frame.add_rows_of_tabs::<S>(text);
        }
        frame
    }

    /// The most common width. In a tie: the one that makes a square, or else the earliest.
    pub fn width(&self) -> usize {
        most_common(&self.widths)
    }

    fn of_rows<S: Symbol>(text: &str, lines: &[Line]) -> Self {
        let plain: Vec<_> = lines.iter().map(|line| plain_row::<S>(line.code.of(text))).collect();
        // A line of separators may be no row at all, so it has a say only if all are such.
        let is_empty = |line: &Line| line.content.of(text).chars().all(is_filler);
        let are_all_empty = lines.iter().all(is_empty);
        let voters = zip(lines, &plain).filter(|(line, _)| are_all_empty || !is_empty(line));
        let mut spacing = Spacing::of_most(voters.map(|(line, plain)| {
            plain.map_or_else(|| Spacing::of_line(text, line), |(spacing, _)| spacing)
        }));
        if spacing == Spacing::Compact && is_column_with_numbers::<S>(text, lines) {
            spacing = Spacing::Spaced;
        }
        let rows: Vec<_> =
            lines.iter().map(|&line| Row { line, region: spacing.region(text, &line) }).collect();
        let width = |(row, plain): (&Row, _)| match plain {
            Some((own, width)) if own == spacing => width,
            _ => spacing.cells(text, row.region).count(),
        };
        Self {
            is_plain: plain.iter().all(|row| row.is_some_and(|(own, _)| own == spacing)),
            widths: zip(&rows, plain).map(width).collect(),
            rows,
            spacing,
            size_line: None,
            possible_size: None,
            has_dropped_fields: false,
            depends_on_empty_fields: false,
            inside: Span::new(0, text.len()),
        }
    }
}

/// The spacing and width of a row with only cells and spaces in it, which is nearly any.
fn plain_row<S: Symbol>(row: &str) -> Option<(Spacing, usize)> {
    if S::alphabet().is_plain(row) {
        return Some((Spacing::Compact, row.len()));
    }
    Some((Spacing::Spaced, S::alphabet().count_spaced(row).filter(|&cells| cells > 1)?))
}

fn most_common(widths: &[usize]) -> usize {
    if widths.windows(2).all(|pair| pair[0] == pair[1]) {
        return widths.first().copied().unwrap_or(0);
    }
    let mut counts = BTreeMap::<usize, usize>::new();
    widths.iter().for_each(|&width| *counts.entry(width).or_default() += 1);
    let rank = |&width: &usize| (counts[&width], width == widths.len());
    widths.iter().copied().rev().max_by_key(rank).unwrap_or(0)
}

/// A single column has nothing between its cells to show that `12` is one of them.
fn is_column_with_numbers<S: Symbol>(text: &str, lines: &[Line]) -> bool {
    let fits = |word: &str| {
        is_number(word) && word.parse().is_ok_and(|number: usize| number < lines.len())
    };
    let mut longer =
        lines.iter().map(|line| line.content.of(text)).filter(|row| row.chars().nth(1).is_some());
    has_numbers::<S>()
        && lines.len() > 10
        && longer.clone().all(fits)
        && longer.nth(lines.len() - 1).is_none()
}
