//! What is said of the cell under the cursor, and which cells belong with it.

use crate::analysis::Analysis;
use crate::language::{Hover, Mode};
use crate::text::Span;

pub fn hover(analysis: &Analysis, offset: usize, mode: Mode) -> Option<Hover> {
    let section = analysis.section_at(offset)?;
    let (offset, extent) = (offset - section.start, section.extent()?);
    let nearest = offset.clamp(extent.start, extent.end);
    if section.text()[offset.min(nearest)..offset.max(nearest)].contains(['\n', '\r']) {
        return None;
    }
    let mut hover = section.draft()?.hover(offset, mode);
    hover.cell = hover.cell.map(|cell| cell.shifted(section.start));
    (!hover.paragraphs.is_empty()).then_some(hover)
}

pub fn highlights(analysis: &Analysis, offset: usize) -> Option<Vec<Span>> {
    let section = analysis.section_at(offset)?;
    let spans = section.draft()?.highlights(offset - section.start);
    Some(spans.into_iter().map(|span| span.shifted(section.start)).collect())
}
