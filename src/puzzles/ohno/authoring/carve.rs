//! From a solution to a puzzle, as the generator goes: write everything down, and thin it.

use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Solution};
use crate::puzzles::ohno::generate::{self, MAX_CLUE};
use crate::puzzles::ohno::hints::{self, Difficulty};
use crate::puzzles::ohno::sight::true_clue;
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

/// A board and its only solution.
pub(super) struct Carved {
    pub board: Board,
    pub solution: Solution,
}

/// A puzzle whose only solution is `painting`, and that is no harder than asked.
pub fn make_puzzle(painting: &Solution, design: Design, budget: &Budget) -> Result<Board, GaveUp> {
    let empty = painting.map(|_| Cell::Undecided);
    let full = written_out(&empty, painting, u16::MAX, budget)?;
    let (cells, mut rng) = (Vec::from_iter(full.positions()), design.rng());
    let ceiling = design.difficulty.unwrap_or(Difficulty::Medium);
    nearest_to(ceiling, cells.len(), budget, || {
        let puzzle = Carved { board: full.clone(), solution: painting.clone() };
        puzzle.thinned(&cells, design.symmetry, ceiling, &mut rng, budget)
    })
}

/// `board` with what `solution` has in each undecided cell: a number if it is at most `largest`.
pub(super) fn written_out(
    board: &Board,
    solution: &Solution,
    largest: u16,
    budget: &Budget,
) -> Result<Board, GaveUp> {
    let mut full = board.clone();
    for at in board.positions().filter(|&at| board[at] == Cell::Undecided) {
        budget.check()?;
        full[at] = match true_clue(solution, at) {
            None => Cell::Red,
            Some(number) if number > largest => Cell::Blue,
            Some(number) => Cell::Clue(number),
        };
    }
    Ok(full)
}

/// A given that the generator would never write.
pub(super) fn is_unsightly(cell: Cell) -> bool {
    match cell {
        Cell::Clue(number) => usize::from(number) > MAX_CLUE,
        _ => cell == Cell::Blue,
    }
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
            generate::put_telling_givens_first(&board, &mut order, rng);
        }
        order.sort_by_key(|&at| !is_unsightly(board[at]));
        let groups = symmetry.orbits(&board, &order);
        Ok(Self { board: generate::thin(board, &solution, &groups, ceiling, budget)?, solution })
    }

    fn difficulty(&self, budget: &Budget) -> Result<Difficulty, GaveUp> {
        hints::difficulty(&self.board, &self.solution, budget)
    }
}
