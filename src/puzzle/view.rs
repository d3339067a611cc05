//! What a puzzle shows of itself.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::GaveUp;
use crate::grid::Pos;
use crate::text::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Author,
    /// Nothing gives a solution away unasked.
    Play,
}

/// Rows to show in one column, right of `lines`. There may be more rows than lines. Without
/// `lines`, they go beside each line from the puzzle's first on.
#[derive(Default)]
pub struct Inlay {
    pub lines: Vec<Span>,
    pub rows: Vec<String>,
}

#[derive(Default)]
pub struct Hover {
    pub cell: Option<Span>,
    /// Our own words, with nothing that Markdown would take for markup.
    pub paragraphs: Vec<String>,
    pub drawing: Option<Drawing>,
}

pub struct Drawing {
    pub rows: Vec<String>,
    /// The character to keep in view if it must be cropped.
    pub focus: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub span: Span,
    pub kind: &'static TokenKind,
    pub modifiers: &'static [&'static TokenKind],
}

/// A semantic token's type or modifier.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TokenKind {
    pub name: &'static str,
    /// What stands in for it in an editor that knows only the protocol's own.
    #[serde(skip)]
    pub standard: &'static str,
    pub description: &'static str,
}

/// A piece of a puzzle that can be folded and jumped to.
pub struct Part {
    pub name: String,
    pub span: Span,
}

/// How to look at a puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub mode: Mode,
    pub cursor: Option<usize>,
    pub side: Side,
    /// The answer was asked for, so even a game shows it.
    pub wants_answer: bool,
    /// Not even what a player may know is drawn in, such as a room's placeable spots.
    pub is_question: bool,
}

/// How far a game has come. It says no more than the player may know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    pub solved: bool,
    /// The cells that have no colour yet.
    pub left: usize,
    /// Once it is known, if the givens have one solution.
    pub difficulty: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[default]
    Front,
    Right,
    Back,
    Left,
}

#[derive(Default)]
pub struct Ascii {
    pub lines: Vec<String>,
    /// The lines say more than the puzzle's text does.
    pub is_news: bool,
    /// What to say beside the text if they do not.
    pub note: Option<&'static str>,
    /// The characters that show what is under the cursor.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mark {
    pub line: usize,
    pub start: usize,
    pub end: usize,
}

pub struct Answer {
    pub lines: Vec<String>,
    pub note: Option<String>,
}

pub struct InfoField {
    pub name: &'static str,
    /// `null` where the field does not apply.
    pub value: Result<Value, GaveUp>,
    /// Counting stopped there, so the truth may be more.
    pub is_lower_bound: bool,
}

impl View {
    pub fn of(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }
}

impl Token {
    pub fn new(span: Span, kind: &'static TokenKind) -> Self {
        Self { span, kind, modifiers: &[] }
    }
}

impl TokenKind {
    pub const fn new(
        name: &'static str,
        standard: &'static str,
        description: &'static str,
    ) -> Self {
        Self { name, standard, description }
    }
}

impl Drawing {
    pub fn around(rows: Vec<String>, mark: Option<Mark>) -> Option<Self> {
        let focus = mark.map_or(Pos::new(0, 0), |mark| Pos::new(mark.line, mark.start));
        (!rows.is_empty()).then_some(Self { rows, focus })
    }
}

impl InfoField {
    pub fn new(name: &'static str, value: impl Into<Value>) -> Self {
        Self { name, value: Ok(value.into()), is_lower_bound: false }
    }
}
