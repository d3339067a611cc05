//! A file's diagnostics, as many as an editor can use.

use std::ops::Range;

use super::hints::OpenHint;
use crate::analysis::{Analysis, Problem, Section};
use crate::puzzle::{Diagnostic, Label, Mode, Report, Rule, Severity, rules};
use crate::text::Span;

/// In a long pack, only the puzzles around the last edit get hints and related cells, up to about
/// this many of those. They are most of the bytes, and each keystroke sends all diagnostics again.
const MAX_DETAILS: usize = 120;
/// No editor lists more, so the rest are left out.
const MAX_IN_A_FILE: usize = 10_000;
/// Each of many cells that share a problem would otherwise relate all the others.
const MAX_RELATED_BY_EACH: usize = 24;

/// One underline. A problem that several cells share has one on each.
pub struct Squiggle {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub related: Vec<Label>,
}

/// What an action marked in the section at `start`. It lasts until the next edit.
#[derive(Clone, Default)]
pub struct Marks {
    pub start: usize,
    pub diagnostics: Vec<Diagnostic>,
    pub hint: Option<OpenHint>,
}

/// A file that is not open has no `focus`, and so no details.
pub fn of_file(analysis: &Analysis, mode: Mode, focus: Option<usize>) -> Vec<Squiggle> {
    let sections = &analysis.sections;
    let detailed = focus.map_or(0..0, |focus| around(sections, analysis.index_at(focus), mode));
    let mut all = Vec::new();
    let mut omitted = 0;
    let raises_a_hint = analysis.config.raises_a_hint();
    for (index, section) in sections.iter().enumerate() {
        if !detailed.contains(&index) && !raises_a_hint && analysis.has_only_hints(section, mode) {
            continue;
        }
        for problem in analysis.problems(section, mode).iter() {
            if detailed.contains(&index) {
                all.extend(in_detail(problem));
            } else if problem.severity == Severity::Hint {
                continue;
            } else if all.len() < MAX_IN_A_FILE {
                all.extend(in_brief(problem));
            } else {
                omitted += 1;
            }
        }
    }
    if omitted > 0
        && let Some(last) = all.last_mut()
    {
        last.message += &format!(" ({omitted} more in this file not shown)");
    }
    all
}

/// Without related cells. A duplicate keeps its original, which its message alone does not find.
fn in_brief(problem: Problem) -> Vec<Squiggle> {
    if problem.diagnostic.rule == rules::DUPLICATE_PUZZLE {
        return in_detail(problem);
    }
    vec![squiggle(problem, problem.span(), Vec::new())]
}

/// What an action marked, as the config has it.
pub fn of_marks<'a>(analysis: &Analysis, marks: &'a Marks) -> Vec<Problem<'a>> {
    let Some(section) = analysis.section_at(marks.start) else { return Vec::new() };
    marks.diagnostics.iter().filter_map(|mark| analysis.problem(section, mark)).collect()
}

/// A problem with its related cells.
pub fn in_detail(problem: Problem) -> Vec<Squiggle> {
    let Problem { diagnostic, start, .. } = problem;
    let label = |span: Span, of: &Label| Label { span: span.shifted(start), ..of.clone() };
    let related = diagnostic.related.iter().map(|it| label(it.span, it)).collect();
    let mut all = vec![squiggle(problem, problem.span(), related)];
    if diagnostic.shared {
        for cell in diagnostic.related.iter().take(Report::LIMIT - 1) {
            let spans = diagnostic.related.iter().map(|other| other.span);
            let others = [diagnostic.span].into_iter().chain(spans).filter(|&it| it != cell.span);
            let related = others.take(MAX_RELATED_BY_EACH).map(|it| label(it, cell)).collect();
            all.push(squiggle(problem, cell.span.shifted(start), related));
        }
    }
    all
}

fn squiggle(
    Problem { diagnostic, severity, .. }: Problem,
    span: Span,
    related: Vec<Label>,
) -> Squiggle {
    Squiggle { rule: diagnostic.rule, severity, span, message: diagnostic.message.clone(), related }
}

/// The sections nearest to `focus` whose details are within bounds.
fn around(sections: &[Section], focus: usize, mode: Mode) -> Range<usize> {
    let (mut start, mut end, mut details) = (focus, focus, 0);
    while details < MAX_DETAILS && end - start < sections.len() {
        let added = if start == 0 || end < sections.len() && end - focus <= focus - start {
            end += 1;
            &sections[end - 1]
        } else {
            start -= 1;
            &sections[start]
        };
        for problem in added.diagnostics(mode).iter() {
            let cells = 1 + problem.related.len();
            details += if problem.shared { cells * cells } else { cells };
        }
    }
    start..end
}
