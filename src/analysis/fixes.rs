//! Many fixes at once: one that a repeated mistake shares, and all that have no alternative.

use std::sync::Arc;

use super::{Analysis, Section};
use crate::puzzle::{Diagnostic, Fix, Mode, Severity, rules};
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

/// A file after its sure fixes.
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
        if section.translation().is_some() || !section.syntax_problems().iter().any(is_in_text) {
            return None;
        }
        let mut all = Vec::new();
        for other in self.sections_around(section.start, MAX_PUZZLES_SEARCHED) {
            for again in other.syntax_problems().iter().filter(|it| it.rule == problem.rule) {
                if other.translation().is_none()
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

    /// Applies every fix that has no alternative, until none is left.
    pub fn fixed(&self) -> Option<Fixed> {
        let (mut latest, mut fixes) = (None, 0);
        for _ in 0..MAX_ROUNDS {
            let analysis: &Self = latest.as_ref().unwrap_or(self);
            let sure = analysis.sections.iter().flat_map(|section| analysis.sure_fixes(section));
            let Repeated { places, edits } = together(sure.collect());
            if places == 0 || analysis.check_growth(&edits).is_err() {
                break;
            }
            fixes += places;
            let mut next = Self::new(self.language, text::apply(&analysis.text, &edits), None);
            next.config = Arc::clone(&self.config);
            latest = Some(next);
        }
        Some(Fixed { text: latest?.text, fixes })
    }

    /// The edits of each sure fix for one rule, since fixing one may change what another finds.
    fn sure_fixes(&self, section: &Section) -> Vec<Vec<Edit>> {
        let section = &section.disposable();
        let is_wanted = |problem: &Diagnostic| {
            sure_fix(problem).is_some() && self.problem(section, problem).is_some()
        };
        let mut problems = section.syntax_problems();
        if section.translation().is_some() {
            problems.retain(|problem| problem.rule == rules::FOREIGN_FORMAT);
        } else if !problems.iter().any(is_wanted) {
            // A broken rule can always be fixed at another cell, but a stale answer cannot.
            problems.extend(
                section.diagnostics(Mode::Play).iter().filter(|it| !it.is_error()).cloned(),
            );
        }
        // A row with a typo in it may be no row at all.
        if problems.iter().any(|problem| problem.rule == rules::UNKNOWN_CELL) {
            problems.retain(|problem| problem.rule != rules::RAGGED_ROW);
        }
        problems.retain(is_wanted);
        let of_first_rule = problems.iter().filter(|problem| problem.rule == problems[0].rule);
        of_first_rule
            .filter_map(|it| Some(self.place(section, &sure_fix(it)?.edits().ok()?)))
            .collect()
    }
}

fn sure_fix(problem: &Diagnostic) -> Option<&Fix> {
    // A mistyped directive may be meant as another.
    if problem.rule == rules::BAD_DIRECTIVE {
        return None;
    }
    match &problem.fixes[..] {
        [only] if !only.is_guess && problem.rule.severity <= Severity::Warning => Some(only),
        _ => None,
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
