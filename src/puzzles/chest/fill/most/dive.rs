//! Rounding the relaxation to a layout, a few chests at a time.
//!
//! After each few the relaxation settles again, so later choices fit the earlier ones.

use super::pieces::fits;
use super::relaxation::Relaxation;
use crate::grid::Pos;
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::meter::{Meter, Work};
use crate::puzzles::chest::room::{Room, Tile};

/// A cell with this much of a chest gets a whole one at once.
const SURE: f32 = 0.9;
const CELL_COST: Work = 30;

/// A layout with no room for another chest. More `care` means fewer guesses at a time, and
/// longer to settle in between.
pub fn dive(
    room: &Room,
    mut relaxation: Relaxation,
    care: usize,
    meter: &mut Meter,
) -> Result<Room, GaveUp> {
    let mut layout = room.clone();
    let mut open: Vec<_> = room.positions().map(|at| (at, 0.0)).collect();
    let guesses = (4 * open.len()).div_ceil(care);
    let steps = 10 + care / 60;
    loop {
        for (at, _) in std::mem::take(&mut open) {
            meter.spend(1, CELL_COST)?;
            if fits(&layout, at) {
                open.push((at, relaxation.cover(at)));
            }
        }
        if open.is_empty() {
            return Ok(layout);
        }
        let sure = open.iter().filter(|&&(_, cover)| cover > SURE).count();
        let chosen = sure.max(guesses).min(open.len());
        let fullest_first =
            |a: &(Pos, f32), b: &(Pos, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        open.select_nth_unstable_by(chosen - 1, fullest_first);
        open[..chosen].sort_unstable_by(fullest_first);
        for &(at, _) in &open[..chosen] {
            meter.spend(16, CELL_COST)?;
            if fits(&layout, at) {
                layout[at] = Tile::Chest;
                relaxation.follow(&layout, at);
            }
        }
        relaxation.improve(steps, meter)?;
    }
}
