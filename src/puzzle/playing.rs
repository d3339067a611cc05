//! A puzzle that is being played, and a hint that is told in steps. `docs/protocol.md` describes
//! the fields that editors get.

use serde::{Deserialize, Serialize};

use super::{Diagnostic, Place};

/// How far a game has come. It says no more than the player can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Progress {
    pub solved: bool,
    /// The cells that have no colour yet.
    pub left: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Walkthrough {
    /// Where to look, then why, then the move.
    pub steps: Vec<Step>,
    /// What to say where the first asking gives the move at once.
    pub whole: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub kind: String,
    pub depth: usize,
    pub text: String,
    pub cells: Vec<Place>,
    pub color: Option<String>,
    pub clues: Vec<Place>,
    pub sees: Vec<Place>,
    pub ghosts: Vec<Ghost>,
    pub broken: Vec<Place>,
    /// The same for an editor that can only show diagnostics.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Diagnostic>,
}

/// A cell that has a colour only as long as something is supposed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ghost {
    pub cell: Place,
    pub color: String,
}

impl Walkthrough {
    pub fn last(&self) -> usize {
        self.steps.len() - 1
    }

    /// The step that asking again shows, after the one that is shown now.
    pub fn after(&self, shown: Option<usize>) -> usize {
        match shown {
            None if self.whole.is_none() => 0,
            Some(0) => 1,
            _ => self.last(),
        }
    }
}
