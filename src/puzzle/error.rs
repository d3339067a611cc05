//! Why something was not done.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{GaveUp, Rule, rules};
use crate::text::{capitalized, sentence};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    /// A clause in lower case: "this board has no solution".
    reason: String,
    /// The rule whose code is shown with it.
    rule: Option<&'static Rule>,
    /// It adds to what the puzzle's own errors say, so it is shown beside them.
    pub has_advice: bool,
}

impl Error {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), rule: None, has_advice: false }
    }

    pub fn too_large(reason: impl Into<String>) -> Self {
        Self { rule: Some(rules::TOO_LARGE), ..Self::new(reason) }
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
        if let Some(rule) = self.rule {
            write!(f, "{}: ", rule.code)?;
        }
        f.write_str(&self.reason)
    }
}
