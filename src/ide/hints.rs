//! The step of a hint that an editor is showing.

use std::sync::Arc;

use serde::Serialize;

use crate::puzzle::{Annotations, HintStep, Walkthrough};

/// A hint is worked out once, and then stepped through until the next edit.
#[derive(Clone)]
pub struct OpenHint {
    /// The action that gave it.
    pub action: String,
    walkthrough: Arc<Walkthrough>,
    index: Option<usize>,
}

/// `docs/protocol.md` describes the fields.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Hint"))]
pub struct ShownHint {
    pub index: usize,
    pub count: usize,
    pub step: HintStep,
}

impl OpenHint {
    pub fn new(action: String, walkthrough: Walkthrough) -> Self {
        Self { action, walkthrough: Arc::new(walkthrough), index: None }
    }

    /// Goes to a step, or without one says more than before. Returns what to tell the user.
    pub fn ask(&mut self, step: Option<usize>) -> String {
        let walkthrough = &self.walkthrough;
        let index = step.unwrap_or_else(|| walkthrough.after(self.index)).min(walkthrough.last());
        self.index = Some(index);
        match &walkthrough.whole {
            Some(whole) if step.is_none() && index == walkthrough.last() => whole.clone(),
            _ => self.step().text.clone(),
        }
    }

    fn step(&self) -> &HintStep {
        &self.walkthrough.steps[self.index.unwrap_or(0)]
    }

    pub fn annotations(&self) -> &Annotations {
        &self.walkthrough.annotations[self.index.unwrap_or(0)]
    }

    pub fn shown(&self) -> ShownHint {
        let (index, count) = (self.index.unwrap_or(0), self.walkthrough.steps.len());
        ShownHint { index, count, step: self.step().clone() }
    }
}
