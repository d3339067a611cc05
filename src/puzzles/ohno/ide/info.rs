//! A board in a line, and in full for scripts.

use serde_json::{Value, json};

use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp, InfoField, Mode};
use crate::puzzles::ohno::analysis::{BoardAnalysis, MAX_COUNTED};
use crate::puzzles::ohno::board::{Cell, Color};
use crate::puzzles::ohno::hints::{self, Hint, Step};
use crate::puzzles::ohno::solver::Verdict;
use crate::puzzles::ohno::{Ohno, authoring, revealed_rows};
use crate::text::plural;

pub fn status(ohno: &Ohno, mode: Mode) -> String {
    let (board, analysis) = (ohno.board(), &ohno.analysis);
    let state = match (mode, ohno.verdict(mode)) {
        _ if ohno.check_givens().is_err() => "a given is changed".into(),
        (Mode::Play, _) if !ohno.is_sound() => "a rule is broken".into(),
        _ if !ohno.is_sound() => "no solution".into(),
        _ if ohno.is_finished() => "solved".into(),
        (Mode::Play, _) => format!("{} to go", plural(ohno.undecided(), "cell")),
        (_, Some(Verdict::None)) => "no solution".into(),
        (_, Some(Verdict::Multiple(..))) => several_solutions(analysis),
        (_, Some(Verdict::Unique(_))) => match analysis.difficulty.get() {
            Some(difficulty) => format!("one solution · {}", difficulty.name()),
            None => "one solution".into(),
        },
        (_, None) if analysis.abandoned_step().is_some() => "the search gave up".into(),
        (_, None) => "searching…".into(),
    };
    format!("{}×{} · {state}", board.width(), board.height())
}

pub fn several_solutions(analysis: &BoardAnalysis) -> String {
    match analysis.count.get() {
        Some(&MAX_COUNTED) => format!("{MAX_COUNTED}+ solutions"),
        Some(count) => format!("{count} solutions"),
        None => "several solutions".into(),
    }
}

pub fn info(analysis: &BoardAnalysis, budget: &Budget) -> Vec<InfoField> {
    let size = InfoField::new("size", [analysis.board.width(), analysis.board.height()]);
    let (none, no_cells) = (|| Ok(Value::Null), || Ok(json!([])));
    let values = match analysis.verdict(budget) {
        Err(GaveUp) => [const { Err(GaveUp) }; 6],
        Ok(Verdict::None) => [
            Ok(json!("none")),
            none(),
            Ok(json!(0)),
            authoring::clash(&analysis.board, budget).map(|clash| cells_json(&clash)),
            none(),
            no_cells(),
        ],
        Ok(Verdict::Unique(solution)) => [
            Ok(json!("unique")),
            Ok(forced_json(&solution.map(|&color| Some(color)))),
            Ok(json!(1)),
            no_cells(),
            analysis.difficulty(solution, budget).map(|difficulty| difficulty.name().into()),
            analysis.redundant(solution, budget).map(|cells| cells_json(cells)),
        ],
        Ok(Verdict::Multiple(a, b)) => [
            Ok(json!("multiple")),
            analysis.forced([a, b], budget).map(forced_json),
            analysis.count(budget).map(|&count| count.into()),
            no_cells(),
            none(),
            no_cells(),
        ],
    };
    let names = ["verdict", "forced", "solutions", "clash", "difficulty", "redundant"];
    let mut facts = vec![size];
    for (name, value) in names.into_iter().zip(values) {
        let is_lower_bound = name == "solutions" && analysis.count.get() == Some(&MAX_COUNTED);
        facts.push(InfoField { name, value, is_lower_bound });
    }
    let score = match analysis.verdict(budget) {
        Ok(Verdict::Unique(solution)) => {
            hints::score(&analysis.board, solution, budget).map(Value::from)
        }
        verdict => verdict.map(|_| Value::Null),
    };
    facts.push(InfoField { name: "score", value: score, is_lower_bound: false });
    facts
}

pub fn hint_json(hint: &Hint) -> Value {
    json!({
        "cells": cells_json(&hint.cells),
        "color": hint.color.name(),
        "technique": hint.technique.name(),
        "difficulty": hint.technique.difficulty().name(),
        "clues": cells_json(&hint.clues),
        "text": hint.text,
        "steps": Value::from_iter(hint.steps.iter().map(step_json)),
    })
}

fn step_json(step: &Step) -> Value {
    json!({
        "kind": step.kind.name(),
        "depth": step.depth,
        "cells": cells_json(&step.cells),
        "color": step.color.map(Color::name),
        "clues": cells_json(&step.clues),
        "text": step.text,
    })
}

fn forced_json(forced: &Grid<Option<Color>>) -> Value {
    let board = forced.map(|color| color.map_or(Cell::Undecided, Cell::from));
    revealed_rows(&board).into()
}

fn cells_json(cells: &[Pos]) -> Value {
    cells.iter().map(|at| json!([at.row + 1, at.col + 1])).collect()
}
