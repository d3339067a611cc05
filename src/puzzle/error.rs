//! Why something was not done.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{GaveUp, rules};
use crate::text::{capitalized, sentence};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    /// A clause in lower case: "this board has no solution".
    reason: String,
    /// It is shown with the code `too-large`.
    is_too_large: bool,
    /// It adds to what the puzzle's own errors say, so it is shown beside them.
    pub has_advice: bool,
}

impl Error {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), is_too_large: false, has_advice: false }
    }

    pub fn too_large(reason: impl Into<String>) -> Self {
        Self { is_too_large: true, ..Self::new(reason) }
    }

    pub fn binary() -> Self {
        Self::new("a binary model cannot be edited")
    }

    pub fn advising(reason: impl Into<String>) -> Self {
        Self { has_advice: true, ..Self::new(reason) }
    }

    /// The same, said of one puzzle among several.
    pub fn about(self, subject: &str) -> Self {
        Self { reason: format!("{subject}: {}", self.reason), ..self }
    }

    /// As a diagnostic's message: with a capital, and without the rule's code.
    pub fn reason(&self) -> String {
        capitalized(&self.reason)
    }

    /// With a capital and a full stop.
    pub fn sentence(&self) -> String {
        sentence(&self.to_string())
    }
}

impl From<GaveUp> for Error {
    fn from(_: GaveUp) -> Self {
        Self::new("the search gave up when its time ran out; a longer timeout may let it finish")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_too_large {
            write!(f, "{}: ", rules::TOO_LARGE.code)?;
        }
        f.write_str(&self.reason)
    }
}
