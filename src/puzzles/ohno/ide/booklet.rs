//! Boards in print. A red is a dark square and a blue a pale disc, so neither needs its colour.

use crate::puzzle::{Budget, Error, Exporter, Puzzle};
use crate::puzzles::ohno::Ohno;
use crate::puzzles::ohno::analysis::BoardAnalysis;
use crate::puzzles::ohno::board::{Board, Cell, Color, Solution};
use crate::puzzles::ohno::solver::Verdict;
use crate::render::{Booklet, CELL, Picture, Printed};

pub const EXPORTER: Exporter =
    Exporter { write: |contents| BOOKLET.write(contents), ..Booklet::EXPORTER };

const BOOKLET: Booklet = Booklet {
    heading: "0h n0",
    rules: &[
        "Make every cell red or blue. Reds are the dark squares, and blues are the discs.",
        "A blue sees the other blues in its row and column, up to the first red or the edge.",
        "A number is a blue that sees exactly that many. Every blue sees at least one other.",
        "With a pencil, shade the reds and ring the blues.",
    ],
    print,
};

fn print(puzzle: &dyn Puzzle, budget: &Budget) -> Result<Printed, Error> {
    let ohno: &Ohno = puzzle.downcast().expect("a booklet is of its own language's puzzles");
    let analysis = BoardAnalysis::new(ohno.givens().unwrap_or(ohno.board()).clone());
    let verdict = analysis.verdict(budget)?;
    let (solution, grade) = match verdict {
        Verdict::None => return Err(Error::new("this board has no solution")),
        Verdict::Unique(solution) => (solution, analysis.difficulty(solution, budget)?.name()),
        Verdict::Multiple(first, _) => (first, "several solutions"),
    };
    let board = &analysis.board;
    Ok(Printed {
        question: draw(board, None),
        answer: draw(board, Some(solution)),
        label: format!("{}×{} · {grade}", board.width(), board.height()),
        has_other_answers: matches!(verdict, Verdict::Multiple(..)),
    })
}

fn draw(board: &Board, solution: Option<&Solution>) -> Picture {
    let mut picture = Picture::of_grid(board.width(), board.height());
    picture.rule(0, 0, board.width(), board.height());
    for (at, &cell) in board.iter() {
        let (left, top) = (at.col * CELL, at.row * CELL);
        let (x, y) = (left + CELL / 2, top + CELL / 2);
        match solution.map(|solution| solution[at]).or(cell.color()) {
            None => {}
            Some(Color::Red) => picture.add(format_args!(
                r##"<rect class="red" x="{}" y="{}" width="32" height="32" rx="3" fill="#8c1519"/>"##,
                left + 4,
                top + 4
            )),
            Some(Color::Blue) => picture.add(format_args!(
                r##"<circle class="blue" cx="{x}" cy="{y}" r="16" fill="#e3f1ff" stroke="#0b4a80" stroke-width="1.5"/>"##
            )),
        }
        if let Cell::Clue(number) = cell {
            let size = match number {
                ..10 => 22,
                10..100 => 18,
                _ => 13,
            };
            let baseline = y + size * 7 / 20;
            picture.add(format_args!(
                r#"<text class="number" x="{x}" y="{baseline}" text-anchor="middle" font-size="{size}" font-weight="bold">{number}</text>"#
            ));
        }
    }
    picture
}
