//! Which givens an unsolvable board cannot do without, asked of a fresh search each time.
//!
//! On a hard board that beats one search that assumes them all, whose every learned clause then
//! names them.

use std::collections::BTreeSet;

use super::givens;
use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Solution, blanked};
use crate::puzzles::ohno::solver::{Solver, Window, solutions_near};

/// A witness is tried for the givens that are this near, with this margin.
const REACH: usize = 8;
const MARGIN: usize = 5;

/// A solution of all the givens but one.
struct Witness {
    broken: Pos,
    solution: Solution,
}

/// Finds the givens whose blanking alone leaves a solution. It clears whole groups where it can.
pub struct Culprits<'a> {
    board: &'a Board,
    untested: BTreeSet<Pos>,
    groups: Vec<&'a [Pos]>,
    found: Vec<Witness>,
}

impl<'a> Culprits<'a> {
    /// Suspects that are neighbours in the list should be so on the board.
    pub fn among(board: &'a Board, suspects: &'a [Pos]) -> Self {
        Self {
            board,
            untested: suspects.iter().copied().collect(),
            groups: vec![suspects],
            found: Vec::new(),
        }
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Pos>, GaveUp> {
        let Self { board, untested, groups, found } = self;
        while found.is_empty()
            && let Some(group) = groups.pop()
        {
            let open: Vec<Pos> = group.iter().copied().filter(|at| untested.contains(at)).collect();
            if open.is_empty() {
                continue;
            }
            match (solution_without(board, &open, None, budget)?, &open[..]) {
                (None, _) => open.iter().for_each(|at| _ = untested.remove(at)),
                (Some(solution), &[broken]) => {
                    *found = spread(board, Witness { broken, solution }, untested, budget)?
                }
                (Some(_), _) => {
                    let (early, late) = group.split_at(group.len() / 2);
                    groups.extend([late, early]);
                }
            }
        }
        Ok(found.pop().map(|witness| witness.broken))
    }
}

/// Blanks those of `untested` that the board has no solution without either, and returns the givens
/// that are left.
pub fn pare(
    mut board: Board,
    mut untested: BTreeSet<Pos>,
    budget: &Budget,
) -> Result<Vec<Pos>, GaveUp> {
    let mut witnesses: Vec<Witness> = Vec::new();
    while let Some(at) = untested.pop_last() {
        let nearest = witnesses.iter().min_by_key(|witness| distance(witness.broken, at));
        match solution_without(&board, &[at], nearest.map(|it| &it.solution), budget)? {
            Some(solution) => witnesses.extend(spread(
                &board,
                Witness { broken: at, solution },
                &mut untested,
                budget,
            )?),
            None => board[at] = Cell::Undecided,
        }
    }
    Ok(givens(&board))
}

/// The search starts from the colours of `like`.
fn solution_without(
    board: &Board,
    blanks: &[Pos],
    like: Option<&Solution>,
    budget: &Budget,
) -> Result<Option<Solution>, GaveUp> {
    let mut search = Solver::new(&blanked(board, blanks), budget)?;
    for (at, &color) in like.iter().flat_map(|solution| solution.iter()) {
        search.prefer(at, color);
    }
    Ok(search.is_solvable()?.then(|| search.solution()))
}

/// A small change often makes a witness to one given into a witness to its neighbour. Returns `first`
/// and those that follow from it so, and takes their givens out of `untested`.
fn spread(
    board: &Board,
    first: Witness,
    untested: &mut BTreeSet<Pos>,
    budget: &Budget,
) -> Result<Vec<Witness>, GaveUp> {
    untested.remove(&first.broken);
    let (mut fresh, mut all) = (vec![first], Vec::new());
    while let Some(witness) = fresh.pop() {
        let near = untested.iter().filter(|&&at| distance(at, witness.broken) <= REACH);
        for at in Vec::from_iter(near.copied()) {
            let changed = blanked(board, &[at]);
            let window = Window::around(board, &[witness.broken, at], MARGIN);
            if let Some(solution) =
                solutions_near(&changed, &witness.solution, &window, 1, budget)?.pop()
            {
                untested.remove(&at);
                fresh.push(Witness { broken: at, solution });
            }
        }
        all.push(witness);
    }
    Ok(all)
}

fn distance(a: Pos, b: Pos) -> usize {
    a.row.abs_diff(b.row).max(a.col.abs_diff(b.col))
}
