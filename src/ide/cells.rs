//! A puzzle's cells by place, for editors that paint them.

use serde::Serialize;

use crate::analysis::{Analysis, Section};
use crate::puzzle::{Error, Mode, Place, WrittenCell};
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
pub struct Description {
    pub paragraphs: Vec<String>,
    /// What the cell sees or is joined to.
    pub related: Vec<Place>,
}

pub fn span(analysis: &Analysis, index: usize, place: Place) -> Option<Span> {
    let section = analysis.puzzles().nth(index)?;
    Some(section.to_own(section.draft()?.cells().span(place)?).shifted(section.start))
}

/// The cells in a span, of the puzzle at its start. For a cursor, the nearest on its line.
pub fn select(analysis: &Analysis, span: Span) -> Option<Selection> {
    let section = analysis.section_at(span.start)?;
    let cells = section.draft()?.cells();
    let within = Span::new(span.start - section.start, span.end - section.start);
    let mut selected = if within.is_empty() {
        let nearest = cells.nearest(section.puzzle_offset(within.start))?;
        let at = section.to_own(cells.span(nearest)?);
        let between = at.start.min(within.start)..at.start.max(within.start);
        let mut found = written(section, at);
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
    let mut cells = written(section, span);
    cells.retain(|it| it.span.is_empty() || it.span.start < span.end && span.start < it.span.end);
    cells
}

fn written(section: &Section, span: Span) -> Vec<WrittenCell> {
    let Some(draft) = section.draft() else { return Vec::new() };
    let mut cells = draft.cells().written(section.to_puzzle(span));
    for cell in &mut cells {
        cell.span = section.to_own(cell.span);
    }
    cells.retain(|cell| cell.span.touches(span));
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
    let offset = draft.cells().span(place)?.start;
    let spans = draft.highlights(offset);
    let mut related: Vec<_> =
        spans.iter().filter_map(|it| draft.cells().nearest(it.start)).collect();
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
    let edits = section.readable()?.set(changes)?;
    analysis.check_growth(&edits)?;
    Ok(analysis.place(section, &edits))
}
