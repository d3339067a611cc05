//! The last chests of a hall: a search finds a layout that meets the bound, or lowers the bound.

use super::losses;
use super::relaxation::{CHEST, Relaxation};
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::meter::Meter;
use crate::puzzles::chest::fill::{Filling, count_chests};
use crate::puzzles::chest::room::Room;

/// Better prices leave less to search, so each round takes more steps and then more checks.
struct Round {
    steps: usize,
    checks: usize,
}

const ROUNDS: [Round; 3] = [
    Round { steps: 1_500, checks: 300 },
    Round { steps: 3_000, checks: 1_500 },
    Round { steps: 8_000, checks: 25_000 },
];

pub fn close(room: &Room, best: &mut Filling, meter: &mut Meter) -> Result<(), GaveUp> {
    let mut relaxation = Relaxation::new(room, meter)?;
    for Round { steps, checks } in ROUNDS {
        if best.is_optimal() {
            break;
        }
        relaxation.improve(steps, meter)?;
        let priced = relaxation.bound(room, meter)?;
        best.tighten((priced / CHEST) as usize);
        let budget = meter.budget().within(checks);
        while !best.is_optimal() {
            let slack = priced - best.bound as i64 * CHEST;
            match losses::layout_within(slack, room, &relaxation, &budget) {
                Ok(None) => best.tighten(best.bound - 1),
                Ok(Some(layout)) if count_chests(&layout) == best.bound => best.offer(layout),
                _ => break,
            }
        }
    }
    Ok(())
}
