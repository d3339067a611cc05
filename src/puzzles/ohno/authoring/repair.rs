//! Changes to one cell that give an unsolvable board a solution.

use serde::{Deserialize, Serialize};

use super::largest_clue;
use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, blanked, changed};
use crate::puzzles::ohno::sight::{self, true_clue};
use crate::puzzles::ohno::solver::{count, solutions};
use crate::syntax::grid::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repair {
    pub at: Pos,
    /// What to write there: another number, or a blank.
    pub cell: Cell,
    /// Whether that leaves exactly one solution.
    pub unique: bool,
}

const HANDFUL: usize = 5;
/// How many solutions of the board without a given are read for the numbers that could replace it.
const SAMPLE: usize = 32;
/// Beyond those, only numbers this close to the written one are tried.
const MAX_SLIP: u16 = 8;
/// Each of those takes a search of its own.
const MAX_GUESSES: usize = 64;
/// A second or two. On a hard board, nearly any given may have a repair.
const MAX_CHECKS: usize = 30_000;

/// A few repairs, best first: those that leave one solution, then the smallest changes.
///
/// Only the givens of `suspects` are tried, for which any clash will do. If the budget ends, the result
/// is the best of what was found by then.
pub fn repairs(board: &Board, suspects: &[Pos], budget: &Budget) -> Vec<Repair> {
    let mut found = Vec::new();
    let (Ok(()) | Err(GaveUp)) = collect(board, suspects, &budget.within(MAX_CHECKS), &mut found);
    let is_one_cell = found.iter().all(|repair| repair.at == found[0].at);
    found.sort_by_key(|repair| (!repair.unique, slip(board[repair.at], repair.cell), repair.at));

    let mut best: Vec<Repair> = Vec::new();
    for repair in found {
        let is_blank = repair.cell == Cell::Undecided;
        let mut numbers = best.iter().filter(|other| other.cell != Cell::Undecided);
        // One number for each of several cells, and room for a blank.
        let is_crowded_out = !is_blank
            && (numbers.clone().count() == HANDFUL - 1
                || !is_one_cell && numbers.any(|other| other.at == repair.at));
        if best.len() < HANDFUL && !is_crowded_out {
            best.push(repair);
        }
    }
    best
}

/// The best other number for the clue at `at`, among those that leave a solution.
pub fn renumbering(board: &Board, at: Pos, budget: &Budget) -> Option<u16> {
    let changed = changed(board, &[(at, Cell::Blue)]);
    // Another broken rule leaves no solution, whatever the number.
    if sight::violations(&changed).next().is_some() {
        return None;
    }
    // Any blue of a solution has a true number, where the cell left undecided might only be red.
    let sample = solutions(&changed, 1, budget).ok()?;
    let sure = true_clue(sample.first()?, at)?;
    let best = repairs(board, &[at], budget).into_iter().find_map(|repair| repair.cell.number());
    best.or(Some(sure))
}

fn collect(
    board: &Board,
    suspects: &[Pos],
    budget: &Budget,
    found: &mut Vec<Repair>,
) -> Result<(), GaveUp> {
    let largest = largest_clue(board);
    let mut guesses = Vec::new();
    for &at in suspects {
        let sample = solutions(&blanked(board, &[at]), SAMPLE, budget)?;
        if sample.is_empty() {
            continue;
        }
        found.push(Repair { at, cell: Cell::Undecided, unique: sample.len() == 1 });
        let Cell::Clue(written) = board[at] else { continue };
        let seen: Vec<u16> = sample.iter().filter_map(|solution| true_clue(solution, at)).collect();
        let is_all = sample.len() < SAMPLE;
        for number in (1..=largest).filter(|&number| number != written) {
            let cell = Cell::Clue(number);
            match seen.iter().filter(|&&it| it == number).count() {
                0 if is_all || number.abs_diff(written) > MAX_SLIP => {}
                1 if is_all => found.push(Repair { at, cell, unique: true }),
                0 | 1 => guesses.push((at, cell)),
                _ => found.push(Repair { at, cell, unique: false }),
            }
        }
    }

    guesses.sort_by_key(|&(at, cell)| slip(board[at], cell));
    for (at, cell) in guesses.into_iter().take(MAX_GUESSES) {
        let change = slip(board[at], cell);
        let better = found.iter().filter(|it| it.unique && slip(board[it.at], it.cell) <= change);
        if better.clone().count() >= HANDFUL {
            break;
        }
        if better.clone().any(|it| it.at == at) {
            continue;
        }
        let count = count(&changed(board, &[(at, cell)]), 2, budget)?;
        if count > 0 {
            found.push(Repair { at, cell, unique: count == 1 });
        }
    }
    Ok(())
}

/// How large a change is. Blanking counts as more than any new number.
fn slip(written: Cell, replacement: Cell) -> u16 {
    match (written, replacement) {
        (Cell::Clue(old), Cell::Clue(new)) => old.abs_diff(new),
        _ => u16::MAX,
    }
}
