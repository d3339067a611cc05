//! Traces a conflict back to a clause that rules out its cause.

use super::clauses::Clauses;
use super::literal::Lit;
use super::trail::{Reason, Trail};

/// Scratch space, kept between conflicts. Between them every mark is clear.
#[derive(Default)]
pub struct Learner {
    /// By event: how much of it the conflict needs, or `Lit::TRUE` for nothing.
    needed: Vec<Lit>,
    /// The needed events from below the conflict's level.
    earlier: Vec<usize>,
    /// By slot: the strongest literal known to follow from those kept so far.
    entailed: Vec<Lit>,
    entailed_slots: Vec<usize>,
    /// By event: whether it is known not to follow.
    independent: Vec<bool>,
    independent_events: Vec<usize>,
    learned: LearnedClause,
}

#[derive(Default)]
pub struct LearnedClause {
    /// The first literal is implied at `level`, where the second became false.
    pub clause: Vec<Lit>,
    pub level: usize,
    /// How many levels above the assumptions the clause spans.
    pub glue: u32,
    /// Every literal met on the way, as often as it was met.
    pub involved: Vec<Lit>,
}

/// How many reasons deep to look for a proof that a literal is not needed.
const MAX_DEPTH: usize = 30;

impl Learner {
    /// Learns from the trail's conflict, unless that rests on no decision at all.
    pub fn analyze(
        &mut self,
        trail: &Trail,
        clauses: &mut Clauses,
        assumed: usize,
    ) -> Option<&LearnedClause> {
        if trail.level() == 0 {
            return None;
        }
        self.make_room(trail);
        let pivot = self.trace(trail, clauses)?;
        self.earlier.sort_unstable();
        self.minimize(trail, clauses);
        self.write_learned(pivot, trail, assumed);
        for slot in self.entailed_slots.drain(..) {
            self.entailed[slot] = Lit::TRUE;
        }
        for index in self.independent_events.drain(..) {
            self.independent[index] = false;
        }
        Some(&self.learned)
    }

    /// The levels, highest first, of the decisions that made `lit` hold.
    pub fn levels_behind(&mut self, lit: Lit, trail: &Trail, clauses: &Clauses) -> Vec<usize> {
        self.make_room(trail);
        let mut levels = Vec::new();
        self.need(lit, trail);
        for (index, event) in trail.events().iter().enumerate().rev() {
            match (std::mem::replace(&mut self.needed[index], Lit::TRUE), event.reason) {
                (Lit::TRUE, _) => {}
                (_, Reason::Decision) => levels.push(event.level as usize),
                (needed, reason) => each_premise(event.lit, needed, reason, clauses, |premise| {
                    self.need(premise, trail);
                }),
            }
        }
        levels
    }

    fn make_room(&mut self, trail: &Trail) {
        let events = self.needed.len().max(trail.events().len());
        self.needed.resize(events, Lit::TRUE);
        self.independent.resize(events, false);
        self.entailed.resize(2 * trail.var_count(), Lit::TRUE);
        self.learned.involved.clear();
    }

    /// Replaces events by their reasons until one literal of the conflict's level is left.
    fn trace(&mut self, trail: &Trail, clauses: &mut Clauses) -> Option<Lit> {
        let events = trail.events();
        let (refused, reason) = trail.refused();
        let opposed = trail.strongest(-refused.var());
        self.earlier.clear();
        let mut start_from = |lit| {
            let cause = self.need(lit, trail);
            self.earlier.extend(cause);
        };
        start_from(opposed);
        each_premise(refused, !opposed, reason, clauses, start_from);
        clauses.mark_used(reason);

        // A weakened reason may lie wholly below the trail's level.
        let last = *self.earlier.iter().max()?;
        let level = events[last].level;
        let mut open = self.earlier.extract_if(.., |index| events[*index].level == level).count();
        for (index, event) in events[..=last].iter().enumerate().rev() {
            let needed = std::mem::replace(&mut self.needed[index], Lit::TRUE);
            if needed == Lit::TRUE {
                continue;
            }
            open -= 1;
            if open == 0 {
                return Some(needed);
            }
            clauses.mark_used(event.reason);
            each_premise(event.lit, needed, event.reason, clauses, |premise| {
                match self.need(premise, trail) {
                    Some(cause) if events[cause].level == level => open += 1,
                    Some(cause) => self.earlier.push(cause),
                    None => {}
                }
            });
        }
        unreachable!("a level's decision ends the trace at the latest")
    }

