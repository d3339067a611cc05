//! Why a board has no solution.

use super::culprits::pare;
use super::{assume_all, givens};
use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell};
use crate::puzzles::ohno::solver::Solver;

/// A board whose first core takes this much effort is hard, and that core is nearly all of it.
const HARD: usize = 100_000;

/// Givens, in reading order, that cannot hold together but can once any one of them is blanked.
/// A solvable board has none.
pub fn clash(board: &Board, budget: &Budget) -> Result<Vec<Pos>, GaveUp> {
    let mut givens = givens(board);
    let mut search = Solver::without(board, &givens, budget)?;
    let Some(first) = core(&mut search, board, &givens)? else { return Ok(Vec::new()) };
    if search.effort() > HARD {
        let mut needed = pare(alone(board, &first), first.into_iter().collect(), budget)?;
        needed.sort_unstable();
        return Ok(needed);
    }
    let trouble = first.last().copied();
    let mut best = minimize(first, board, budget)?;

    // A search blames the givens that it hears first, so tell it those near the trouble first.
    if let Some(trouble) = trouble
        && best.len() > 2
    {
        givens.sort_by_key(|&at| distance(at, trouble));
        if let Some(second) = core(&mut search, board, &givens)? {
            best = std::cmp::min_by_key(best, minimize(second, board, budget)?, Vec::len);
        }
    }
    best.sort_unstable();
    Ok(best)
}

/// Those of `givens` that the search needs to show that they cannot hold together, if they cannot.
pub(super) fn core(
    search: &mut Solver,
    board: &Board,
    givens: &[Pos],
) -> Result<Option<Vec<Pos>>, GaveUp> {
    search.retract_to(0);
    assume_all(search, board, givens);
    if search.is_solvable()? {
        return Ok(None);
    }
    Ok(Some(search.culprits().into_iter().map(|depth| givens[depth]).collect()))
}

/// Shrinks a core on a board of its own, where no other clue's variables slow the search.
fn minimize(core: Vec<Pos>, board: &Board, budget: &Budget) -> Result<Vec<Pos>, GaveUp> {
    shrink(&mut Solver::without(&alone(board, &core), &core, budget)?, board, core)
}

fn alone(board: &Board, givens: &[Pos]) -> Board {
    let mut alone = board.map(|_| Cell::Undecided);
    for &at in givens {
        alone[at] = board[at];
    }
    alone
}

/// Drops givens from a core until every one is needed.
pub(super) fn shrink(
    search: &mut Solver,
    board: &Board,
    mut untested: Vec<Pos>,
) -> Result<Vec<Pos>, GaveUp> {
    let mut needed = Vec::new();
    search.retract_to(0);
    while let Some(tested) = untested.pop() {
        assume_all(search, board, &untested);
        let is_needed = search.is_solvable()?;
        if !is_needed {
            let culprits = search.culprits().into_iter();
            let rest = culprits.filter_map(|depth| depth.checked_sub(needed.len()));
            untested = rest.map(|index| untested[index]).collect();
        }
        search.retract_to(needed.len());
        if is_needed {
            search.assume(tested, board[tested]);
            needed.push(tested);
        }
    }
    Ok(needed)
}

fn distance(a: Pos, b: Pos) -> usize {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col)
}
