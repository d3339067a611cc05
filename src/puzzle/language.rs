//! One kind of puzzle file. The command line, the server and the editors read these tables.

use super::tables::AnyTables;
use super::{
    ActionInfo, Binary, Challenge, Choice, Error, Format, Group, Importer, Look, Recovery, Rule,
    Starter, TokenKind, rules,
};
use crate::text::{Span, list};

pub const IMPORT: &ActionInfo = &ActionInfo::new("import", "Rewrite it as puzzle text", Group::Set)
    .described("Rewrite another program's text, such as JSON, as puzzle text")
    .for_file();
pub const SORT_PACK: &ActionInfo =
    &ActionInfo::new("sort-pack", "Sort the pack by score", Group::Set)
        .described("Order the file's puzzles, easiest first")
        .for_file();

pub struct Language {
    /// Also its extension and its LSP language id.
    pub name: &'static str,
    /// What one of its puzzles is called.
    pub noun: &'static str,
    pub guide: Guide,
    /// Its [`super::Tables`].
    pub tables: &'static dyn AnyTables,
    /// Parts the text between two `===` lines, if it holds several puzzles.
    pub split: fn(&str) -> Option<Vec<Piece>>,
    pub importer: Importer,
    pub binary: Option<Binary>,
    pub challenge: Option<&'static Challenge>,
    pub recovery: Option<Recovery>,
    /// Its `// @…` lines, besides `allow`.
    pub directives: &'static [DirectiveInfo],
    pub starters: &'static [&'static Starter],
    /// Its own, besides [`rules::ALL`].
    pub rules: &'static [&'static Rule],
    /// The rule that a row breaks by its length.
    pub row_length_rule: &'static Rule,
    /// Its puzzles have a score and a fingerprint, so a pack can be sorted and checked for repeats.
    pub is_graded: bool,
    /// In the order in which a key cycles through them, the eraser first.
    pub palette: &'static [Brush],
    /// If a number is a cell too: its name, and the symbol that it also counts as.
    pub number: Option<Brush>,
    /// The SVG of a cell that has just been painted with a symbol or a number. Its first fill is
    /// the cell's colour in a terminal.
    pub swatch: fn(&str) -> String,
    pub token_types: &'static [&'static TokenKind],
    pub token_modifiers: &'static [&'static TokenKind],
}

/// How a puzzle is explained to someone who has never seen it.
pub struct Guide {
    pub heading: &'static str,
    /// What it is, and what Solve does.
    pub about: &'static str,
    /// Each rule, and the text of a small puzzle that shows it.
    pub rules: &'static [(&'static str, Option<&'static str>)],
    pub legend: fn() -> Vec<Look>,
}

pub struct DirectiveInfo {
    pub name: &'static str,
    pub description: &'static str,
    /// What may follow it, if that is one of a few words.
    pub choices: &'static [Choice],
}

/// A symbol to paint with.
pub struct Brush {
    pub value: &'static str,
    pub name: &'static str,
    /// The keys that type it in a game.
    pub keys: &'static str,
}

/// A stretch of a file's text that becomes a section.
#[derive(Clone, Copy)]
pub struct Piece {
    pub span: Span,
    /// It is a line of dashes that stands for `===`.
    pub is_divider: bool,
}

impl Language {
    /// Whether a file that starts with these bytes is in the binary format.
    pub fn is_binary(&self, start: &[u8]) -> bool {
        self.binary.as_ref().is_some_and(|binary| start.starts_with(binary.magic.as_bytes()))
    }

    pub fn actions(&self) -> Vec<&'static ActionInfo> {
        let mut actions = self.tables.actions();
        if self.is_graded {
            actions.push(SORT_PACK);
        }
        actions.extend(self.recovery.as_ref().map(|recovery| recovery.action));
        actions.push(IMPORT);
        actions
    }

    pub fn action(&self, id: &str) -> Option<&'static ActionInfo> {
        self.actions().into_iter().find(|action| action.id == id)
    }

    pub fn starter(&self, id: &str) -> Option<&'static Starter> {
        self.starters.iter().copied().find(|starter| starter.id == id)
    }

    /// The ids of its actions and starters.
    pub fn action_ids(&self) -> impl Iterator<Item = &'static str> {
        let starters = self.starters.iter().map(|starter| starter.id);
        self.actions().into_iter().map(|action| action.id).chain(starters)
    }

    pub fn all_rules(&self) -> impl Iterator<Item = &'static Rule> + Clone {
        rules::ALL.iter().chain(self.rules).copied()
    }

    pub fn format_names(&self) -> impl Iterator<Item = &'static str> {
        self.tables.formats().into_iter().filter(|it| !it.solution).map(|it| it.name)
    }

    pub fn format(&self, name: &str) -> Result<&'static Format, Error> {
        let mut formats = self.tables.formats().into_iter();
        formats.find(|format| format.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let (noun, known) = (self.noun, list(self.format_names(), "or"));
            Error::new(format!("a {noun} cannot be written as {name}, only as {known}"))
        })
    }
}

impl Brush {
    pub const fn new(value: &'static str, name: &'static str) -> Self {
        Self { value, name, keys: "" }
    }
}

impl Piece {
    pub fn new(start: usize, end: usize) -> Self {
        Self { span: Span::new(start, end), is_divider: false }
    }
}
