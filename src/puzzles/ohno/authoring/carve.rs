//! From a solution to a puzzle, as the generator goes: write everything down, and thin it.

use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Solution};
use crate::puzzles::ohno::generate::{Carved, written_out};
use crate::puzzles::ohno::hints::Difficulty;
use crate::puzzles::ohno::symmetry::Symmetry;
use crate::rng::Rng;

/// How many cells to thin in search of the very grade that was asked for.
const CELLS_TRIED: usize = 8_000;
const MAX_TRIES: usize = 200;

/// What a setter asks of an action.
#[derive(Clone, Copy, Debug, Default)]
pub struct Design {
    pub difficulty: Option<Difficulty>,
    pub symmetry: Symmetry,
    pub seed: Option<u64>,
}

impl Design {
    pub(super) fn rng(&self) -> Rng {
        Rng::new(self.seed.unwrap_or_default())
    }
}

/// A puzzle whose only solution is `painting`, and that is no harder than asked.
pub fn make_puzzle(painting: &Solution, design: Design, budget: &Budget) -> Result<Board, GaveUp> {
    let full = written_out(painting, budget)?;
    let (cells, mut rng) = (Vec::from_iter(full.positions()), design.rng());
    let ceiling = design.difficulty.unwrap_or(Difficulty::Medium);
    nearest_to(ceiling, cells.len(), budget, || {
        let puzzle = Carved { board: full.clone(), solution: painting.clone() };
        puzzle.thinned(&cells, design.symmetry, ceiling, &mut rng, budget)
    })
}

/// The first attempt that has the `wanted` grade, or else the hardest. None may be harder.
pub(super) fn nearest_to(
    wanted: Difficulty,
    cells: usize,
    budget: &Budget,
    mut attempt: impl FnMut() -> Result<Carved, GaveUp>,
) -> Result<Board, GaveUp> {
    let mut best = attempt()?;
    let mut hardest = best.difficulty(budget)?;
    for _ in 0..MAX_TRIES.min(CELLS_TRIED / cells) {
        if hardest == wanted {
            break;
        }
        let next = attempt()?;
        let grade = next.difficulty(budget)?;
        if grade > hardest {
            (best, hardest) = (next, grade);
        }
    }
    Ok(best.board)
}
