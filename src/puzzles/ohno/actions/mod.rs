//! A board's actions, and what a setter's do.

pub mod games;
pub mod givens;
pub mod help;
pub mod options;
pub mod starter;
pub mod walkthrough;

use givens::{
    FILL_PATTERN, MAKE_PUZZLE, MAKE_UNIQUE, REMOVE_REDUNDANT, check_not_a_game, no_solution,
};

use super::analysis::MAX_COUNTED;
use super::authoring::{self, Blanks};
use super::board::{Board, Cell, Solution, blanks, colored};
use super::solver::{self, Verdict};
use super::syntax::ambiguities;
use super::{Ohno, sight};
use crate::puzzle::{
    self, Action, ActionInfo, AvailableAction, Budget, Call, Cells, Error, Group, Mode, Outcome,
    reshaping,
};
use crate::syntax::grid::Symbol;
use crate::text::plural;

const SOLVE: &Action<Ohno> = &puzzle::SOLVE.described("Colour every undecided cell").runs(solve);
const HINT: &Action<Ohno> = &ActionInfo::new("hint", "Hint", Group::Play)
    .described("Explain the simplest next move")
    .button("Hint")
    .runs(help::hint);
const APPLY_HINT: &Action<Ohno> = &ActionInfo::new("apply-hint", "Apply hint", Group::Play)
    .described("Make the simplest next move")
    .runs(help::apply_hint);
const FIND_MISTAKE: &Action<Ohno> =
    &ActionInfo::new("find-mistake", "Find my mistake", Group::Play)
        .described("Name the fewest moves to take back")
        .runs(help::find_mistake);
const PLAY: &Action<Ohno> = &ActionInfo::new("play", "Play", Group::Play)
    .described("Make the board a game, which hides its solution and guards its givens")
    .button("Play")
    .runs(games::play);
const START_OVER: &Action<Ohno> = &ActionInfo::new("start-over", "Start over", Group::Play)
    .described("Take back every move of a game")
    .runs(games::start_over);
const STOP_PLAYING: &Action<Ohno> = &ActionInfo::new("stop-playing", "Stop playing", Group::Play)
    .described("Turn a game back into its board, without the moves")
    .runs(games::stop_playing);
const NEXT_SOLUTION: &Action<Ohno> =
    &ActionInfo::new("next-solution", "Write the next solution", Group::Set)
        .described("Write another of a board's several solutions")
        .runs(next_solution);
const FILL_FORCED: &Action<Ohno> =
    &ActionInfo::new("fill-forced", "Fill the forced cells", Group::Set)
        .described("Colour the cells that are the same in every solution")
        .runs(fill_forced);
const MAKE_SOLVABLE: &Action<Ohno> = &ActionInfo::new("make-solvable", "Make solvable", Group::Set)
    .described("Blank the fewest givens that leave a solution")
    .runs(make_solvable);

pub const ALL: &[&Action<Ohno>] = &[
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
];

