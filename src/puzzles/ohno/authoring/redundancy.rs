//! The givens that a unique board could do without.

use super::carve::{Design, nearest_to};
use super::{assume_all, givens};
use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Solution, blanked};
use crate::puzzles::ohno::generate::Carved;
use crate::puzzles::ohno::hints::Difficulty;
use crate::puzzles::ohno::solver::{Solver, Window, solutions_near};
use crate::puzzles::ohno::symmetry::Symmetry;

/// On a board of fewer cells, a search of the whole is as quick as one of a window.
const MIN_CELLS_WINDOWED: usize = 12 * 12;
/// Enough to keep a few cores busy. It is fixed, so that the work is the same on any machine.
const BATCHES: usize = 8;

/// Each given, in reading order, that could be blanked alone and leave `solution` the only one.
pub fn redundant(board: &Board, solution: &Solution, budget: &Budget) -> Result<Vec<Pos>, GaveUp> {
    let singly = Symmetry::None.orbits(board, &givens(board));
    spare(board, solution, &singly, Blanking::Alone, budget)
}

/// Givens, in reading order, that can be blanked together, after which no more can be without
/// breaking the symmetry or passing the difficulty. The board must not be past it already.
pub fn removable(
    board: &Board,
    solution: &Solution,
    design: Design,
    budget: &Budget,
) -> Result<Vec<Pos>, GaveUp> {
    let (mut givens, mut rng) = (givens(board), design.rng());
    let Some(wanted) = design.difficulty else {
        if design.seed.is_some() {
            rng.shuffle(&mut givens);
            givens.sort_by_key(|&at| board[at].is_clue());
        }
        let groups = design.symmetry.orbits(board, &givens);
        return spare(board, solution, &groups, Blanking::Together, budget);
    };
    let lean = nearest_to(wanted, board.cells().len(), budget, || {
        let full = Carved { board: board.clone(), solution: solution.clone() };
        if wanted < Difficulty::Expert {
            return full.thinned(&givens, design.symmetry, wanted, &mut rng, budget);
        }
        // Nothing is past expert, so only the solver's verdict counts.
        rng.shuffle(&mut givens);
        let groups = design.symmetry.orbits(board, &givens);
        let spare = spare(board, solution, &groups, Blanking::Together, budget)?;
        Ok(Carved { board: blanked(board, &spare), ..full })
    })?;
    Ok(board.positions().filter(|&at| lean[at] != board[at]).collect())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blanking {
    Alone,
    /// In the candidates' order: each one found spare is gone when the next is tested.
    Together,
}

/// The cells, in reading order, of those groups of `candidates` that the other givens imply.
pub(super) fn spare(
    board: &Board,
    solution: &Solution,
    candidates: &[Vec<Pos>],
    blanking: Blanking,
    budget: &Budget,
) -> Result<Vec<Pos>, GaveUp> {
    let is_crowded = 3 * givens(board).len() > board.cells().len();
    if is_crowded || board.cells().len() < MIN_CELLS_WINDOWED {
        return sift(board, solution, candidates, blanking, budget);
    }
    let left = not_plainly_needed(board, solution, candidates, budget)?;
    if blanking == Blanking::Together {
        return sift(board, solution, &left, blanking, budget);
    }
    // These are the slow questions, and none depends on another's answer.
    let batches = Vec::from_iter(left.chunks(left.len().div_ceil(BATCHES).max(1)));
    let mut spare = Vec::new();
    for found in budget.map(&batches, |batch| sift(board, solution, batch, blanking, budget)) {
        spare.extend(found?);
    }
    spare.sort_unstable();
    Ok(spare)
}

/// The same, in one search.
fn sift(
    board: &Board,
    solution: &Solution,
    candidates: &[Vec<Pos>],
    blanking: Blanking,
    budget: &Budget,
) -> Result<Vec<Pos>, GaveUp> {
    let mut search = Solver::without(board, &candidates.concat(), budget)?;
    for (at, &color) in solution.iter() {
        search.prefer(at, color);
    }
    let mut sieve = Sieve { search, board, blanking, spare: Vec::new(), needed: Vec::new() };
    sieve.test(candidates)?;
    sieve.spare.sort_unstable();
    Ok(sieve.spare)
}

/// Drops the groups without which there is a second solution near the first. On a board of few givens
/// that is most of them, and each would otherwise slow the search for all the others.
fn not_plainly_needed(
    board: &Board,
    solution: &Solution,
    candidates: &[Vec<Pos>],
    budget: &Budget,
) -> Result<Vec<Vec<Pos>>, GaveUp> {
    let is_needed = |group: &Vec<Pos>| {
        for &at in group {
            let changed = blanked(board, &[at]);
            for window in Window::widening(board, &[at]) {
                if solutions_near(&changed, solution, &window, 2, budget)?.len() > 1 {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    };
    let mut left = Vec::new();
    for (group, is_needed) in candidates.iter().zip(budget.map(candidates, is_needed)) {
        if !is_needed? {
            left.push(group.clone());
        }
    }
    Ok(left)
}

struct Sieve<'a> {
    search: Solver<'a>,
    board: &'a Board,
    blanking: Blanking,
    spare: Vec<Pos>,
    needed: Vec<Pos>,
}

impl Sieve<'_> {
    /// Tests each candidate while all other givens are assumed. Assuming one half while it tests
    /// the other takes n log n assumptions rather than n², which matters on a filled board.
    fn test(&mut self, candidates: &[Vec<Pos>]) -> Result<(), GaveUp> {
        match candidates {
            [] => {}
            [group] if self.can_break(group)? => self.needed.extend(group),
            [group] => self.spare.extend(group),
            _ => {
                let (early, late) = candidates.split_at(candidates.len() / 2);
                let (depth, needed_before) = (self.search.depth(), self.needed.len());
                assume_all(&mut self.search, self.board, &late.concat());
                self.test(early)?;
                self.search.retract_to(depth);
                let kept = match self.blanking {
                    Blanking::Alone => &early.concat(),
                    Blanking::Together => &self.needed[needed_before..],
                };
                assume_all(&mut self.search, self.board, kept);
                self.test(late)?;
                self.search.retract_to(depth);
            }
        }
        Ok(())
    }

    fn can_break(&mut self, group: &[Pos]) -> Result<bool, GaveUp> {
        for &at in group {
            if self.search.can_break(at, self.board[at])? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
