//! What a setter asks about a board: why it has no solution, what it does not need, and what would
//! make it unique.
//!
//! A *clash*, which the manual calls a conflict, is a minimal set of givens that cannot hold together.
//! A *culprit* is a given whose blanking alone leaves a solution, and such a solution is its *witness*.
//! A *repair* is a change of one given that leaves a solution.
//!
//! They are found by assuming and retracting givens in one search. On a hard board, searches near a
//! known solution and fresh searches come first.

mod carve;
mod cause;
mod clash;
mod culprits;
#[cfg(test)]
mod design_tests;
mod hitting_set;
mod make_unique;
mod redundancy;
mod repair;
mod take_back;
#[cfg(test)]
mod tests;

pub use self::carve::{Design, make_puzzle};
pub use self::cause::{Cause, cause};
pub use self::clash::clash;
pub use self::make_unique::make_unique;
pub use self::redundancy::{redundant, removable};
pub use self::repair::{Repair, renumbering, repairs};
pub use self::take_back::{Blanks, blanks_to_solvable, fewest_blanks, mistakes};
use super::board::{Board, Cell};
use super::solver::Solver;
use crate::grid::Pos;

/// The plain colours and then the clues, each in reading order.
fn givens(board: &Board) -> Vec<Pos> {
    let givens = board.positions().filter(|&at| board[at] != Cell::Undecided);
    let (clues, mut plain): (Vec<Pos>, Vec<Pos>) = givens.partition(|&at| board[at].is_clue());
    plain.extend(clues);
    plain
}

fn assume_all(search: &mut Solver, board: &Board, givens: &[Pos]) {
    givens.iter().for_each(|&at| search.assume(at, board[at]));
}

/// The largest number to suggest. A classic board keeps to one digit, and so to its style.
fn largest_clue(board: &Board) -> u16 {
    let is_classic = board.width().max(board.height()) <= 9
        && !board.cells().iter().any(|cell| matches!(cell, Cell::Clue(10..)));
    let most_visible = (board.width() + board.height() - 2) as u16;
    if is_classic { most_visible.min(9) } else { most_visible }
}
