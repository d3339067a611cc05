//! The bounds of every variable, and the history of how they came about.

use super::literal::{Lit, Var};
use crate::puzzle::{Budget, GaveUp};

pub struct Trail {
    /// By slot: the strongest literal that holds now.
    current: Vec<Lit>,
    /// By slot: the strongest literal that holds without any decision.
    root: Vec<Lit>,
    /// By slot: the event that set `current`, unless that holds at the root.
    latest: Vec<u32>,
    events: Vec<Event>,
    /// How many events have been propagated.
    propagated: usize,
    /// For each decision level from 1, its first event.
    level_starts: Vec<usize>,
    /// What the last [`Conflict`] could not make true, and why it had to.
    refused: (Lit, Reason),
}

/// One bound was raised.
#[derive(Clone, Copy)]
pub struct Event {
    pub lit: Lit,
    pub before: Lit,
    pub reason: Reason,
    pub level: u32,
    /// The event that set `before`.
    prior: u32,
}

/// Why a literal holds. Unused places are [`Lit::TRUE`].
#[derive(Clone, Copy)]
pub enum Reason {
    Decision,
    Clause(ClauseId),
    Rule([Lit; 4]),
    /// As `Rule`, but a weaker conclusion needs that much less of the first literal.
    Linear([Lit; 3]),
}

/// A variable has no value left.
pub struct Conflict;

/// A clause, by its place in their store.
#[derive(Clone, Copy)]
pub struct ClauseId(pub u32);

impl Trail {
    pub fn new(maxima: &[i16], budget: &Budget) -> Result<Self, GaveUp> {
        let mut current = Vec::with_capacity(2 * maxima.len());
        for (id, &max) in maxima.iter().enumerate() {
            current.extend([Var::new(id).at_least(0), Var::new(id).at_most(max.into())]);
        }
        budget.check()?;
        Ok(Self {
            root: current.clone(),
            latest: vec![0; current.len()],
            events: Vec::with_capacity(current.len()),
            current,
            propagated: 0,
            level_starts: Vec::new(),
            refused: (Lit::TRUE, Reason::Decision),
        })
    }

    pub fn var_count(&self) -> usize {
        self.current.len() / 2
    }

    pub fn strongest(&self, var: Var) -> Lit {
        self.current[var.slot()]
    }

    pub fn min(&self, var: Var) -> i32 {
        self.strongest(var).bound()
    }

    pub fn max(&self, var: Var) -> i32 {
        -self.min(-var)
    }

    pub fn max_at_root(&self, var: Var) -> i32 {
        -self.root[(-var).slot()].bound()
    }

    pub fn is_fixed(&self, var: Var) -> bool {
        self.min(var) == self.max(var)
    }

    pub fn holds(&self, lit: Lit) -> bool {
        self.strongest(lit.var()) >= lit
    }

    pub fn holds_at_root(&self, lit: Lit) -> bool {
        self.root[lit.var().slot()] >= lit
    }

    pub fn level(&self) -> usize {
        self.level_starts.len()
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn refused(&self) -> (Lit, Reason) {
        self.refused
    }

    /// The decisions that opened the levels above `level`.
    pub fn decisions_above(&self, level: usize) -> impl Iterator<Item = Lit> {
        self.level_starts[level..].iter().map(|&start| self.events[start].lit)
    }

    /// The index of the event that first made `lit` hold. It must not hold at the root.
    pub fn cause(&self, lit: Lit) -> usize {
        let mut index = self.latest[lit.var().slot()] as usize;
        while self.events[index].before >= lit {
            index = self.events[index].prior as usize;
        }
        index
    }

    #[inline(always)]
    pub fn imply(&mut self, lit: Lit, reason: Reason) -> Result<(), Conflict> {
        if self.holds(lit) {
            return Ok(());
        }
        if self.holds(!lit) {
            self.refused = (lit, reason);
            return Err(Conflict);
        }
        self.record(lit, reason);
        Ok(())
    }

    /// Propagates `x + a + b <= 0`, where `known` is a lower bound of `x`.
    #[inline(always)]
    pub fn limit_sum(&mut self, known: Lit, a: Var, b: Var) -> Result<(), Conflict> {
        for (bounded, other) in [(a, self.strongest(b)), (b, self.strongest(a))] {
            let bound = bounded.at_most(-known.bound() - other.bound());
            self.imply(bound, Reason::Linear([other, known, Lit::TRUE]))?;
        }
        Ok(())
    }

    /// Opens a level with `lit`, whose negation must not hold.
    pub fn decide(&mut self, lit: Lit) {
        self.level_starts.push(self.events.len());
        if !self.holds(lit) {
            self.record(lit, Reason::Decision);
        }
    }

    /// Makes `lit` hold. Neither it nor its negation may hold yet.
    #[inline(always)]
    pub fn record(&mut self, lit: Lit, reason: Reason) {
        let slot = lit.var().slot();
        let before = std::mem::replace(&mut self.current[slot], lit);
        let prior = std::mem::replace(&mut self.latest[slot], self.events.len() as u32);
        self.events.push(Event { lit, before, reason, level: self.level() as u32, prior });
    }

    /// The next change to propagate: the literal that held before, and the one after.
    pub fn next_change(&mut self) -> Option<(Lit, Lit)> {
        let &Event { lit, before, .. } = self.events.get(self.propagated)?;
        self.propagated += 1;
        if self.level() == 0 {
            self.root[lit.var().slot()] = lit;
        }
        Some((before, lit))
    }

    /// Frees the propagated history, if it is all at the root and so never looked at again.
    pub fn forget_root_events(&mut self) {
        if self.level() == 0 && 2 * self.propagated >= self.events.len() {
            self.events.drain(..self.propagated);
            self.propagated = 0;
        }
    }

    /// Takes back every level above `level`, and reports each literal that is taken back.
    pub fn backtrack(&mut self, level: usize, mut undone: impl FnMut(Lit)) {
        let Some(&start) = self.level_starts.get(level) else { return };
        for event in self.events[start..].iter().rev() {
            let slot = event.lit.var().slot();
            self.current[slot] = event.before;
            self.latest[slot] = event.prior;
            undone(event.lit);
        }
        self.events.truncate(start);
        self.level_starts.truncate(level);
        self.propagated = start;
    }
}
