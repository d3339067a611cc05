//! Why something was not done.

use std::fmt;

use super::{GaveUp, Rule, rules};
use crate::text::{capitalized, sentence};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// A clause in lower case: "this board has no solution".
    reason: String,
    /// The rule whose code is shown with it.
    rule: Option<&'static Rule>,
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), rule: None }
    }

    pub fn too_large(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), rule: Some(rules::TOO_LARGE) }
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

impl From<GaveUp> for Refusal {
    fn from(_: GaveUp) -> Self {
        Self::new("the search gave up when its time ran out; a longer timeout may let it finish")
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rule) = self.rule {
            write!(f, "{}: ", rule.code)?;
        }
        f.write_str(&self.reason)
    }
}
