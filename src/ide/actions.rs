//! The fixes and actions at the cursor.

use super::diagnostics::{self, Marks, Squiggle};
use crate::analysis::{Analysis, Problem, Section};
use crate::puzzle::{AvailableAction, Budget, Fix, Group, Mode, Options, SOLVE, Work};
use crate::text::{Edit, LineIndex, Span};

/// Editors ask at every cursor move, so a longer puzzle's edits are worked out only when chosen.
const MAX_WITH_EDITS: usize = 256 << 10;
/// A selection can cover hundreds of problems.
const MAX_PROBLEMS_FIXED: usize = 8;

pub struct CodeAction {
    pub title: String,
    pub kind: Kind,
    pub effect: Effect,
    pub is_preferred: bool,
    /// The problem that it fixes.
    pub problem: Vec<Squiggle>,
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
        Self { title: title.into(), kind, effect, is_preferred: false, problem: Vec::new() }
    }
}

pub fn at(analysis: &Analysis, cursor: &Cursor, mode: Mode) -> Vec<CodeAction> {
    let Ok(section) = analysis.editable_at(cursor.span.start) else { return Vec::new() };
    let all = analysis.problems(section, mode);
    let all: Vec<_> = all.iter().collect();
    let mut problems = nearest(&all, cursor);
    // A problem that several cells share can be fixed from anywhere in the puzzle.
    problems.extend(all.iter().filter(|problem| problem.diagnostic.shared));

    let mut actions = Vec::new();
    let marked = diagnostics::of_marks(analysis, cursor.marks);
    let marked = marked.first().filter(|mark| mark.start == section.start);
    let mut repeats = Vec::new();
    for &problem in marked.into_iter().chain(&problems) {
        for fix in problem.diagnostic.find_fixes() {
            if let Some(action) = quick_fix(analysis, section, problem, &fix, &actions) {
                actions.push(action);
                repeats.extend(everywhere(analysis, section, problem, &fix));
            }
        }
    }
    actions.extend(repeats);
    add_others(analysis, section, cursor, mode, &mut actions);
    for &problem in &problems {
        if let Some(fix) = analysis.allowance(section, problem) {
            actions.extend(quick_fix(analysis, section, problem, &fix, &actions));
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
    problem: Problem,
    fix: &Fix,
    others: &[CodeAction],
) -> Option<CodeAction> {
    if others.iter().any(|action| action.title == fix.title) {
        return None;
    }
    let effect = Effect::Edit(analysis.place(section, &fix.edits().ok()?));
    let action = CodeAction::new(&fix.title, Kind::QuickFix, effect);
    Some(CodeAction { problem: diagnostics::in_detail(problem), ..action })
}

/// A fix for every place that has the same problem, if there are several.
fn everywhere(
    analysis: &Analysis,
    section: &Section,
    problem: Problem,
    fix: &Fix,
) -> Option<CodeAction> {
    let repeated = analysis.repeated(section, problem.diagnostic, fix)?;
    let title = format!("{}, in all {} places", fix.title, repeated.places);
    let action = CodeAction::new(title, Kind::QuickFix, Effect::Edit(repeated.edits));
    Some(CodeAction { problem: diagnostics::in_detail(problem), ..action })
}

/// The problems under the cursor, or else the nearest on its line.
fn nearest<'a>(all: &[Problem<'a>], cursor: &Cursor) -> Vec<Problem<'a>> {
    let span = cursor.span;
    let cell = Span::new(span.start, span.start + 1);
    let is_under = |problem: &Problem| {
        let mut related =
            problem.diagnostic.related.iter().map(|it| it.span.shifted(problem.start));
        problem.span().touches(span)
            || problem.diagnostic.is_error() && related.any(|it| it == cell)
    };
    let mut problems: Vec<_> = all.iter().copied().filter(is_under).collect();
    // Between two problems, the cursor is on the second.
    problems.sort_by_key(|problem| (problem.span() != span, problem.span().end <= span.start));
    if problems.is_empty() {
        let line = |offset| cursor.index.line_col(offset).line;
        let on_line = all.iter().filter(|problem| line(problem.span().start) == line(span.start));
        problems.extend(on_line.min_by_key(|problem| problem.span().start.abs_diff(span.start)));
    }
    problems.truncate(MAX_PROBLEMS_FIXED);
    problems
}

/// `None` if it turns out not to work.
fn offered(analysis: &Analysis, section: &Section, offer: &AvailableAction) -> Option<CodeAction> {
    let mut effect = Effect::Run { action: offer.action.id, options: Some(Options::default()) };
    if offer.instant && section.text().len() <= MAX_WITH_EDITS {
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
