//! The fixes and actions at the cursor.

use super::diagnostics::{self, Marks, Squiggle};
use crate::analysis::{Analysis, Problem, Section};
use crate::puzzle::{
    AvailableAction, Budget, Call, Fix, Group, IMPORT, Mode, Options, Preset, Recovery, SOLVE,
    SORT_PACK, Severity,
};
use crate::text::{Edit, LineIndex, Span};

/// Editors ask at every cursor move, so a longer puzzle's edits are worked out only when chosen.
const MAX_WITH_EDITS: usize = 256 << 10;
/// A selection can cover hundreds of problems.
const MAX_PROBLEMS_FIXED: usize = 8;
/// Of a menu that has no fix in it, for an editor that has commands for the rest.
const MAX_IN_BRIEF: usize = 6;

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
    FixAll,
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
    /// The editor has commands of ours for all but the usual actions.
    pub is_brief: bool,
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
    let is_hint = |problem: &&Problem| problem.severity == Severity::Hint;
    for &problem in marked.into_iter().chain(problems.iter().filter(|it| !is_hint(it))) {
        for fix in problem.diagnostic.find_fixes() {
            if let Some(action) = quick_fix(analysis, section, problem, &fix, &actions) {
                actions.push(action);
                repeats.extend(everywhere(analysis, section, problem, &fix));
            }
        }
    }
    actions.extend(repeats);
    if let Some(Recovery { action, .. }) = section.recovery() {
        actions.push(preset_action(action.id, Preset::new(action.title, Options::default())));
    }
    let fixes = actions.len();
    add_starters(analysis, cursor, &mut actions);
    add_own(analysis, section, cursor, mode, &mut actions);
    // A faded given is no fault, so its fix comes after Solve.
    for &hint in problems.iter().filter(is_hint).rev() {
        for fix in &hint.diagnostic.fixes {
            if let Some(action) = quick_fix(analysis, section, hint, fix, &actions) {
                actions.insert(actions.len().min(fixes + 1), action);
            }
        }
    }
    if cursor.is_brief {
        actions.truncate(fixes + MAX_IN_BRIEF);
    } else {
        add_for_file(analysis, section, cursor, mode, &mut actions);
    }
    for &problem in &problems {
        if let Some(fix) = analysis.allowance(section, problem) {
            actions.extend(quick_fix(analysis, section, problem, &fix, &actions));
        }
    }
    actions
}

/// All the file's safe fixes as one.
pub fn fix_all(analysis: &Analysis) -> Option<CodeAction> {
    let whole = Span::new(0, analysis.text.len());
    let edit = Edit::between(&analysis.text, whole, &analysis.fixed()?.text)?;
    Some(CodeAction::new("Apply all safe fixes", Kind::FixAll, Effect::Edit(vec![edit])))
}

fn add_starters(analysis: &Analysis, cursor: &Cursor, actions: &mut Vec<CodeAction>) {
    let Some(vacancy) = analysis.vacancy_at(cursor.span.start) else { return };
    for starter in vacancy.language().starters {
        let mut presets = (starter.presets)();
        if cursor.is_brief && presets.len() > 1 {
            presets = vec![Preset::asking(&format!("{}…", starter.title))];
        }
        actions.extend(presets.into_iter().map(|preset| preset_action(starter.id, preset)));
    }
}

fn preset_action(action: &'static str, Preset { title, options }: Preset) -> CodeAction {
    CodeAction::new(title, Kind::QuickFix, Effect::Run { action, options })
}

fn add_own(
    analysis: &Analysis,
    section: &Section,
    cursor: &Cursor,
    mode: Mode,
    actions: &mut Vec<CodeAction>,
) {
    if section.is_imported() && actions.iter().all(|fix| fix.title != IMPORT.title) {
        actions.push(preset_action(IMPORT.id, Preset::new(IMPORT.title, Options::default())));
    }
    let Ok(puzzle) = section.editable() else { return };
    for available in puzzle.available_actions(mode) {
        let is_usual = !matches!(available.action.group, Group::Reshape | Group::Edit);
        // A hint that has been read has its own fix, which needs no second search.
        if (is_usual || !cursor.is_brief) && actions.iter().all(|fix| fix.title != available.title)
        {
            actions.extend(code_action(analysis, section, &available));
        }
        if !cursor.is_brief {
            actions.extend(
                available.presets.into_iter().map(|it| preset_action(available.action.id, it)),
            );
        }
    }
}

/// Sorting and exporting.
fn add_for_file(
    analysis: &Analysis,
    section: &Section,
    cursor: &Cursor,
    mode: Mode,
    actions: &mut Vec<CodeAction>,
) {
    let (Some(puzzle), language) = (section.puzzle(), section.language()) else { return };
    if mode == Mode::Author
        && language.is_graded
        && !section.is_game()
        && !section.is_imported()
        && analysis.is_pack()
    {
        let effect = Effect::Run { action: SORT_PACK.id, options: Some(Options::default()) };
        actions.push(CodeAction::new(SORT_PACK.title, Kind::Rewrite, effect));
    }
    if cursor.is_saved && section.exportable().is_ok() {
        for format in language.tables.useful_formats(puzzle) {
            if let Some(title) = format.action_title
                && (!format.is_for_packs || analysis.is_pack())
            {
                actions.push(CodeAction::new(
                    title,
                    Kind::Source,
                    Effect::Export { format: format.name },
                ));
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
fn code_action(
    analysis: &Analysis,
    section: &Section,
    available: &AvailableAction,
) -> Option<CodeAction> {
    let mut effect = Effect::Run { action: available.action.id, options: Some(Options::default()) };
    if available.instant && section.text().len() <= MAX_WITH_EDITS {
        let outcome = section.perform(available.action, &Call::new(&Budget::spent())).ok()?;
        effect = Effect::Edit(analysis.place(section, &outcome.edits));
    }
    let kind = match available.action.group {
        Group::Solve | Group::Play | Group::Set => Kind::QuickFix,
        Group::Fill | Group::Reshape | Group::Edit => Kind::Rewrite,
    };
    let is_preferred = available.action.id == SOLVE.id && available.instant;
    Some(CodeAction { is_preferred, ..CodeAction::new(available.title, kind, effect) })
}
