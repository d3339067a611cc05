//! The last chest of a hall: branching on the tighter relaxation finds it, or proves that there is none.

use fastrand::Rng;

use super::dive::dive;
use super::pieces::fits;
use super::relaxation::{CHEST, Cliques, Relaxation};
use crate::grid::{Grid, Pos};
use crate::language::GaveUp;
use crate::puzzles::chest::fill::Filling;
use crate::puzzles::chest::fill::meter::{Meter, Work};
use crate::puzzles::chest::room::{Room, Tile};

const TURN: Work = 80_000_000;
const ROOT_STEPS: usize = 2_000;
/// How many cells are tried for each split, and for how many steps.
const TRIALS: usize = 8;
const TRIAL_STEPS: usize = 100;
const SETTLING_STEPS: usize = 300;
const STEPS_PER_BOUND: usize = 100;
/// A gain that is too small to tell from noise, in chests.
const LEAST_GAIN: f32 = 0.01;

/// The layouts that add chests to `room`, in which a wall also stands for floor that stays bare.
#[derive(Clone)]
struct Branch {
    room: Room,
    relaxation: Relaxation<Cliques>,
    bound: i64,
}

/// What the tighter relaxation proves without branching.
pub fn bound(room: &Room, best: &Filling, meter: &mut Meter) -> Result<usize, GaveUp> {
    Ok((Branch::root(room, needed(best), meter)?.bound / CHEST) as usize)
}

/// The search for a proof and the search for a better layout take turns.
pub fn close_gap(
    room: &Room,
    best: &mut Filling,
    effort: Work,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    if best.is_optimal() {
        return Ok(());
    }
    let limit = meter.spent() + effort;
    let mut root = Branch::root(room, needed(best), meter)?;
    let (mut open, mut gains) = (vec![root.clone()], room.map(|_| LEAST_GAIN));
    let mut rng = Rng::with_seed(0);
    while !best.is_optimal() && meter.spent() < limit {
        let turn_ends = meter.spent() + TURN;
        while meter.spent() < turn_ends {
            let Some(mut branch) = open.pop() else {
                best.tighten(best.chests);
                return Ok(());
            };
            branch.settle(SETTLING_STEPS, needed(best), meter)?;
            if branch.bound < needed(best) {
                continue;
            }
            match branch.split(&mut gains, needed(best), meter)? {
                Some(halves) => open.extend(halves),
                None => {
                    best.offer(branch.rounded(room, meter)?);
                    open.push(branch);
                }
            }
        }
        root.settle(ROOT_STEPS, needed(best), meter)?;
        best.offer(root.clone().plunged(needed(best), &mut rng, meter)?.rounded(room, meter)?);
        best.tighten(best.chests.max((root.bound / CHEST) as usize));
    }
    Ok(())
}

/// The least bound under which a layout can beat the best.
fn needed(best: &Filling) -> i64 {
    (best.chests as i64 + 1) * CHEST
}

impl Branch {
    fn root(room: &Room, needed: i64, meter: &mut Meter) -> Result<Self, GaveUp> {
        let mut root =
            Self { room: room.clone(), relaxation: Relaxation::new(room, meter)?, bound: i64::MAX };
        root.settle(ROOT_STEPS, needed, meter)?;
        Ok(root)
    }

    fn settle(&mut self, steps: usize, needed: i64, meter: &mut Meter) -> Result<(), GaveUp> {
        for _ in 0..steps / STEPS_PER_BOUND {
            if self.bound >= needed {
                self.relaxation.improve(STEPS_PER_BOUND, meter)?;
                self.bound = self.bound.min(self.relaxation.bound(&self.room, meter)?);
            }
        }
        Ok(())
    }

    /// Splits at the cell that lowers both bounds most, of some that have part of a chest. `gains`
    /// keeps what a split in each place has brought.
    fn split(
        &self,
        gains: &mut Grid<f32>,
        needed: i64,
        meter: &mut Meter,
    ) -> Result<Option<[Self; 2]>, GaveUp> {
        let doubt = |at| self.relaxation.cover(at) * (1.0 - self.relaxation.cover(at));
        let mut cells: Vec<Pos> =
            self.room.positions().filter(|&at| fits(&self.room, at) && doubt(at) > 0.05).collect();
        cells.sort_by(|&a, &b| (doubt(a) * gains[a]).total_cmp(&(doubt(b) * gains[b])));
        let (mut best, mut best_gain) = (None, 0.0);
        for _ in 0..TRIALS {
            let Some(at) = cells.pop() else { break };
            cells.retain(|other| other.row.abs_diff(at.row).max(other.col.abs_diff(at.col)) > 2);
            let mut halves = [Tile::Wall, Tile::Chest].map(|tile| self.with(at, tile));
            for half in &mut halves {
                half.settle(TRIAL_STEPS, needed, meter)?;
            }
            let drop = |half: &Self| (self.bound - half.bound) as f32 / CHEST as f32 + LEAST_GAIN;
            let gain: f32 = halves.iter().map(drop).product();
            for near in self.room.neighbors(at).chain([at]) {
                gains[near] = gain;
            }
            let gain = match halves.iter().filter(|half| half.bound < needed).count() {
                2 => return Ok(Some(halves)),
                1 => 4.0 * gain,
                _ => gain,
            };
            if gain > best_gain {
                (best, best_gain) = (Some(halves), gain);
            }
        }
        Ok(best)
    }

    /// Decides the doubtful cells one at a time, the fullest first but for some chance. It takes a
    /// chest back if that rules out a better layout.
    fn plunged(mut self, needed: i64, rng: &mut Rng, meter: &mut Meter) -> Result<Self, GaveUp> {
        while self.bound >= needed {
            let cover = |at| self.relaxation.cover(at);
            let doubtful = self
                .room
                .positions()
                .filter(|&at| (0.1..0.8).contains(&cover(at)) && fits(&self.room, at));
            let Some(at) = doubtful.max_by_key(|&at| (cover(at) * 1000.0) as u32 + rng.u32(..100))
            else {
                break;
            };
            let mut half = self.with(at, Tile::Chest);
            half.settle(SETTLING_STEPS, needed, meter)?;
            if half.bound < needed {
                half = self.with(at, Tile::Wall);
                half.settle(SETTLING_STEPS, needed, meter)?;
            }
            self = half;
        }
        Ok(self)
    }

    /// A full layout of `room`.
    fn rounded(&self, room: &Room, meter: &mut Meter) -> Result<Room, GaveUp> {
        let layout = dive(&self.room, self.relaxation.clone(), ROOT_STEPS, meter)?;
        let layout =
            layout.zip_with(room, |&laid, &tile| if laid == Tile::Wall { tile } else { laid });
        dive(&layout, self.relaxation.clone(), ROOT_STEPS, meter)
    }

    fn with(&self, at: Pos, tile: Tile) -> Self {
        let mut half = self.clone();
        half.room[at] = tile;
        half.relaxation.follow(&half.room, at);
        half
    }
}
