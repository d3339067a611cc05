//! The clauses, each watched at its first two literals.

use std::cmp::Reverse;
use std::ops::Range;

use super::literal::{Lit, Var};
use super::trail::{ClauseId, Conflict, Reason, Trail};
use crate::puzzle::{Budget, GaveUp};

#[derive(Default)]
pub struct Clauses {
    clauses: Vec<Clause>,
    lits: Vec<Lit>,
    /// How many of them are not learnt.
    facts: usize,
    learnt_lits: usize,
    reductions: usize,
    /// For each literal, the clauses to visit when it comes to hold.
    watches: Vec<Vec<Watch>>,
    /// By slot: where its literals start in `watches`. A large board has millions of literals, so
    /// a variable gets lists only once it is watched.
    first_lists: Vec<Option<u32>>,
}

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    len: u32,
    /// How many decision levels it spanned when learnt. The fewer, the more useful.
    glue: u32,
    /// Whether it took part in a conflict since the last reduction.
    used: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    /// Another of the clause's literals. While it holds, the clause need not be read.
    blocker: Lit,
    clause: ClauseId,
}

/// The glue of a clause that is not learnt, and so is never dropped.
pub const FACT: u32 = 0;

const FIRST_LIMIT: usize = 1200;
const LIMIT_GROWTH: usize = 150;
const MAX_LEARNT_LITS: usize = 1 << 22;

impl Clauses {
    /// Whether it is time to [`Self::reduce`]. The longer a search runs, the more it may keep.
    pub fn is_full(&self) -> bool {
        self.clauses.len() - self.facts > FIRST_LIMIT + LIMIT_GROWTH * self.reductions
            || self.learnt_lits > MAX_LEARNT_LITS
    }

    pub fn list_count(&self) -> usize {
        self.watches.len()
    }

    /// While a clause is a reason, the literal that it implied comes first.
    pub fn lits(&self, id: ClauseId) -> &[Lit] {
        &self.lits[self.clauses[id.0 as usize].range()]
    }

    pub fn mark_used(&mut self, reason: Reason) {
        if let Reason::Clause(id) = reason {
            self.clauses[id.0 as usize].used = true;
        }
    }

    pub fn add(&mut self, lits: &[Lit], glue: u32, trail: &Trail) -> ClauseId {
        self.first_lists.resize(2 * trail.var_count(), None);
        let clause = ClauseId(self.clauses.len() as u32);
        let (start, len) = (self.lits.len() as u32, lits.len() as u32);
        self.clauses.push(Clause { start, len, glue, used: false });
        self.facts += usize::from(glue == FACT);
        self.learnt_lits += if glue == FACT { 0 } else { lits.len() };
        self.lits.extend_from_slice(lits);
        self.watch(lits[0], Watch { blocker: lits[1], clause }, trail);
        self.watch(lits[1], Watch { blocker: lits[0], clause }, trail);
        clause
    }

    /// Visits the clauses that lost a watched literal when a bound rose from `before` to `now`.
    #[inline(always)]
    pub fn propagate(&mut self, before: Lit, now: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let Some(&Some(first)) = self.first_lists.get(now.var().slot()) else { return Ok(()) };
        let mut trigger = now;
        while trigger > before {
            let list = first as usize + place(trigger);
            if !self.watches[list].is_empty() {
                let mut watches = std::mem::take(&mut self.watches[list]);
                let outcome = self.visit(&mut watches, !trigger, trail);
                self.watches[list] = watches;
                outcome?;
            }
            trigger = trigger.weakened(1);
        }
        Ok(())
    }

    /// Finds each clause another literal to watch than `lost`, or else implies its last one.
    fn visit(
        &mut self,
        watches: &mut Vec<Watch>,
        lost: Lit,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let mut next = 0;
        while let Some(watch) = watches.get_mut(next) {
            next += 1;
            if trail.holds(watch.blocker) {
                continue;
            }
            let lits = &mut self.lits[self.clauses[watch.clause.0 as usize].range()];
            let other = lits[usize::from(lits[0] == lost)];
            watch.blocker = other;
            if trail.holds(other) {
                continue;
            }
            (lits[0], lits[1]) = (other, lost);
            match lits[2..].iter().position(|&lit| !trail.holds(!lit)) {
                Some(open) if trail.holds(lits[open + 2]) => watch.blocker = lits[open + 2],
                Some(open) => {
                    lits.swap(1, open + 2);
                    let lit = lits[1];
                    next -= 1;
                    self.watch(lit, watches.swap_remove(next), trail);
                }
                None => trail.imply(other, Reason::Clause(watch.clause))?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn watch(&mut self, lit: Lit, watch: Watch, trail: &Trail) {
        let var = (!lit).var();
        let first = *self.first_lists[var.slot()].get_or_insert_with(|| {
            let first = self.watches.len();
            let bounds = trail.max_at_root(Var::new(var.id())) as usize + 1;
            self.watches.resize_with(first + bounds, Vec::new);
            first as u32
        });
        self.watches[first as usize + place(!lit)].push(watch);
    }

    /// Drops the less useful half of the learnt. The trail must be at the root, and fully propagated.
    pub fn reduce(&mut self, trail: &Trail, budget: &Budget) -> Result<(), GaveUp> {
        self.reductions += 1;
        self.learnt_lits = 0;
        let mut clauses = std::mem::take(&mut self.clauses);
        let lits = std::mem::take(&mut self.lits);
        self.watches.iter_mut().for_each(Vec::clear);
        clauses.sort_unstable_by_key(|it| (it.glue > 2 && !it.used, it.glue, Reverse(it.start)));
        let facts = std::mem::take(&mut self.facts);
        clauses.truncate(facts + (clauses.len() - facts) / 2);
        let mut open = Vec::new();
        for (index, clause) in clauses.into_iter().enumerate() {
            if index % 1024 == 0 {
                budget.check()?;
            }
            let lits = &lits[clause.range()];
            if !lits.iter().any(|&lit| trail.holds(lit)) {
                open.clear();
                open.extend(lits.iter().filter(|&&lit| !trail.holds(!lit)));
                self.add(&open, clause.glue, trail);
            }
        }
        Ok(())
    }
}

impl Clause {
    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// No variable takes both positive and negative values, so a bound's size tells it from the others.
fn place(trigger: Lit) -> usize {
    trigger.bound().unsigned_abs() as usize
}
