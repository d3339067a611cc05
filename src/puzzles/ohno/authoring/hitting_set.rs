//! The fewest cells that include a member of each of some sets, by branch and bound.

use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};

/// The smallest hitting set of fewer than `bound` cells that is found before `effort` runs out.
pub fn smallest_hitting_set(
    sets: &[Vec<Pos>],
    bound: usize,
    effort: &mut usize,
    budget: &Budget,
) -> Result<Option<Vec<Pos>>, GaveUp> {
    let mut cells = sets.concat();
    cells.sort_unstable();
    cells.dedup();
    let index = |at: &Pos| cells.partition_point(|cell| cell < at);
    let mut sets: Vec<Vec<usize>> =
        sets.iter().map(|set| set.iter().map(index).collect()).collect();
    sets.sort_by_key(Vec::len);

    let banned = vec![false; cells.len()];
    let mut search = Branching { chosen: Vec::new(), banned, best: None, bound, effort, budget };
    search.hit(&sets.iter().map(Vec::as_slice).collect::<Vec<_>>())?;
    Ok(search.best.map(|best| best.into_iter().map(|index| cells[index]).collect()))
}

struct Branching<'a> {
    chosen: Vec<usize>,
    /// By cell: whether every way to choose it has been tried already.
    banned: Vec<bool>,
    best: Option<Vec<usize>>,
    bound: usize,
    effort: &'a mut usize,
    budget: &'a Budget,
}

/// Deeper recursion could overflow the stack, and would not finish anyway.
pub const MAX_CHOSEN: usize = 500;

impl Branching<'_> {
    fn hit(&mut self, missed: &[&[usize]]) -> Result<(), GaveUp> {
        self.budget.check()?;
        *self.effort = self.effort.saturating_sub(missed.iter().map(|set| set.len()).sum());
        let at_least = self.chosen.len() + self.disjoint(missed);
        if at_least >= self.bound.min(MAX_CHOSEN) {
            return Ok(());
        }
        let Some(set) = missed.iter().min_by_key(|set| self.allowed(set).count()) else {
            self.bound = self.chosen.len();
            self.best = Some(self.chosen.clone());
            return Ok(());
        };
        let choices: Vec<usize> = self.allowed(set).collect();
        for &cell in &choices {
            if *self.effort == 0 || at_least >= self.bound {
                break;
            }
            let rest: Vec<_> = missed.iter().copied().filter(|set| !set.contains(&cell)).collect();
            self.chosen.push(cell);
            self.hit(&rest)?;
            self.chosen.pop();
            self.banned[cell] = true;
        }
        for cell in choices {
            self.banned[cell] = false;
        }
        Ok(())
    }

    /// The size of a family of these sets that share no cell, and so need one each.
    fn disjoint(&self, sets: &[&[usize]]) -> usize {
        let mut taken = vec![false; self.banned.len()];
        let mut count = 0;
        for set in sets {
            if self.allowed(set).all(|cell| !taken[cell]) {
                for cell in self.allowed(set) {
                    taken[cell] = true;
                }
                count += 1;
            }
        }
        count
    }

    fn allowed(&self, set: &[usize]) -> impl Iterator<Item = usize> {
        set.iter().copied().filter(|&cell| !self.banned[cell])
    }
}
