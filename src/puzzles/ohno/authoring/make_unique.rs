//! Additions that leave a board with one solution.

use super::carve::{Design, nearest_to};
use super::largest_clue;
use super::redundancy::{Blanking, spare};
use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, blanked};
use crate::puzzles::ohno::generate::{self, Carved, MAX_CLUE, is_unsightly, written_out};
use crate::puzzles::ohno::hints::Difficulty;
use crate::puzzles::ohno::solver::Solver;
use crate::puzzles::ohno::symmetry::Symmetry;
use crate::rng::Rng;

/// With no grade to aim for, the leanest is kept of as many attempts as add up to this many cells.
const CELLS_COMPARED: usize = 1_000;
const MAX_COMPARED: usize = 12;
/// To prove that each of more additions is needed would take the solver too long.
const MAX_SIEVED: usize = 150;

/// Givens, in reading order, for undecided cells of a solvable board that together leave exactly
/// one solution. With a difficulty, the board is then no harder than that. Without one, no addition
/// is needless, unless the symmetry asks for it or they are very many.
pub fn make_unique(
    board: &Board,
    design: Design,
    budget: &Budget,
) -> Result<Vec<(Pos, Cell)>, GaveUp> {
    let open: Vec<_> = board.positions().filter(|&at| board[at] == Cell::Undecided).collect();
    let mut completer = Completer {
        board,
        open: &open,
        symmetry: design.symmetry,
        search: Solver::new(board, budget)?,
        rng: design.rng(),
        budget,
    };
    let cells = board.cells().len();
    let unique = match design.difficulty {
        Some(wanted) => nearest_to(wanted, cells, budget, || completer.attempt(wanted))?,
        None => completer.leanest((CELLS_COMPARED / cells).clamp(1, MAX_COMPARED))?,
    };
    Ok(completer.added(&unique).into_iter().map(|at| (at, unique[at])).collect())
}

struct Completer<'a> {
    board: &'a Board,
    open: &'a [Pos],
    symmetry: Symmetry,
    search: Solver<'a>,
    rng: Rng,
    budget: &'a Budget,
}

impl Completer<'_> {
    /// Carves a solution that is as near as the givens allow to one of the generator's.
    fn attempt(&mut self, ceiling: Difficulty) -> Result<Carved, GaveUp> {
        let colors = self.board.map(|cell| cell.color());
        let pleasant = generate::sprinkle(&colors, ceiling, &mut self.rng, self.budget)?;
        // Or the views of the clues would be the same in every attempt.
        self.search.scatter(&mut fastrand::Rng::with_seed(self.rng.below(1 << 30) as u64));
        for (at, &color) in pleasant.iter() {
            self.search.prefer(at, color);
        }
        assert!(self.search.is_solvable()?, "only a solvable board is made unique");
        let solution = self.search.solution();
        let has_large_clue = self.board.cells().iter().any(|&it| it.is_clue() && is_unsightly(it));
        let largest = if has_large_clue { largest_clue(self.board) } else { MAX_CLUE };
        let numbered = written_out(&solution, self.budget)?;
        let board = self.board.zip_with(&numbered, |&given, &cell| match (given, cell) {
            (Cell::Undecided, Cell::Clue(number)) if number > largest => Cell::Blue,
            (Cell::Undecided, _) => cell,
            _ => given,
        });
        let full = Carved { board, solution };
        full.thinned(self.open, self.symmetry, ceiling, &mut self.rng, self.budget)
    }

    fn leanest(&mut self, attempts: usize) -> Result<Board, GaveUp> {
        let mut boards = Vec::new();
        for _ in 0..attempts {
            let Carved { mut board, solution } = self.attempt(Difficulty::Medium)?;
            let mut added = self.added(&board);
            if added.len() <= MAX_SIEVED {
                added.sort_by_key(|&at| board[at].is_clue());
                let groups = self.symmetry.orbits(&board, &added);
                let spare = spare(&board, &solution, &groups, Blanking::Together, self.budget)?;
                board = blanked(&board, &spare);
            }
            boards.push(board);
        }
        let cost = |board: &Board| {
            let added = self.added(board);
            (added.iter().filter(|&&at| is_unsightly(board[at])).count(), added.len())
        };
        Ok(boards.into_iter().min_by_key(cost).expect("there is at least one attempt"))
    }

    fn added(&self, unique: &Board) -> Vec<Pos> {
        self.open.iter().copied().filter(|&at| unique[at] != Cell::Undecided).collect()
    }
}
