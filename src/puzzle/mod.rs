//! What a puzzle offers, as plain data, and the parts that the puzzles share.

mod action;
mod binary;
mod budget;
mod cells;
mod diagnostic;
pub mod error;
mod export;
mod fingerprint;
mod playing;
pub mod reshaping;
pub mod rules;
mod scene;
mod search;
mod starter;
mod subcommands;
mod view;

use std::any::Any;
use std::sync::Arc;

pub use action::{Action, AvailableAction, Call, Group, Outcome, SOLVE, SortKey, Work};
pub use binary::{Arrangement, Binary, Import, Imported, SceneShown};
pub use budget::{Budget, GaveUp};
pub use cells::{Axis, Brush, Cells, Place, Reshape, WrittenCell};
pub use diagnostic::{Diagnostic, Fix, Label, Report};
pub use error::Error;
pub use export::{Contents, Entry, Export, Exporter};
pub use fingerprint::Fingerprint;
pub use playing::{Ghost, Progress, Step, Walkthrough};
pub use rules::{Rule, Severity};
pub use scene::{Scene, SceneCell};
pub use search::{Depth, Findings, Search, SearchId};
pub use starter::{Choice, Options, Parameter, Preset, Starter, parse_size};
pub use subcommands::{Deduction, Deductions, Filled, Subcommands};
pub use view::{
    Answer, Drawing, Hover, InfoField, Inlay, Mark, Mode, Part, Preview, Side, Token, TokenKind,
    View,
};

use crate::render::Picture;
use crate::syntax::{allow, directive};
use crate::text::{Edit, Span, list};

/// One kind of puzzle file. The command line, the server and the editors read these tables.
pub struct Language {
    /// Also its extension and its LSP language id.
    pub name: &'static str,
    /// What one of its puzzles is called.
    pub noun: &'static str,
    /// Reads one section of a file. It never fails: problems are part of the reading.
    pub read: fn(&Arc<str>) -> Parse,
    /// The names that a `// @…` line may have.
    pub directives: &'static [&'static str],
    pub importer: crate::import::Importer,
    pub actions: &'static [&'static Action],
    pub starters: &'static [&'static Starter],
    pub exporters: &'static [Exporter],
    /// Its own, besides [`rules::ALL`].
    pub rules: &'static [&'static Rule],
    /// The rule that a row breaks by its length.
    pub row_length_rule: &'static Rule,
    /// In the order in which a key cycles through them, the eraser first.
    pub palette: &'static [Brush],
    /// A number is a cell too.
    pub takes_numbers: bool,
    pub token_types: &'static [&'static TokenKind],
    pub token_modifiers: &'static [&'static TokenKind],
    /// Tells which puzzles of a pack repeat another, where that is a problem.
    pub fingerprint: Option<fn(&dyn Puzzle) -> Option<Fingerprint>>,
    pub subcommands: Subcommands,
    pub binary: Option<Binary>,
}

#[derive(Default)]
pub struct Parse {
    /// The problems of the text itself.
    pub report: Report,
    /// From the puzzle's first cell to its last. `None` where the section holds no puzzle.
    pub extent: Option<Span>,
    /// What was understood. With errors in `report`, it is a draft with gaps.
    pub puzzle: Option<Box<dyn Puzzle>>,
    pub origin: crate::import::Origin,
}

