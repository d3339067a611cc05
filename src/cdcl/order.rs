//! Chooses decisions: the literal most active in recent conflicts, on the side it last took.
//!
//! Activity is kept for each literal, which takes half the conflicts that one for each variable
//! does. A large board has millions of literals, so a variable gets its own at its first conflict.

use super::heap::Heap;
use super::learn::LearnedClause;
use super::literal::{Lit, Var};
use super::trail::Trail;

#[derive(Default)]
pub struct Order {
    vars: Vec<VarState>,
    /// The literals that have an activity, by their item in `active`.
    lits: Vec<Lit>,
    active: Heap,
    /// Items that left `active` because they were settled, with the level at which they left.
    settled: Vec<(usize, usize)>,
    /// What to decide when no active literal is open. It holds at least all open variables.
    idle: Vec<Var>,
}

#[derive(Clone, Copy)]
struct VarState {
    /// The item of `var >= 1`. The greater bounds follow it.
    first_item: Option<u32>,
    preferred: i16,
    is_idle: bool,
}

/// Bounds the memory. Variables that come too late for an activity are still decided as idle ones.
const MAX_ITEMS: usize = 2_000_000;

impl Order {
    pub fn new(trail: &Trail, urgency: impl Fn(Var) -> u8) -> Self {
        let all = (0..trail.var_count()).map(Var::new);
        let state = |var| VarState {
            first_item: None,
            preferred: middle(var, trail) as i16,
            is_idle: !trail.is_fixed(var),
        };
        let vars: Vec<VarState> = all.clone().map(state).collect();
        let mut by_urgency = [const { Vec::new() }; 3];
        for var in all.filter(|var| vars[var.id()].is_idle) {
            by_urgency[usize::from(urgency(var))].push(var);
        }
        Self { vars, idle: by_urgency.concat(), ..Self::default() }
    }

    pub fn next_decision(&mut self, trail: &Trail) -> Option<Lit> {
        let lit = self.most_active(trail).or_else(|| self.next_idle(trail))?;
        let is_preferred = i32::from(self.vars[lit.var().id()].preferred) >= lit.bound();
        Some(if is_preferred { lit } else { !lit })
    }

    fn most_active(&mut self, trail: &Trail) -> Option<Lit> {
        loop {
            let item = self.active.peek()?;
            let lit = self.lits[item];
            if !trail.holds(lit) && !trail.holds(!lit) {
                return Some(lit);
            }
            self.active.pop();
            self.settled.push((item, trail.level()));
        }
    }

    fn next_idle(&mut self, trail: &Trail) -> Option<Lit> {
        while let Some(var) = self.idle.pop_if(|var| trail.is_fixed(*var)) {
            self.vars[var.id()].is_idle = false;
        }
        self.idle.last().map(|&var| var.at_least(middle(var, trail)))
    }

    /// Takes the trail back to `level`, and with it the choice of what is open.
    pub fn backtrack(&mut self, trail: &mut Trail, level: usize) {
        trail.backtrack(level, |lit| {
            self.prefer(lit);
            let id = lit.var().id();
            if !std::mem::replace(&mut self.vars[id].is_idle, true) {
                self.idle.push(Var::new(id));
            }
        });
        while let Some((item, _)) = self.settled.pop_if(|(_, left_at)| *left_at > level) {
            self.active.insert(item);
        }
    }

    /// Moves the preferred value of `lit`'s variable just far enough to satisfy it.
    pub fn prefer(&mut self, lit: Lit) {
        let preferred = &mut self.vars[lit.var().id()].preferred;
        let sign = if lit.var().is_negative() { -1 } else { 1 };
        *preferred = sign * (lit.bound() as i16).max(sign * *preferred);
    }

    /// Favours the literals of a conflict, and the more so the shorter the clause that it taught.
    pub fn reward(&mut self, learned: &LearnedClause, trail: &Trail) {
        let weight = 1.0 / learned.clause.len() as f32;
        for &lit in &learned.involved {
            if let Some(item) = self.item(lit, trail) {
                self.active.bump(item, weight);
            }
        }
        self.active.decay();
    }

    /// The same for a literal and its negation. Neither may hold at the root.
    fn item(&mut self, lit: Lit, trail: &Trail) -> Option<usize> {
        let lit = if lit.var().is_negative() { !lit } else { lit };
        let var = lit.var();
        let first = &mut self.vars[var.id()].first_item;
        if first.is_none() && self.lits.len() < MAX_ITEMS {
            *first = Some(self.lits.len() as u32);
            self.lits.extend((1..=trail.max_at_root(var)).map(|bound| var.at_least(bound)));
            self.active.resize(self.lits.len());
        }
        first.map(|first| first as usize + lit.bound() as usize - 1)
    }
}

/// Rounded up, so that an open variable can be on either side of `var >= middle`.
fn middle(var: Var, trail: &Trail) -> i32 {
    (trail.min(var) + trail.max(var) + 1) / 2
}
