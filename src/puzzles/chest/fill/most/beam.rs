//! Closing the last gap between layout and bound, with a sweep that the prices keep small.
//!
//! A layout's score starts at the relaxation's bound, and falls whenever it leaves a priced limit
//! unused or forgoes a profit. At the end the score is its count of chests, and before that it
//! bounds every way to go on. So the sweep is a proof if it drops no score above its result.

use super::pieces::{self, Pieces};
use super::relaxation::{Block, Blocks, CHEST, Relaxation, best_profit};
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::Filling;
use crate::puzzles::chest::fill::frontier::{Frontier, Successors};
use crate::puzzles::chest::fill::meter::{Meter, Work};
use crate::puzzles::chest::room::{Room, Tile};

/// The widest room that a [`State`] describes.
pub const MAX_WIDTH: usize = 62;
const CELL_COST: Work = 80;

/// Looks for a better layout than `best`, following at most `beam` partial layouts at a time.
pub fn search(
    room: &Room,
    relaxation: &Relaxation<Blocks>,
    beam: usize,
    best: &mut Filling,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let needed = (best.chests as i64 + 1) * CHEST;
    let mut frontier = Frontier::new(State::default(), relaxation.bound(room, meter)?);
    let mut unexplored = 0;
    for (at, &tile) in room.iter() {
        meter.spend(1, CELL_COST)?;
        let allowed = pieces::allowed(room, at);
        let profits = relaxation.profits(at);
        let losses = std::array::from_fn(|bits| {
            let [corner, up, left, here] = [8, 4, 2, 1].map(|bit| bits & bit != 0);
            best_profit(profits, allowed) + relaxation.unused(at, Block { corner, up, left, here })
        });
        let cell = Cell { col: at.col, tile, allowed, profits, losses, needed };
        frontier.advance(meter, |state, score, next| cell.extend(state, score, next))?;
        unexplored = unexplored.max(frontier.keep_best(beam).unwrap_or(0));
    }
    if let Some(layout) = frontier.best_layout(room, |_| true) {
        best.offer(layout);
    }
    best.tighten(best.chests.max((unexplored / CHEST) as usize));
    Ok(())
}

/// The last decided cell of each column, a bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    /// Also holds [`CORNER`].
    chests: u64,
    /// The columns whose next cell is the second half of a double.
    promised: u64,
}

/// The cell above and to the left of the next one.
const CORNER: u64 = 1 << 63;

/// The cell that a sweep is deciding.
struct Cell {
    col: usize,
    tile: Tile,
    allowed: Pieces<bool>,
    profits: Pieces<i64>,
    /// What the score falls by before any profit, for each [`Block`] as four bits.
    losses: [i64; 16],
    /// The least score that can still beat the best layout.
    needed: i64,
}

impl Cell {
    fn extend(&self, state: State, score: i64, next: &mut Successors<State>) {
        let Self { allowed, profits, losses, .. } = self;
        let here = 1 << self.col;
        let [up, left, corner] = [here, here >> 1, CORNER].map(|bit| state.chests & bit != 0);
        let others = state.chests & !(here | CORNER) | if up { CORNER } else { 0 };
        let block = 8 * usize::from(corner) + 4 * usize::from(up) + 2 * usize::from(left);
        let (with_floor, with_chest) = (score - losses[block], score - losses[block + 1]);

        let mut offer = |is_chest: bool, promised: u64, score: i64| {
            if score >= self.needed {
                let chests = if is_chest { others | here } else { others };
                next.offer(State { chests, promised }, score, is_chest);
            }
        };
        if state.promised & here != 0 {
            return offer(true, state.promised & !here, with_chest);
        }
        if self.tile != Tile::Chest {
            offer(false, state.promised, with_floor);
        }
        let right = here << 1;
        if up || left || state.promised & right != 0 {
            return;
        }
        if allowed.single {
            offer(true, state.promised, with_chest + profits.single);
        }
        if allowed.across && state.chests & right == 0 && state.promised & (right << 1) == 0 {
            offer(true, state.promised | right, with_chest + profits.across);
        }
        if allowed.down {
            offer(true, state.promised | here, with_chest + profits.down);
        }
    }
}
