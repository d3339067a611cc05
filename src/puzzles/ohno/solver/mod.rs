//! Finds a board's solutions: whether it has any, how many, and what they share.
//!
//! Small boards go to [`bitboard`]. The rest go to a [`Solver`], which joins the general
//! [engine](crate::cdcl) to the puzzle's [`layout`] and [`rules`].
//!
//! Both are our own because they beat a SAT library, which needs every rule as clauses.
//! On the recorded boards they are 1.8 to 12 times as fast as batsat 0.6, which beats varisat and
//! splr there. `benches/run` does not repeat that comparison.

mod bitboard;
mod forced;
mod layout;
mod nearby;
mod revise;
mod rules;
mod search;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use self::bitboard::Outcome;
pub use self::forced::forced;
pub use self::nearby::{Window, solutions_near};
pub use self::revise::{Version, revise};
pub use self::search::Solver;
use super::board::{Board, Solution};
use crate::puzzle::{Budget, GaveUp};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    None,
    Unique(Solution),
    Multiple(Solution, Solution),
}

pub fn verdict(board: &Board, budget: &Budget) -> Result<Verdict, GaveUp> {
    let mut found = solutions(board, 2, budget)?.into_iter();
    Ok(match (found.next(), found.next()) {
        (None, _) => Verdict::None,
        (Some(only), None) => Verdict::Unique(only),
        (Some(first), Some(second)) => Verdict::Multiple(first, second),
    })
}

/// The number of solutions, or `limit` if there are more.
pub fn count(board: &Board, limit: usize, budget: &Budget) -> Result<usize, GaveUp> {
    let tally = |count: &mut usize| {
        *count += 1;
        *count < limit
    };
    let mut count = 0;
    if let Outcome::Declined = bitboard::enumerate(board, budget, |_| tally(&mut count))? {
        count = 0;
        Solver::new(board, budget)?.enumerate(|_| tally(&mut count))?;
    }
    Ok(count.min(limit))
}

/// The first `limit` solutions, in an order that depends on the board alone.
pub fn solutions(board: &Board, limit: usize, budget: &Budget) -> Result<Vec<Solution>, GaveUp> {
    let mut found = Vec::new();
    let outcome = bitboard::enumerate(board, budget, |position| {
        found.push(position.solution(board));
        found.len() < limit
    })?;
    if let Outcome::Declined = outcome {
        let seen: HashSet<Solution> = found.iter().cloned().collect();
        Solver::new(board, budget)?.enumerate(|search| {
            found.extend(Some(search.solution()).filter(|solution| !seen.contains(solution)));
            found.len() < limit
        })?;
    }
    found.truncate(limit);
    Ok(found)
}
