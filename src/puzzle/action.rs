//! What a puzzle can do to its own text.

use serde::{Deserialize, Serialize};

use super::{Annotations, Budget, Error, Label, Options, Parameter, Preset, Walkthrough};
use crate::text::Edit;

/// The action that every language has.
pub const SOLVE: &ActionInfo = &ActionInfo::new("solve", "Solve", Group::Solve).button("Solve");

pub struct Action<P: ?Sized> {
    pub info: ActionInfo,
    pub run: fn(&P, &Call) -> Result<Outcome, Error>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ActionInfo {
    pub id: &'static str,
    /// Its name in a list of commands.
    pub title: &'static str,
    pub description: &'static str,
    /// Its label, if it is one of a picture's main buttons.
    pub button: Option<&'static str>,
    pub group: Group,
    /// The options that it heeds, besides a seed.
    pub parameters: &'static [Parameter],
    /// Whether the options make sense.
    #[serde(skip)]
    pub check: fn(&Options) -> Result<(), Error>,
    /// It acts on a whole file, so the analysis runs it.
    #[serde(skip)]
    pub is_for_file: bool,
}

/// The action that finds a puzzle again from its answer. It is given a section with no puzzle.
pub struct Recovery {
    pub action: &'static ActionInfo,
    pub applies: fn(&str) -> bool,
    pub run: fn(&str, &Budget) -> Result<Outcome, Label>,
}

/// What an action is for. Editors sort their menus by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

/// How an action is asked for.
pub struct Call<'a> {
    /// An offset in the puzzle's section.
    pub cursor: usize,
    pub options: &'a Options,
    pub budget: &'a Budget,
}

/// An action that applies now.
pub struct AvailableAction {
    pub action: &'static ActionInfo,
    pub title: &'static str,
    /// It needs no search and says nothing, so its edits can travel with it.
    pub instant: bool,
    /// The same with options, for editors that can only list code actions.
    pub presets: Vec<Preset>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    /// In order, and not overlapping.
    pub edits: Vec<Edit>,
    pub message: Option<String>,
    pub annotations: Annotations,
    /// The message in steps, for an editor to show one at a time.
    pub walkthrough: Option<Walkthrough>,
}

impl ActionInfo {
    pub const fn new(id: &'static str, title: &'static str, group: Group) -> Self {
        let description = title;
        Self {
            id,
            title,
            description,
            button: None,
            group,
            parameters: &[],
            check: |_| Ok(()),
            is_for_file: false,
        }
    }

    pub const fn described(self, description: &'static str) -> Self {
        Self { description, ..self }
    }

    pub const fn for_file(self) -> Self {
        Self { is_for_file: true, ..self }
    }

    pub const fn button(self, label: &'static str) -> Self {
        Self { button: Some(label), ..self }
    }

    pub const fn runs<P: ?Sized>(self, run: fn(&P, &Call) -> Result<Outcome, Error>) -> Action<P> {
        Action { info: self, run }
    }
}

impl<P: ?Sized> Action<P> {
    pub fn available(&'static self) -> AvailableAction {
        self.available_as(self.info.title)
    }

    /// With a title that says what the action would do to this puzzle.
    pub fn available_as(&'static self, title: &'static str) -> AvailableAction {
        AvailableAction { action: &self.info, title, instant: false, presets: Vec::new() }
    }
}

impl<'a> Call<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { cursor: 0, options: Options::NONE, budget }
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
