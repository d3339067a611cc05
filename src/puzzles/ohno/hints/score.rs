//! How much work a board takes, as one number.
//!
//! The board is solved in rounds, each of which takes every deduction of the easiest kind that there
//! is. So no order of looking matters, and a turned or mirrored board has the same score.
//!
//! The work is 1 for each undecided cell, and more for each round by its difficulty. The board `1..`
//! has two such cells, which take an easy round each, so it scores 10,006.

use std::collections::BTreeSet;

use super::sketch::Sketch;
use super::{Difficulty, rules};
use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Solution};

/// Each grade has a band of this many scores.
const BAND: usize = 10_000;

/// The score of a board whose only solution is `solution`.
pub fn score(board: &Board, solution: &Solution, budget: &Budget) -> Result<usize, GaveUp> {
    let mut solver =
        Rounds { sketch: Sketch::new(board.clone(), budget), solution, stalled: BTreeSet::new() };
    let mut open = board.cells().iter().filter(|&&cell| cell == Cell::Undecided).count();
    let (mut work, mut grade) = (open, Difficulty::Easy);
    while open > 0 {
        let Round { difficulty, cells } = solver.next()?;
        grade = grade.max(difficulty);
        work += match difficulty {
            Difficulty::Easy => 2,
            Difficulty::Medium => 10,
            // About how many cells must be tried to hit on one that leads somewhere.
            Difficulty::Hard => 25 + open / cells.len(),
            Difficulty::Expert => 100,
        };
        open -= cells.len();
        for at in cells {
            solver.sketch.color(at, solution[at]);
        }
        if grade == Difficulty::Expert && work >= BAND {
            break;
        }
    }
    Ok((grade as usize + 1) * BAND + work.min(BAND - 1))
}

struct Rounds<'a> {
    sketch: Sketch,
    solution: &'a Solution,
    /// The clues that had something to say, but nothing easy.
    stalled: BTreeSet<Pos>,
}

struct Round {
    difficulty: Difficulty,
    /// Never empty.
    cells: BTreeSet<Pos>,
}

impl Rounds<'_> {
    fn next(&mut self) -> Result<Round, GaveUp> {
        let mut cells = BTreeSet::new();
        while let Some(source) = self.sketch.next_on_agenda() {
            self.sketch.tick()?;
            for deduction in rules::deductions(self.sketch.board(), source) {
                if deduction.technique.difficulty() == Difficulty::Easy {
                    cells.extend(deduction.cells);
                } else {
                    self.stalled.insert(source);
                }
            }
        }
        if !cells.is_empty() {
            return Ok(Round { difficulty: Difficulty::Easy, cells });
        }
        while let Some(source) = self.stalled.pop_first() {
            self.sketch.tick()?;
            for deduction in rules::deductions(self.sketch.board(), source) {
                cells.extend(deduction.cells);
            }
        }
        if !cells.is_empty() {
            return Ok(Round { difficulty: Difficulty::Medium, cells });
        }
        self.by_supposing()
    }

    /// The cells whose wrong colour breaks a rule, or else those where it has most consequences.
    fn by_supposing(&mut self) -> Result<Round, GaveUp> {
        let (mut refuted, mut furthest, mut most) = (BTreeSet::new(), BTreeSet::new(), 0);
        let kept = self.sketch.strokes().len();
        for at in self.sketch.focus() {
            if self.sketch.board()[at] != Cell::Undecided {
                continue;
            }
            if self.sketch.suppose(at, self.solution[at].opposite())?.is_some() {
                refuted.insert(at);
            }
            let reach = self.sketch.strokes().len();
            self.sketch.undo(kept);
            if reach > most {
                most = reach;
                furthest.clear();
            }
            if reach == most {
                furthest.insert(at);
            }
        }
        Ok(if refuted.is_empty() {
            Round { difficulty: Difficulty::Expert, cells: furthest }
        } else {
            Round { difficulty: Difficulty::Hard, cells: refuted }
        })
    }
}
