//! A board's actions, and what a setter's do.

pub mod games;
pub mod givens;
pub mod help;
pub mod options;
pub mod starter;
pub mod walkthrough;

use givens::{
    FILL_PATTERN, MAKE_PUZZLE, MAKE_UNIQUE, REMOVE_REDUNDANT, SORT_PACK, being_set, no_solution,
};

use super::analysis::MAX_COUNTED;
use super::authoring::{self, Blanks};
use super::board::{Board, Cell, Solution};
use super::solver::{self, Verdict};
use super::syntax::ambiguities;
use super::{Ohno, blanks, sight};
use crate::puzzle::{
    self, Action, AvailableAction, Budget, Call, Cells, Error, Group, Mode, Outcome, reshaping,
};
use crate::syntax::grid::Symbol;
use crate::text::plural;

const SOLVE: &Action = &Action::new(puzzle::SOLVE, "Solve", Group::Solve, solve);
const HINT: &Action = &Action::new("hint", "Hint", Group::Play, help::hint);
const APPLY_HINT: &Action = &Action::new("apply-hint", "Apply hint", Group::Play, help::apply_hint);
const FIND_MISTAKE: &Action =
    &Action::new("find-mistake", "Find my mistake", Group::Play, help::find_mistake);
const PLAY: &Action = &Action::new("play", "Play", Group::Play, games::play);
const START_OVER: &Action =
    &Action::new("start-over", "Start over", Group::Play, games::start_over);
const STOP_PLAYING: &Action =
    &Action::new("stop-playing", "Stop playing", Group::Play, games::stop_playing);
const NEXT_SOLUTION: &Action =
    &Action::new("next-solution", "Write the next solution", Group::Set, next_solution);
const FILL_FORCED: &Action =
    &Action::new("fill-forced", "Fill the forced cells", Group::Set, fill_forced);
const MAKE_SOLVABLE: &Action =
    &Action::new("make-solvable", "Make solvable", Group::Set, make_solvable);
pub const ALL: &[&Action] = &[
    SOLVE,
    HINT,
    APPLY_HINT,
    FIND_MISTAKE,
    PLAY,
    START_OVER,
    STOP_PLAYING,
    NEXT_SOLUTION,
    FILL_FORCED,
    MAKE_UNIQUE,
    REMOVE_REDUNDANT,
    MAKE_SOLVABLE,
    MAKE_PUZZLE,
    FILL_PATTERN,
    SORT_PACK,
    reshaping::ROW_ABOVE,
    reshaping::ROW_BELOW,
    reshaping::DELETE_ROW,
    reshaping::COLUMN_LEFT,
    reshaping::COLUMN_RIGHT,
    reshaping::DELETE_COLUMN,
    reshaping::ROTATE_LEFT,
    reshaping::ROTATE_RIGHT,
    reshaping::MIRROR_LEFT_RIGHT,
    reshaping::MIRROR_FRONT_BACK,
    reshaping::MIRROR_TOP_BOTTOM,
];

pub fn offers(ohno: &Ohno, mode: Mode) -> Vec<AvailableAction> {
    if let Some(givens) = ohno.givens() {
        return game_offers(ohno, givens);
    }
    let hints = [HINT.offer(), APPLY_HINT.offer_as(help::APPLY_TITLE)];
    let solve = SOLVE.offer_as("Solve the board");
    let has_colors = ohno.board().cells().iter().any(|cell| matches!(cell, Cell::Red | Cell::Blue));
    let find_mistake = (has_colors && !numbers_are_wrong(ohno, mode)).then(|| FIND_MISTAKE.offer());
    let mut offers = Vec::new();
    match ohno.verdict(mode) {
        _ if !ohno.is_sound() => offers.extend(find_mistake),
        _ if ohno.is_finished() => {
            if ohno.analysis.origin.get().is_some() {
                offers.push(NEXT_SOLUTION.offer());
            }
        }
        // The same offers whatever the verdict, or they would give it away.
        _ if mode == Mode::Play => {
            offers.extend(hints);
            offers.extend(find_mistake);
            offers.push(solve);
        }
        None => {
            offers.push(solve);
            offers.extend(hints);
        }
        Some(Verdict::None) => {
            offers.extend(find_mistake);
            if ohno.analysis.repairs.get().is_none_or(Vec::is_empty) {
                offers.push(MAKE_SOLVABLE.offer_as("Blank givens until there is a solution"));
            }
        }
        Some(Verdict::Unique(_)) => {
            offers.push(solve.instant(true));
            if givens::has_spare_givens(ohno) {
                offers.push(REMOVE_REDUNDANT.offer());
            }
            offers.extend(hints);
        }
        Some(Verdict::Multiple(..)) => {
            let is_known = ohno.analysis.first.get().is_some();
            offers.push(SOLVE.offer_as("Solve: write one of several solutions").instant(is_known));
            offers.extend([givens::graded(MAKE_UNIQUE), NEXT_SOLUTION.offer()]);
            let revealed = ohno.revealed(mode);
            if revealed.as_ref() != Some(ohno.board()) {
                offers.push(FILL_FORCED.offer().instant(revealed.is_some()));
                offers.extend(hints);
            }
        }
    }
    if ohno.is_sound() && !ohno.is_finished() && ohno.verdict(mode) != Some(&Verdict::None) {
        offers.push(PLAY.offer());
    }
    if ohno.game.is_some() {
        offers.push(STOP_PLAYING.offer());
    }
    if mode == Mode::Author {
        offers.extend(givens::offer_for_a_drawing(ohno));
        offers.extend(reshaping::grid_offers(ohno.text.last(), Cell::MAX_SIDE));
    }
    offers
}

