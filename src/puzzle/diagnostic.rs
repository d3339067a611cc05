//! Diagnostics, with the cells involved and their fixes.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Error, Rule, Severity};
use crate::text::{Edit, Span};

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: &'static Rule,
    pub span: Span,
    pub message: String,
    pub related: Vec<Label>,
    /// The related cells are as much wrong as `span`, so an editor marks each.
    pub shared: bool,
    /// Those that take no search.
    pub fixes: Vec<Fix>,
    /// Better ones, which take a search.
    first_fixes: Option<Deferred<Vec<Fix>>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    /// It leaves what the file says as it is, so it may be applied unasked.
    pub is_safe: bool,
    edits: Deferred<Result<Arc<[Edit]>, Error>>,
}

/// Work that is left until someone asks for its result, so that no keystroke waits for it.
#[derive(Clone)]
struct Deferred<T>(Arc<dyn Fn() -> T + Send + Sync>);

impl<T> fmt::Debug for Deferred<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// One puzzle's diagnostics. Those past the limit are counted and never built.
#[derive(Clone, Debug, Default)]
pub struct Report {
    shown: Vec<Diagnostic>,
    errors: usize,
    omitted: usize,
}

impl Diagnostic {
    /// More related cells than this would help nobody.
    const MAX_RELATED: usize = 200;

    pub fn new(rule: &'static Rule, span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            rule,
            span,
            message,
            related: Vec::new(),
            shared: false,
            fixes: Vec::new(),
            first_fixes: None,
        }
    }

    pub fn relating(mut self, spans: impl IntoIterator<Item = Span>, message: &str) -> Self {
        let labels = spans.into_iter().map(|span| Label { span, message: message.into() });
        self.related.extend(labels.take(Self::MAX_RELATED - self.related.len()));
        self
    }

    pub fn shared(self) -> Self {
        Self { shared: true, ..self }
    }

    pub fn fix(self, title: impl Into<String>, edits: impl Into<Arc<[Edit]>>) -> Self {
        self.fixes([Fix::new(title, edits)])
    }

    pub fn fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    pub fn first_fixes(self, find: impl Fn() -> Vec<Fix> + Send + Sync + 'static) -> Self {
        Self { first_fixes: Some(Deferred(Arc::new(find))), ..self }
    }

    /// The fixes, best first. It may search for a moment, so it is only for showing them.
    pub fn find_fixes(&self) -> Vec<Fix> {
        let mut fixes = self.first_fixes.as_ref().map_or(Vec::new(), |find| find.0());
        for fix in &self.fixes {
            if fixes.iter().all(|better| better.title != fix.title) {
                fixes.push(fix.clone());
            }
        }
        fixes
    }

    pub fn is_error(&self) -> bool {
        self.rule.severity == Severity::Error
    }
}

impl Fix {
    pub fn new(title: impl Into<String>, edits: impl Into<Arc<[Edit]>>) -> Self {
        let edits = edits.into();
        Self {
            title: title.into(),
            is_safe: false,
            edits: Deferred(Arc::new(move || Ok(Arc::clone(&edits)))),
        }
    }

    pub fn deferred(
        title: impl Into<String>,
        edits: impl Fn() -> Result<Vec<Edit>, Error> + Send + Sync + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            is_safe: false,
            edits: Deferred(Arc::new(move || Ok(edits()?.into()))),
        }
    }

    pub fn safe(self) -> Self {
        Self { is_safe: true, ..self }
    }

    /// In order, and not overlapping. A fix that is refused must not be offered.
    pub fn edits(&self) -> Result<Arc<[Edit]>, Error> {
        (self.edits.0)()
    }
}

impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut report = Self::default();
        report.push(diagnostic);
        report
    }
}

impl Report {
    pub const LIMIT: usize = 200;

    /// Adds what `build` makes of the rule. An error takes a warning's place in a full report.
    pub fn add(&mut self, rule: &'static Rule, build: impl FnOnce(&'static Rule) -> Diagnostic) {
        let is_error = rule.severity == Severity::Error;
        if self.shown.len() == Self::LIMIT {
            self.omitted += 1;
            if !is_error || self.errors == Self::LIMIT {
                return;
            }
            if let Some(mild) = self.shown.iter().rposition(|shown| !shown.is_error()) {
                self.shown.remove(mild);
            }
        }
        self.errors += usize::from(is_error);
        self.shown.push(build(rule));
    }

    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.add(diagnostic.rule, |_| diagnostic);
    }

    pub fn fixes_mut(&mut self, rule: &'static Rule) -> impl Iterator<Item = &mut Fix> {
        let problems = self.shown.iter_mut().filter(move |problem| problem.rule == rule);
        problems.flat_map(|problem| &mut problem.fixes)
    }

    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.shown.iter().filter(|shown| shown.is_error()).min_by_key(|shown| shown.span.start)
    }

    pub fn has(&self, rule: &Rule) -> bool {
        self.shown.iter().any(|shown| shown.rule == rule)
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// The diagnostics in the order of the text. The last says how many were left out.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.shown.sort_by_key(|shown| shown.span.start);
        if self.omitted > 0
            && let Some(last) = self.shown.last_mut()
        {
            last.message += &format!(" ({} more in this puzzle not shown)", self.omitted);
        }
        self.shown
    }
}
