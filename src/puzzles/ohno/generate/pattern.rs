//! A board whose givens are in set places. None can be added or taken away, so it is the solution
//! that changes, by a Metropolis walk, until those places say enough about it.

use super::solution::{self, MAX_CLUE, reds};
use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Color, Solution};
use crate::puzzles::ohno::hints::{Difficulty, Sketch, deduce};
use crate::puzzles::ohno::sight::true_clue;
use crate::puzzles::ohno::solver;
use crate::rng::Rng;

/// How many changes to try for each cell, before starting afresh.
const CHANGES_A_RUN: usize = 40;
/// The most reds of each run, in percent. Some patterns leave cells that only reds can decide.
const RED_PERCENTS: [usize; 12] = [40, 40, 40, 40, 50, 50, 60, 60, 70, 70, 80, 90];
/// Open boards make harder puzzles, so an expert one has this many percent less.
const FEWER_REDS: usize = 15;
/// A large board gets fewer runs, since each change costs more as well.
const MAX_CELLS_GRADED: usize = 20_000_000;
/// The chance, in percent, of going on with a change for each point that it adds to the cost.
const PERCENT_KEPT: usize = 40;
/// What it costs that nothing on a board needs the wanted difficulty.
const COST_OF_EASE: usize = 6;
/// The solver judges an expert board only if it has fewer solutions than this.
const FEW: usize = 32;

/// A board with one solution, and a given wherever `places` is true and nowhere else.
pub fn fit(
    places: &Grid<bool>,
    wanted: Option<Difficulty>,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Board>, GaveUp> {
    let cells = places.cells().len();
    let mut walk =
        Walk { places, wanted, ceiling: wanted.unwrap_or(Difficulty::Medium), rng, budget };
    let mut changes_left = MAX_CELLS_GRADED / cells;
    for red_percent in RED_PERCENTS {
        let changes = changes_left.min(CHANGES_A_RUN * cells);
        changes_left -= changes;
        let red_percent =
            red_percent - if wanted == Some(Difficulty::Expert) { FEWER_REDS } else { 0 };
        if let Some(board) = walk.run(changes, (cells * red_percent).div_ceil(100))? {
            return Ok(Some(board));
        }
    }
    Ok(None)
}

struct Walk<'a> {
    places: &'a Grid<bool>,
    wanted: Option<Difficulty>,
    ceiling: Difficulty,
    rng: &'a mut Rng,
    budget: &'a Budget,
}

struct State {
    board: Board,
    solution: Solution,
    /// The cells that steps of the wanted difficulty leave undecided.
    open: Vec<Pos>,
    /// At 0, this is the board that was asked for.
    cost: usize,
}

impl Walk<'_> {
    fn run(&mut self, changes: usize, most_reds: usize) -> Result<Option<Board>, GaveUp> {
        let unfixed = self.places.map(|_| None);
        let first = solution::draw(&unfixed, self.ceiling, self.rng, self.budget)?;
        let board = self.givens(&first).expect("a drawn solution has small clues");
        let mut state = self.judged(board, first)?;
        for _ in 0..changes {
            if state.cost == 0 {
                break;
            }
            let solution = self.changed(&state);
            if reds(&solution) > most_reds.max(reds(&state.solution)) {
                continue;
            }
            let Some(board) = self.givens(&solution) else { continue };
            let next = self.judged(board, solution)?;
            if (state.cost..next.cost).all(|_| self.rng.below(100) < PERCENT_KEPT) {
                state = next;
            }
        }
        Ok((state.cost == 0).then_some(state.board))
    }

    /// The solution with a cell or two recoloured, mostly near one that is undecided.
    fn changed(&mut self, state: &State) -> Solution {
        let mut solution = state.solution.clone();
        let (width, height) = (solution.width(), solution.height());
        let mut at = Pos::new(self.rng.below(height), self.rng.below(width));
        if !state.open.is_empty() && self.rng.below(4) > 0 {
            at = state.open[self.rng.below(state.open.len())];
            for _ in 0..self.rng.below(3) {
                at = self.neighbor(at);
            }
        }
        solution[at] = solution[at].opposite();
        if self.rng.below(2) == 0 {
            let next = self.neighbor(at);
            solution[next] = solution[next].opposite();
        }
        for at in solution.positions() {
            if solution.neighbors(at).all(|next| solution[next] == Color::Red) {
                solution[at] = Color::Red;
            }
        }
        solution
    }

    fn neighbor(&mut self, at: Pos) -> Pos {
        let neighbors: Vec<_> = self.places.neighbors(at).collect();
        neighbors.get(self.rng.below(neighbors.len())).copied().unwrap_or(at)
    }

    /// `None` if a clue would be too large.
    fn givens(&self, solution: &Solution) -> Option<Board> {
        let mut board = solution.map(|_| Cell::Undecided);
        for at in solution.positions().filter(|&at| self.places[at]) {
            board[at] = match true_clue(solution, at) {
                None => Cell::Red,
                Some(seen @ ..=MAX_CLUE) => Cell::Clue(seen),
                Some(_) => return None,
            };
        }
        Some(board)
    }

    fn judged(&self, board: Board, solution: Solution) -> Result<State, GaveUp> {
        let mut sketch = Sketch::new(board.clone(), self.budget);
        let mut open: Vec<_> = board.positions().collect();
        let mut is_too_easy = false;
        for level in Difficulty::ALL.into_iter().filter(|&level| level <= self.ceiling) {
            let before = open.len();
            if level < Difficulty::Expert {
                deduce(&mut sketch, &solution, &mut open, level)?;
                open.retain(|&at| sketch.board()[at] == Cell::Undecided);
            } else {
                let all = solver::solutions(sketch.board(), FEW, self.budget)?;
                open.retain(|&at| all.len() == FEW || all.iter().any(|it| it[at] != solution[at]));
            }
            is_too_easy = self.wanted > Some(Difficulty::Easy) && open.len() == before;
        }
        let cost = open.len() + if is_too_easy { COST_OF_EASE } else { 0 };
        Ok(State { board, solution, open, cost })
    }
}
