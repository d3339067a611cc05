//! The status line over each puzzle.

use super::MAX_PUZZLES_LISTED;
use super::settings::Settings;
use crate::analysis::{Analysis, Section};
use crate::puzzle::{Mode, SOLVE};

pub struct Lens {
    pub offset: usize,
    pub title: String,
    /// What a click runs. Without an action, it opens the preview.
    pub action: Option<&'static str>,
}

pub fn lenses(analysis: &Analysis, focus: usize, settings: &Settings) -> Vec<Lens> {
    let mut lenses = Vec::new();
    if !settings.code_lens {
        return lenses;
    }
    for section in analysis.sections_around(focus, MAX_PUZZLES_LISTED) {
        let Some(extent) = section.extent() else { continue };
        let offset = section.start + extent.start;
        // Without a lens, the text would jump a line at every slip of the finger.
        let title = section.status(settings.mode).unwrap_or_else(|_| "cannot be read".into());
        lenses.push(Lens { offset, title, action: None });
        // A player's stray click must not give the solution away.
        if settings.mode == Mode::Author
            && !section.is_game()
            && let Ok(puzzle) = section.editable()
            && puzzle.available_actions(settings.mode).iter().any(|it| it.action.id == SOLVE.id)
        {
            lenses.push(Lens { offset, title: "Solve".into(), action: Some(SOLVE.id) });
        }
    }
    lenses
}

/// Whether a search may yet change one.
pub fn are_pending(analysis: &Analysis, focus: usize) -> bool {
    analysis.sections_around(focus, MAX_PUZZLES_LISTED).iter().any(Section::is_pending)
}
