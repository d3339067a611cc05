//! The actions that choose a board's givens, to a difficulty, a symmetry and a seed.

use super::options::{self, DIFFICULTY, SYMMETRY};
use super::starter;
use crate::grid::Grid;
use crate::puzzle::{
    Action, ActionInfo, AvailableAction, Budget, Call, Error, Group, Options, Outcome, Preset,
};
use crate::puzzles::ohno::Ohno;
use crate::puzzles::ohno::analysis::BoardAnalysis;
use crate::puzzles::ohno::authoring::{self, Design};
use crate::puzzles::ohno::board::{Board, Cell, Color, blanks, changed, places};
use crate::puzzles::ohno::generate::Wanted;
use crate::puzzles::ohno::hints::Difficulty;
use crate::puzzles::ohno::sight::{self, Violation};
use crate::puzzles::ohno::solver::Verdict;
use crate::puzzles::ohno::symmetry::Symmetry;
use crate::text::{list_first, plural};

pub const MAKE_UNIQUE: &Action<Ohno> = &designing("make-unique", "Make unique")
    .described("Add givens until there is one solution")
    .runs(make_unique);
pub const REMOVE_REDUNDANT: &Action<Ohno> =
    &designing("remove-redundant", "Remove redundant givens")
        .described("Blank givens for as long as one solution is left")
        .runs(remove_redundant);
pub const MAKE_PUZZLE: &Action<Ohno> = &designing("make-puzzle", "Make a puzzle")
    .described("Turn a picture in `O` and `#` into a board that solves to it")
    .runs(make_puzzle);
pub const FILL_PATTERN: &Action<Ohno> =
    &designing("fill-pattern", "Generate a board on this pattern")
        .described("Generate a board whose givens stand where this one's do")
        .runs(fill_pattern);

/// The cells of a longer list are counted.
const MAX_CELLS_NAMED: usize = 20;

const fn designing(id: &'static str, title: &'static str) -> ActionInfo {
    ActionInfo {
        parameters: &[DIFFICULTY, SYMMETRY],
        check,
        ..ActionInfo::new(id, title, Group::Set)
    }
}

fn check(options: &Options) -> Result<(), Error> {
    options::difficulty(options)?;
    options::symmetry(options).map(drop)
}

/// An action, with a preset for each difficulty.
pub fn graded(action: &'static Action<Ohno>) -> AvailableAction {
    let preset = |difficulty: Difficulty| Preset {
        title: format!("{}: {}", action.info.title, difficulty.name()),
        options: Some(Options::default().with("difficulty", difficulty.name())),
    };
    AvailableAction { presets: Difficulty::ALL.map(preset).into(), ..action.available() }
}

/// What can be made of a board that has colours and no number.
pub fn available_for_a_drawing(ohno: &Ohno) -> Option<AvailableAction> {
    let cells = ohno.board().cells();
    let has_number = cells.iter().any(|cell| cell.is_clue());
    if has_number || ohno.game.is_some() || cells.iter().all(|&cell| cell == Cell::Undecided) {
        return None;
    }
    if ohno.is_finished() {
        ohno.is_sound().then(|| graded(MAKE_PUZZLE))
    } else {
        Some(graded(FILL_PATTERN))
    }
}

/// Whether some givens are known to be redundant together with their images.
pub fn has_spare_givens(ohno: &Ohno) -> bool {
    let redundant = ohno.analysis.shown_redundant();
    !redundant.is_empty()
        && !Symmetry::of(&places(ohno.board())).orbits(ohno.board(), redundant).is_empty()
}

/// Refuses an action that changes givens.
pub fn check_not_a_game(ohno: &Ohno) -> Result<(), Error> {
    match ohno.game {
        Some(_) => Err(Error::new("this is a game, whose givens stay: stop playing first")),
        None => Ok(()),
    }
}

pub fn no_solution() -> Error {
    Error::new("this board has no solution")
}

fn make_unique(ohno: &Ohno, call: &Call) -> Result<Outcome, Error> {
    check_not_a_game(ohno)?;
    let design = design(call.options, ohno.board())?;
    match ohno.analysis.verdict(call.budget)? {
        Verdict::None => return Err(no_solution()),
        Verdict::Unique(solution) if too_hard(ohno, solution, design, call.budget)?.is_none() => {
            return Ok(Outcome::message("This board has one solution already."));
        }
        Verdict::Unique(_) | Verdict::Multiple(..) => {}
    }
    let added = authoring::make_unique(ohno.board(), design, call.budget)?;
    let givens = plural(added.len(), "given");
    let grade = grade(changed(ohno.board(), &added), design.difficulty, call.budget)?;
    let message = format!("Added {givens}: the board now has one solution.{grade}");
    Ok(Outcome::edits(ohno.text.set(&added)?).saying(message))
}

