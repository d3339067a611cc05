//! A puzzle's cells by place, for editors that paint them.

use serde::Serialize;

use crate::analysis::{Analysis, Section};
use crate::puzzle::{Error, Mode, Place, Puzzle, WrittenCell};
use crate::text::{Edit, Span};

/// A selection of more is cut short.
const MAX_CELLS: usize = 256 * 256;

pub struct Selection {
    /// Of the puzzle.
    pub index: usize,
    pub last: Place,
    pub cells: Vec<WrittenCell>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Description {
    pub paragraphs: Vec<String>,
    /// What the cell sees or is joined to.
    pub related: Vec<Place>,
}

pub fn span(analysis: &Analysis, index: usize, place: Place) -> Option<Span> {
    let section = analysis.puzzles().nth(index)?;
    Some(section.own_draft()?.cells()?.span(place)?.shifted(section.start))
}

/// The cells in a span, of the puzzle at its start. For a cursor, the nearest on its line.
pub fn select(analysis: &Analysis, span: Span) -> Option<Selection> {
    let section = analysis.section_at(span.start)?;
    let cells = section.own_draft()?.cells()?;
    let within = Span::new(span.start - section.start, span.end - section.start);
    let mut selected = if within.is_empty() {
        let nearest = cells.nearest(within.start)?;
        let at = cells.span(nearest)?;
        let between = at.start.min(within.start)..at.start.max(within.start);
        let mut found = cells.written(at);
        found.retain(|cell| {
            cell.place == nearest && !section.text()[between.clone()].contains(['\n', '\r'])
        });
        found
    } else {
        overlapping(section, within)
    };
    selected.truncate(MAX_CELLS);
    for cell in &mut selected {
        cell.span = cell.span.shifted(section.start);
    }
    let index = analysis.puzzles_up_to(span.start).checked_sub(1)?;
    Some(Selection { index, last: cells.last(), cells: selected })
}

/// The cells that share a character with a span of their section, and the empty fields in it.
pub fn overlapping(section: &Section, span: Span) -> Vec<WrittenCell> {
    let mut cells =
        section.own_draft().and_then(Puzzle::cells).map_or(Vec::new(), |cells| cells.written(span));
    cells.retain(|it| it.span.is_empty() || it.span.start < span.end && span.start < it.span.end);
    cells
}

pub fn describe(
    analysis: &Analysis,
    index: usize,
    place: Place,
    mode: Mode,
) -> Option<Description> {
    let section = analysis.puzzles().nth(index)?;
    let draft = section.draft()?;
    let cells = draft.cells()?;
    let offset = cells.span(place)?.start;
    let spans = draft.highlights(offset);
    let mut related: Vec<_> = spans.iter().filter_map(|it| cells.nearest(it.start)).collect();
    related.retain(|&other| other != place);
    Some(Description { paragraphs: draft.hover(offset, mode).paragraphs, related })
}

/// The edits that write these symbols into a puzzle.
pub fn set(
    analysis: &Analysis,
    index: usize,
    changes: &[(Place, &str)],
) -> Result<Vec<Edit>, Error> {
    let section = analysis.puzzles().nth(index);
    let section = section.ok_or_else(|| Error::new("there is no such puzzle"))?;
    let edits = section.editable()?.set(changes)?;
    analysis.check_growth(&edits)?;
    Ok(analysis.place(section, &edits))
}
