//! The hints that are left when no single supposition leads anywhere.

use std::cmp::Reverse;

use super::argument::Argument;
use super::proof::{self, Proof};
use super::sketch::Sketch;
use super::{Hint, shorten, walk};
use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Color};
use crate::puzzles::ohno::solver::{self, Verdict};

/// One round of the search for a proof.
struct Round {
    /// How many cells to try.
    cells: usize,
    /// How often each may split into cases.
    splits: usize,
    /// A proof of this length from an earlier round is seldom bettered by this one.
    good_enough: usize,
}

const fn round(cells: usize, splits: usize, good_enough: usize) -> Round {
    Round { cells, splits, good_enough }
}

/// A classic board can afford to try every cell, and goes on until it has a proof.
const CLASSIC_ROUNDS: &[Round] = &[
    round(81, 1, 0),
    round(24, 3, 15),
    round(12, 10, 25),
    round(8, 40, 50),
    round(4, 200, usize::MAX),
    round(2, 5000, usize::MAX),
];
const LARGE_ROUNDS: &[Round] =
    &[round(64, 1, 0), round(16, 4, 20), round(4, 24, usize::MAX), round(2, 200, usize::MAX)];
/// How many proofs of a round are compared on a large board.
const PROOFS_COMPARED: usize = 12;
/// How many of a round's shortest proofs are shortened further.
const PROOFS_SHORTENED: usize = 6;

#[derive(Default)]
pub struct Expert {
    /// What all solutions agree on. Hints never change it, so the solver is asked once.
    forced: Option<Grid<Option<Color>>>,
}

impl Expert {
    pub fn hint(&mut self, sketch: &mut Sketch) -> Result<Option<Hint>, GaveUp> {
        let mistakes = self.mistakes(sketch)?;
        let is_classic = sketch.board().cells().len() <= walk::CLASSIC_CELLS;
        let mut arguments: Vec<Argument> = Vec::new();
        for round in if is_classic { CLASSIC_ROUNDS } else { LARGE_ROUNDS } {
            if arguments.iter().any(|argument| argument.length() <= round.good_enough) {
                break;
            }
            let mut proofs = Vec::new();
            for &(at, color) in mistakes.iter().take(round.cells) {
                proofs.extend(proof::refute(sketch, at, color, round.splits)?);
                if !is_classic && proofs.len() == PROOFS_COMPARED {
                    break;
                }
            }
            proofs.sort_by_key(Proof::length);
            for proof in proofs.iter().take(PROOFS_SHORTENED) {
                let mut argument = Argument::of(sketch, proof)?;
                shorten::shorten_cases(sketch, &mut argument)?;
                arguments.push(argument);
            }
        }
        if let Some(hint) = walk::shortest(sketch, &arguments)? {
            return Ok(Some(hint));
        }
        let search = |&(at, color): &_| by_solver(sketch.board(), at, color, sketch.budget());
        mistakes.first().map(search).transpose()
    }

    /// Each forced cell that is still undecided, with its wrong colour. Those with the most
    /// consequences come first, as they are the likeliest to fail soon.
    fn mistakes(&mut self, sketch: &mut Sketch) -> Result<Vec<(Pos, Color)>, GaveUp> {
        if !sketch.board().cells().contains(&Cell::Undecided) {
            return Ok(Vec::new());
        }
        let forced = match &mut self.forced {
            Some(forced) => forced,
            unknown => unknown.insert(forced(sketch.board(), sketch.budget())?),
        };
        let mut mistakes = Vec::new();
        let kept = sketch.strokes().len();
        for (at, &color) in forced.iter() {
            if let (Cell::Undecided, Some(color)) = (sketch.board()[at], color) {
                sketch.suppose(at, color.opposite())?;
                mistakes.push((sketch.strokes().len(), at, color.opposite()));
                sketch.undo(kept);
            }
        }
        mistakes.sort_by_key(|&(strokes, ..)| Reverse(strokes));
        Ok(mistakes.into_iter().map(|(_, at, color)| (at, color)).collect())
    }
}

fn forced(board: &Board, budget: &Budget) -> Result<Grid<Option<Color>>, GaveUp> {
    match solver::verdict(board, budget)? {
        Verdict::None => Ok(board.map(|_| None)),
        Verdict::Unique(solution) => Ok(solution.map(|&color| Some(color))),
        Verdict::Multiple(first, second) => solver::forced(board, &[first, second], budget),
    }
}

/// Rules out `color` at `at` without a walk, naming clues of which none is spare. The farthest are
/// dropped first.
pub fn by_solver(board: &Board, at: Pos, color: Color, budget: &Budget) -> Result<Hint, GaveUp> {
    let mut clues = walk::clues_among(board, board.positions().collect());
    clues.sort_by_key(|clue| Reverse(clue.row.abs_diff(at.row) + clue.col.abs_diff(at.col)));
    let mut board = board.clone();
    board[at] = color.into();
    let mut groups = vec![&clues[..]];
    while let Some(group) = groups.pop() {
        let mut without = board.clone();
        for &clue in group {
            without[clue] = Cell::Blue;
        }
        if solver::count(&without, 1, budget)? == 0 {
            board = without;
        } else if group.len() > 1 {
            let (far, near) = group.split_at(group.len() / 2);
            groups.extend([near, far]);
        }
    }
    Ok(walk::searched(&board, at, color, walk::clues_among(&board, clues)))
}
