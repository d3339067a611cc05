//! What the unit tests share.

use std::fmt::Debug;
use std::path::Path;
use std::{env, fs};

use proptest::collection::vec;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::analysis::{Analysis, FileType};
use crate::grid::Grid;
use crate::puzzle::Budget;

#[derive(Deserialize)]
pub struct BoardCase {
    pub set: String,
    pub name: String,
    pub text: String,
    pub verdict: String,
    /// `None` without a solution.
    pub forced: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub struct RoomCase {
    pub name: String,
    pub text: String,
    pub marked: Vec<String>,
    pub most: usize,
}

#[derive(Deserialize)]
pub struct ModelCase {
    pub name: String,
    pub text: String,
    pub drawing: Vec<String>,
}

pub fn board_cases() -> Vec<BoardCase> {
    cases(include_str!("../test-fixtures/cases/ohno.jsonl"))
}

pub fn room_cases() -> Vec<RoomCase> {
    cases(include_str!("../test-fixtures/cases/chest.jsonl"))
}

pub fn model_cases() -> Vec<ModelCase> {
    cases(include_str!("../test-fixtures/cases/vox.jsonl"))
}

fn cases<Case: DeserializeOwned>(lines: &str) -> Vec<Case> {
    assert!(!lines.is_empty());
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Checks a property on the same inputs in every run, and shrinks one that fails.
#[track_caller]
pub fn check_property<S: Strategy>(cases: u32, inputs: S, check: impl Fn(S::Value)) {
    let rng_seed = RngSeed::Fixed(0);
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&inputs, |input| {
        check(input);
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
}

/// Checks a file that is made from the code. With `INSTA_UPDATE=always`, it writes it first.
#[track_caller]
pub fn check_generated(path: &str, expected: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if env::var_os("INSTA_UPDATE").is_some_and(|it| it == "always") {
        fs::write(&file, expected).unwrap();
    }
    let written = fs::read_to_string(file).unwrap().replace("\r\n", "\n");
    assert!(written == expected, "{path} is out of date: run the tests with INSTA_UPDATE=always");
}

/// Grids of up to `longest` a side and `most` cells. They shrink in size, and to the first cell.
pub fn grids<T: Debug>(
    cell: impl Strategy<Value = T> + Clone,
    longest: usize,
    most: usize,
) -> impl Strategy<Value = Grid<T>> {
    (1..=longest, 1..=longest).prop_flat_map(move |(width, height)| {
        let height = height.min(most / width);
        let grid = move |cells| Grid::from_cells(width, height, cells);
        vec(cell.clone(), width * height).prop_map(grid)
    })
}

pub fn analysis(language: &str, text: &str) -> Analysis {
    Analysis::new(FileType::named(language).unwrap(), text.into(), None)
}

/// The classic answer to a text that holds one puzzle.
pub fn answer(language: &str, text: &str) -> Vec<String> {
    let analysis = analysis(language, text);
    let puzzle = analysis.puzzles().next().unwrap().readable().unwrap();
    puzzle.answer(false, &Budget::unlimited()).unwrap().lines
}
