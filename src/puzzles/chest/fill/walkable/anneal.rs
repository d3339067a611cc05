//! Shaking a layout down: take some chests away, add all that fit, and repeat.

use fastrand::Rng;

use super::plan::{Plan, SURVEY_COST};
use super::site::Site;
use crate::grid::Pos;
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::Filling;
use crate::puzzles::chest::fill::meter::{Meter, Work};

/// The work of one round, for each cell.
pub const CELL_COST: Work = 28;
/// The share of the added chests that a round takes away, at its most and at its least.
const HARD_SHAKE: f32 = 0.12;
const SOFT_SHAKE: f32 = 0.01;
const MIN_ROUNDS: Work = 8;

/// Improves `best`, with about this much effort.
pub fn search(
    site: &Site,
    best: &mut Filling,
    effort: Work,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let mut plan = Plan::new(site, meter)?;
    let outcome = shake_down(site, &mut plan, best, effort, meter);
    if plan.chests() > best.chests {
        best.offer(plan.layout(&site.room));
    }
    outcome
}

fn shake_down(
    site: &Site,
    plan: &mut Plan,
    best: &mut Filling,
    effort: Work,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let mut floor = Vec::new();
    for (at, _) in site.room.iter().filter(|(_, tile)| tile.is_floor()) {
        meter.spend(1, CELL_COST)?;
        floor.push(plan.number(at) as u32);
        if in_staircase(at) {
            plan.try_add(plan.number(at));
        }
    }
    let mut rng = Rng::with_seed(0);
    let rounds = MIN_ROUNDS.max(effort / CELL_COST / site.room.cells().len() as Work);
    for round in 0..rounds {
        // Shuffling within stretches keeps a huge room's reads close together.
        for stretch in floor.chunks_mut(4096) {
            meter.spend(stretch.len(), CELL_COST - SURVEY_COST)?;
            // `Rng::shuffle` draws a `usize`, which would give other layouts on 32 bits.
            for last in 1..stretch.len() {
                stretch.swap(last, rng.u64(..=last as u64) as usize);
            }
            for &cell in stretch.iter() {
                plan.try_add(cell as usize);
            }
        }
        if plan.chests() > best.chests {
            best.offer(plan.layout(&site.room));
        }
        if best.is_optimal() {
            break;
        }
        let shake = shake(round as f32 / rounds as f32);
        for _ in 0..(shake * floor.len() as f32) as usize + 1 {
            let cell = floor[rng.u32(..floor.len() as u32) as usize] as usize;
            if plan.has_chest(cell) {
                plan.remove(cell);
            }
        }
        plan.survey(meter)?;
    }
    Ok(())
}

/// Starts softly, since in open floor the staircases are hard to beat, then peaks and dies down.
fn shake(progress: f32) -> f32 {
    const PEAK: f32 = 0.25;
    let strength = (progress / PEAK).min((1.0 - progress) / (1.0 - PEAK));
    SOFT_SHAKE + (HARD_SHAKE - SOFT_SHAKE) * strength
}

/// Doubles corner to corner, with a winding aisle between: two cells in five, in open floor.
fn in_staircase(at: Pos) -> bool {
    (at.col + 2 * at.row) % 5 < 2
}
