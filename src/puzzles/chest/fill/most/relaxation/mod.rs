//! A linear relaxation, whose prices bound the count and steer the search.
//!
//! Pieces may be placed in fractions, under one limit for each side of each 2×2 block. The pieces that
//! cover a cell of that side and the double that lies along the other all touch one another, so at
//! most one of them is placed.
//!
//! Put any prices on the limits. The worth of all that the limits allow, plus the profit of every
//! piece that earns more than it pays, is a bound (weak duality). So floating point only proposes
//! prices, by primal-dual hybrid gradient steps, and the bound is summed exactly from them.

mod variables;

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
const DOUBLE_RATE: f32 = BALANCE / 16.0;
const PRICE_RATE: f32 = 1.0 / 10.0 / BALANCE;

#[derive(Clone)]
pub struct Relaxation {
    frame: Frame,
    amounts: Pieces<Variables>,
    /// Of the top, bottom, left and right side of the block whose top left cell is at each place.
    prices: [Variables; 4],
}

pub struct Sides {
    pub top: i64,
    pub bottom: i64,
    pub left: i64,
    pub right: i64,
}

/// Where a step is taking the amounts.
struct Heading {
    /// What a single earns in each cell.
    margin: Vec<f32>,
    pieces: Pieces<Vec<f32>>,
    /// How much chest that makes in each cell.
    cover: Vec<f32>,
}

impl Relaxation {
    pub fn new(room: &Room, meter: &mut Meter) -> Result<Self, GaveUp> {
        let frame = Frame::of(room);
        let [single, across, down] = [(); 3].map(|()| frame.variables());
        let mut side = frame.variables();
        for at in room.positions() {
            let is_block = at.col + 1 < room.width() && at.row + 1 < room.height();
            // In open floor, a chest pays for eight sides.
            side.define(frame.number(at), is_block, 0.125, PRICE_RATE);
        }
        let prices = [(); 4].map(|()| side.clone());
        let mut this = Self { frame, amounts: Pieces { single, across, down }, prices };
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
        across.define(cell, allowed.across, across.values[cell], DOUBLE_RATE);
        down.define(cell, allowed.down, down.values[cell], DOUBLE_RATE);
    }

    pub fn improve(&mut self, steps: usize, meter: &mut Meter) -> Result<(), GaveUp> {
        let [margin, cover, single, across, down] = [(); 5].map(|()| self.frame.zeros());
        let mut heading = Heading { margin, cover, pieces: Pieces { single, across, down } };
        for _ in 0..steps {
            meter.spend(self.frame.span.len(), STEP_COST)?;
            self.climb(&mut heading);
            self.raise(&heading);
        }
        Ok(())
    }

    /// Moves the amounts towards profit.
    fn climb(&mut self, heading: &mut Heading) {
        let Frame { span, stride } = &self.frame;
        let (here, len) = (span.start, span.len());
        let (before, after, up, below) = (here - 1, here + 1, here - stride, here + stride);
        let Heading { margin, pieces, cover } = heading;
        let [top, bottom, left, right] = self.prices.each_ref().map(|side| &side.values);
        let rows = sum([&top[here..], &top[before..], &bottom[up..], &bottom[up - 1..]], len);
        let columns = sum([&left[here..], &left[up..], &right[before..], &right[up - 1..]], len);
        write(&mut margin[span.clone()], move |cell| 1.0 - rows(cell) - columns(cell));

        self.amounts.single.climb(span, &mut pieces.single, sum([&margin[here..]], len));
        let gain = sum([&margin[here..], &margin[after..], &top[here..], &bottom[up..]], len);
        let loss = sum([&bottom[here..], &top[up..]], len);
        self.amounts.across.climb(span, &mut pieces.across, move |cell| gain(cell) - loss(cell));
        let gain = sum([&margin[here..], &margin[below..], &left[here..], &right[before..]], len);
        let loss = sum([&right[here..], &left[before..]], len);
        self.amounts.down.climb(span, &mut pieces.down, move |cell| gain(cell) - loss(cell));

        let Pieces { single, across, down } = pieces;
        let covering =
            [&single[here..], &across[here..], &across[before..], &down[here..], &down[up..]];
        write(&mut cover[span.clone()], sum(covering, len));
    }

    /// Raises the prices of the limits that the amounts are about to exceed.
    fn raise(&mut self, Heading { cover, pieces, .. }: &Heading) {
        let Frame { span, stride } = &self.frame;
        let (here, len) = (span.start, span.len());
        let raise =
            |prices: &mut Variables, side: usize, opposite: usize, step, doubles: &[f32]| {
                let used = sum([&cover[side..], &cover[side + step..], &doubles[opposite..]], len);
                let twice = &doubles[side..][..len];
                prices.raise(span, |cell| used(cell) - twice[cell] - 1.0);
            };
        let [top, bottom, left, right] = &mut self.prices;
        raise(top, here, here + stride, 1, &pieces.across);
        raise(bottom, here + stride, here, 1, &pieces.across);
        raise(left, here, here + 1, *stride, &pieces.down);
        raise(right, here + 1, here, *stride, &pieces.down);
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
            let Sides { top, bottom, left, right } = self.prices(at);
            bound += top + bottom + left + right;
            bound += best_profit(self.profits(at), pieces::allowed(room, at));
        }
        Ok(bound)
    }

    /// Those of the block whose top left cell is `at`.
    pub fn prices(&self, at: Pos) -> Sides {
        let price = |side| whole(side)(self.frame.number(at));
        let [top, bottom, left, right] = self.prices.each_ref().map(price);
        Sides { top, bottom, left, right }
    }

    /// What each piece that starts here earns, less what it pays.
    pub fn profits(&self, at: Pos) -> Pieces<i64> {
        let (cell, stride) = (self.frame.number(at), self.frame.stride);
        let [top, bottom, left, right] = self.prices.each_ref().map(whole);
        let cost = |cell: usize| {
            let up = cell - stride;
            let rows = top(cell) + top(cell - 1) + bottom(up) + bottom(up - 1);
            rows + left(cell) + left(up) + right(cell - 1) + right(up - 1)
        };
        let (single, up, before) = (cost(cell), cell - stride, cell - 1);
        // A double pays only once for the sides that it lies on, and also for those opposite.
        let across = single + cost(cell + 1) - top(cell) - bottom(up) + bottom(cell) + top(up);
        let down =
            single + cost(cell + stride) - left(cell) - right(before) + right(cell) + left(before);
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
