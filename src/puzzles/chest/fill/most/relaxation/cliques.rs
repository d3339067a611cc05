//! Tighter limits, one for each side of each 2×2 block. The pieces that cover a cell of that side and
//! the double that lies along the other all touch one another, so at most one of them is placed.
//!
//! They imply the plain limits, and prove most of the halls that those leave open.

use super::variables::{Frame, Variables, sum, write};
use super::{BALANCE, Heading, Limits, Pieces, Relaxation, whole};
use crate::grid::Pos;
use crate::puzzles::chest::room::Room;

const RATE: f32 = 1.0 / 10.0 / BALANCE;

/// The prices of the top, bottom, left and right side of the block whose top left cell is at each place.
#[derive(Clone)]
pub struct Cliques([Variables; 4]);

pub struct Sides<T> {
    pub top: T,
    pub bottom: T,
    pub left: T,
    pub right: T,
}

impl Relaxation<Cliques> {
    /// Those of the block whose top left cell is `at`.
    pub fn prices(&self, at: Pos) -> Sides<i64> {
        let price = |side| whole(side)(self.frame.number(at));
        let [top, bottom, left, right] = self.limits.0.each_ref().map(price);
        Sides { top, bottom, left, right }
    }
}

impl Limits for Cliques {
    const DOUBLE_RATE: f32 = BALANCE / 16.0;

    fn new(room: &Room, frame: &Frame) -> Self {
        let mut side = frame.variables();
        for at in room.positions() {
            let is_block = at.col + 1 < room.width() && at.row + 1 < room.height();
            // In open floor, a chest pays for eight sides.
            side.define(frame.number(at), is_block, 0.125, RATE);
        }
        Self([(); 4].map(|()| side.clone()))
    }

    fn climb(&self, frame: &Frame, amounts: &mut Pieces<Variables>, heading: &mut Heading) {
        let Frame { span, stride } = frame;
        let (here, len) = (span.start, span.len());
        let (before, after, up, below) = (here - 1, here + 1, here - stride, here + stride);
        let Heading { margin, pieces, .. } = heading;
        let [top, bottom, left, right] = self.0.each_ref().map(|side| &side.values);
        let rows = sum([&top[here..], &top[before..], &bottom[up..], &bottom[up - 1..]], len);
        let columns = sum([&left[here..], &left[up..], &right[before..], &right[up - 1..]], len);
        write(&mut margin[span.clone()], move |cell| 1.0 - rows(cell) - columns(cell));

        amounts.single.climb(span, &mut pieces.single, sum([&margin[here..]], len));
        let gain = sum([&margin[here..], &margin[after..], &top[here..], &bottom[up..]], len);
        let loss = sum([&bottom[here..], &top[up..]], len);
        amounts.across.climb(span, &mut pieces.across, move |cell| gain(cell) - loss(cell));
        let gain = sum([&margin[here..], &margin[below..], &left[here..], &right[before..]], len);
        let loss = sum([&right[here..], &left[before..]], len);
        amounts.down.climb(span, &mut pieces.down, move |cell| gain(cell) - loss(cell));
    }

    fn raise(&mut self, Frame { span, stride }: &Frame, Heading { cover, pieces, .. }: &Heading) {
        let (here, len) = (span.start, span.len());
        let raise =
            |prices: &mut Variables, side: usize, opposite: usize, step, doubles: &[f32]| {
                let used = sum([&cover[side..], &cover[side + step..], &doubles[opposite..]], len);
                let twice = &doubles[side..][..len];
                prices.raise(span, |cell| used(cell) - twice[cell] - 1.0);
            };
        let [top, bottom, left, right] = &mut self.0;
        raise(top, here, here + stride, 1, &pieces.across);
        raise(bottom, here + stride, here, 1, &pieces.across);
        raise(left, here, here + 1, *stride, &pieces.down);
        raise(right, here + 1, here, *stride, &pieces.down);
    }

    fn costs(&self, frame: &Frame, at: Pos) -> Pieces<i64> {
        let (cell, stride) = (frame.number(at), frame.stride);
        let [top, bottom, left, right] = self.0.each_ref().map(whole);
        let cost = |cell: usize| {
            let up = cell - stride;
            let rows = top(cell) + top(cell - 1) + bottom(up) + bottom(up - 1);
            rows + left(cell) + left(up) + right(cell - 1) + right(up - 1)
        };
        let (single, up, before) = (cost(cell), cell - stride, cell - 1);
        // A double pays only once for the sides that it lies on, and also for those opposite.
        Pieces {
            single,
            across: single + cost(cell + 1) - top(cell) - bottom(up) + bottom(cell) + top(up),
            down: single + cost(cell + stride) - left(cell) - right(before)
                + right(cell)
                + left(before),
        }
    }

    fn worth(&self, frame: &Frame, at: Pos) -> i64 {
        let block = frame.number(at) - frame.stride - 1;
        self.0.iter().map(|side| whole(side)(block)).sum()
    }
}
