//! A clause-learning search over the bounds of small integers. It knows no puzzle.
//!
//! It is a SAT solver whose literals are bounds such as `x >= 3`. Beside clauses, it takes [`Rules`]
//! that give a short reason for each bound they imply. Those need no encoding, and a bound that
//! jumps by ten costs one step rather than ten.

mod clauses;
mod heap;
mod learn;
mod literal;
mod order;
mod trail;

use std::ops::{Range, RangeInclusive};

use self::clauses::{Clauses, FACT};
use self::learn::Learner;
pub use self::literal::{Lit, Var};
use self::order::Order;
pub use self::trail::{Conflict, Reason, Trail};
use crate::puzzle::{Budget, GaveUp};

/// The constraints of a problem.
pub trait Rules {
    /// Draws the consequences of a bound's rise from `before` to `now`.
    fn propagate(&self, before: Lit, now: Lit, trail: &mut Trail) -> Result<(), Conflict>;

    /// From 0 to 2. Until conflicts show what matters, the most urgent variables are decided first.
    fn urgency(&self, var: Var) -> u8;
}

pub struct Engine<'a, R> {
    rules: R,
    budget: &'a Budget,
    trail: Trail,
    clauses: Clauses,
    order: Order,
    learner: Learner,
    /// Assumption `i` is the decision of level `i + 1`.
    assumptions: Vec<Lit>,
    /// There is no solution, whatever is assumed.
    refuted: bool,
    steps: usize,
}

/// Conflicts between restarts. Every second run is at least twice as long, and so on.
const MIN_RUN: usize = 400;
const STEPS_PER_CHECK: usize = 1024;
/// The events and watch lists together, which keeps them to about 300 MB. Only the largest boards,
/// full of large clues, come near it.
const MAX_RECORDS: usize = 8_000_000;

impl<'a, R: Rules> Engine<'a, R> {
    /// Each variable runs from 0 to its maximum. Call [`Self::require`], then [`Self::start`].
    pub fn new(maxima: &[i16], rules: R, budget: &'a Budget) -> Result<Self, GaveUp> {
        Ok(Self {
            rules,
            budget,
            trail: Trail::new(maxima, budget)?,
            clauses: Clauses::default(),
            order: Order::default(),
            learner: Learner::default(),
            assumptions: Vec::new(),
            refuted: false,
            steps: 0,
        })
    }

    /// Makes `lit` a fact.
    pub fn require(&mut self, lit: Lit) -> Result<(), GaveUp> {
        self.refuted |= self.trail.imply(lit, Reason::Decision).is_err();
        self.step()
    }

    /// Makes it a fact that one of `lits` holds. No two may be of one variable.
    pub fn require_any(&mut self, lits: &[Lit]) -> Result<(), GaveUp> {
        let open: Vec<Lit> = lits.iter().copied().filter(|&lit| !self.trail.holds(!lit)).collect();
        match open[..] {
            _ if open.iter().any(|&lit| self.trail.holds(lit)) => {}
            [] => self.refuted = true,
            [only] => return self.require(only),
            _ => _ = self.clauses.add(&open, FACT, &self.trail),
        }
        Ok(())
    }

    /// Draws the facts' consequences, and lines up the variables that they leave open.
    pub fn start(&mut self) -> Result<(), GaveUp> {
        self.refuted = self.refuted || self.propagate()?.is_err();
        if !self.refuted {
            self.order = Order::new(&self.trail, |var| self.rules.urgency(var));
        }
        Ok(())
    }

