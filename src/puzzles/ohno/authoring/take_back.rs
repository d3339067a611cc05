//! The fewest givens to blank so that a board has a solution again.
//!
//! Every *core*, a set of givens that cannot hold together, must lose a member. So the search goes
//! to and fro: blank the fewest givens that hit all the cores known, and look for more in the rest.

use std::collections::HashSet;

use super::clash::{core, shrink};
use super::culprits::Culprits;
use super::hitting_set::{MAX_CHOSEN, smallest_hitting_set};
use super::{assume_all, givens};
use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::Board;
use crate::puzzles::ohno::solver::Solver;

/// What the search may spend on a smaller answer once it has one: some tenths of a second.
const EFFORT: usize = 3_000_000;
/// The same for choosing among the cores.
const HITTING_EFFORT: usize = 10_000_000;
/// For a board that [`blanks_to_solvable`] finds easy.
const CHECKS_AT_FIRST: usize = 4_000;
/// What it spends on top of all that, where no one given fixes the board: a second or two.
const PERSISTENCE: usize = 30_000_000;
/// How many givens the remembered cores may hold in all. More would be too slow to choose among.
const CORE_ROOM: usize = 50_000;

/// The plain red and blue cells to take back, in reading order, or `None` if the numbers alone have
/// no solution. They are the fewest if that is cheap to prove, and each is needed in any case.
pub fn mistakes(board: &Board, budget: &Budget) -> Result<Option<Vec<Pos>>, GaveUp> {
    let mut plain = givens(board);
    plain.retain(|&at| !board[at].is_clue());
    fewest_blanks(board, &plain, budget)
}

pub struct Blanks {
    /// In reading order. Each is needed.
    pub cells: Vec<Pos>,
    pub is_fewest: bool,
}

/// As [`mistakes`], but clues may be blanked too, so there is always an answer, and it tries harder.
pub fn blanks_to_solvable(board: &Board, budget: &Budget) -> Result<Blanks, GaveUp> {
    let mut givens = givens(board);
    let brief = budget.within(CHECKS_AT_FIRST);
    let quick = Hunt::new(board, &givens, &brief).and_then(|mut hunt| hunt.run());
    if let Ok(Some(blanks @ Blanks { is_fewest: true, .. })) = quick {
        return Ok(blanks);
    }
    givens.sort_unstable();
    if let Some(typo) = Culprits::among(board, &givens).next(budget)? {
        return Ok(Blanks { cells: vec![typo], is_fewest: true });
    }
    let mut hunt = Hunt::new(board, &givens, budget)?;
    let mut best = hunt.run()?.expect("a blank board has a solution");
    if !best.is_fewest
        && let Ok(fewest) = hunt.persist(best.cells.len())
    {
        best = Blanks { cells: fewest.unwrap_or(best.cells), is_fewest: true };
    }
    best.is_fewest |= best.cells.len() == 2;
    Ok(best)
}

/// As [`mistakes`], but among the cells of `loose`.
pub fn fewest_blanks(
    board: &Board,
    loose: &[Pos],
    budget: &Budget,
) -> Result<Option<Vec<Pos>>, GaveUp> {
    Ok(Hunt::new(board, loose, budget)?.run()?.map(|blanks| blanks.cells))
}

struct Hunt<'a> {
    search: Solver<'a>,
    board: &'a Board,
    loose: &'a [Pos],
    budget: &'a Budget,
    cores: Vec<Vec<Pos>>,
    /// How many of the cores are minimal.
    shrunk: usize,
    /// What is left of [`CORE_ROOM`].
    room: usize,
}

impl<'a> Hunt<'a> {
    fn new(board: &'a Board, loose: &'a [Pos], budget: &'a Budget) -> Result<Self, GaveUp> {
        let search = Solver::without(board, loose, budget)?;
        Ok(Self { search, board, loose, budget, cores: Vec::new(), shrunk: 0, room: CORE_ROOM })
    }

