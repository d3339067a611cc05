//! "Generate": a new board where there is none.

use super::board::Cell;
use super::generate::{Failure, generate};
use super::logic::Difficulty;
use crate::language::grid_text::{Symbol, canonical_rows};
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
    let ([width, height], difficulty) = parse(options)?;
    let kind = difficulty.map_or(String::new(), |difficulty| format!("{} ", difficulty.name()));
    match generate(width, height, difficulty, options.seed, budget) {
        Ok(board) => Ok(canonical_rows(&board, Some).join("\n") + "\n"),
        Err(Failure::Impossible) => {
            Err(Refusal::new(format!("there is no {kind}{width}×{height} board")))
        }
        Err(Failure::NotFound) => Err(Refusal::new(format!(
            "no {kind}{width}×{height} board was found; that size may be too small to have one"
        ))),
        Err(Failure::GaveUp) => Err(GaveUp.into()),
    }
}

fn parse(options: &Options) -> Result<([usize; 2], Option<Difficulty>), Refusal> {
    let size = parse_size(options.size.as_deref().unwrap_or(DEFAULT_SIZE), Cell::LONGEST_SIDE)?;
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
    Ok((size, difficulty.transpose()?))
}