    /// Marks the event behind `lit` as needed, and returns it if it was not before.
    #[inline(always)]
    fn need(&mut self, lit: Lit, trail: &Trail) -> Option<usize> {
        if trail.holds_at_root(lit) {
            return None;
        }
        self.learned.involved.push(lit);
        let index = trail.cause(lit);
        let before = self.needed[index];
        self.needed[index] = before.max(lit);
        (before == Lit::TRUE).then_some(index)
    }

    /// Drops the literals that follow from those before them on the trail.
    fn minimize(&mut self, trail: &Trail, clauses: &Clauses) {
        let mut earlier = std::mem::take(&mut self.earlier);
        earlier.retain(|&index| {
            let lit = self.needed[index];
            let follows = self.follows(index, lit, trail, clauses, MAX_DEPTH);
            if follows {
                self.needed[index] = Lit::TRUE;
            }
            self.entail(lit);
            !follows
        });
        self.earlier = earlier;
    }

    /// Whether an event's reason, as far as `lit` needs it, follows from the literals kept.
    fn follows(
        &mut self,
        index: usize,
        lit: Lit,
        trail: &Trail,
        clauses: &Clauses,
        depth: usize,
    ) -> bool {
        let event = &trail.events()[index];
        if depth == 0 || self.independent[index] || matches!(event.reason, Reason::Decision) {
            return false;
        }
        let follows = all_premises(event.lit, lit, event.reason, clauses, |premise| {
            trail.holds_at_root(premise) | (self.entailed[premise.var().slot()] >= premise)
                || self.follows(trail.cause(premise), premise, trail, clauses, depth - 1)
        });
        if follows {
            self.entail(lit);
        } else {
            self.independent[index] = true;
            self.independent_events.push(index);
        }
        follows
    }

    fn entail(&mut self, lit: Lit) {
        let slot = lit.var().slot();
        self.entailed[slot] = self.entailed[slot].max(lit);
        self.entailed_slots.push(slot);
    }

    /// Of several bounds on one variable only the latest, which is the strongest, is written.
    /// Each kept literal has a mark in `entailed`, and the first to clear that mark wins.
    fn write_learned(&mut self, pivot: Lit, trail: &Trail, assumed: usize) {
        let learned = &mut self.learned;
        learned.clause.clear();
        learned.clause.push(!pivot);
        self.entailed[pivot.var().slot()] = Lit::TRUE;
        (learned.level, learned.glue) = (0, 1);
        let mut last_level = 0;
        for &index in self.earlier.iter().rev() {
            let lit = std::mem::replace(&mut self.needed[index], Lit::TRUE);
            if std::mem::replace(&mut self.entailed[lit.var().slot()], Lit::TRUE) != Lit::TRUE {
                let level = trail.events()[index].level as usize;
                learned.clause.push(!lit);
                learned.level = learned.level.max(level);
                learned.glue += u32::from(level != last_level && level > assumed);
                last_level = level;
            }
        }
    }
}

/// Tests the literals that make `needed` hold, where `reason` gave the no weaker `implied`.
#[inline(always)]
fn all_premises(
    implied: Lit,
    needed: Lit,
    reason: Reason,
    clauses: &Clauses,
    mut test: impl FnMut(Lit) -> bool,
) -> bool {
    let lits = match reason {
        Reason::Decision => return true,
        Reason::Clause(id) => return clauses.lits(id)[1..].iter().all(|&lit| test(!lit)),
        Reason::Rule(lits) => lits,
        Reason::Linear([first, second, third]) => {
            [first.weakened(implied.bound() - needed.bound()), second, third, Lit::TRUE]
        }
    };
    lits.into_iter().take_while(|&lit| lit != Lit::TRUE).all(test)
}

#[inline(always)]
fn each_premise(
    implied: Lit,
    needed: Lit,
    reason: Reason,
    clauses: &Clauses,
    mut visit: impl FnMut(Lit),
) {
    all_premises(implied, needed, reason, clauses, |premise| {
        visit(premise);
        true
    });
}
