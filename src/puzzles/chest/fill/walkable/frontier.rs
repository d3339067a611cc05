//! A dynamic program that decides one cell at a time, in reading order.
//!
//! A state sums up what the decided cells mean for the rest. Of the partial layouts that share a
//! state, only the one with the highest score goes on.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::grid::Grid;
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::meter::{Meter, Work};
use crate::puzzles::chest::room::{Room, Tile};

pub struct Frontier<S> {
    current: Vec<Partial<S>>,
    next: Successors<S>,
    /// The last step of every partial layout that was ever extended.
    trail: Vec<Transition>,
}

/// Collects the ways to decide the next cell.
pub struct Successors<S> {
    partials: Vec<Partial<S>>,
    index: FxHashMap<S, u32>,
    /// The place in the trail of the layout being extended.
    parent: usize,
}

#[derive(Clone, Copy)]
struct Partial<S> {
    state: S,
    score: i64,
    step: Transition,
}

/// A place in the trail, above one bit that says whether this cell got a chest.
#[derive(Clone, Copy)]
struct Transition(u32);

/// The work of extending one state.
pub const STATE_COST: Work = 70;

impl<S: Copy + Eq + Hash> Frontier<S> {
    pub fn new(state: S) -> Self {
        Self {
            current: vec![Partial { state, score: 0, step: Transition(0) }],
            next: Successors { partials: Vec::new(), index: FxHashMap::default(), parent: 0 },
            trail: Vec::new(),
        }
    }

    /// Decides the next cell. `extend` gets each state with its score.
    pub fn advance(
        &mut self,
        meter: &mut Meter,
        extend: impl Fn(S, i64, &mut Successors<S>),
    ) -> Result<(), GaveUp> {
        for partial in self.current.drain(..) {
            meter.spend(1, STATE_COST)?;
            self.next.parent = self.trail.len();
            self.trail.push(partial.step);
            extend(partial.state, partial.score, &mut self.next);
        }
        self.next.index.clear();
        std::mem::swap(&mut self.current, &mut self.next.partials);
        Ok(())
    }

    pub fn states(&self) -> usize {
        self.current.len()
    }

    /// Once every cell of `room` is decided, the best layout whose state is accepted.
    pub fn best_layout(&self, room: &Room, accept: impl Fn(S) -> bool) -> Option<Room> {
        let accepted = self.current.iter().filter(|partial| accept(partial.state));
        let mut step = accepted.max_by_key(|partial| partial.score)?.step;
        let mut tiles = room.cells().to_vec();
        for tile in tiles.iter_mut().rev() {
            if step.0 & 1 == 1 {
                *tile = Tile::Chest;
            }
            step = self.trail[step.0 as usize >> 1];
        }
        Some(Grid::from_cells(room.width(), room.height(), tiles))
    }
}

impl<S: Copy + Eq + Hash> Successors<S> {
    pub fn offer(&mut self, state: S, score: i64, is_chest: bool) {
        let step = Transition((self.parent as u32) << 1 | u32::from(is_chest));
        let partial = Partial { state, score, step };
        match self.index.entry(state) {
            Entry::Vacant(entry) => {
                entry.insert(self.partials.len() as u32);
                self.partials.push(partial);
            }
            Entry::Occupied(entry) => {
                let rival = &mut self.partials[*entry.get() as usize];
                if score > rival.score {
                    *rival = partial;
                }
            }
        }
    }
}