    /// Fails if the fixed givens are wrong.
    fn run(&mut self) -> Result<Option<Blanks>, GaveUp> {
        let Some(mut best) = self.blank_until_solvable(Vec::new())? else { return Ok(None) };
        let limit = self.search.effort() + EFFORT;
        let (mut hitting_effort, mut is_fewest) = (HITTING_EFFORT, false);
        while self.shrink_cores(limit)? {
            let Some(start) =
                smallest_hitting_set(&self.cores, best.len(), &mut hitting_effort, self.budget)?
            else {
                is_fewest = hitting_effort > 0 && best.len() < MAX_CHOSEN;
                break;
            };
            let Some(blanks) = self.blank_until_solvable(start)? else { break };
            if blanks.len() < best.len() {
                best = blanks;
            }
        }
        let mut cells = self.keep_needed(best)?;
        cells.sort_unstable();
        Ok(Some(Blanks { is_fewest: is_fewest || cells.len() <= 1, cells }))
    }

    /// Adds a core at a time, without shrinking it, until the fewest givens that hit them all leave a
    /// solution, or are as many as `known`. Then the answer has no cells. It gives up in good time.
    fn persist(&mut self, known: usize) -> Result<Option<Vec<Pos>>, GaveUp> {
        let limit = self.search.effort() + PERSISTENCE;
        let mut hitting_effort = PERSISTENCE;
        while self.search.effort() < limit && known < MAX_CHOSEN {
            let fewest =
                smallest_hitting_set(&self.cores, known, &mut hitting_effort, self.budget)?;
            if hitting_effort == 0 {
                break;
            }
            let Some(mut fewest) = fewest else { return Ok(None) };
            let kept = self.all_but(&fewest);
            let Some(core) = core(&mut self.search, self.board, &kept)? else {
                fewest.sort_unstable();
                return Ok(Some(fewest));
            };
            self.cores.push(core);
        }
        Err(GaveUp)
    }

    /// Adds a member of each core that is left to `blanks`. Fails if the fixed givens are wrong.
    fn blank_until_solvable(&mut self, mut blanks: Vec<Pos>) -> Result<Option<Vec<Pos>>, GaveUp> {
        let mut kept = self.all_but(&blanks);
        self.search.retract_to(0);
        loop {
            let depth = self.search.depth();
            assume_all(&mut self.search, self.board, &kept[depth..]);
            if self.search.is_solvable()? {
                return Ok(Some(blanks));
            }
            let culprits = self.search.culprits();
            let Some(&last) = culprits.last() else { return Ok(None) };
            if let Some(room) = self.room.checked_sub(culprits.len()) {
                self.room = room;
                self.cores.push(culprits.iter().map(|&depth| kept[depth]).collect());
            }
            self.search.retract_to(last);
            blanks.push(kept.remove(last));
        }
    }

    /// Smaller cores leave less choice. Returns whether the effort is still within `limit`.
    fn shrink_cores(&mut self, limit: usize) -> Result<bool, GaveUp> {
        while self.search.effort() < limit {
            let Some(core) = self.cores.get_mut(self.shrunk) else { return Ok(true) };
            *core = shrink(&mut self.search, self.board, std::mem::take(core))?;
            self.shrunk += 1;
        }
        Ok(false)
    }

    /// Puts back each of `blanks` that the board can take.
    fn keep_needed(&mut self, blanks: Vec<Pos>) -> Result<Vec<Pos>, GaveUp> {
        let mut needed: HashSet<Pos> = blanks.iter().copied().collect();
        let mut proved = HashSet::new();
        for core in &self.cores {
            let mut hits = core.iter().filter(|at| needed.contains(at));
            if let (Some(&only), None) = (hits.next(), hits.next()) {
                proved.insert(only);
            }
        }
        for at in blanks.into_iter().filter(|at| !proved.contains(at)) {
            needed.remove(&at);
            let kept = self.all_but(&needed);
            if core(&mut self.search, self.board, &kept)?.is_some() {
                needed.insert(at);
            }
        }
        Ok(needed.into_iter().collect())
    }

    fn all_but<'p>(&self, blanks: impl IntoIterator<Item = &'p Pos>) -> Vec<Pos> {
        let mut is_blank = self.board.map(|_| false);
        blanks.into_iter().for_each(|&at| is_blank[at] = true);
        self.loose.iter().copied().filter(|&at| !is_blank[at]).collect()
    }
}
