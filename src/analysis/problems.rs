//! Diagnostics as they are reported: with those that take the whole file to find, and as the
//! config and `// @allow` have them. Nothing that reads or solves a puzzle looks here.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Analysis, Section};
use crate::puzzle::{Diagnostic, Fix, Mode, Severity, rules};
use crate::syntax::allow;
use crate::text::Span;

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub diagnostic: &'a Diagnostic,
    pub severity: Severity,
    /// Where the diagnostic's spans count from. Its fixes count from its section's start.
    pub start: usize,
}

/// One section's.
pub struct Problems<'a> {
    analysis: &'a Analysis,
    section: &'a Section,
    own: Cow<'a, [Diagnostic]>,
    /// Its spans count from the file's start.
    duplicate: Option<Diagnostic>,
}

/// A puzzle that repeats an earlier one.
pub(super) struct Duplicate {
    first_row: Span,
    original: Original,
    is_turned: bool,
}

#[derive(Clone, Copy)]
struct Original {
    number: usize,
    first_row: Span,
    orientation: u8,
}

impl<'a> Problem<'a> {
    /// With its rule's own severity.
    pub fn plain(diagnostic: &'a Diagnostic, start: usize) -> Self {
        Self { diagnostic, severity: diagnostic.rule.severity, start }
    }

    /// In the file.
    pub fn span(&self) -> Span {
        self.diagnostic.span.shifted(self.start)
    }
}

impl Problems<'_> {
    pub fn iter(&self) -> impl Iterator<Item = Problem<'_>> {
        let Self { analysis, section, own, duplicate } = self;
        let duplicate = duplicate.as_ref().and_then(|it| analysis.problem(section, it));
        let duplicate = duplicate.map(|problem| Problem { start: 0, ..problem });
        let own = own.iter().filter_map(|it| analysis.problem(section, it));
        duplicate.into_iter().chain(own)
    }
}

impl Analysis {
    pub fn problems<'a>(&'a self, section: &'a Section, mode: Mode) -> Problems<'a> {
        let duplicate = if mode == Mode::Author { self.duplicate(section) } else { None };
        Problems { analysis: self, section, own: section.diagnostics(mode), duplicate }
    }

    /// Whether it is known to have nothing but diagnostics that are hints by default.
    pub fn has_only_hints(&self, section: &Section, mode: Mode) -> bool {
        section.has_only_hints(mode) && self.duplicate(section).is_none()
    }

    /// `None` if its rule is off here.
    pub fn problem<'a>(
        &self,
        section: &Section,
        diagnostic: &'a Diagnostic,
    ) -> Option<Problem<'a>> {
        let severity = self.config.severity(diagnostic.rule)?;
        let problem = Problem { diagnostic, severity, start: section.start };
        (!section.allows(diagnostic.rule)).then_some(problem)
    }

    /// The fix that writes `// @allow`. What makes a puzzle unreadable must be fixed, and a hint
    /// troubles nobody.
    pub fn allowance(&self, section: &Section, problem: Problem) -> Option<Fix> {
        let rule = problem.diagnostic.rule;
        // Another program's format has no comments.
        let is_own = section.puzzle().is_some() && !section.is_imported();
        if !is_own || section.is_game() || problem.severity == Severity::Hint {
            return None;
        }
        allow::fix(section.text(), section.extent()?, rule, section.language().noun)
    }

    /// A post may well show one puzzle twice.
    fn duplicate(&self, section: &Section) -> Option<Diagnostic> {
        if !section.language().is_graded
            || self.sections.len() < 2
            || self.file_type.language().is_none()
        {
            return None;
        }
        let duplicates = self.duplicates.get_or_init(|| find_duplicates(&self.sections));
        let Duplicate { first_row, original, is_turned } = duplicates.get(&section.start)?;
        let (noun, how) =
            (section.language().noun, if *is_turned { ", turned or mirrored" } else { "" });
        let message = format!("This {noun} repeats {noun} {}{how}", original.number);
        let problem = Diagnostic::new(rules::DUPLICATE_PUZZLE, *first_row, message);
        Some(problem.relating([original.first_row], "it first stands here"))
    }
}

/// By the start of their sections. Each section keeps its fingerprint, so an edit costs one.
fn find_duplicates(sections: &[Section]) -> FxHashMap<usize, Duplicate> {
    let mut originals = FxHashMap::<u64, Original>::default();
    originals.reserve(sections.len());
    let (mut duplicates, mut number) = (FxHashMap::default(), 0);
    for section in sections {
        let Some(identity) = section.identity() else { continue };
        number += 1;
        let Some(print) = identity.fingerprint else { continue };
        let first_row = identity.first_row.shifted(section.start);
        match originals.entry(print.hash) {
            Entry::Vacant(entry) => {
                entry.insert(Original { number, first_row, orientation: print.orientation });
            }
            Entry::Occupied(entry) => {
                let original = *entry.get();
                let is_turned = original.orientation != print.orientation;
                duplicates.insert(section.start, Duplicate { first_row, original, is_turned });
            }
        }
    }
    duplicates
}
