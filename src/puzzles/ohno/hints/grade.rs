//! How hard a board is, found without explaining anything.

use super::sketch::{Rules, Sketch};
use super::{Difficulty, proof};
use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Solution};

/// The hardest step that the easiest path needs, on a board whose only solution is `solution`.
pub fn difficulty(
    board: &Board,
    solution: &Solution,
    budget: &Budget,
) -> Result<Difficulty, GaveUp> {
    let mut sketch = Sketch::new(board.clone(), budget);
    let mut goal = board.positions().collect();
    let needed = deduce(&mut sketch, solution, &mut goal, Difficulty::Hard)?;
    Ok(needed.unwrap_or(Difficulty::Expert))
}

/// How many times an expert step may split into cases. A count, so that the generator's
/// boards do not depend on the speed of the machine.
const EXPERT_SPLITS: usize = 10;

/// Works towards deciding the cells of `goal`, with steps no harder than `ceiling`, and returns the
/// difficulty that it took. Failure is final for every ceiling but expert, which is only tried.
pub fn deduce(
    sketch: &mut Sketch,
    solution: &Solution,
    goal: &mut Vec<Pos>,
    ceiling: Difficulty,
) -> Result<Option<Difficulty>, GaveUp> {
    for level in Difficulty::ALL.into_iter().filter(|&level| level <= ceiling) {
        match level {
            Difficulty::Easy => _ = sketch.follow(Rules::Easy)?,
            Difficulty::Medium => {
                sketch.review();
                sketch.follow(Rules::Medium)?;
            }
            Difficulty::Hard => deduce_by_contradiction(sketch, solution, goal)?,
            Difficulty::Expert => deduce_by_cases(sketch, solution, goal)?,
        }
        if next_open(sketch, goal).is_none() {
            return Ok(Some(level));
        }
    }
    Ok(None)
}

/// Only the wrong colour of a cell can lead to a contradiction, so only that one is tried.
fn deduce_by_contradiction(
    sketch: &mut Sketch,
    solution: &Solution,
    goal: &mut Vec<Pos>,
) -> Result<(), GaveUp> {
    let mut progress = true;
    while std::mem::take(&mut progress) {
        for at in sketch.focus() {
            if sketch.board()[at] != Cell::Undecided {
                continue;
            }
            let kept = sketch.strokes().len();
            let refuted = sketch.suppose(at, solution[at].opposite())?.is_some();
            sketch.undo(kept);
            if refuted {
                sketch.suppose(at, solution[at])?;
                if next_open(sketch, goal).is_none() {
                    return Ok(());
                }
                progress = true;
            }
        }
    }
    Ok(())
}

fn deduce_by_cases(
    sketch: &mut Sketch,
    solution: &Solution,
    goal: &mut Vec<Pos>,
) -> Result<(), GaveUp> {
    while let Some(at) = next_open(sketch, goal) {
        if proof::refute(sketch, at, solution[at].opposite(), EXPERT_SPLITS)?.is_none() {
            break;
        }
        sketch.suppose(at, solution[at])?;
        deduce_by_contradiction(sketch, solution, goal)?;
    }
    Ok(())
}

/// An undecided cell of `goal`. Decided ones are dropped on the way, so asking often is cheap.
fn next_open(sketch: &Sketch, goal: &mut Vec<Pos>) -> Option<Pos> {
    while goal.pop_if(|at| sketch.board()[*at] != Cell::Undecided).is_some() {}
    goal.last().copied()
}
