//! Counting work, and looking at the clock only now and then.

use crate::puzzle::{Budget, GaveUp};

/// An amount of computation. One unit is about the cost of updating a table entry.
pub type Work = u64;

pub struct Meter<'a> {
    budget: &'a Budget,
    spent: Work,
    next_check: Work,
}

const CHECK_INTERVAL: Work = 200_000;

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, spent: 0, next_check: CHECK_INTERVAL }
    }

    /// Does work that must not be cut short.
    pub fn unlimited<T>(work: impl FnOnce(&mut Meter) -> Result<T, GaveUp>) -> T {
        work(&mut Meter::new(&Budget::until(|| false))).expect("this budget never ends")
    }

    /// Records `count` steps of `cost` each. Once it has failed, it always fails.
    pub fn spend(&mut self, count: usize, cost: Work) -> Result<(), GaveUp> {
        self.spent += count as Work * cost;
        if self.spent >= self.next_check {
            self.budget.check()?;
            self.next_check = self.spent + CHECK_INTERVAL;
        }
        Ok(())
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    pub fn spent(&self) -> Work {
        self.spent
    }
}
