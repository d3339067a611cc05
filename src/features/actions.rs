//! The fixes and actions at the cursor.

use super::diagnostics::{self, Marks, Squiggle};
use crate::analysis::{Analysis, Fault, Section};
use crate::language::{Budget, Fix, Group, Mode, Offer, Options, SOLVE, Work};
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
    let all = analysis.faults(section, mode);
    let all: Vec<_> = all.iter().collect();
    let mut faults = nearest(&all, cursor);
    // A fault that several cells share can be fixed from anywhere in the puzzle.
    faults.extend(all.iter().filter(|fault| fault.diagnostic.shared));

    let mut actions = Vec::new();
    let marked = diagnostics::of_marks(analysis, cursor.marks);
    let marked = marked.first().filter(|mark| mark.start == section.start);
    let mut repeats = Vec::new();
    for &fault in marked.into_iter().chain(&faults) {
        for fix in fault.diagnostic.find_fixes() {
            if let Some(action) = quick_fix(analysis, section, fault, &fix, &actions) {
                actions.push(action);
                repeats.extend(everywhere(analysis, section, fault, &fix));
            }
        }
    }
    actions.extend(repeats);
    add_others(analysis, section, cursor, mode, &mut actions);
    for &fault in &faults {
        if let Some(fix) = analysis.allowance(section, fault) {
            actions.extend(quick_fix(analysis, section, fault, &fix, &actions));
        }
    }
    actions
}

/// The starters, the puzzle's own actions and its exports.
fn add_others(
    analysis: &Analysis,
    section: &Section,
    cursor: &Cursor,
    mode: Mode,
    actions: &mut Vec<CodeAction>,
) {
    if analysis.vacancy_at(cursor.span.start).is_some() {
        for starter in analysis.language.starters {
            for preset in (starter.presets)() {
                let effect = Effect::Run { action: starter.id, options: preset.options };
                actions.push(CodeAction::new(preset.title, Kind::QuickFix, effect));
            }
        }
    }
    let Some(puzzle) = section.puzzle() else { return };
    for offer in puzzle.offers(mode) {
        // A hint that has been read has its own fix, which needs no second search.
        if actions.iter().all(|fix| fix.title != offer.title) {
            actions.extend(offered(analysis, section, &offer));
        }
        for preset in offer.presets {
            let effect = Effect::Run { action: offer.action.id, options: preset.options };
            actions.push(CodeAction::new(preset.title, Kind::QuickFix, effect));
        }
    }
    if mode == Mode::Author && !section.is_game() && analysis.is_pack() {
        for action in analysis.language.actions {
            if let Work::SortBy(_) = action.work {
                let effect = Effect::Run { action: action.id, options: Some(Options::default()) };
                actions.push(CodeAction::new(action.title, Kind::Rewrite, effect));
            }
        }
    }
    if cursor.is_saved && section.exportable().is_ok() {
        for exporter in analysis.language.exporters {
            if let Some(title) = exporter.offer
                && (exporter.is_useful)(puzzle)
                && (!exporter.is_for_packs || analysis.is_pack())
            {
                let effect = Effect::Export { format: exporter.format };
                actions.push(CodeAction::new(title, Kind::Source, effect));
            }
        }
    }
}

/// `None` if it is refused, or is among the `others` already.
fn quick_fix(
    analysis: &Analysis,
    section: &Section,
    fault: Fault,
    fix: &Fix,
    others: &[CodeAction],
) -> Option<CodeAction> {
    if others.iter().any(|action| action.title == fix.title) {
        return None;
    }
    let effect = Effect::Edit(analysis.place(section, &fix.edits().ok()?));
    let action = CodeAction::new(&fix.title, Kind::QuickFix, effect);
    Some(CodeAction { fault: diagnostics::in_detail(fault), ..action })
}

/// A fix for every place that has the same fault, if there are several.
fn everywhere(
    analysis: &Analysis,
    section: &Section,
    fault: Fault,
    fix: &Fix,
) -> Option<CodeAction> {
    let repeated = analysis.repeated(section, fault.diagnostic, fix)?;
    let title = format!("{}, in all {} places", fix.title, repeated.places);
    let action = CodeAction::new(title, Kind::QuickFix, Effect::Edit(repeated.edits));
    Some(CodeAction { fault: diagnostics::in_detail(fault), ..action })
}

/// The faults under the cursor, or else the nearest on its line.
fn nearest<'a>(all: &[Fault<'a>], cursor: &Cursor) -> Vec<Fault<'a>> {
    let span = cursor.span;
    let cell = Span::new(span.start, span.start + 1);
    let is_under = |fault: &Fault| {
        let mut related = fault.diagnostic.related.iter().map(|it| it.span.shifted(fault.start));
        fault.span().touches(span) || fault.diagnostic.is_error() && related.any(|it| it == cell)
    };
    let mut faults: Vec<_> = all.iter().copied().filter(is_under).collect();
    // Between two faults, the cursor is on the second.
    faults.sort_by_key(|fault| (fault.span() != span, fault.span().end <= span.start));
    if faults.is_empty() {
        let line = |offset| cursor.index.line_col(offset).line;
        let on_line = all.iter().filter(|fault| line(fault.span().start) == line(span.start));
        faults.extend(on_line.min_by_key(|fault| fault.span().start.abs_diff(span.start)));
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
