//! What a puzzle can do to its own text.

use serde::{Deserialize, Serialize};

use super::{Budget, Diagnostic, Error, Options, Parameter, Preset, Puzzle, Walkthrough};
use crate::text::Edit;

/// The id of the action that every language has.
pub const SOLVE: &str = "solve";

pub struct Action {
    pub id: &'static str,
    /// Its name in a list of commands.
    pub title: &'static str,
    pub group: Group,
    /// The options that it heeds, besides a seed.
    pub parameters: &'static [Parameter],
    /// Whether the options make sense.
    pub check: fn(&Options) -> Result<(), Error>,
    pub work: Work,
}

pub enum Work {
    OnPuzzle(fn(&Call) -> Result<Outcome, Error>),
    /// Orders all the puzzles of a file.
    SortBy(SortKey),
}

/// A puzzle that has none goes last.
pub type SortKey = fn(&Call) -> Result<Option<usize>, Error>;

/// What an action is for. Editors sort their menus by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    Solve,
    Play,
    Set,
    Fill,
    Reshape,
    /// Rows, columns and layers.
    Edit,
}

/// What an action is run on.
pub struct Call<'a> {
    pub puzzle: &'a dyn Puzzle,
    /// An offset in the puzzle's section.
    pub cursor: usize,
    pub options: &'a Options,
    pub budget: &'a Budget,
}

/// An action that applies now.
pub struct AvailableAction {
    pub action: &'static Action,
    pub title: &'static str,
    /// It needs no search and says nothing, so its edits can travel with the offer.
    pub instant: bool,
    /// The same with options, for editors that can only list code actions.
    pub presets: Vec<Preset>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    /// In order, and not overlapping.
    pub edits: Vec<Edit>,
    pub message: Option<String>,
    /// Cells to mark until the next edit.
    pub marks: Vec<Diagnostic>,
    /// The message in steps, for an editor to show one at a time.
    pub walkthrough: Option<Walkthrough>,
}

impl Action {
    pub const fn new(
        id: &'static str,
        title: &'static str,
        group: Group,
        run: fn(&Call) -> Result<Outcome, Error>,
    ) -> Self {
        Self { id, title, group, parameters: &[], check: |_| Ok(()), work: Work::OnPuzzle(run) }
    }

    pub const fn sorting(id: &'static str, title: &'static str, key: SortKey) -> Self {
        let (group, work) = (Group::Set, Work::SortBy(key));
        Self { id, title, group, parameters: &[], check: |_| Ok(()), work }
    }

    pub fn offer(&'static self) -> AvailableAction {
        self.offer_as(self.title)
    }

    /// An offer that says what the action would do to this puzzle.
    pub fn offer_as(&'static self, title: &'static str) -> AvailableAction {
        AvailableAction { action: self, title, instant: false, presets: Vec::new() }
    }
}

impl<'a> Call<'a> {
    pub fn new(puzzle: &'a dyn Puzzle, budget: &'a Budget) -> Self {
        Self { puzzle, cursor: 0, options: Options::NONE, budget }
    }

    pub fn puzzle<P: Puzzle>(&self) -> &'a P {
        self.puzzle.downcast().expect("a language's actions are run on its own puzzles")
    }
}

impl AvailableAction {
    pub fn instant(self, instant: bool) -> Self {
        Self { instant, ..self }
    }
}

impl Outcome {
    pub fn edits(edits: Vec<Edit>) -> Self {
        Self { edits, ..Self::default() }
    }

    pub fn message(message: impl Into<String>) -> Self {
        Self::default().saying(message)
    }

    pub fn saying(self, message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..self }
    }
}
