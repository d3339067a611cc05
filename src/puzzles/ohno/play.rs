//! What a player can ask: for a hint, and what has gone wrong.

use super::board::Cell;
use super::logic::{self, Hint};
use super::solver::Verdict;
use super::spelling::named;
use super::{Ohno, blanks, facts, rules, setting};
use crate::grid::Pos;
use crate::language::{Call, Deduction, Deductions, Diagnostic, Outcome, Refusal};
use crate::text::{list, plural};

/// A hint's fix and the action share a title, so that editors offer only one of them.
pub const APPLY_TITLE: &str = "Apply the hint";

pub fn hint(call: &Call) -> Result<Outcome, Refusal> {
    let ohno: &Ohno = call.puzzle();
    let Some(hint) = next_hint(call)? else { return Ok(Outcome::message(end_of_hints(ohno))) };
    let fix = ohno.text.fix(APPLY_TITLE, changes(&hint));
    let mut outcome = Outcome::message(&hint.text);
    for (index, &at) in hint.cells.iter().enumerate() {
        let message = match index {
            0 => hint.text.clone(),
            _ => format!("This is {} too", hint.color.name()),
        };
        let clues = hint.clues.iter().map(|&clue| ohno.text.span(clue));
        let mark = Diagnostic::new(rules::HINT, ohno.text.span(at), message);
        outcome.marks.push(mark.relating(clues, "the hint rests on this").fixes([fix.clone()]));
    }
    Ok(outcome)
}

pub fn apply_hint(call: &Call) -> Result<Outcome, Refusal> {
    let ohno: &Ohno = call.puzzle();
    Ok(match next_hint(call)? {
        Some(hint) => Outcome::edits(ohno.text.set(&changes(&hint))?).saying(hint.text),
        None => Outcome::message(end_of_hints(ohno)),
    })
}

pub fn find_mistake(call: &Call) -> Result<Outcome, Refusal> {
    let ohno: &Ohno = call.puzzle();
    if ohno.study.verdict(call.budget)? != &Verdict::None {
        return Ok(Outcome::message("No mistake so far."));
    }
    let Some(cells) = setting::mistakes(ohno.board(), call.budget)? else {
        return Err(Refusal::new("the mistake is not yours: the numbers alone have no solution"));
    };
    let fix = ohno.text.fix(format!("Take back {}", plural(cells.len(), "cell")), blanks(&cells));
    let mut outcome = Outcome::message(format!("Take back {}.", listed(ohno, &cells)));
    for at in cells {
        let message = format!("Take back {} here", named(ohno.board()[at]));
        let mark = Diagnostic::new(rules::MISTAKE, ohno.text.span(at), message);
        outcome.marks.push(mark.fixes([fix.clone()]));
    }
    Ok(outcome)
}

/// The deductions in order. A board that has gone wrong has none, and says what to take back.
pub fn deductions(call: &Call, limit: usize) -> Result<Deductions, Refusal> {
    let ohno: &Ohno = call.puzzle();
    if ohno.study.verdict(call.budget)? == &Verdict::None {
        let advice = match setting::mistakes(ohno.board(), call.budget)? {
            Some(cells) => format!(": take back {}", listed(ohno, &cells)),
            None => String::new(),
        };
        return Err(Refusal::new(format!("this board has no solution{advice}")));
    }
    let mut deductions = Deductions { found: Vec::new(), end: Ok(end_of_hints(ohno)) };
    for hint in logic::hints(ohno.board(), call.budget).take(limit) {
        match hint {
            Ok(hint) => {
                deductions.found.push(Deduction { json: facts::hint_json(&hint), text: hint.text })
            }
            Err(gave_up) => deductions.end = Err(gave_up.into()),
        }
    }
    Ok(deductions)
}

fn next_hint(call: &Call) -> Result<Option<Hint>, Refusal> {
    let ohno: &Ohno = call.puzzle();
    if ohno.study.verdict(call.budget)? == &Verdict::None {
        let reason = "this board has no solution as it stands: try \"Find my mistake\"";
        return Err(Refusal::new(reason));
    }
    Ok(logic::hints(ohno.board(), call.budget).next().transpose()?)
}

fn changes(hint: &Hint) -> Vec<(Pos, Cell)> {
    hint.cells.iter().map(|&at| (at, hint.color.into())).collect()
}

/// Why there is no further hint.
fn end_of_hints(ohno: &Ohno) -> &'static str {
    if ohno.is_finished() {
        "This board is solved."
    } else {
        "No cell is forced: the board has several solutions."
    }
}

fn listed(ohno: &Ohno, cells: &[Pos]) -> String {
    const MOST_NAMED: usize = 5;
    let name = |&at: &Pos| format!("{} at {at}", named(ohno.board()[at]));
    let mut names: Vec<_> = cells.iter().take(MOST_NAMED).map(name).collect();
    if cells.len() > MOST_NAMED {
        names.push(format!("{} more", cells.len() - MOST_NAMED));
    }
    list(names, "and")
}
