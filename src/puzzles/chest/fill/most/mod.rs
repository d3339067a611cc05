//! The fullest layout of a room.
//!
//! Each part between walls is solved by itself, by ever dearer means until count and bound meet:
//! a regular [`pattern`]; a linear [`relaxation`] for the bound, and a [`dive`] that rounds it; then
//! either the exact program for [`narrow`] rooms, or a [`polish`] of strips with that same program.
//! In a hall, [`gap`] finds the last chests or proves that there are none.

mod dive;
mod gap;
mod losses;
mod narrow;
mod pattern;
mod pieces;
mod polish;
mod relaxation;
mod sums;
#[cfg(test)]
mod tests;

pub(super) use narrow::Narrow;
pub(super) use pattern::capacity;
pub use pieces::fits;
use relaxation::{CHEST, Relaxation, STEP_COST};

use super::meter::{Meter, Work};
use super::regions::{Region, Regions};
use super::window::Window;
use super::{Filling, without_aisles};
use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::chest::room::{Room, Tile};

/// The work for one room. It covers the exact program on the longest room that is 12 wide.
const EFFORT: Work = 1_000_000_000;
/// A huge room gets more than [`EFFORT`], for the sake of a decent layout.
const MIN_CELL_EFFORT: Work = 900;
/// Up to this width the exact program is quicker than finding prices.
const ALWAYS_EXACT_WIDTH: usize = 8;
/// About the work for each cell of the first round of [`search_with_prices`].
const FIRST_DIVE_COST: Work = 3_000;
/// The cells of the largest room on which [`gap`] is likely to succeed.
const MAX_HALL_CELLS: usize = 56 * 56;

/// Adds as many chests as the rules allow, or as many as it finds before the budget ends.
pub fn most(room: &Room, budget: &Budget) -> Filling {
    let mut best = Filling::new(room.clone(), capacity((room.width(), room.height())));
    // The layout is valid and the bound true at every step, so giving up needs no care.
    let (Ok(()) | Err(GaveUp)) =
        fill_regions(&without_aisles(room), &mut best, &mut Meter::new(budget));
    best
}

fn fill_regions(room: &Room, best: &mut Filling, meter: &mut Meter) -> Result<(), GaveUp> {
    let regions = Regions::find(room, |tile| tile != Tile::Wall, meter)?;
    let area = room.cells().len();
    let windows_area: usize = regions.all.iter().map(|region| region.window.area()).sum();
    // Regions that wind around each other would pay for the same cells many times.
    let is_split = windows_area <= area + area / 4;
    let window = Window::upright(0..room.height(), 0..room.width());
    let whole = [Region {
        window,
        first: Pos::new(0, 0),
        cells: regions.all.iter().map(|region| region.cells).sum(),
    }];
    let parts = if is_split { &regions.all[..] } else { &whole };

    let cell_effort = MIN_CELL_EFFORT.max(EFFORT / windows_area.clamp(1, area) as Work);
    let mut solver = Solver { cell_effort, narrow: Narrow::default() };
    let first_bound = |part: &Region| part.cells.min(capacity(part.window.size()));
    let mut bound = parts.iter().map(first_bound).sum();
    best.tighten(bound);
    for (index, part) in parts.iter().enumerate() {
        let is_inside = |at| !is_split || regions.at(at) == Some(index);
        let cut = part.window.cut(meter, |at| if is_inside(at) { room[at] } else { Tile::Wall })?;
        let mut filling = Filling::new(cut.clone(), first_bound(part));
        let given = filling.chests;
        let outcome = solver.fill(&cut, &mut filling, meter);
        part.window.paste(&filling.room, &mut best.room);
        best.chests += filling.chests - given;
        bound -= first_bound(part) - filling.bound;
        best.tighten(bound);
        outcome?;
    }
    Ok(())
}

struct Solver {
    cell_effort: Work,
    narrow: Narrow,
}

impl Solver {
    /// Fills a room that is no wider than it is high.
    fn fill(&mut self, room: &Room, best: &mut Filling, meter: &mut Meter) -> Result<(), GaveUp> {
        best.offer(pattern::lay(room, meter)?);
        if best.is_optimal() {
            return Ok(());
        }
        let (width, cells) = (room.width(), room.cells().len() as Work);
        if width <= narrow::MAX_WIDTH && narrow::cell_cost(width) <= self.cell_effort {
            if width > ALWAYS_EXACT_WIDTH {
                search_with_prices(room, best, narrow::cell_cost(width) / 4, meter)?;
            }
            if !best.is_optimal() {
                best.offer(self.narrow.solve(room, meter)?);
                best.tighten(best.chests);
            }
            return Ok(());
        }
        let limit = meter.spent() + cells * self.cell_effort;
        if self.cell_effort >= FIRST_DIVE_COST {
            search_with_prices(room, best, self.cell_effort * 3 / 4, meter)?;
        } else {
            tighten_by_tiles(room, best, self.cell_effort * 2 / 5, meter)?;
        }
        polish::polish(room, best, &mut self.narrow, limit, meter)
    }
}

/// Improves prices, and dives. Each round costs about three times the one before.
fn search_with_prices(
    room: &Room,
    best: &mut Filling,
    cell_effort: Work,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let limit = meter.spent() + room.cells().len() as Work * cell_effort;
    let mut relaxation = Relaxation::new(room, meter)?;
    let mut steps = (cell_effort as usize / 10).clamp(200, 600);
    let mut can_close_gap =
        room.width() > narrow::MAX_WIDTH && room.cells().len() <= MAX_HALL_CELLS;
    loop {
        let start = meter.spent();
        relaxation.improve(steps, meter)?;
        best.tighten((relaxation.bound(room, meter)? / CHEST) as usize);
        if !best.is_optimal() {
            best.offer(dive::dive(room, relaxation.clone(), steps, meter)?);
        }
        let next_cost = 3 * (meter.spent() - start);
        if std::mem::take(&mut can_close_gap) && !best.is_optimal() {
            gap::close(room, best, meter)?;
        }
        if best.is_optimal() || meter.spent() + next_cost > limit {
            return Ok(());
        }
        steps *= 2;
    }
}

/// Lowers the bound to the sum of the bounds of square tiles, each small enough for the cache.
pub(super) fn tighten_by_tiles(
    room: &Room,
    best: &mut Filling,
    cell_effort: Work,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    const SIDE: usize = 128;
    let spans = |end: usize| (0..end).step_by(SIDE).map(move |start| start..end.min(start + SIDE));
    let mut bound = 0;
    for rows in spans(room.height()) {
        for cols in spans(room.width()) {
            let window = Window::new(rows.clone(), cols);
            let tile = window.cut(meter, |at| room[at])?;
            let mut relaxation = Relaxation::new(&tile, meter)?;
            relaxation.improve((cell_effort / STEP_COST) as usize, meter)?;
            let priced = relaxation.bound(&tile, meter)? / CHEST;
            bound += capacity(window.size()).min(priced as usize);
        }
    }
    best.tighten(bound);
    Ok(())
}
