//! Improving a layout by solving strips of it again, while the rest stays as it is.

use super::narrow::{self, Narrow};
use crate::grid::Direction;
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::meter::{Meter, Work};
use crate::puzzles::chest::fill::window::Window;
use crate::puzzles::chest::fill::{Filling, border, count_chests};
use crate::puzzles::chest::room::{Room, Tile};

const PASSES_PER_WIDTH: usize = 6;
/// The work of cutting out and pasting a cell.
const CELL_COST: Work = 30;

/// Goes over the room in ever wider strips, until the meter would pass `limit`.
pub fn polish(
    room: &Room,
    best: &mut Filling,
    narrow: &mut Narrow,
    limit: Work,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let (rows, cols) = (0..room.height(), 0..room.width());
    for width in 4..=narrow::MAX_WIDTH {
        let pass_cost = room.cells().len() as Work * (narrow::cell_cost(width) + CELL_COST);
        for pass in 0..PASSES_PER_WIDTH {
            if best.is_optimal() || meter.spent() + pass_cost > limit {
                return Ok(());
            }
            // Rows and columns take turns, and each turn has its seams in new places.
            let shift = pass / 2 * width / (PASSES_PER_WIDTH / 2);
            let side = if pass % 2 == 0 { rows.end } else { cols.end };
            for start in (0..side + shift).step_by(width) {
                let strip = start.saturating_sub(shift)..side.min(start + width - shift);
                let window = match pass % 2 {
                    0 => Window::upright(strip, cols.clone()),
                    _ => Window::upright(rows.clone(), strip),
                };
                solve_again(&window, room, best, narrow, meter)?;
            }
        }
    }
    Ok(())
}

fn solve_again(
    window: &Window,
    room: &Room,
    best: &mut Filling,
    narrow: &mut Narrow,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let layout = &best.room;
    let mut strip = window.cut(meter, |at| room[at])?;
    let is_outside_chest = |at| !window.contains(at) && layout[at] == Tile::Chest;
    for at in border(&strip) {
        if !layout.neighbors(window.in_room(at)).any(is_outside_chest) {
            continue;
        }
        if layout[window.in_room(at)] == Tile::Chest {
            // A double that lies across the edge stays, so nothing may go beside its inner half.
            for next in Direction::ALL.map(|side| strip.step(at, side)).into_iter().flatten() {
                strip[next] = Tile::Wall;
            }
            strip[at] = Tile::Chest;
        } else {
            strip[at] = Tile::Wall;
        }
    }
    let before = count_chests(&window.cut(meter, |at| layout[at])?);
    meter.spend(window.area(), CELL_COST / 2)?;
    let solved = narrow.solve(&strip, meter)?;
    // Also when it is no better: a different layout gives the crossing strips new chances.
    window.paste(&solved, &mut best.room);
    best.chests += count_chests(&solved) - before;
    Ok(())
}
