//! What a player can ask: for a hint, and what has gone wrong.

use super::walkthrough;
use crate::grid::Pos;
use crate::puzzle::{Annotations, Budget, Call, Error, Label, Outcome};
use crate::puzzles::ohno::board::{Cell, blanks};
use crate::puzzles::ohno::hints::{self, Hint};
use crate::puzzles::ohno::solver::Verdict;
use crate::puzzles::ohno::syntax::named;
use crate::puzzles::ohno::{Ohno, authoring, game, rules};
use crate::text::{list_first, plural};

/// Ends what is said of a mistake on a board that is not a game.
const PLAIN_BOARD: &str =
    "A plain board cannot tell a given from a move, but a game (\"Play\") can";

pub struct Deductions {
    pub found: Vec<Hint>,
    /// Why there is no further one.
    pub end: Result<&'static str, Error>,
}

pub fn hint(ohno: &Ohno, call: &Call) -> Result<Outcome, Error> {
    if ohno.givens().is_some() && has_gone_wrong(ohno, call.budget)? {
        return find_mistake(ohno, call);
    }
    let Some(hint) = next_hint(ohno, call)? else {
        return Ok(Outcome::message(end_of_hints(ohno)));
    };
    let apply = ohno.text.set(&changes(&hint))?;
    let walkthrough = Some(walkthrough::of(ohno, &hint, &apply));
    Ok(Outcome { walkthrough, ..Outcome::message(hint.text) })
}

pub fn apply_hint(ohno: &Ohno, call: &Call) -> Result<Outcome, Error> {
    let Some(hint) = next_hint(ohno, call)? else {
        return Ok(Outcome::message(end_of_hints(ohno)));
    };
    let outcome = Outcome::edits(ohno.text.set(&changes(&hint))?);
    // A player has the steps, and a long proof in a message would cover the board.
    let is_long = ohno.game.is_some() && hint.technique.difficulty() >= hints::Difficulty::Hard;
    Ok(if is_long { outcome } else { outcome.saying(hint.text) })
}

pub fn find_mistake(ohno: &Ohno, call: &Call) -> Result<Outcome, Error> {
    if !has_gone_wrong(ohno, call.budget)? {
        return Ok(Outcome::message("No mistake so far."));
    }
    let Some(cells) = mistakes(ohno, call.budget)? else {
        let fixed = if ohno.givens().is_some() { "givens" } else { "numbers" };
        let reason = format!("the mistake is not yours: the {fixed} alone have no solution");
        return Err(Error::new(reason));
    };
    let label = |&at: &Pos| Label {
        span: ohno.text.span(at),
        message: format!("Take back {} here", named(ohno.board()[at])),
    };
    let annotations = Annotations {
        code: rules::MISTAKE.code.into(),
        cells: cells.iter().map(label).collect(),
        related: Vec::new(),
        fix_title: Some(format!("Take back {}", plural(cells.len(), "cell"))),
        fix_edits: ohno.text.set(&blanks(&cells))?,
    };
    Ok(Outcome { annotations, ..Outcome::message(format!("Take back {}.", listed(ohno, &cells))) })
}

/// The deductions in order. A board that has gone wrong has none, and says what to take back.
pub fn deductions(ohno: &Ohno, limit: usize, budget: &Budget) -> Result<Deductions, Error> {
    if has_gone_wrong(ohno, budget)? {
        return Err(what_went_wrong(ohno, budget)?);
    }
    let mut deductions = Deductions { found: Vec::new(), end: Ok(end_of_hints(ohno)) };
    for hint in hints::hints(ohno.board(), budget).take(limit) {
        match hint {
            Ok(hint) => deductions.found.push(hint),
            Err(gave_up) => deductions.end = Err(gave_up.into()),
        }
    }
    Ok(deductions)
}

fn next_hint(ohno: &Ohno, call: &Call) -> Result<Option<Hint>, Error> {
    if !has_gone_wrong(ohno, call.budget)? {
        return Ok(hints::hints(ohno.board(), call.budget).next().transpose()?);
    }
    Err(match ohno.givens() {
        Some(_) => what_went_wrong(ohno, call.budget)?,
        None => Error::new(format!(
            "this board has no solution as it stands: try \"Find my mistake\". {PLAIN_BOARD}"
        )),
    })
}

fn has_gone_wrong(ohno: &Ohno, budget: &Budget) -> Result<bool, Error> {
    ohno.check_givens()?;
    Ok(ohno.analysis.verdict(budget)? == &Verdict::None)
}

/// The cells to take back, unless the puzzle itself has no solution.
fn mistakes(ohno: &Ohno, budget: &Budget) -> Result<Option<Vec<Pos>>, Error> {
    let board = ohno.board();
    Ok(match ohno.givens() {
        Some(givens) => authoring::fewest_blanks(board, &game::moves(givens, board), budget)?,
        None => authoring::mistakes(board, budget)?,
    })
}

fn what_went_wrong(ohno: &Ohno, budget: &Budget) -> Result<Error, Error> {
    Ok(Error::new(match mistakes(ohno, budget)? {
        Some(cells) => format!("this board has no solution: take back {}", listed(ohno, &cells)),
        None => "this board has no solution".into(),
    }))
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

/// Names the cells to take back, and says if they may be givens.
fn listed(ohno: &Ohno, cells: &[Pos]) -> String {
    const MAX_NAMED: usize = 12;
    let name = |&at: &Pos| format!("{} at {at}", named(ohno.board()[at]));
    let names = list_first(MAX_NAMED, &Vec::from_iter(cells.iter().map(name)), "and");
    if ohno.givens().is_some() { names } else { format!("{names}. {PLAIN_BOARD}") }
}
