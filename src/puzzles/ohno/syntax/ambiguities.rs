//! Boards that make more sense read another way: flattened to a line, or appended to another.

use crate::puzzle::rules::OTHER_READING;
use crate::puzzle::{Diagnostic, Error, Fix, Report};
use crate::puzzles::ohno::board::Cell;
use crate::puzzles::ohno::solver::Verdict;
use crate::puzzles::ohno::{Ohno, sight};
use crate::syntax::grid::Squares;

/// What a board may be meant as.
struct Suggestion {
    /// A sentence without its full stop.
    advice: String,
    fix: Fix,
}

/// Warns of a likelier reading. That of a board with no solution is part of its error.
pub fn report(ohno: &Ohno, report: &mut Report) {
    if ohno.text.is_draft || ohno.game.is_some() {
        return;
    }
    let suggestion = match ohno.analysis.verdict.get() {
        _ if !ohno.is_sound() => flattened(ohno).or_else(|| appended(ohno)),
        Some(Verdict::None) => flattened(ohno),
        Some(Verdict::Multiple(..)) if ohno.board().height() == 1 && ohno.board().width() > 9 => {
            flattened(ohno)
        }
        _ => None,
    };
    if let Some(Suggestion { advice, fix }) = suggestion {
        report.push(Diagnostic::new(OTHER_READING, ohno.text.first_row(), advice).fixes([fix]));
    }
}

/// The error of a board with no solution, with advice if it may be several.
pub fn advised(ohno: &Ohno, mut problem: Diagnostic) -> Diagnostic {
    if let Some(Suggestion { advice, fix }) = appended(ohno) {
        problem.message += &format!(". {advice}");
        problem.fixes.insert(0, fix);
    }
    problem
}

/// The same advice, for a error.
pub fn explained(ohno: &Ohno, error: Error) -> Error {
    match appended(ohno) {
        Some(Suggestion { advice, .. }) => Error::new(format!("{error}. {advice}")),
        None => error,
    }
}

fn appended(ohno: &Ohno) -> Option<Suggestion> {
    let Squares { grids, edits } = ohno.text.stacked().filter(are_plausible)?;
    let (count, side) = (grids.len(), ohno.board().width());
    let advice = format!("If this is {count} boards of {side}×{side}, put `===` between them");
    Some(Suggestion {
        advice,
        fix: Fix::new(format!("Split into {count} boards with `===`"), edits).guess(),
    })
}

fn flattened(ohno: &Ohno) -> Option<Suggestion> {
    let Squares { grids, edits } = ohno.text.folded().filter(are_plausible)?;
    let side = grids[0].width();
    let (advice, title) = match grids.len() {
        1 => ("This line is read as one row, but it could be", "Make it"),
        _ => ("These lines are read as one board, but each could be", "Make each line"),
    };
    let fix = Fix::new(format!("{title} a {side}×{side} board"), edits).guess();
    Some(Suggestion { advice: format!("{advice} a {side}×{side} board"), fix })
}

/// Each has a clue, and breaks no rule.
fn are_plausible(squares: &Squares<Cell>) -> bool {
    squares.grids.iter().all(|board| {
        board.cells().iter().any(|cell| matches!(cell, Cell::Clue(_)))
            && sight::violations(board).next().is_none()
    })
}
