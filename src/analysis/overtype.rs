//! A character typed into a full row, which was most likely meant to replace a cell.
//!
//! A reader sees only that the row is too long. Beside the last text that could be read, the
//! character itself stands out.

use std::iter::zip;

use crate::puzzle::{Diagnostic, Fix, Puzzle, Report, Rule, WrittenCell};
use crate::text::{self, Edit, Line, Span, is_filler, lines, quoted};

/// More than this at once was pasted, not typed.
const MAX_TYPED: usize = 16;

/// The last text that could be read, and its puzzle.
pub struct Before<'a> {
    pub text: &'a str,
    pub puzzle: &'a dyn Puzzle,
}

struct Insertion {
    old: Line,
    new: Line,
    /// Where it went in the old text.
    at: usize,
    /// Where it is in the new one.
    typed: Span,
}

/// Moves the errors of `long_row` onto what was typed, and offers first to overtype with it.
/// `caret` is where the last edit ended.
pub fn blame_typing(
    report: Report,
    text: &str,
    before: &Before,
    caret: Option<usize>,
    long_row: &'static Rule,
) -> Report {
    let Some(insertions) = insertions(text, before, caret) else { return report };
    let (lengths, mut problems): (Vec<_>, Vec<_>) =
        report.finish().into_iter().partition(|problem| problem.rule == long_row);
    let mut is_explained = false;
    for insertion in insertions {
        let Insertion { new, typed, .. } = insertion;
        let is_here = |problem: &Diagnostic| new.span.touches(problem.span);
        let mut fixes = overtyping(text, before, &insertion);
        let shown = quoted(typed.of(text));
        let removal = removal(text, typed);
        if fixes.iter().all(|fix| fix.title != removal.title) {
            fixes.push(removal);
        }
        let covers = |problem: &&mut Diagnostic| {
            problem.is_error() && problem.span.start < typed.end && typed.start < problem.span.end
        };
        if let Some(problem) = problems.iter_mut().find(covers) {
            problem.fixes.retain(|old| fixes.iter().all(|new| new.title != old.title));
            problem.fixes.splice(..0, fixes);
            is_explained = true;
        } else if !lengths.is_empty() {
            let message = format!("{shown} makes this row too long");
            let others = lengths.iter().filter(|it| is_here(it)).flat_map(|it| it.fixes.clone());
            problems.push(Diagnostic::new(long_row, typed, message).fixes(fixes).fixes(others));
            is_explained = true;
        }
    }
    if !is_explained {
        problems.extend(lengths);
    }
    let mut report = Report::default();
    for problem in problems {
        report.push(problem);
    }
    report
}

/// What was typed among the cells, if no cell has changed in another way. With most rows longer,
/// the grid is being widened.
fn insertions(text: &str, before: &Before, caret: Option<usize>) -> Option<Vec<Insertion>> {
    if lines(text, 0).count() != lines(before.text, 0).count() {
        return None;
    }
    let (mut insertions, mut rows) = (Vec::new(), 0);
    for (old, new) in zip(lines(before.text, 0), lines(text, 0)) {
        rows += usize::from(old.has_content());
        if old.content.of(before.text) != new.content.of(text) {
            insertions.push(insertion(before.text, old, text, new, caret)?);
        }
    }
    (!insertions.is_empty() && insertions.len() <= rows.div_ceil(2)).then_some(insertions)
}

fn insertion(
    old_text: &str,
    old: Line,
    text: &str,
    new: Line,
    caret: Option<usize>,
) -> Option<Insertion> {
    let (was, is) = (old.code.of(old_text), new.code.of(text));
    let added = is.len().checked_sub(was.len()).filter(|added| (1..=MAX_TYPED).contains(added))?;
    let same_start = zip(was.bytes(), is.bytes()).take_while(|(a, b)| a == b).count();
    let same_end = zip(was.bytes().rev(), is.bytes().rev()).take_while(|(a, b)| a == b).count();
    let is_whole = |&at: &usize| is.is_char_boundary(at) && is.is_char_boundary(at + added);
    let mut places = (was.len() - same_end..=same_start).filter(is_whole);
    // In a run of equal cells, only the caret tells which is new. The first does the least harm.
    let first = places.clone().next()?;
    let place = places.find(|at| Some(new.code.start + at + added) == caret).unwrap_or(first);
    let typed = Span::new(place, place + added).shifted(new.code.start);
    let is_cell = old.has_content() && !typed.of(text).chars().all(is_filler);
    is_cell.then_some(Insertion { old, new, at: old.code.start + place, typed })
}

/// The fixes that write what was typed over the cells after it, or over those before.
fn overtyping(text: &str, before: &Before, insertion: &Insertion) -> Vec<Fix> {
    let Insertion { old, new, at, typed } = *insertion;
    let cells = before.puzzle.cells().map_or(Vec::new(), |cells| cells.written(old.code));
    let are_apart = cells.windows(2).all(|pair| pair[0].span.end < pair[1].span.start);
    let mut values = Vec::new();
    for word in typed.of(text).split(is_filler).filter(|word| !word.is_empty()) {
        if are_apart && word.bytes().all(|byte| byte.is_ascii_digit()) {
            values.push(word);
        } else {
            values.extend(word.split_inclusive(|_| true));
        }
    }
    let (left, right) = cells.split_at(cells.partition_point(|cell| cell.span.start < at));
    let mut sides = [right.get(..values.len()), left.get(left.len().wrapping_sub(values.len())..)];
    // Typed onto the end of a cell that a space or comma follows, it is meant for that cell.
    if left.last().is_some_and(|cell| cell.span.end >= at) && are_apart {
        sides.reverse();
    }
    let fix = |replaced: &[WrittenCell]| {
        let changes: Vec<_> =
            zip(replaced, &values).map(|(it, &value)| (it.place, value)).collect();
        let mut edits = before.puzzle.set(&changes).ok()?;
        edits.retain(|edit| old.code.touches(edit.span) && edit.span.end <= old.code.end);
        let fixed = text::apply(&before.text[..old.code.end], &edits).split_off(old.code.start);
        let (first, last) = (replaced.first()?, replaced.last()?);
        let old_cells = first.span.to(last.span).of(before.text);
        if old_cells == typed.of(text) {
            return Some(removal(text, typed));
        }
        let title = format!(
            "Replace the {} {} it with {}",
            quoted(old_cells),
            if first.span.start < at { "before" } else { "after" },
            quoted(typed.of(text).trim_matches(is_filler)),
        );
        Some(Fix::new(title, [Edit::between(text, new.code, &fixed)?]))
    };
    let mut fixes: Vec<_> = sides.into_iter().flatten().filter_map(fix).collect();
    fixes.dedup_by(|a, b| a.title == b.title);
    fixes
}

fn removal(text: &str, typed: Span) -> Fix {
    Fix::new(format!("Remove {}", quoted(typed.of(text))), [Edit::delete(typed)])
}