/// One puzzle and the text that it came from. No method but `answer` and `facts` searches:
/// the others show what [`Puzzle::search`] has found so far. The first group is asked of drafts
/// too.
pub trait Puzzle: Any + Send + Sync {
    /// Adds the broken rules.
    fn diagnose(&self, mode: Mode, report: &mut Report);
    fn hover(&self, offset: usize, mode: Mode) -> Hover;
    /// The cells that belong with the one at `offset`.
    fn highlights(&self, offset: usize) -> Vec<Span>;
    /// In order, and at least those that touch `within`.
    fn tokens(&self, within: Span) -> Vec<Token>;
    fn cells(&self) -> &dyn Cells;
    /// `None` if it would only repeat the text.
    fn inlay(&self, mode: Mode) -> Option<Inlay>;
    fn preview(&self, view: View) -> Preview;
    fn picture(&self, view: View) -> Picture;
    /// `None` if it would be too large to send.
    fn scene(&self, mode: Mode) -> Option<Scene>;
    /// The scene in a compact form, if it has one.
    fn packed_scene(&self) -> Option<Scene> {
        None
    }
    /// How many cells the picture would hold.
    fn cell_count(&self) -> usize;
    /// `None` unless it is a game, which is in [`Mode::Play`] whatever mode it is asked in.
    fn game(&self) -> Option<Progress> {
        None
    }

    /// One line, such as "9×9 · one solution".
    fn status(&self, mode: Mode) -> String;
    fn parts(&self) -> Vec<Part> {
        Vec::new()
    }
    /// The section in canonical style, up to its separator.
    fn formatted(&self) -> String;
    /// The same with a space between its cells, if it is of a kind that people write so.
    fn spaced(&self) -> Option<String> {
        None
    }

    fn offers(&self, mode: Mode) -> Vec<AvailableAction>;
    /// A puzzle may guard some cells, or keep something else in step with them.
    fn set(&self, changes: &[(Place, &str)]) -> Result<Vec<Edit>, Error> {
        self.cells().set(changes)
    }
    fn reshape(&self, reshape: Reshape) -> Result<Vec<Edit>, Error> {
        self.cells().reshape(reshape)
    }
    /// The classic answer.
    fn answer(&self, keep_clues: bool, budget: &Budget) -> Result<Answer, Error>;
    fn info(&self, budget: &Budget) -> Result<Vec<InfoField>, Error>;

    /// The slow work that this puzzle needs before it can show everything.
    fn search(&self) -> Option<&dyn Search> {
        None
    }
    /// Takes over what still holds from the puzzle that an edit replaced.
    fn inherit(&mut self, _older: &dyn Puzzle) {}
}

impl Language {
    pub fn read_section(&self, text: &Arc<str>) -> Parse {
        let mut reading = (self.read)(text);
        directive::check(text, self.directives, reading.extent, &mut reading.report);
        allow::check(text, self.all_rules(), &mut reading.report);
        reading
    }

    /// Whether a file that starts with these bytes is in the binary format.
    pub fn is_binary(&self, start: &[u8]) -> bool {
        self.binary.as_ref().is_some_and(|binary| start.starts_with(binary.magic.as_bytes()))
    }

    pub fn action(&self, id: &str) -> Option<&'static Action> {
        self.actions.iter().copied().find(|action| action.id == id)
    }

    pub fn starter(&self, id: &str) -> Option<&'static Starter> {
        self.starters.iter().copied().find(|starter| starter.id == id)
    }

    pub fn all_rules(&self) -> impl Iterator<Item = &'static Rule> + Clone {
        rules::ALL.iter().chain(self.rules).copied()
    }

    /// The ids of its actions and starters.
    pub fn action_ids(&self) -> impl Iterator<Item = &'static str> {
        let starters = self.starters.iter().map(|starter| starter.id);
        self.actions.iter().map(|action| action.id).chain(starters)
    }

    pub fn formats(&self) -> impl Iterator<Item = &'static str> {
        self.exporters.iter().filter(|exporter| !exporter.solution).map(|exporter| exporter.format)
    }

    pub fn exporter(&self, format: &str) -> Result<&'static Exporter, Error> {
        let is_it = |exporter: &&Exporter| exporter.format.eq_ignore_ascii_case(format);
        self.exporters.iter().find(is_it).ok_or_else(|| {
            let (noun, known) = (self.noun, list(self.formats(), "or"));
            Error::new(format!("a {noun} cannot be written as {format}, only as {known}"))
        })
    }
}

impl dyn Puzzle {
    pub fn downcast<P: Puzzle>(&self) -> Option<&P> {
        (self as &dyn Any).downcast_ref()
    }
}
