//! Solving as a person does: hints, and the difficulty that they add up to.
//!
//! Every technique is monotone: colouring more cells correctly never takes a deduction away. So the
//! order of the steps does not matter to how far a difficulty gets, and grading, which takes them
//! as they come, agrees with the hints, which take the easiest first.

mod argument;
mod expert;
mod grade;
mod hint;
mod lengths;
mod proof;
mod rules;
mod score;
mod shorten;
mod sight;
mod sketch;
mod step;
mod technique;
#[cfg(test)]
mod tests;
mod walk;
mod ways;
mod wording;

pub(super) use grade::deduce;
pub use grade::difficulty;
pub use hint::{hints, is_told_within};
pub use score::score;
pub(super) use sketch::Sketch;
pub use step::{Hint, Step, StepKind};
pub use technique::{Difficulty, Technique};
