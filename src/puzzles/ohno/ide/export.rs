//! The formats that boards can be written in.

use super::looks;
use crate::puzzle::{Budget, Error, Exporter, Format};
use crate::puzzles::ohno::Ohno;
use crate::puzzles::ohno::actions::givens::no_solution;
use crate::puzzles::ohno::board::colored;
use crate::puzzles::ohno::solver::Verdict;
use crate::render::booklet::{self, Printed};
use crate::render::svg;

pub const ALL: &[Exporter<Ohno>] = &[
    svg::FORMAT.writes(svg::write),
    SOLUTION.writes(svg::write),
    booklet::FORMAT.writes(|contents| booklet::write(contents, print)),
];

const SOLUTION: Format = Format {
    title: "SVG Picture of the Solution",
    action_title: None,
    suffix: ".solved.svg",
    solution: true,
    ..svg::FORMAT
};

fn print(ohno: &Ohno, budget: &Budget) -> Result<Printed, Error> {
    let (analysis, board) = (&ohno.puzzle, &ohno.puzzle.board);
    let verdict = analysis.verdict(budget)?;
    let (solution, grade) = match verdict {
        Verdict::None => return Err(no_solution()),
        Verdict::Unique(solution) => (solution, analysis.difficulty(solution, budget)?.name()),
        Verdict::Multiple(..) => (analysis.first(budget)?, "several solutions"),
    };
    Ok(Printed {
        question: looks::plain_scene(board),
        answer: looks::plain_scene(&colored(board, solution)),
        label: format!("{}×{} · {grade}", board.width(), board.height()),
        has_other_answers: matches!(verdict, Verdict::Multiple(..)),
    })
}