fn remove_redundant(ohno: &Ohno, call: &Call) -> Result<Outcome, Error> {
    check_not_a_game(ohno)?;
    let design = design(call.options, ohno.board())?;
    let solution = match ohno.analysis.verdict(call.budget)? {
        Verdict::None => return Err(no_solution()),
        Verdict::Unique(solution) => solution,
        Verdict::Multiple(..) => {
            return Err(Error::new("this board has several solutions, so no given is to spare"));
        }
    };
    if let Some(grade) = too_hard(ohno, solution, design, call.budget)? {
        return Err(Error::new(format!(
            "this board is {} already, and fewer givens cannot make it easier: make-unique can",
            grade.name()
        )));
    }
    let changes = blanks(&authoring::removable(ohno.board(), solution, design, call.budget)?);
    let givens = plural(changes.len(), "given");
    let kept = if design.symmetry == Symmetry::None { "" } else { ", and kept the symmetry" };
    let grade = grade(changed(ohno.board(), &changes), design.difficulty, call.budget)?;
    Ok(Outcome::edits(ohno.text.set(&changes)?).saying(format!("Blanked {givens}{kept}.{grade}")))
}

fn make_puzzle(ohno: &Ohno, call: &Call) -> Result<Outcome, Error> {
    check_not_a_game(ohno)?;
    let design = design(call.options, ohno.board())?;
    let puzzle = authoring::make_puzzle(&painting(ohno.board())?, design, call.budget)?;
    let edits = ohno.text.rewrite(&puzzle)?;
    let givens =
        plural(puzzle.cells().iter().filter(|&&it| it != Cell::Undecided).count(), "given");
    let grade = grade(puzzle, design.difficulty, call.budget)?;
    Ok(Outcome::edits(edits).saying(format!("Made a puzzle of {givens}.{grade}")))
}

/// The colours of a board that is a solution.
fn painting(board: &Board) -> Result<Grid<Color>, Error> {
    let (mut alone, mut miscounted) = (Vec::new(), Vec::new());
    for (at, violation) in sight::violations(board) {
        if violation == Violation::Isolated { alone.push(at) } else { miscounted.push(at) }
    }
    if !alone.is_empty() {
        return Err(Error::advising(format!(
            "a blue stands alone at {}: paint it red, or a cell beside it blue",
            list_first(MAX_CELLS_NAMED, &alone, "and")
        )));
    }
    if let Some(at) = board.positions().find(|&at| board[at] == Cell::Undecided) {
        return Err(Error::new(format!(
            "the cell at {at} is undecided: paint every cell blue (`O`) or red (`#`) first"
        )));
    }
    if !miscounted.is_empty() {
        let cells = list_first(MAX_CELLS_NAMED, &miscounted, "and");
        return Err(Error::new(format!("the number is wrong at {cells}")));
    }
    Ok(board.map(|cell| cell.color().expect("no cell is undecided")))
}

fn fill_pattern(ohno: &Ohno, call: &Call) -> Result<Outcome, Error> {
    check_not_a_game(ohno)?;
    let (board, places) = (ohno.board(), places(ohno.board()));
    let Design { difficulty, seed, .. } = design(call.options, board)?;
    let wanted =
        Wanted { pattern: Some(&places), ..Wanted::new(board.width(), board.height(), difficulty) };
    let new = starter::new_board(wanted, seed.unwrap_or_default(), call.budget)?;
    Ok(Outcome::edits(ohno.text.rewrite(&new)?))
}

/// The symmetry is the board's own, unless one is asked for.
fn design(options: &Options, board: &Board) -> Result<Design, Error> {
    let places = places(board);
    let symmetry = options::symmetry(options)?.unwrap_or_else(|| Symmetry::of(&places));
    if !symmetry.holds(&places) {
        return Err(Error::new("this board's givens do not have that symmetry"));
    }
    Ok(Design { difficulty: options::difficulty(options)?, symmetry, seed: options.seed })
}

/// The board's grade, if that is harder than was asked.
fn too_hard(
    ohno: &Ohno,
    solution: &Grid<Color>,
    design: Design,
    budget: &Budget,
) -> Result<Option<Difficulty>, Error> {
    let Some(wanted) = design.difficulty else { return Ok(None) };
    let grade = *ohno.analysis.difficulty(solution, budget)?;
    Ok((grade > wanted).then_some(grade))
}

/// A sentence to append, on whether a unique board has the grade that was asked for, if one was.
fn grade(board: Board, wanted: Option<Difficulty>, budget: &Budget) -> Result<String, Error> {
    let Some(wanted) = wanted else { return Ok(String::new()) };
    let analysis = BoardAnalysis::new(board);
    let Verdict::Unique(solution) = analysis.verdict(budget)? else {
        unreachable!("these actions leave one solution");
    };
    let found = *analysis.difficulty(solution, budget)?;
    Ok(if found == wanted {
        format!(" It is {}.", found.name())
    } else {
        format!(" It is {}, since no {} one was found.", found.name(), wanted.name())
    })
}
