//! Variables for the engine, and a limit on a sum of some of them.
//!
//! The sum is a tree that halves the room again and again. So a learned clause can say what one
//! part of the room loses at least, and the clauses about different parts add up.

use crate::cdcl::{Conflict, Lit, Rules, Trail, Var};
use crate::grid::Pos;

pub struct Sums {
    /// By variable.
    nodes: Vec<Node>,
}

pub struct Term {
    pub at: Pos,
    pub amount: Var,
}

#[derive(Clone, Copy, Default)]
struct Node {
    max: i16,
    is_choice: bool,
    /// It is at least the sum of these.
    parts: Option<[Var; 2]>,
    whole: Option<Whole>,
}

/// What a variable is a part of.
#[derive(Clone, Copy)]
struct Whole {
    sum: Var,
    rest: Var,
}

impl Default for Sums {
    /// The first variable is the one that [`Lit::TRUE`] speaks of.
    fn default() -> Self {
        Self { nodes: vec![Node::default()] }
    }
}

impl Sums {
    pub fn choice(&mut self) -> Lit {
        self.add(Node { max: 1, is_choice: true, ..Node::default() }).at_least(1)
    }

    pub fn amount(&mut self, max: i16) -> Var {
        self.add(Node { max, ..Node::default() })
    }

    /// Keeps the sum of `terms` to `most`, which none exceeds by itself. Returns that sum.
    pub fn limit(&mut self, terms: &mut [Term], most: i16) -> Var {
        match terms {
            [] => return self.amount(0),
            [only] => return only.amount,
            _ => {}
        }
        let extent = |axis: fn(&Term) -> usize| {
            let places = || terms.iter().map(axis);
            places().max().unwrap_or(0) - places().min().unwrap_or(0)
        };
        let is_tall = extent(|term| term.at.row) > extent(|term| term.at.col);
        terms.sort_by_key(
            |&Term { at, .. }| if is_tall { [at.row, at.col] } else { [at.col, at.row] },
        );
        let (early, late) = terms.split_at_mut(terms.len() / 2);
        let (a, b) = (self.limit(early, most), self.limit(late, most));
        let max = most.min(self.nodes[a.id()].max + self.nodes[b.id()].max);
        let sum = self.add(Node { max, parts: Some([a, b]), ..Node::default() });
        self.nodes[a.id()].whole = Some(Whole { sum, rest: b });
        self.nodes[b.id()].whole = Some(Whole { sum, rest: a });
        sum
    }

    pub fn maxima(&self) -> Vec<i16> {
        self.nodes.iter().map(|node| node.max).collect()
    }

    fn add(&mut self, node: Node) -> Var {
        self.nodes.push(node);
        Var::new(self.nodes.len() - 1)
    }
}

impl Rules for Sums {
    fn propagate(&self, _: Lit, now: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let is_upper_bound = now.var().is_negative();
        match self.nodes[now.var().id()] {
            Node { parts: Some([a, b]), .. } if is_upper_bound => trail.limit_sum(now, a, b),
            Node { whole: Some(Whole { sum, rest }), .. } if !is_upper_bound => {
                trail.limit_sum(now, -sum, rest)
            }
            _ => Ok(()),
        }
    }

    fn urgency(&self, var: Var) -> u8 {
        self.nodes[var.id()].is_choice.into()
    }
}
