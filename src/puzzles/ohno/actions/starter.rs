//! A new board or game, where there is none.

use super::options::{self, DIFFICULTY, SYMMETRY};
use crate::grid::Grid;
use crate::puzzle::{
    Budget, Choice, Error, GaveUp, Options, Parameter, Preset, Starter, parse_size,
};
use crate::puzzles::ohno::board::{Board, Cell};
use crate::puzzles::ohno::game;
use crate::puzzles::ohno::generate::{Failure, Wanted, generate};
use crate::puzzles::ohno::hints::Difficulty;
use crate::syntax::grid::{Symbol, canonical_rows, spaced_rows};

pub const GENERATE: &Starter = &Starter {
    id: "generate",
    title: "Generate a 0h n0 board",
    parameters: &[SIZE, DIFFICULTY],
    presets,
    is_random: true,
    check,
    write,
};

pub const GENERATE_SYMMETRIC: &Starter = &Starter {
    id: "generate-symmetric",
    title: "Generate a symmetric 0h n0 board",
    parameters: &[SIZE, DIFFICULTY, Parameter { default: Some(DEFAULT_SYMMETRY), ..SYMMETRY }],
    presets: || vec![Preset::asking("Generate a symmetric board…")],
    is_random: true,
    check,
    write: write_symmetric,
};

pub const NEW_GAME: &Starter = &Starter {
    id: "new-game",
    title: "New game",
    parameters: &[SIZE, DIFFICULTY],
    presets: || vec![Preset::asking("New game…")],
    is_random: true,
    check,
    write: write_game,
};

pub const NEW_BOARD: &Starter = &Starter {
    id: "new-board",
    title: "New blank board",
    parameters: &[SIZE],
    presets: || vec![Preset::asking("New blank board…")],
    is_random: false,
    check,
    write: |options, _| {
        let Wanted { width, height, .. } = parse(options, None)?;
        Ok(canonical_rows(&Grid::filled(width, height, Cell::Undecided), Some).join("\n") + "\n")
    },
};

pub const EXAMPLE: &Starter = &Starter::example(|_, _| Ok(include_str!("../example.ohno").into()));

pub const DEFAULT_SIZE: &str = "9";
const DEFAULT_SYMMETRY: &str = "rotate";

const SIZE: Parameter = Parameter {
    name: "size",
    title: "Size of the Board",
    default: Some(DEFAULT_SIZE),
    advice: Some("Give one side, as in 6, or columns and rows, as in 12x8."),
    choices: &[
        Choice::new("9", "9×9").described("classic"),
        Choice::new("5", "5×5"),
        Choice::new("7", "7×7"),
        Choice::new("12", "12×12"),
    ],
};

fn presets() -> Vec<Preset> {
    let classic = Difficulty::ALL.map(|difficulty| (9, difficulty));
    let others = [(5, Difficulty::Easy), (7, Difficulty::Medium), (12, Difficulty::Medium)];
    let preset = |(side, difficulty): (usize, Difficulty)| Preset {
        title: format!("Generate a {side}×{side} board: {}", difficulty.name()),
        options: Some(Options::default().with("size", side).with("difficulty", difficulty.name())),
    };
    classic.into_iter().chain(others).map(preset).collect()
}

fn check(options: &Options) -> Result<(), Error> {
    parse(options, pattern(options)?.as_ref()).map(drop)
}

fn write(options: &Options, budget: &Budget) -> Result<String, Error> {
    let pattern = pattern(options)?;
    let wanted = parse(options, pattern.as_ref())?;
    let board = new_board(wanted, options.seed.unwrap_or_default(), budget)?;
    Ok(canonical_rows(&board, Some).join("\n") + "\n")
}

fn write_symmetric(options: &Options, budget: &Budget) -> Result<String, Error> {
    let symmetry = options.get("symmetry").unwrap_or(DEFAULT_SYMMETRY);
    write(&options.clone().with("symmetry", symmetry), budget)
}

fn write_game(options: &Options, budget: &Budget) -> Result<String, Error> {
    let pattern = pattern(options)?;
    let mut wanted = parse(options, pattern.as_ref())?;
    wanted.max_steps = wanted.max_steps.or(steps_for_a_game(wanted));
    let board = new_board(wanted, options.seed.unwrap_or_default(), budget)?;
    Ok(game::line_for(&board) + &spaced_rows(&board).join("\n") + "\n")
}

/// Hard without being tedious. The larger a board, the fewer have only short hints, so the limit
/// gives way to keep the wait short.
fn steps_for_a_game(wanted: Wanted) -> Option<usize> {
    match (wanted.difficulty?, wanted.width * wanted.height) {
        (Difficulty::Hard, ..=81) => Some(7),
        (Difficulty::Hard, ..=144) => Some(9),
        (Difficulty::Expert, ..=81) => Some(18),
        (Difficulty::Expert, ..=144) => Some(40),
        _ => None,
    }
}

pub fn new_board(wanted: Wanted, seed: u64, budget: &Budget) -> Result<Board, Error> {
    let Wanted { width, height, difficulty, max_steps, .. } = wanted;
    let kind = difficulty.map_or(String::new(), |difficulty| format!("{} ", difficulty.name()));
    let board = format!("{kind}{width}×{height} board");
    generate(wanted, seed, budget).map_err(|failure| match (failure, max_steps) {
        (Failure::Impossible, _) => Error::new(format!("there is no {board}")),
        (Failure::TooLong, Some(most)) => Error::new(format!(
            "no {board} was found whose hints have at most {most} steps; allow more"
        )),
        (Failure::NotFound, _) if wanted.pattern.is_some() => Error::new(format!(
            "no {board} was found with its givens in just these places; try another seed, \
             difficulty or pattern"
        )),
        (Failure::NotFound | Failure::TooLong, _) => {
            Error::new(format!("no {board} was found; that size may be too small to have one"))
        }
        (Failure::GaveUp, _) => GaveUp.into(),
    })
}

fn pattern(options: &Options) -> Result<Option<Grid<bool>>, Error> {
    options.get("pattern").map(options::pattern).transpose()
}

fn parse<'a>(options: &Options, pattern: Option<&'a Grid<bool>>) -> Result<Wanted<'a>, Error> {
    let asked = parse_size(options.get("size").unwrap_or(DEFAULT_SIZE), Cell::MAX_SIDE)?;
    let [width, height] = pattern.map_or(asked, |places| [places.width(), places.height()]);
    if options.get("size").is_some() && asked != [width, height] {
        return Err(Error::new(format!("the pattern is {width}×{height}, so leave the size out")));
    }
    let symmetry = options::symmetry(options)?.unwrap_or_default();
    if pattern.is_some_and(|places| !symmetry.holds(places)) {
        return Err(Error::new("the pattern does not have that symmetry"));
    }
    let wanted = Wanted::new(width, height, options::difficulty(options)?);
    let least = wanted.difficulty.unwrap_or(Difficulty::Easy);
    let max_steps = options::max_steps(options)?;
    if max_steps.is_some_and(|most| most < least.fewest_steps()) {
        let (name, fewest) = (least.name(), least.fewest_steps());
        return Err(Error::new(format!(
            "even the shortest {name} hint has {fewest} steps, so allow at least that many"
        )));
    }
    Ok(Wanted { max_steps, symmetry, pattern, ..wanted })
}
