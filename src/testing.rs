//! What the unit tests share.

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::analysis::Analysis;
use crate::language::Budget;
use crate::puzzles;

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

pub fn analysis(language: &str, text: &str) -> Analysis {
    Analysis::new(puzzles::language(language).unwrap(), text.into(), None)
}

/// The classic answer to a text that holds one puzzle.
pub fn answer(language: &str, text: &str) -> Vec<String> {
    let analysis = analysis(language, text);
    let puzzle = analysis.puzzles().next().unwrap().readable().unwrap();
    puzzle.answer(false, &Budget::unlimited()).unwrap().lines
}
