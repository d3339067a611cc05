//! The cells that all of a board's solutions share.

use super::Solver;
use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Color, Solution};

/// Far enough that cells of different tiles seldom depend on each other.
const TILE: usize = 20;

/// The colour of each cell that has the same one in every solution. `known` holds at least one.
pub fn forced(
    board: &Board,
    known: &[Solution],
    budget: &Budget,
) -> Result<Grid<Option<Color>>, GaveUp> {
    let mut search = Solver::new(board, budget)?;
    let mut forced = board.map(|cell| cell.color());
    let Some((first, others)) = known.split_first() else { return Ok(forced) };

    // The cells not yet shown to be forced, nor seen in both colours.
    let mut tiles = undecided_by_tile(board);
    for other in others {
        budget.check()?;
        for tile in &mut tiles {
            tile.retain(|&at| other[at] == first[at]);
        }
    }
    while tiles.iter().any(|tile| !tile.is_empty()) {
        budget.check()?;
        // One solution that differs in many cells saves a search for each of them.
        for &at in tiles.iter().flatten() {
            search.prefer(at, first[at].opposite());
        }
        if flip_one_of_each(&mut tiles, first, &mut search, |at| forced[at] = Some(first[at]))? {
            for tile in &mut tiles {
                tile.retain(|&at| search.color(at) == first[at]);
            }
        }
        search.retract_to(0);
    }
    Ok(forced)
}

/// Looks for a solution that differs from `first` in a cell of nearly every tile, and returns
/// whether it found one. The cells that it shows cannot differ go from the tiles to `on_forced`.
///
/// Every solution costs a pass over the whole board, so each should answer for many cells.
fn flip_one_of_each(
    tiles: &mut [Vec<Pos>],
    first: &Solution,
    search: &mut Solver,
    mut on_forced: impl FnMut(Pos),
) -> Result<bool, GaveUp> {
    let mut batch: Vec<&mut Vec<Pos>> = tiles.iter_mut().collect();
    loop {
        batch.retain(|tile| !tile.is_empty());
        if batch.is_empty() {
            return Ok(false);
        }
        for &at in batch[search.depth()..].iter().filter_map(|tile| tile.last()) {
            search.assume(at, first[at].opposite().into());
        }
        if search.is_solvable()? {
            return Ok(true);
        }
        let culprits = search.culprits();
        let last = culprits.last().copied().unwrap_or(0);
        search.retract_to(last);
        if culprits.len() > 1 {
            batch.remove(last);
        } else if let Some(at) = batch[last].pop() {
            on_forced(at);
        }
    }
}

fn undecided_by_tile(board: &Board) -> Vec<Vec<Pos>> {
    let across = board.width().div_ceil(TILE);
    let mut tiles = vec![Vec::new(); across * board.height().div_ceil(TILE)];
    for at in board.positions().filter(|&at| board[at] == Cell::Undecided) {
        tiles[at.row / TILE * across + at.col / TILE].push(at);
    }
    tiles
}
