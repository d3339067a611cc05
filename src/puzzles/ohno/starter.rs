//! "Generate" and "New game": a new board where there is none.

use super::board::{Board, Cell};
use super::game;
use super::generate::{Failure, Wanted, generate};
use super::logic::Difficulty;
use crate::language::grid_text::{Symbol, canonical_rows, spelling};
use crate::language::{
    Budget, Choice, GaveUp, Options, Parameter, Preset, Refusal, Starter, parse_size,
};
use crate::text::quoted;

pub const GENERATE: &Starter = &Starter {
    id: "generate",
    title: "Generate a 0h n0 board",
    parameters: &[SIZE, DIFFICULTY],
    presets,
    check,
    write,
};

pub const NEW_GAME: &Starter = &Starter {
    id: "new-game",
    title: "New game",
    parameters: &[SIZE, DIFFICULTY],
    presets: || vec![Preset::asking("New game…")],
    check,
    write: write_game,
};

const DEFAULT_SIZE: &str = "9";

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

const DIFFICULTY: Parameter = Parameter {
    name: "difficulty",
    title: "Difficulty",
    default: None,
    advice: None,
    choices: &[
        Choice::new("easy", "Easy").described("the plain rules are enough"),
        Choice::new("medium", "Medium").described("weigh all the ways to meet one clue"),
        Choice::new("hard", "Hard").described("suppose a colour, and follow it to a contradiction"),
        Choice::new("expert", "Expert").described("deeper still"),
    ],
};

fn presets() -> Vec<Preset> {
    let classic = Difficulty::ALL.map(|difficulty| (9, difficulty));
    let others = [(5, Difficulty::Easy), (7, Difficulty::Medium), (12, Difficulty::Medium)];
    let preset = |(side, difficulty): (usize, Difficulty)| Preset {
        title: format!("Generate a {side}×{side} board: {}", difficulty.name()),
        options: Some(Options {
            size: Some(side.to_string()),
            difficulty: Some(difficulty.name().into()),
            ..Options::default()
        }),
    };
    classic.into_iter().chain(others).map(preset).collect()
}

fn check(options: &Options) -> Result<(), Refusal> {
    parse(options).map(drop)
}

fn write(options: &Options, budget: &Budget) -> Result<String, Refusal> {
    let board = new_board(parse(options)?, options.seed, budget)?;
    Ok(canonical_rows(&board, Some).join("\n") + "\n")
}

fn write_game(options: &Options, budget: &Budget) -> Result<String, Refusal> {
    let mut wanted = parse(options)?;
    wanted.max_steps = wanted.max_steps.or(steps_for_a_game(wanted));
    let board = new_board(wanted, options.seed, budget)?;
    let mut text = game::line_for(&board);
    for row in board.rows() {
        text += &Vec::from_iter(row.iter().map(|&cell| spelling(cell))).join(" ");
        text += "\n";
    }
    Ok(text)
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

fn new_board(wanted: Wanted, seed: u64, budget: &Budget) -> Result<Board, Refusal> {
    let Wanted { width, height, difficulty, max_steps } = wanted;
    let kind = difficulty.map_or(String::new(), |difficulty| format!("{} ", difficulty.name()));
    let board = format!("{kind}{width}×{height} board");
    generate(wanted, seed, budget).map_err(|failure| match (failure, max_steps) {
        (Failure::Impossible, _) => Refusal::new(format!("there is no {board}")),
        (Failure::TooLong, Some(most)) => Refusal::new(format!(
            "no {board} was found whose hints have at most {most} steps; allow more"
        )),
        (Failure::NotFound | Failure::TooLong, _) => {
            Refusal::new(format!("no {board} was found; that size may be too small to have one"))
        }
        (Failure::GaveUp, _) => GaveUp.into(),
    })
}

fn parse(options: &Options) -> Result<Wanted, Refusal> {
    let size = options.size.as_deref().unwrap_or(DEFAULT_SIZE);
    let [width, height] = parse_size(size, Cell::LONGEST_SIDE)?;
    let difficulty = options.difficulty.as_deref().map(|name| {
        let named =
            Difficulty::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| {
            Refusal::new(format!(
                "{} is not a difficulty: choose easy, medium, hard or expert",
                quoted(name)
            ))
        })
    });
    let wanted = Wanted::new(width, height, difficulty.transpose()?);
    let least = wanted.difficulty.unwrap_or(Difficulty::Easy);
    if options.max_steps.is_some_and(|most| most < least.fewest_steps()) {
        let (name, fewest) = (least.name(), least.fewest_steps());
        return Err(Refusal::new(format!(
            "even the shortest {name} hint has {fewest} steps, so allow at least that many"
        )));
    }
    Ok(Wanted { max_steps: options.max_steps, ..wanted })
}
