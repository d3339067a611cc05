//! Takes givens off a board for as long as logic can do without them.

use std::cmp::Reverse;

use super::MAX_CLUE;
use crate::grid::{Direction, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Color, Solution};
use crate::puzzles::ohno::hints::{self, Difficulty, Sketch, deduce};
use crate::puzzles::ohno::symmetry::Symmetry;
use crate::rng::Rng;
use crate::syntax::grid::Symbol;

/// How far from a given to look for what replaces it. The near look settles most at a fraction of
/// the cost; the far one takes in all of a classic board.
const NEAR: usize = 2;
const FAR: usize = 8;

/// A board and its only solution.
pub struct Carved {
    pub board: Board,
    pub solution: Solution,
}

impl Carved {
    /// Without those `candidates` that steps no harder than `ceiling` can do without.
    pub fn thinned(
        self,
        candidates: &[Pos],
        symmetry: Symmetry,
        ceiling: Difficulty,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let Self { board, solution } = self;
        let mut order = candidates.to_vec();
        rng.shuffle(&mut order);
        if ceiling == Difficulty::Expert {
            put_telling_givens_first(&board, &mut order, rng);
        }
        order.sort_by_key(|&at| !is_unsightly(board[at]));
        let groups = symmetry.orbits(&board, &order);

        let mut sketch = Sketch::new(board, budget);
        sketch.undo(0);
        for group in &groups {
            let givens: Vec<_> = group.iter().map(|&at| (at, sketch.board()[at])).collect();
            if !blank_all(&mut sketch, &solution, group, ceiling)? {
                for (at, given) in givens {
                    sketch.replace(at, given);
                }
            }
        }
        Ok(Self { board: sketch.board().clone(), solution })
    }

    pub fn difficulty(&self, budget: &Budget) -> Result<Difficulty, GaveUp> {
        hints::difficulty(&self.board, &self.solution, budget)
    }
}

/// A given that the generator would never write.
pub fn is_unsightly(cell: Cell) -> bool {
    cell == Cell::Blue || cell.number() > Some(MAX_CLUE)
}

/// A number far from the average can be met in few ways, and so gives much away. The givens that
/// come first in `order` are nearly all blanked, which leaves the vague ones.
fn put_telling_givens_first(board: &Board, order: &mut [Pos], rng: &mut Rng) {
    let number = |cell: &Cell| cell.number().map(usize::from);
    let numbers: Vec<_> = board.cells().iter().filter_map(number).collect();
    let average = numbers.iter().sum::<usize>() / numbers.len().max(1);
    let mut telling = board.map(|cell| number(cell).map_or(0, |n| n.abs_diff(average)));
    for &at in &*order {
        // Chance keeps a few reds and small numbers, for variety.
        telling[at] += rng.below(if board[at] == Cell::Red { 8 } else { 3 });
    }
    order.sort_by_key(|&at| Reverse(telling[at]));
}

/// Blanks givens up to the first that is not spare, and says whether all were.
///
/// A given is spare when the others decide all that it speaks of: from there on it adds nothing, so
/// the board solves as before. That can be shown nearby, without solving the whole board.
fn blank_all(
    sketch: &mut Sketch,
    solution: &Solution,
    group: &[Pos],
    ceiling: Difficulty,
) -> Result<bool, GaveUp> {
    for &at in group {
        sketch.replace(at, Cell::Undecided);
        let mut goal = spoken_of(solution, at);
        let mut follows = |radius, ceiling| {
            sketch.focus_on(at, radius);
            deduce(sketch, solution, &mut goal, ceiling).map(|needed| needed.is_some())
        };
        let spare = follows(NEAR, Difficulty::Easy)? || follows(FAR, ceiling)?;
        sketch.undo(0);
        if !spare {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A given's own cell and, for a clue, the blues that it sees and the reds that end its view.
fn spoken_of(solution: &Solution, at: Pos) -> Vec<Pos> {
    let mut cells = vec![at];
    if solution[at] == Color::Blue {
        for direction in Direction::ALL {
            cells.extend(solution.ray(at, direction).take_while(|&at| solution[at] == Color::Blue));
        }
        cells.extend(Direction::ALL.into_iter().filter_map(|direction| {
            solution.ray(at, direction).find(|&at| solution[at] == Color::Red)
        }));
    }
    cells
}
