//! What an action points out: marked cells, and a hint that is told in steps.

use serde::{Deserialize, Serialize};

use super::{Diagnostic, Fix, Label, Language, Place};
use crate::text::Edit;

/// Cells to mark until the next edit. It is plain data, since it may come from another worker.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Annotations {
    /// Of the rule that they are reported under.
    pub code: String,
    pub cells: Vec<Label>,
    pub related: Vec<Label>,
    pub fix_title: Option<String>,
    pub fix_edits: Vec<Edit>,
}

impl Annotations {
    pub fn diagnostics(&self, language: &Language) -> Vec<Diagnostic> {
        let Some(rule) = language.all_rules().find(|rule| rule.code == self.code) else {
            return Vec::new();
        };
        let fix = self.fix_title.as_ref().map(|title| Fix::new(title, self.fix_edits.clone()));
        let mut diagnostics = Vec::new();
        for Label { span, message } in &self.cells {
            let mut diagnostic = Diagnostic::new(rule, *span, message).fixes(fix.clone());
            diagnostic.related = self.related.clone();
            diagnostics.push(diagnostic);
        }
        diagnostics
    }
}

#[derive(Serialize, Deserialize)]
pub struct Walkthrough {
    /// Where to look, then why, then the move.
    pub steps: Vec<HintStep>,
    /// Each step again, for an editor that can only show diagnostics.
    pub annotations: Vec<Annotations>,
    /// What to say where the first asking gives the move at once.
    pub whole: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Step"))]
pub struct HintStep {
    pub kind: String,
    pub depth: usize,
    pub text: String,
    pub cells: Vec<Place>,
    pub color: Option<String>,
    pub clues: Vec<Place>,
    pub sees: Vec<Place>,
    pub ghosts: Vec<Ghost>,
    pub broken: Vec<Place>,
}

/// A cell that has a colour only as long as something is supposed.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ghost {
    pub cell: Place,
    pub color: String,
}

impl Walkthrough {
    pub fn last(&self) -> usize {
        self.steps.len() - 1
    }

    /// The step that asking again shows, after the one that is shown now.
    pub fn after(&self, shown: Option<usize>) -> usize {
        match shown {
            None if self.whole.is_none() => 0,
            Some(0) => 1,
            _ => self.last(),
        }
    }
}
