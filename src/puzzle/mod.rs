//! What every puzzle is: the [`Puzzle`] trait, its [`Language`] of tables, and the data that they
//! give.

mod action;
mod budget;
mod cells;
mod diagnostic;
mod error;
mod export;
mod fingerprint;
mod hint;
mod import;
mod language;
mod referee;
pub mod reshaping;
pub mod rules;
mod scene;
mod search;
mod starter;
mod tables;
mod view;

use std::any::Any;

pub use action::{Action, ActionInfo, AvailableAction, Call, Group, Outcome, Recovery, SOLVE};
pub use budget::{Budget, GaveUp};
pub use cells::{Axis, Cells, Place, Reshape, WrittenCell};
pub use diagnostic::{Diagnostic, Fix, Label, Report};
pub use error::Error;
pub use export::{Contents, Entry, Export, Exporter, Format};
pub use fingerprint::Fingerprint;
pub use hint::{Annotations, Ghost, HintStep, Walkthrough};
pub use import::{Arrangement, Binary, BinaryFile, Conversion, Converted, Importer, Titled};
pub use language::{Brush, DirectiveInfo, Guide, IMPORT, Language, Piece, SORT_PACK};
pub use referee::{Challenge, Inputs, Mistake, Referee, asked_size, halvings};
pub use rules::{Rule, Severity};
pub use scene::{CELL, GridScene, Look, Scene, VoxelScene};
pub use search::{Depth, Findings, Search, SearchId};
pub use starter::{Choice, Options, Parameter, Preset, Starter, parse_size};
pub use tables::{Parse, Tables, own};
pub use view::{
    Answer, Ascii, Drawing, Hover, InfoField, Inlay, Mark, Mode, Part, Progress, Side, Token,
    TokenKind, View,
};

use crate::text::{Edit, Span};

/// One puzzle. Only the methods that take a [`Budget`] search: the others show what
/// [`Puzzle::search`] has found so far. A draft is asked what it shows, but never to act.
pub trait Puzzle: Any + Send + Sync {
    /// One line, such as "9×9 · one solution".
    fn status(&self, mode: Mode) -> String;
    /// What `solve` prints.
    fn answer(&self, keep_clues: bool, budget: &Budget) -> Result<Answer, Error>;
    fn info(&self, budget: &Budget) -> Result<Vec<InfoField>, Error>;
    /// As much of the answer as is known and may be shown, as text.
    fn ascii(&self, view: View) -> Ascii;
    /// The same as data, from which every picture is drawn.
    fn scene(&self, view: View) -> Scene;
    /// About how many cells a picture would hold.
    fn cell_count(&self) -> usize;
    /// Where its cells are written. `None` if it has no text.
    fn cells(&self) -> Option<&dyn Cells>;

    /// Adds the broken rules.
    fn diagnose(&self, _mode: Mode, _report: &mut Report) {}
    /// Fails if a directive that decides what the puzzle is cannot be read.
    fn check_directives(&self) -> Result<(), Error> {
        Ok(())
    }
    fn hover(&self, offset: usize, mode: Mode) -> Hover;
    /// The cells that belong with the one at `offset`.
    fn highlights(&self, _offset: usize) -> Vec<Span> {
        Vec::new()
    }
    /// In order, and at least those that touch `within`.
    fn tokens(&self, _within: Span) -> Vec<Token> {
        Vec::new()
    }
    fn parts(&self) -> Vec<Part> {
        Vec::new()
    }
    /// The section in canonical style, up to its separator. `None` if it should stay as it is.
    fn formatted(&self, _spaced: bool) -> Option<String> {
        None
    }

    fn available_actions(&self, mode: Mode) -> Vec<AvailableAction>;
    /// A puzzle may guard some cells, or keep something else in step with them.
    fn set(&self, changes: &[(Place, &str)]) -> Result<Vec<Edit>, Error> {
        self.cells().ok_or_else(Error::binary)?.set(changes)
    }
    fn reshape(&self, reshape: Reshape) -> Result<Vec<Edit>, Error> {
        self.cells().ok_or_else(Error::binary)?.reshape(reshape)
    }

    /// The slow work that this puzzle needs before it can show everything.
    fn search(&self) -> Option<&dyn Search> {
        None
    }
    fn referee(&self) -> Option<&dyn Referee> {
        None
    }

    /// `None` unless it is a game, which is in [`Mode::Play`] whatever mode it is asked in.
    fn game(&self) -> Option<Progress> {
        None
    }
    /// What tells that it repeats another puzzle of its pack.
    fn fingerprint(&self) -> Option<Fingerprint> {
        None
    }
    /// What a pack is sorted by. A puzzle that has none goes last.
    fn score(&self, _budget: &Budget) -> Result<Option<usize>, Error> {
        Ok(None)
    }
}
