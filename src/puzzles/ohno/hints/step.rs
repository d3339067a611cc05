//! A hint, and the steps in which it is told.

use super::Technique;
use crate::grid::Pos;
use crate::puzzles::ohno::board::Color;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Undecided cells, in reading order, that all have `color`.
    pub cells: Vec<Pos>,
    pub color: Color,
    pub technique: Technique,
    /// The numbered cells that the hint follows from, with the colours on the board, in reading
    /// order. None, if the rule that every blue sees another is enough.
    pub clues: Vec<Pos>,
    /// The whole reason, on one line.
    pub text: String,
    /// Where to look, then why, then the move.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub kind: StepKind,
    /// How many suppositions are open.
    pub depth: usize,
    /// The cells that get `color`. Without one, the cells that the step is about.
    pub cells: Vec<Pos>,
    pub color: Option<Color>,
    pub clues: Vec<Pos>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// Where to look. It gives no colour away.
    Look,
    /// What one rule says, in a hint that needs no supposition.
    Reason,
    Suppose,
    /// What one rule makes of the suppositions.
    Deduce,
    /// A rule that they break.
    Broken,
    /// The inner supposition failed, so its cell has the other colour.
    Otherwise,
    /// Cases that are too many to tell.
    Searched,
    Move,
}

impl StepKind {
    /// Scripts and editors rely on these names.
    pub fn name(self) -> &'static str {
        match self {
            Self::Look => "look",
            Self::Reason => "reason",
            Self::Suppose => "suppose",
            Self::Deduce => "deduce",
            Self::Broken => "broken",
            Self::Otherwise => "otherwise",
            Self::Searched => "searched",
            Self::Move => "move",
        }
    }
}

impl Step {
    /// A step outside any supposition that colours nothing.
    pub fn new(kind: StepKind, cells: Vec<Pos>, text: String) -> Self {
        Self { kind, depth: 0, cells, color: None, clues: Vec::new(), text }
    }
}
