//! The fixes and actions at the cursor.

use super::diagnostics::{self, Marks, Squiggle};
use crate::analysis::{Analysis, Section};
use crate::language::{Budget, Diagnostic, Fix, Group, Mode, Offer, Options, SOLVE};
use crate::text::{Edit, LineIndex, Span};

/// Editors ask at every cursor move, so a longer puzzle's edits are worked out only when chosen.
const LONGEST_WITH_EDITS: usize = 256 << 10;
/// A selection can cover hundreds of faults.
const MOST_FAULTS_FIXED: usize = 8;

pub struct CodeAction {
    pub title: String,
    pub kind: Kind,
    pub effect: Effect,
    pub is_preferred: bool,
    /// The fault that it mends.
    pub fault: Vec<Squiggle>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    QuickFix,
    Rewrite,
    Source,
}

pub enum Effect {
    Edit(Vec<Edit>),
    /// Without options, the editor should ask for them.
    Run {
        action: &'static str,
        options: Option<Options>,
    },
    Export {
        format: &'static str,
    },
}

pub struct Cursor<'a> {
    pub span: Span,
    pub index: &'a LineIndex,
    pub marks: &'a Marks,
    /// The file has a folder to export to.
    pub is_saved: bool,
}

impl CodeAction {
    fn new(title: impl Into<String>, kind: Kind, effect: Effect) -> Self {
        Self { title: title.into(), kind, effect, is_preferred: false, fault: Vec::new() }
    }
}

pub fn at(analysis: &Analysis, cursor: &Cursor, mode: Mode) -> Vec<CodeAction> {
    let Ok(section) = analysis.editable_at(cursor.span.start) else { return Vec::new() };
    let mut actions = fixes(analysis, section, cursor, mode);
    if analysis.vacancy_at(cursor.span.start).is_some() {
        for starter in analysis.language.starters {
            for preset in (starter.presets)() {
                let effect = Effect::Run { action: starter.id, options: preset.options };
                actions.push(CodeAction::new(preset.title, Kind::QuickFix, effect));
            }
        }
    }
    let Some(puzzle) = section.puzzle() else { return actions };
    for offer in puzzle.offers(mode) {
        // A hint that has been read has its own fix, which needs no second search.
        if actions.iter().all(|fix| fix.title != offer.title) {
            actions.extend(offered(analysis, section, &offer));
        }
    }
    if cursor.is_saved && section.exportable().is_ok() {
        for exporter in analysis.language.exporters {
            if let Some(title) = exporter.offer
                && (exporter.is_useful)(puzzle)
            {
                let effect = Effect::Export { format: exporter.format };
                actions.push(CodeAction::new(title, Kind::Source, effect));
            }
        }
    }
    actions
}

/// The fixes of the faults at the cursor. A fault that several cells share, and what an action
/// marked, can be fixed from anywhere in the puzzle.
fn fixes(analysis: &Analysis, section: &Section, cursor: &Cursor, mode: Mode) -> Vec<CodeAction> {
    let all = section.diagnostics(mode);
    let mut faults = Vec::new();
    if cursor.marks.start == section.start {
        faults.extend(cursor.marks.diagnostics.first());
    }
    faults.extend(nearest(&all, section, cursor));
    faults.extend(all.iter().filter(|fault| fault.shared));

    let mut actions: Vec<CodeAction> = Vec::new();
    let mut repeats = Vec::new();
    for diagnostic in faults {
        for fix in diagnostic.find_fixes() {
            if actions.iter().all(|action| action.title != fix.title)
                && let Ok(edits) = fix.edits()
            {
                let effect = Effect::Edit(analysis.place(section, &edits));
                let fault = diagnostics::in_detail(section.start, diagnostic);
                let action = CodeAction::new(&fix.title, Kind::QuickFix, effect);
                actions.push(CodeAction { fault, ..action });
                repeats.extend(everywhere(analysis, section, diagnostic, &fix));
            }
        }
    }
    actions.extend(repeats);
    actions
}

/// A fix for every place that has the same fault, if there are several.
fn everywhere(
    analysis: &Analysis,
    section: &Section,
    fault: &Diagnostic,
    fix: &Fix,
) -> Option<CodeAction> {
    let repeated = analysis.repeated(section, fault, fix)?;
    let title = format!("{}, in all {} places", fix.title, repeated.places);
    let action = CodeAction::new(title, Kind::QuickFix, Effect::Edit(repeated.edits));
    Some(CodeAction { fault: diagnostics::in_detail(section.start, fault), ..action })
}

/// The faults under the cursor, or else the nearest on its line.
fn nearest<'a>(all: &'a [Diagnostic], section: &Section, cursor: &Cursor) -> Vec<&'a Diagnostic> {
    let span = Span::new(cursor.span.start - section.start, cursor.span.end - section.start);
    let cell = Span::new(span.start, span.start + 1);
    let is_under = |fault: &&Diagnostic| {
        fault.span.touches(span)
            || fault.is_error() && fault.related.iter().any(|label| label.span == cell)
    };
    let mut faults: Vec<_> = all.iter().filter(is_under).collect();
    // Between two faults, the cursor is on the second.
    faults.sort_by_key(|fault| (fault.span != span, fault.span.end <= span.start));
    if faults.is_empty() {
        let line = |offset| cursor.index.line_col(section.start + offset).line;
        let on_line = all.iter().filter(|fault| line(fault.span.start) == line(span.start));
        faults.extend(on_line.min_by_key(|fault| fault.span.start.abs_diff(span.start)));
    }
    faults.truncate(MOST_FAULTS_FIXED);
    faults
}

/// `None` if it turns out not to work.
fn offered(analysis: &Analysis, section: &Section, offer: &Offer) -> Option<CodeAction> {
    let mut effect = Effect::Run { action: offer.action.id, options: Some(Options::default()) };
    if offer.instant && section.text().len() <= LONGEST_WITH_EDITS {
        let outcome = section.perform(offer.action, &Budget::spent()).ok()?;
        effect = Effect::Edit(analysis.place(section, &outcome.edits));
    }
    let kind = match offer.action.group {
        Group::Solve | Group::Play | Group::Set => Kind::QuickFix,
        Group::Fill | Group::Reshape | Group::Edit => Kind::Rewrite,
    };
    let is_preferred = offer.action.id == SOLVE && offer.instant;
    Some(CodeAction { is_preferred, ..CodeAction::new(offer.title, kind, effect) })
}
