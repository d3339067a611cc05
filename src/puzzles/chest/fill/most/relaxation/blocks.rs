//! The plain limits: at most one piece covers any of two neighbouring cells, and a 2×2 block holds at
//! most two chests. In rooms of a thousand cells, they mostly overshoot by less than one chest.

use super::variables::{Frame, Variables, sum, write};
use super::{BALANCE, Heading, Limits, Pieces, Relaxation, whole};
use crate::grid::Pos;
use crate::puzzles::chest::room::Room;

const PAIR_RATE: f32 = 1.0 / 9.0 / BALANCE;
const BLOCK_RATE: f32 = 1.0 / 20.0 / BALANCE;

/// The prices of the limits whose top left cell is at each place.
#[derive(Clone)]
pub struct Blocks {
    across: Variables,
    down: Variables,
    block: Variables,
}

/// Which cells have a chest, of the 2×2 block that ends here.
#[derive(Clone, Copy, Default)]
pub struct Block {
    pub corner: bool,
    pub up: bool,
    pub left: bool,
    pub here: bool,
}

impl Limits for Blocks {
    const DOUBLE_RATE: f32 = BALANCE / 15.0;

    fn new(room: &Room, frame: &Frame) -> Self {
        let [mut across, mut down, mut block] = [(); 3].map(|()| frame.variables());
        for at in room.positions() {
            let cell = frame.number(at);
            let (has_right, has_below) = (at.col + 1 < room.width(), at.row + 1 < room.height());
            // A quarter is the right price in open floor, where a chest pays for four blocks.
            block.define(cell, has_right && has_below, 0.25, BLOCK_RATE);
            across.define(cell, has_right, 0.0, PAIR_RATE);
            down.define(cell, has_below, 0.0, PAIR_RATE);
        }
        Self { across, down, block }
    }

    fn climb(&self, frame: &Frame, amounts: &mut Pieces<Variables>, heading: &mut Heading) {
        let Frame { span, stride } = frame;
        let (here, len) = (span.start, span.len());
        let (left, right, up, below) = (here - 1, here + 1, here - stride, here + stride);
        let Heading { margin, pieces, .. } = heading;
        let [beside, stacked, block] = [&self.across.values, &self.down.values, &self.block.values];
        let pairs = [&beside[left..], &beside[here..], &stacked[up..], &stacked[here..]];
        let blocks = [&block[up - 1..], &block[up..], &block[left..], &block[here..]];
        let (pairs, blocks) = (sum(pairs, len), sum(blocks, len));
        write(&mut margin[span.clone()], move |cell| 1.0 - pairs(cell) - blocks(cell));

        let profit = sum([&margin[here..]], len);
        amounts.single.climb(span, &mut pieces.single, profit);
        let profit = sum([&margin[here..], &margin[right..], &beside[here..]], len);
        amounts.across.climb(span, &mut pieces.across, profit);
        let profit = sum([&margin[here..], &margin[below..], &stacked[here..]], len);
        amounts.down.climb(span, &mut pieces.down, profit);
    }

    fn raise(&mut self, Frame { span, stride }: &Frame, Heading { cover, pieces, .. }: &Heading) {
        let (here, len) = (span.start, span.len());
        let (right, below) = (here + 1, here + stride);
        // A double that covers both cells of a pair counts once.
        let (across, down) = (&pieces.across[here..][..len], &pieces.down[here..][..len]);
        let pair = sum([&cover[here..], &cover[right..]], len);
        self.across.raise(span, |cell| pair(cell) - across[cell] - 1.0);
        let pair = sum([&cover[here..], &cover[below..]], len);
        self.down.raise(span, |cell| pair(cell) - down[cell] - 1.0);
        let block = sum([here, right, below, below + 1].map(|start| &cover[start..]), len);
        self.block.raise(span, |cell| block(cell) - 2.0);
    }

    fn costs(&self, frame: &Frame, at: Pos) -> Pieces<i64> {
        let (cell, stride) = (frame.number(at), frame.stride);
        let [across, down, block] = [&self.across, &self.down, &self.block].map(whole);
        let cost = |cell: usize| {
            let up = cell - stride;
            let pairs = across(cell - 1) + across(cell) + down(up) + down(cell);
            pairs + block(up - 1) + block(up) + block(cell - 1) + block(cell)
        };
        let single = cost(cell);
        // A double covers both cells of one pair, and pays for it only once.
        Pieces {
            single,
            across: single + cost(cell + 1) - across(cell),
            down: single + cost(cell + stride) - down(cell),
        }
    }

    fn worth(&self, frame: &Frame, at: Pos) -> i64 {
        self.unused(frame, at, Block::default())
    }
}

impl Blocks {
    fn unused(&self, frame: &Frame, at: Pos, Block { corner, up, left, here }: Block) -> i64 {
        let (cell, stride) = (frame.number(at), frame.stride);
        let vacancies = 2 - [corner, up, left, here].map(i64::from).iter().sum::<i64>();
        vacancies * whole(&self.block)(cell - stride - 1)
            + i64::from(!(left || here)) * whole(&self.across)(cell - 1)
            + i64::from(!(up || here)) * whole(&self.down)(cell - stride)
    }
}

impl Relaxation<Blocks> {
    /// The worth of what these chests leave unused of the limits whose last cell is `at`.
    pub fn unused(&self, at: Pos, chests: Block) -> i64 {
        self.limits.unused(&self.frame, at, chests)
    }
}
