//! In a game, a colour that is typed takes the place of a cell, and does not lengthen its row.

use crate::analysis::{Analysis, Section};
use crate::text::{self, Edit, Span};

/// The edit that follows a character typed just before `caret`. On a given, it takes that back.
pub fn overtype(analysis: &Analysis, caret: usize, typed: &str) -> Option<Edit> {
    let section = analysis.editable_at(caret).ok()?;
    // A text that can be read had its cell replaced by the editor.
    if section.draft()?.game().is_none() || section.readable().is_ok() {
        return None;
    }
    let (before, after) = section.text().split_at(caret - section.start);
    let before = before.strip_suffix(typed)?;
    let untyped = Section::alone(section.language(), format!("{before}{after}").into());
    let puzzle = untyped.editable().ok()?;
    let cell = puzzle.cells()?.written(Span::at(before.len())).pop()?;
    let edits = puzzle.set(&[(cell.place, typed)]).unwrap_or_default();
    let whole = Span::new(0, section.text().len());
    let edit = Edit::between(section.text(), whole, &text::apply(untyped.text(), &edits))?;
    analysis.place(section, &[edit]).pop()
}