fn game_offers(ohno: &Ohno, givens: &Board) -> Vec<AvailableAction> {
    let mut offers = Vec::new();
    if ohno.is_sound() && !ohno.is_finished() {
        offers.extend([HINT.offer(), APPLY_HINT.offer_as(help::APPLY_TITLE), FIND_MISTAKE.offer()]);
        offers.push(SOLVE.offer_as("Solve the board"));
    } else if !ohno.is_sound() && ohno.check_givens().is_ok() {
        offers.extend([HINT.offer(), FIND_MISTAKE.offer()]);
    }
    if givens != ohno.board() {
        offers.push(START_OVER.offer());
    }
    offers.push(STOP_PLAYING.offer());
    offers
}

/// Whether it is known that no colour is to blame, from nothing that this mode keeps hidden.
fn numbers_are_wrong(ohno: &Ohno, mode: Mode) -> bool {
    let is_clue = |cell: Cell| matches!(cell, Cell::Clue(_));
    if !ohno.is_sound() {
        let numbers = ohno.board().map(|&cell| if is_clue(cell) { cell } else { Cell::Undecided });
        return sight::violations(&numbers).next().is_some();
    }
    let Some(cause) = ohno.analysis.cause.get() else { return false };
    mode == Mode::Author && cause.givens().iter().all(|&at| is_clue(ohno.board()[at]))
}

fn solve(call: &Call) -> Result<Outcome, Error> {
    let ohno: &Ohno = call.puzzle();
    let (solution, message) = first_solution(ohno, call.budget)?;
    Ok(Outcome { message, ..Outcome::edits(ohno.text.rewrite(&ohno.colored(solution, Some))?) })
}

/// A solution, and a warning if it is not the only one.
pub fn first_solution<'a>(
    ohno: &'a Ohno,
    budget: &Budget,
) -> Result<(&'a Solution, Option<String>), Error> {
    ohno.check_givens()?;
    match ohno.analysis.verdict(budget)? {
        Verdict::None if ohno.givens().is_some_and(|givens| givens != ohno.board()) => {
            Err(Error::new("this game has no solution as it stands: try \"Find my mistake\""))
        }
        Verdict::None => Err(ambiguities::explained(ohno, no_solution())),
        Verdict::Unique(solution) => Ok((solution, None)),
        Verdict::Multiple(..) => {
            let first = ohno.analysis.first(budget)?;
            Ok((first, Some("This board has several solutions; this is one of them.".into())))
        }
    }
}

fn fill_forced(call: &Call) -> Result<Outcome, Error> {
    let ohno: &Ohno = call.puzzle();
    ohno.check_givens()?;
    let Verdict::Multiple(a, b) = ohno.analysis.verdict(call.budget)? else { return solve(call) };
    let forced = ohno.analysis.forced([a, b], call.budget)?;
    Ok(Outcome::edits(ohno.text.rewrite(&ohno.colored(forced, |color| color))?))
}

fn make_solvable(call: &Call) -> Result<Outcome, Error> {
    let ohno = being_set(call)?;
    if ohno.analysis.verdict(call.budget)? != &Verdict::None {
        return Ok(Outcome::message("This board has a solution already."));
    }
    let Blanks { cells, is_fewest } = authoring::blanks_to_solvable(ohno.board(), call.budget)?;
    let caveat = if is_fewest {
        ""
    } else {
        " Each is needed, but it is not proved that no fewer would do."
    };
    let message = format!("Blanked {}.{caveat}", plural(cells.len(), "given"));
    Ok(Outcome::edits(ohno.text.set(&blanks(&cells))?).saying(message))
}

/// Solve writes the first solution, so this starts at the second, and then goes round.
fn next_solution(call: &Call) -> Result<Outcome, Error> {
    let ohno: &Ohno = call.puzzle();
    ohno.check_givens()?;
    let origin = ohno.analysis.origin.get().unwrap_or(ohno.board());
    if ohno.analysis.verdict(call.budget)? == &Verdict::None {
        return Err(no_solution());
    }
    let solutions = solver::solutions(origin, MAX_COUNTED, call.budget)?;
    if solutions.len() < 2 {
        return Err(Error::new("this board has only one solution"));
    }
    let is_written = |solution: &Solution| {
        solution.iter().all(|(at, &color)| ohno.board()[at].color() == Some(color))
    };
    let next = (solutions.iter().position(is_written).unwrap_or(0) + 1) % solutions.len();
    let wanted = origin.zip_with(&solutions[next], |&cell, &color| match cell {
        Cell::Undecided => color.into(),
        given => given,
    });
    let more = if solutions.len() == MAX_COUNTED { "+" } else { "" };
    let message = format!("Solution {} of {}{more}.", next + 1, solutions.len());
    Ok(Outcome::edits(ohno.text.rewrite(&wanted)?).saying(message))
}
