//! A board in a line, and in full for scripts.

use serde_json::{Value, json};

use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp, InfoField, Mode};
use crate::puzzles::ohno::analysis::{BoardAnalysis, MAX_COUNTED};
use crate::puzzles::ohno::board::{Cell, Color, colored};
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
    const NAMES: [&str; 7] =
        ["verdict", "forced", "solutions", "clash", "difficulty", "redundant", "score"];
    let verdict = analysis.verdict(budget);
    let mut fields =
        vec![InfoField::new("size", [analysis.board.width(), analysis.board.height()])];
    fields.extend(budget.map(&NAMES, |&name| {
        let value = verdict.and_then(|verdict| field(name, analysis, verdict, budget));
        let is_lower_bound = name == "solutions" && value == Ok(MAX_COUNTED.into());
        InfoField { name, value, is_lower_bound }
    }));
    fields
}

fn field(
    name: &str,
    analysis: &BoardAnalysis,
    verdict: &Verdict,
    budget: &Budget,
) -> Result<Value, GaveUp> {
    Ok(match (name, verdict) {
        ("verdict", Verdict::None) => json!("none"),
        ("verdict", Verdict::Unique(_)) => json!("unique"),
        ("verdict", Verdict::Multiple(..)) => json!("multiple"),
        ("forced", Verdict::Unique(solution)) => json!(forced_rows(solution)),
        ("forced", Verdict::Multiple(a, b)) => json!(forced_rows(analysis.forced([a, b], budget)?)),
        ("solutions", Verdict::None) => json!(0),
        ("solutions", Verdict::Unique(_)) => json!(1),
        ("solutions", Verdict::Multiple(..)) => json!(analysis.count(budget)?),
        ("clash", Verdict::None) => cells_json(&authoring::clash(&analysis.board, budget)?),
        ("difficulty", Verdict::Unique(solution)) => {
            json!(analysis.difficulty(solution, budget)?.name())
        }
        ("redundant", Verdict::Unique(solution)) => {
            cells_json(analysis.redundant(solution, budget)?)
        }
        ("score", Verdict::Unique(solution)) => {
            json!(hints::score(&analysis.board, solution, budget)?)
        }
        ("clash" | "redundant", _) => json!([]),
        _ => Value::Null,
    })
}

pub fn hint_json(hint: &Hint) -> Value {
    json!({
        "cells": cells_json(&hint.cells),
        "color": hint.color.name(),
        "technique": hint.technique,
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

/// With `?` where solutions differ.
pub fn forced_rows(forced: &Grid<impl Copy + Into<Option<Color>>>) -> Vec<String> {
    revealed_rows(&colored(&forced.map(|_| Cell::Undecided), forced))
}

fn cells_json(cells: &[Pos]) -> Value {
    cells.iter().map(|at| json!([at.row + 1, at.col + 1])).collect()
}
