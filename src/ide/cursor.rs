//! What is said of the cell under the cursor, and which cells belong with it.

use crate::analysis::Analysis;
use crate::puzzle::{Drawing, Hover, Mode};
use crate::text::Span;

/// Columns and rows of the largest drawing that a hover shows whole.
const MAX_WHOLE: [usize; 2] = [72, 21];
/// What is shown of a larger one. VS Code's hover has 13 rows.
const CROP: [usize; 2] = [60, 11];

pub fn hover(analysis: &Analysis, offset: usize, mode: Mode) -> Option<Hover> {
    let section = analysis.section_at(offset)?;
    let (offset, extent) = (offset - section.start, section.extent()?);
    let nearest = offset.clamp(extent.start, extent.end);
    if section.text()[offset.min(nearest)..offset.max(nearest)].contains(['\n', '\r']) {
        return None;
    }
    // No cell of an imported puzzle is where its text has it.
    let offset = if section.is_imported() { usize::MAX } else { offset };
    let mut hover = section.draft().map(|draft| draft.hover(offset, mode)).unwrap_or_default();
    if let Some(stale) = section.stale() {
        hover.drawing = stale.hover(offset, mode).drawing;
        hover.paragraphs.push("Stale: this is the puzzle as it last could be read.".into());
    } else if section.puzzle().is_none() && hover.drawing.is_some() {
        hover.paragraphs.push("A draft: each ? is a cell that cannot be read.".into());
    }
    hover.cell = hover.cell.map(|cell| cell.shifted(section.start));
    if let Some(drawing) = &mut hover.drawing
        && crop(drawing)
    {
        hover.paragraphs.push("Cropped: open the preview to see it whole.".into());
    }
    (!hover.paragraphs.is_empty()).then_some(hover)
}

/// Cuts a large drawing down to what is around its focus, and says whether it did.
fn crop(Drawing { rows, focus }: &mut Drawing) -> bool {
    let size = [rows.iter().map(String::len).max().unwrap_or(0), rows.len()];
    if size[0] <= MAX_WHOLE[0] && size[1] <= MAX_WHOLE[1] {
        return false;
    }
    let start = |axis: usize, middle: usize| {
        middle.saturating_sub(CROP[axis] / 2).min(size[axis].saturating_sub(CROP[axis]))
    };
    let (left, top) = (start(0, focus.col), start(1, focus.row));
    let window = |row: &String| String::from_iter(row.chars().skip(left).take(CROP[0]));
    *rows = rows.iter().skip(top).take(CROP[1]).map(window).collect();
    true
}

pub fn highlights(analysis: &Analysis, offset: usize) -> Option<Vec<Span>> {
    let section = analysis.section_at(offset)?;
    let spans = section.own_draft()?.highlights(offset - section.start);
    Some(spans.into_iter().map(|span| span.shifted(section.start)).collect())
}
