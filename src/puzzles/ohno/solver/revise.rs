//! A board's verdict from those of its earlier versions, where an edit leaves little to search.

use serde::{Deserialize, Serialize};

use super::Verdict;
use super::nearby::{Window, solutions_near};
use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Solution};
use crate::puzzles::ohno::sight::meets;

/// A board as it was before some edits.
#[derive(Clone, Serialize, Deserialize)]
pub struct Version {
    pub board: Board,
    pub verdict: Verdict,
}

/// What a window may take before a search of the whole is the better bet.
const CHECKS_PER_WINDOW: usize = 100;

/// The verdict, if the earlier versions settle it. They are of the board's size. Which two of several
/// solutions it names depends on them too.
pub fn revise(
    board: &Board,
    earlier: &[Version],
    budget: &Budget,
) -> Result<Option<Verdict>, GaveUp> {
    for version in earlier.iter().filter(|version| only_adds(&version.board, board)) {
        match &version.verdict {
            Verdict::Unique(only) if solves(only, board) => {
                return Ok(Some(version.verdict.clone()));
            }
            Verdict::Unique(_) | Verdict::None => return Ok(Some(Verdict::None)),
            Verdict::Multiple(..) => {}
        }
    }
    let Some((old, known)) = earlier.iter().find_map(|version| match &version.verdict {
        Verdict::None => None,
        Verdict::Unique(only) => Some((&version.board, vec![only])),
        Verdict::Multiple(first, second) => Some((&version.board, vec![first, second])),
    }) else {
        return Ok(None);
    };
    let changed: Vec<Pos> = board.positions().filter(|&at| board[at] != old[at]).collect();
    let mut found: Vec<Solution> =
        known.iter().filter(|it| solves(it, board)).map(|&it| it.clone()).collect();
    for window in Window::widening(board, &changed) {
        for known in &known {
            if found.len() < 2 {
                let near =
                    solutions_near(board, known, &window, 2, &budget.within(CHECKS_PER_WINDOW));
                budget.check()?;
                let new: Vec<_> =
                    near.into_iter().flatten().filter(|it| !found.contains(it)).collect();
                found.extend(new);
            }
        }
    }
    let mut found = found.into_iter();
    Ok(found.next().zip(found.next()).map(|(first, second)| Verdict::Multiple(first, second)))
}

/// Whether `new` says all that `old` does.
fn only_adds(old: &Board, new: &Board) -> bool {
    let is_kept = |(&was, &is): (&Cell, &Cell)| {
        was == is || was == Cell::Undecided || was == Cell::Blue && is.is_clue()
    };
    old.cells().iter().zip(new.cells()).all(is_kept)
}

fn solves(solution: &Solution, board: &Board) -> bool {
    board.iter().all(|(at, &cell)| meets(solution, at, cell))
}
