//! What to point at on a board with no solution.

use serde::{Deserialize, Serialize};

use super::clash::clash;
use super::culprits::Culprits;
use super::givens;
use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::Board;

/// The givens of each are in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Clash(Vec<Pos>),
    /// Changing any one of these leaves a solution.
    Typo {
        suspects: Vec<Pos>,
        is_all: bool,
    },
}

/// A clash of this many givens is taken in at a glance, and says more than its culprits do.
const SMALL_CLASH: usize = 6;
/// A small clash is found within this, if there is one.
const CHECKS_FOR_A_CLASH: usize = 2_000;
/// For the suspects after the first. On a hard board nearly every given is one, and a few will do.
const CHECKS_FOR_SUSPECTS: usize = 1_500;

impl Cause {
    pub fn givens(&self) -> &[Pos] {
        match self {
            Self::Clash(givens) | Self::Typo { suspects: givens, .. } => givens,
        }
    }
}

pub fn cause(board: &Board, budget: &Budget) -> Result<Cause, GaveUp> {
    let quick = clash(board, &budget.within(CHECKS_FOR_A_CLASH)).ok();
    let mut candidates = match &quick {
        Some(small) if small.len() <= SMALL_CLASH => return Ok(Cause::Clash(small.clone())),
        Some(large) => large.clone(),
        None => givens(board),
    };
    candidates.sort_unstable();

    let mut suspects = Vec::new();
    let mut search = Culprits::among(board, &candidates);
    suspects.extend(search.next(budget)?);
    let for_the_rest = budget.within(CHECKS_FOR_SUSPECTS);
    let is_all = loop {
        match search.next(&for_the_rest) {
            Ok(Some(at)) => suspects.push(at),
            ended => break ended.is_ok(),
        }
    };
    // The caller may have more time to give.
    budget.check()?;
    if suspects.is_empty() {
        return quick.map_or_else(|| clash(board, budget), Ok).map(Cause::Clash);
    }
    suspects.sort_unstable();
    Ok(Cause::Typo { suspects, is_all })
}
