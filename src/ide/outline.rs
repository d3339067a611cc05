//! A file's puzzles and their parts, to jump to and to fold.

use super::MAX_PUZZLES_LISTED;
use crate::analysis::Analysis;
use crate::puzzle::{Mode, Part};
use crate::text::Span;

/// Past this many parts in a file, puzzles are listed without theirs.
const MAX_PARTS: usize = 10_000;

pub struct Entry {
    pub name: String,
    pub status: Option<String>,
    pub span: Span,
    pub parts: Vec<Part>,
}

pub fn outline(analysis: &Analysis, focus: usize, mode: Mode) -> Vec<Entry> {
    let sections = analysis.sections_around(focus, MAX_PUZZLES_LISTED);
    let first = sections.first().map_or(0, |section| section.start);
    let above = analysis.puzzles().take_while(|section| section.start < first).count();
    let mut entries = Vec::new();
    let mut listed_parts = 0;
    for section in sections {
        let Some(extent) = section.extent() else { continue };
        let mut parts = match section.puzzle() {
            Some(puzzle) if !section.is_imported() && listed_parts < MAX_PARTS => puzzle.parts(),
            _ => Vec::new(),
        };
        listed_parts += parts.len();
        for part in &mut parts {
            part.span = part.span.shifted(section.start);
        }
        let name = match section.title() {
            Some(title) => title.into(),
            None => format!("{} {}", section.language().noun, above + entries.len() + 1),
        };
        let status = section.puzzle().map(|puzzle| puzzle.status(mode));
        entries.push(Entry { name, status, span: extent.shifted(section.start), parts });
    }
    entries
}