pub fn available_actions(ohno: &Ohno, mode: Mode) -> Vec<AvailableAction> {
    if ohno.game.is_some() {
        return ohno.givens().map_or(Vec::new(), |givens| available_in_game(ohno, givens));
    }
    let hints = [HINT.available(), APPLY_HINT.available_as(walkthrough::APPLY_TITLE)];
    let solve = SOLVE.available_as("Solve the board");
    let has_colors = ohno.board().cells().iter().any(|cell| matches!(cell, Cell::Red | Cell::Blue));
    let find_mistake =
        (has_colors && !numbers_are_wrong(ohno, mode)).then(|| FIND_MISTAKE.available());
    let mut available = Vec::new();
    match ohno.verdict(mode) {
        _ if !ohno.is_sound() => available.extend(find_mistake),
        _ if ohno.is_finished() => {
            if ohno.analysis.origin.get().is_some() {
                available.push(NEXT_SOLUTION.available());
            }
        }
        // The same actions whatever the verdict, or they would give it away.
        _ if mode == Mode::Play => {
            available.extend(hints);
            available.extend(find_mistake);
            available.push(solve);
        }
        None => {
            available.push(solve);
            available.extend(hints);
        }
        Some(Verdict::None) => {
            available.extend(find_mistake);
            if ohno.analysis.repairs.get().is_none_or(Vec::is_empty) {
                available
                    .push(MAKE_SOLVABLE.available_as("Blank givens until there is a solution"));
            }
        }
        Some(Verdict::Unique(_)) => {
            available.push(solve.instant(true));
            if givens::has_spare_givens(ohno) {
                available.push(REMOVE_REDUNDANT.available());
            }
            available.extend(hints);
        }
        Some(Verdict::Multiple(..)) => {
            let is_known = ohno.analysis.first.get().is_some();
            available.push(
                SOLVE.available_as("Solve: write one of several solutions").instant(is_known),
            );
            available.extend([givens::graded(MAKE_UNIQUE), NEXT_SOLUTION.available()]);
            let revealed = ohno.revealed(mode);
            if revealed.as_ref() != Some(ohno.board()) {
                available.push(FILL_FORCED.available().instant(revealed.is_some()));
                available.extend(hints);
            }
        }
    }
    if ohno.is_sound() && !ohno.is_finished() && ohno.verdict(mode) != Some(&Verdict::None) {
        available.push(PLAY.available());
    }
    if mode == Mode::Author {
        available.extend(givens::available_for_a_drawing(ohno));
        available.extend(reshaping::available_flat(ohno.text.last(), Cell::MAX_SIDE));
    }
    available
}

fn available_in_game(ohno: &Ohno, givens: &Board) -> Vec<AvailableAction> {
    let mut available = Vec::new();
    if ohno.is_sound() && !ohno.is_finished() {
        available.extend([
            HINT.available(),
            APPLY_HINT.available_as(walkthrough::APPLY_TITLE),
            FIND_MISTAKE.available(),
        ]);
        available.push(SOLVE.available_as("Solve the board"));
    } else if !ohno.is_sound() && ohno.check_givens().is_ok() {
        available.extend([HINT.available(), FIND_MISTAKE.available()]);
    }
    if givens != ohno.board() {
        available.push(START_OVER.available());
    }
    available.push(STOP_PLAYING.available());
    available
}

/// Whether it is known that no colour is to blame, from nothing that this mode keeps hidden.
fn numbers_are_wrong(ohno: &Ohno, mode: Mode) -> bool {
    if !ohno.is_sound() {
        let numbers = ohno.board().map(|&cell| if cell.is_clue() { cell } else { Cell::Undecided });
        return sight::violations(&numbers).next().is_some();
    }
    let Some(cause) = ohno.analysis.cause.get() else { return false };
    mode == Mode::Author && cause.givens().iter().all(|&at| ohno.board()[at].is_clue())
}

fn solve(ohno: &Ohno, call: &Call) -> Result<Outcome, Error> {
    let (solution, message) = first_solution(ohno, call.budget)?;
    Ok(Outcome { message, ..Outcome::edits(ohno.text.rewrite(&colored(ohno.board(), solution))?) })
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

fn fill_forced(ohno: &Ohno, call: &Call) -> Result<Outcome, Error> {
    ohno.check_givens()?;
    let Verdict::Multiple(a, b) = ohno.analysis.verdict(call.budget)? else {
        return solve(ohno, call);
    };
    let forced = ohno.analysis.forced([a, b], call.budget)?;
    Ok(Outcome::edits(ohno.text.rewrite(&colored(ohno.board(), forced))?))
}

fn make_solvable(ohno: &Ohno, call: &Call) -> Result<Outcome, Error> {
    check_not_a_game(ohno)?;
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
fn next_solution(ohno: &Ohno, call: &Call) -> Result<Outcome, Error> {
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
    let more = if solutions.len() == MAX_COUNTED { "+" } else { "" };
    let message = format!("Solution {} of {}{more}.", next + 1, solutions.len());
    Ok(Outcome::edits(ohno.text.rewrite(&colored(origin, &solutions[next]))?).saying(message))
}
