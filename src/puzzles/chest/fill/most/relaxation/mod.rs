//! A linear relaxation, whose prices bound the count and steer the search.
//!
//! Pieces may be placed in fractions, under some [`Limits`]. Put any prices on the limits. The worth
//! of all that the limits allow, plus the profit of every piece that earns more than it pays, is a
//! bound (weak duality). So floating point only proposes prices, by primal-dual hybrid gradient
//! steps, and the bound is summed exactly from them.

mod blocks;
mod cliques;
mod variables;

pub use self::blocks::{Block, Blocks};
pub use self::cliques::{Cliques, Sides};
use self::variables::{Frame, Variables, sum, write};
use super::pieces::{self, Pieces};
use crate::grid::Pos;
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::meter::{Meter, Work};
use crate::puzzles::chest::room::Room;

/// The worth of one chest, in whole numbers.
pub const CHEST: i64 = 1 << 20;

/// The work of one step, for each cell.
pub const STEP_COST: Work = 3;

// A rate is the inverse sum of the coefficients in its column or row, which makes the method converge.
// The balance between amounts and prices is free, and found by trial.
const BALANCE: f32 = 2.0;
const SINGLE_RATE: f32 = BALANCE / 8.0;

#[derive(Clone)]
pub struct Relaxation<L> {
    frame: Frame,
    amounts: Pieces<Variables>,
    limits: L,
}

/// A kind of limit, with a price on each. Every limit lies within a 2×2 block.
pub trait Limits: Clone {
    const DOUBLE_RATE: f32;

    fn new(room: &Room, frame: &Frame) -> Self;
    /// Moves the amounts towards profit.
    fn climb(&self, frame: &Frame, amounts: &mut Pieces<Variables>, heading: &mut Heading);
    /// Raises the prices of the limits that the amounts are about to exceed.
    fn raise(&mut self, frame: &Frame, heading: &Heading);
    /// What each piece that starts here pays.
    fn costs(&self, frame: &Frame, at: Pos) -> Pieces<i64>;
    /// The worth of all that the limits allow whose last cell is `at`.
    fn worth(&self, frame: &Frame, at: Pos) -> i64;
}

/// Where a step is taking the amounts.
pub struct Heading {
    /// What a single earns in each cell.
    margin: Vec<f32>,
    pieces: Pieces<Vec<f32>>,
    /// How much chest that makes in each cell.
    cover: Vec<f32>,
}

impl<L: Limits> Relaxation<L> {
    pub fn new(room: &Room, meter: &mut Meter) -> Result<Self, GaveUp> {
        let frame = Frame::of(room);
        let [single, across, down] = [(); 3].map(|()| frame.variables());
        let limits = L::new(room, &frame);
        let mut this = Self { frame, amounts: Pieces { single, across, down }, limits };
        for at in room.positions() {
            meter.spend(1, 10 * STEP_COST)?;
            this.restrict(room, at);
        }
        Ok(this)
    }

    /// Leaves only the pieces that `room` allows, after a change to it at `changed`.
    pub fn follow(&mut self, room: &Room, changed: Pos) {
        let near = |index: usize, end: usize| index.saturating_sub(2)..end.min(index + 2);
        for row in near(changed.row, room.height()) {
            for col in near(changed.col, room.width()) {
                self.restrict(room, Pos::new(row, col));
            }
        }
    }

    fn restrict(&mut self, room: &Room, at: Pos) {
        let (cell, allowed) = (self.frame.number(at), pieces::allowed(room, at));
        let Pieces { single, across, down } = &mut self.amounts;
        single.define(cell, allowed.single, single.values[cell], SINGLE_RATE);
        across.define(cell, allowed.across, across.values[cell], L::DOUBLE_RATE);
        down.define(cell, allowed.down, down.values[cell], L::DOUBLE_RATE);
    }

    pub fn improve(&mut self, steps: usize, meter: &mut Meter) -> Result<(), GaveUp> {
        let Self { frame, amounts, limits } = self;
        let (here, len) = (frame.span.start, frame.span.len());
        let [margin, cover, single, across, down] = [(); 5].map(|()| frame.zeros());
        let mut heading = Heading { margin, cover, pieces: Pieces { single, across, down } };
        for _ in 0..steps {
            meter.spend(len, STEP_COST)?;
            limits.climb(frame, amounts, &mut heading);
            let Pieces { single, across, down } = &heading.pieces;
            let (left, up) = (here - 1, here - frame.stride);
            let covering =
                [&single[here..], &across[here..], &across[left..], &down[here..], &down[up..]];
            write(&mut heading.cover[frame.span.clone()], sum(covering, len));
            limits.raise(frame, &heading);
        }
        Ok(())
    }

    /// How much of a chest there is in this cell.
    pub fn cover(&self, at: Pos) -> f32 {
        let cell = self.frame.number(at);
        let Pieces { single, across, down } = &self.amounts;
        let doubles =
            |doubles: &Variables, step| doubles.values[cell] + doubles.values[cell - step];
        single.values[cell] + doubles(across, 1) + doubles(down, self.frame.stride)
    }

    /// The bound that the present prices prove for `room`, in units of [`CHEST`].
    pub fn bound(&self, room: &Room, meter: &mut Meter) -> Result<i64, GaveUp> {
        let mut bound = 0;
        for at in room.positions() {
            meter.spend(1, 10 * STEP_COST)?;
            bound += self.limits.worth(&self.frame, at);
            bound += best_profit(self.profits(at), pieces::allowed(room, at));
        }
        Ok(bound)
    }

    /// What each piece that starts here earns, less what it pays.
    pub fn profits(&self, at: Pos) -> Pieces<i64> {
        let Pieces { single, across, down } = self.limits.costs(&self.frame, at);
        Pieces { single: CHEST - single, across: 2 * CHEST - across, down: 2 * CHEST - down }
    }
}

/// The most that can be earned in a cell, where at most one piece starts.
pub fn best_profit(profits: Pieces<i64>, allowed: Pieces<bool>) -> i64 {
    let earn = |allowed, profit: i64| if allowed { profit.max(0) } else { 0 };
    earn(allowed.single, profits.single)
        .max(earn(allowed.across, profits.across))
        .max(earn(allowed.down, profits.down))
}

/// Each cell's price, in units of [`CHEST`].
fn whole(prices: &Variables) -> impl Fn(usize) -> i64 {
    |cell| (prices.values[cell] * CHEST as f32) as i64
}
