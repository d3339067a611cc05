//! The command line's subcommands that only one kind of puzzle has.

use serde_json::Value;

use super::{Call, Error, Outcome, Starter};

type Subcommand<Option, Answer> = fn(&Call, Option) -> Result<Answer, Error>;

pub struct Subcommands {
    /// Counts solutions, up to a limit.
    pub count: Option<Subcommand<usize, usize>>,
    /// Gives the next deductions, up to a limit.
    pub hint: Option<Subcommand<usize, Deductions>>,
    /// Fills the puzzle, with a walkway or without.
    pub fill: Option<Subcommand<bool, Filled>>,
    pub generate: Option<&'static Starter>,
}

pub struct Deductions {
    pub found: Vec<Deduction>,
    /// Why there is no further one.
    pub end: Result<&'static str, Error>,
}

pub struct Deduction {
    pub text: String,
    /// An object with all that a script may want of it.
    pub json: Value,
}

pub struct Filled {
    pub outcome: Outcome,
    /// The result in canonical style.
    pub rows: Vec<String>,
}

impl Subcommands {
    pub const NONE: Self = Self { count: None, hint: None, fill: None, generate: None };
}
