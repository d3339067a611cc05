//! The kinds of deduction, and how hard each is.

use serde::{Deserialize, Serialize};

/// The hardest step that the easiest path through a board needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Difficulty {
    /// The plain rules.
    Easy,
    /// All the ways in which one clue can be met.
    Medium,
    /// Suppose a colour, and follow the easy and medium rules to a contradiction.
    Hard,
    /// Anything deeper.
    Expert,
}

/// In the order in which hints prefer them. Scripts rely on their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Technique {
    /// A clue sees its number, so reds close it off.
    Complete,
    /// A clue can see more in one direction only.
    OneWay,
    /// A cell has only reds beside it, so it is red.
    ShutIn,
    /// A blue sees no other, and has one neighbour left.
    LonelyBlue,
    /// A blue would show a clue too many.
    Overshoot,
    /// A clue's other directions cannot supply enough.
    Shortfall,
    /// All the ways to meet a clue agree on a cell.
    AllWays,
    /// The other colour leads to a broken rule.
    Contradiction,
    /// The other colour leads to a broken rule in each of several cases.
    Cases,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }

    /// The steps of its shortest hint. Each case takes at least a colour, a deduction and the
    /// rule that breaks.
    pub fn fewest_steps(self) -> usize {
        match self {
            Self::Easy | Self::Medium => 3,
            Self::Hard => 5,
            Self::Expert => 9,
        }
    }
}

impl Technique {
    pub fn difficulty(self) -> Difficulty {
        match self {
            Self::Complete
            | Self::OneWay
            | Self::ShutIn
            | Self::LonelyBlue
            | Self::Overshoot
            | Self::Shortfall => Difficulty::Easy,
            Self::AllWays => Difficulty::Medium,
            Self::Contradiction => Difficulty::Hard,
            Self::Cases => Difficulty::Expert,
        }
    }
}
