//! Many fixes at once: one that a repeated mistake shares, and all that have no alternative.

use std::sync::Arc;

use super::{Analysis, Section};
use crate::language::{Diagnostic, Fix, Mode, Severity, rules};
use crate::text::{self, Edit};

/// A fix may uncover another fault, and a puzzle shows only so many at a time.
const MOST_ROUNDS: usize = 32;
/// A fix is looked for in this many puzzles around its own.
const MOST_PUZZLES_SEARCHED: usize = 1000;

/// A fix that several faults have.
pub struct Repeated {
    pub places: usize,
    pub edits: Vec<Edit>,
}

/// A file after its sure fixes.
pub struct Mended {
    pub text: String,
    pub fixes: usize,
}

impl Analysis {
    /// A fix of a fault in the text, made wherever the file has the same fault.
    pub fn repeated(&self, section: &Section, fault: &Diagnostic, fix: &Fix) -> Option<Repeated> {
        // What replaces one wrong symbol need not suit another.
        let symbol = |section: &Section, fault: &Diagnostic| {
            let is_symbol = fault.is_error() && fault.message.starts_with('`');
            is_symbol.then(|| fault.span.of(section.text()).to_owned())
        };
        let is_in_text = |other: &Diagnostic| other.rule == fault.rule && other.span == fault.span;
        if section.translation().is_some() || !section.reading_faults().iter().any(is_in_text) {
            return None;
        }
        let mut all = Vec::new();
        for other in self.sections_around(section.start, MOST_PUZZLES_SEARCHED) {
            for again in other.reading_faults().iter().filter(|it| it.rule == fault.rule) {
                if other.translation().is_none()
                    && symbol(other, again) == symbol(section, fault)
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
    pub fn mended(&self) -> Option<Mended> {
        let (mut latest, mut fixes) = (None, 0);
        for _ in 0..MOST_ROUNDS {
            let analysis: &Self = latest.as_ref().unwrap_or(self);
            let sure = analysis.sections.iter().flat_map(|section| analysis.sure_fixes(section));
            let Repeated { places, edits } = together(sure.collect());
            if places == 0 || analysis.check_growth(&edits).is_err() {
                break;
            }
            fixes += places;
            let mut next = Self::new(self.language, text::apply(&analysis.text, &edits), None);
            next.policy = Arc::clone(&self.policy);
            latest = Some(next);
        }
        Some(Mended { text: latest?.text, fixes })
    }

    /// The edits of each sure fix for one rule, since mending one may change what another finds.
    fn sure_fixes(&self, section: &Section) -> Vec<Vec<Edit>> {
        let section = &section.disposable();
        let is_wanted =
            |fault: &Diagnostic| sure_fix(fault).is_some() && self.fault(section, fault).is_some();
        let mut faults = section.reading_faults();
        if section.translation().is_some() {
            faults.retain(|fault| fault.rule == rules::FOREIGN_FORMAT);
        } else if !faults.iter().any(is_wanted) {
            // A broken rule can always be mended at another cell, but a stale answer cannot.
            faults.extend(
                section.diagnostics(Mode::Play).iter().filter(|it| !it.is_error()).cloned(),
            );
        }
        // A row with a typo in it may be no row at all.
        if faults.iter().any(|fault| fault.rule == rules::UNKNOWN_CELL) {
            faults.retain(|fault| fault.rule != rules::RAGGED_ROW);
        }
        faults.retain(is_wanted);
        let of_first_rule = faults.iter().filter(|fault| fault.rule == faults[0].rule);
        of_first_rule
            .filter_map(|it| Some(self.place(section, &sure_fix(it)?.edits().ok()?)))
            .collect()
    }
}

fn sure_fix(fault: &Diagnostic) -> Option<&Fix> {
    // A mistyped directive may be meant as another.
    if fault.rule == rules::BAD_DIRECTIVE {
        return None;
    }
    match &fault.fixes[..] {
        [only] if !only.is_guess && fault.rule.severity <= Severity::Warning => Some(only),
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
