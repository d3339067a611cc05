//! The functions that take a language's own type of puzzle, and the one adapter that erases it.

use std::any::Any;
use std::sync::Arc;

use super::{
    Action, ActionInfo, Call, Contents, Entry, Error, Export, Exporter, Format, Outcome, Puzzle,
    Report,
};
use crate::text::Span;

pub struct Tables<P: 'static> {
    /// Reads one section, and takes over what still holds from the puzzle that an edit replaced.
    /// It never fails: problems are part of the result.
    pub parse: fn(&Arc<str>, Option<&P>) -> Parse<P>,
    pub actions: &'static [&'static Action<P>],
    /// Those of [`super::reshaping`] that it has.
    pub reshaping: &'static [&'static Action<dyn Puzzle>],
    pub exporters: &'static [Exporter<P>],
}

pub struct Parse<P: ?Sized = dyn Puzzle> {
    /// The problems of the text itself.
    pub report: Report,
    /// From the puzzle's first cell to its last. `None` where the section holds no puzzle.
    pub extent: Option<Span>,
    /// What was understood. With errors in `report`, it is a draft with gaps.
    pub puzzle: Option<Box<P>>,
}

impl<P: ?Sized> Default for Parse<P> {
    fn default() -> Self {
        Self { report: Report::default(), extent: None, puzzle: None }
    }
}

/// [`Tables`] of any puzzle. Each method must be given what its own `parse` has made.
pub trait AnyTables: Sync {
    fn parse(&self, text: &Arc<str>, older: Option<&dyn Puzzle>) -> Parse;
    fn actions(&self) -> Vec<&'static ActionInfo>;
    fn run(&self, action: &str, puzzle: &dyn Puzzle, call: &Call) -> Result<Outcome, Error>;
    fn formats(&self) -> Vec<&'static Format>;
    /// The formats that this puzzle has anything for.
    fn useful_formats(&self, puzzle: &dyn Puzzle) -> Vec<&'static Format>;
    fn export(&self, format: &Format, contents: Contents<dyn Puzzle>) -> Result<Export, Error>;
}

/// A puzzle as the type that its language made.
pub fn own<P: Puzzle>(puzzle: &dyn Puzzle) -> &P {
    (puzzle as &dyn Any).downcast_ref().expect("a language is given only its own puzzles")
}

impl<P: Puzzle> AnyTables for Tables<P> {
    fn parse(&self, text: &Arc<str>, older: Option<&dyn Puzzle>) -> Parse {
        let Parse { report, extent, puzzle } = (self.parse)(text, older.map(own));
        Parse { report, extent, puzzle: puzzle.map(|puzzle| puzzle as Box<dyn Puzzle>) }
    }

    fn actions(&self) -> Vec<&'static ActionInfo> {
        let shared = self.reshaping.iter().map(|action| &action.info);
        self.actions.iter().map(|action| &action.info).chain(shared).collect()
    }

    fn run(&self, id: &str, puzzle: &dyn Puzzle, call: &Call) -> Result<Outcome, Error> {
        if let Some(action) = self.actions.iter().find(|action| action.info.id == id) {
            return (action.run)(own(puzzle), call);
        }
        match self.reshaping.iter().find(|action| action.info.id == id) {
            Some(action) => (action.run)(puzzle, call),
            None => Err(Error::new("this action is for a whole file")),
        }
    }

    fn formats(&self) -> Vec<&'static Format> {
        self.exporters.iter().map(|exporter| &exporter.format).collect()
    }

    fn useful_formats(&self, puzzle: &dyn Puzzle) -> Vec<&'static Format> {
        let useful = self.exporters.iter().filter(|exporter| (exporter.is_useful)(own(puzzle)));
        useful.map(|exporter| &exporter.format).collect()
    }

    fn export(&self, format: &Format, contents: Contents<dyn Puzzle>) -> Result<Export, Error> {
        let Contents { guide, title, entries, view, budget } = contents;
        let entries = entries.iter().map(|it| Entry { puzzle: own(it.puzzle), title: it.title });
        let exporter = self.exporters.iter().find(|it| it.format.name == format.name);
        let write = exporter.expect("a language is given only its own formats").write;
        write(&Contents { guide, title, entries: entries.collect(), view, budget })
    }
}