    pub fn rules(&self) -> &R {
        &self.rules
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Whether `lit` holds in the solution just found.
    pub fn holds(&self, lit: Lit) -> bool {
        self.trail.holds(lit)
    }

    pub fn assumptions(&self) -> &[Lit] {
        &self.assumptions
    }

    pub fn assume(&mut self, lit: Lit) {
        self.backtrack(self.assumptions.len());
        self.assumptions.push(lit);
    }

    /// Turns the decisions behind the solution just found into assumptions, at these indices.
    pub fn assume_decisions(&mut self) -> Range<usize> {
        let start = self.assumptions.len();
        self.assumptions.extend(self.trail.decisions_above(start));
        start..self.assumptions.len()
    }

    /// Keeps only the first `count` assumptions.
    pub fn retract_to(&mut self, count: usize) {
        self.assumptions.truncate(count);
        self.backtrack(count);
    }

    /// Makes the next search lean towards `lit`.
    pub fn prefer(&mut self, lit: Lit) {
        if !self.refuted {
            self.order.prefer(lit);
        }
    }

    /// Makes the next search lean towards the value that `pick` takes for each open variable.
    pub fn prefer_each(&mut self, mut pick: impl FnMut(RangeInclusive<i32>) -> i32) {
        self.backtrack(0);
        for var in (0..self.trail.var_count()).map(Var::new) {
            if !self.trail.is_fixed(var) {
                let value = pick(self.trail.min(var)..=self.trail.max(var));
                self.prefer(var.at_least(value));
                self.prefer(var.at_most(value));
            }
        }
    }

    /// Whether the rules, the facts and the assumptions can hold together.
    pub fn solve(&mut self) -> Result<bool, GaveUp> {
        self.budget.check()?;
        let (mut conflicts, mut run) = (0, 1usize);
        while !self.refuted {
            self.step()?;
            if self.propagate()?.is_err() {
                self.learn();
                conflicts += 1;
            } else if self.clauses.is_full() {
                self.backtrack(0);
                self.clauses.reduce(&self.trail, self.budget)?;
            } else if let Some(&assumption) = self.assumptions.get(self.trail.level()) {
                if self.trail.holds(!assumption) {
                    return Ok(false);
                }
                self.trail.decide(assumption);
            } else if conflicts >= MIN_RUN << run.trailing_zeros() {
                (conflicts, run) = (0, run + 1);
                self.backtrack(self.assumptions.len());
            } else if let Some(decision) = self.order.next_decision(&self.trail) {
                self.trail.decide(decision);
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// When [`Self::solve`] has just failed: the indices, in order, of the assumptions to blame.
    pub fn core(&mut self) -> Vec<usize> {
        if self.refuted {
            return Vec::new();
        }
        let failed = self.trail.level();
        let levels =
            self.learner.levels_behind(!self.assumptions[failed], &self.trail, &self.clauses);
        levels.into_iter().rev().map(|level| level - 1).chain([failed]).collect()
    }

    fn propagate(&mut self) -> Result<Result<(), Conflict>, GaveUp> {
        while let Some((before, now)) = self.trail.next_change() {
            let outcome = self
                .rules
                .propagate(before, now, &mut self.trail)
                .and_then(|()| self.clauses.propagate(before, now, &mut self.trail));
            if outcome.is_err() {
                return Ok(outcome);
            }
            self.step()?;
        }
        Ok(Ok(()))
    }

    /// Counts a step of work, and now and then looks at the time and the memory spent.
    #[inline(always)]
    fn step(&mut self) -> Result<(), GaveUp> {
        self.steps += 1;
        if !self.steps.is_multiple_of(STEPS_PER_CHECK) {
            return Ok(());
        }
        self.trail.forget_root_events();
        let records = self.trail.events().len() + self.clauses.list_count();
        if records > MAX_RECORDS { Err(GaveUp) } else { self.budget.check() }
    }

    /// Learns a clause from the conflict, and jumps back to where that clause implies something.
    fn learn(&mut self) {
        let Self { trail, clauses, order, learner, .. } = self;
        let Some(learned) = learner.analyze(trail, clauses, self.assumptions.len()) else {
            self.refuted = true;
            return;
        };
        order.reward(learned, trail);
        order.backtrack(trail, learned.level);
        let reason = match learned.clause.as_slice() {
            [_] => Reason::Decision,
            clause => Reason::Clause(clauses.add(clause, learned.glue, trail)),
        };
        trail.record(learned.clause[0], reason);
    }

    fn backtrack(&mut self, level: usize) {
        self.order.backtrack(&mut self.trail, level);
    }
}
