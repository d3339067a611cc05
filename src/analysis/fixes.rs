//! Many fixes at once: one that a repeated mistake shares, and all that are safe.

use std::sync::Arc;

use super::{Analysis, Section};
use crate::puzzle::{Diagnostic, Fix, Mode, rules};
use crate::syntax::directive;
use crate::text::{self, Edit};

/// A fix may uncover another problem, and a puzzle shows only so many at a time.
const MAX_ROUNDS: usize = 32;
/// A fix is looked for in this many puzzles around its own.
const MAX_PUZZLES_SEARCHED: usize = 1000;

/// A fix that several problems have.
pub struct Repeated {
    pub places: usize,
    pub edits: Vec<Edit>,
}

/// A file after its safe fixes.
pub struct Fixed {
    pub text: String,
    pub fixes: usize,
}

impl Analysis {
    /// A fix of a problem in the text, made wherever the file has the same problem.
    pub fn repeated(&self, section: &Section, problem: &Diagnostic, fix: &Fix) -> Option<Repeated> {
        // What replaces one wrong symbol need not suit another.
        let symbol = |section: &Section, problem: &Diagnostic| {
            let is_symbol = problem.is_error() && problem.message.starts_with('`');
            is_symbol.then(|| problem.span.of(section.text()).to_owned())
        };
        let is_in_text =
            |other: &Diagnostic| other.rule == problem.rule && other.span == problem.span;
        if section.is_imported() || !section.syntax_problems().iter().any(is_in_text) {
            return None;
        }
        let mut all = Vec::new();
        for other in self.sections_around(section.start, MAX_PUZZLES_SEARCHED) {
            for again in other.syntax_problems().iter().filter(|it| it.rule == problem.rule) {
                if !other.is_imported()
                    && symbol(other, again) == symbol(section, problem)
                    && let Some(same) = again.fixes.iter().find(|it| it.title == fix.title)
                {
                    all.push(self.place(other, &same.edits().ok()?));
                }
            }
        }
        let repeated = together(all);
        (repeated.places > 1).then_some(repeated)
    }

    /// Applies every safe fix, until none is left.
    pub fn fixed(&self) -> Option<Fixed> {
        if !self.may_be_rewritten() {
            return None;
        }
        let (mut latest, mut fixes) = (None, 0);
        for _ in 0..MAX_ROUNDS {
            let analysis: &Self = latest.as_ref().unwrap_or(self);
            let safe = analysis.sections.iter().flat_map(|section| analysis.safe_fixes(section));
            let Repeated { places, edits } = together(safe.collect());
            if places == 0 || analysis.check_growth(&edits).is_err() {
                break;
            }
            fixes += places;
            let mut next = Self::new(self.file_type, text::apply(&analysis.text, &edits), None);
            next.config = Arc::clone(&self.config);
            latest = Some(next);
        }
        Some(Fixed { text: latest?.text, fixes })
    }

    /// The edits of each safe fix for one rule, since fixing one may change what another finds.
    /// Beside an error or a bad directive nothing is safe, since the puzzle may be meant as another.
    fn safe_fixes(&self, section: &Section) -> Vec<Vec<Edit>> {
        let section = &section.disposable();
        let diagnostics = section.diagnostics(Mode::Play);
        if section.is_imported()
            || diagnostics.iter().any(|it| it.is_error() || it.rule == rules::BAD_DIRECTIVE)
        {
            return Vec::new();
        }
        let (mut all, mut first_rule) = (Vec::new(), None);
        for diagnostic in diagnostics.iter().filter(|it| self.problem(section, it).is_some()) {
            if let Some(fix) = diagnostic.fixes.iter().find(|fix| fix.is_safe)
                && let Ok(edits) = fix.edits()
                && directive::are_kept(section.text(), &edits)
                && *first_rule.get_or_insert(diagnostic.rule) == diagnostic.rule
            {
                all.push(self.place(section, &edits));
            }
        }
        all
    }
}

/// The fixes as one, but for each that meets one before it.
fn together(mut fixes: Vec<Vec<Edit>>) -> Repeated {
    fixes.retain(|edits| !edits.is_empty());
    fixes.sort_by_key(|edits| edits[0].span.start);
    let mut all = Repeated { places: 0, edits: Vec::new() };
    for edits in fixes {
        let is_clear =
            |last: &Edit| last.span.end <= edits[0].span.start && last.span != edits[0].span;
        if all.edits.last().is_none_or(is_clear) {
            all.places += 1;
            all.edits.extend(edits);
        }
    }
    all
}
