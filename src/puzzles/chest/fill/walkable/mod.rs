//! The fullest layout in which every chest can be reached.
//!
//! New chests only take floor away, so the walkway lies within one region of the present floor
//! that touches every chest. Each such region is a [`Site`]. It gets a good layout from
//! [`anneal`], and if it is narrow, the best one from [`exact`].

mod anneal;
mod exact;
mod plan;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use super::meter::{Meter, Work};
use super::most::{self, capacity};
use super::regions::Regions;
use super::window::Window;
use super::{Filling, border, count_chests};
use crate::grid::{Grid, Pos};
use crate::language::{Budget, GaveUp};
use crate::puzzles::chest::room::{Room, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoWalkway {
    /// No walkway reaches both this chest and all the others, even with no chest added.
    Chest(Pos),
    /// The budget ended before it was known whether there is a walkway.
    GaveUp,
}

/// The work for one room, which its sites share.
const EFFORT: Work = 1_400_000_000;

/// Adds as many chests as it can, so that all chests touch one connected walkway of floor.
///
/// If `room` has floor on its border, the walkway includes a border cell. Floor may be left over
/// outside the walkway.
pub fn walkable(room: &Room, budget: &Budget) -> Result<Filling, NoWalkway> {
    let meter = &mut Meter::new(budget);
    let floors = Regions::find(room, |tile| tile == Tile::Floor, meter)?;
    let has_door = border(room).any(|at| room[at] == Tile::Floor);
    let mut candidates = candidates(room, &floors, has_door, meter)?;
    candidates.sort_by_key(|&index| Reverse(floors.all[index].cells));

    let mut best = Filling::new(room.clone(), 0);
    let given = best.chests;
    for index in candidates {
        let region = &floors.all[index];
        let window =
            if given == 0 { region.window.clone() } else { with_chests(&region.window, room) };
        // At least one cell stays floor.
        let mut bound = capacity(window.size()).min(given + region.cells - 1);
        let effort = EFFORT.saturating_sub(meter.spent());
        let is_inside = |at| room[at] == Tile::Chest || floors.at(at) == Some(index);
        let is_door = |at| !has_door || room.neighbors(at).count() < 4;
        if bound > best.chests
            && effort > 0
            && let Ok(site) = Site::cut(room, &window, is_inside, is_door, meter)
        {
            let mut filling = Filling::new(site.room.clone(), bound);
            // The layout is valid and the bound true at every step, so giving up needs no care.
            let (Ok(()) | Err(GaveUp)) = site.fill(&mut filling, effort, meter);
            bound = filling.bound;
            if filling.chests > best.chests {
                (best.room, best.chests) = (room.clone(), filling.chests);
                window.paste(&filling.room, &mut best.room);
            }
        }
        best.bound = best.bound.max(bound);
    }
    Ok(best)
}

/// Whether one stretch of floor reaches every chest, so that [`walkable`] can start.
pub fn has_walkway(room: &Room) -> bool {
    let budget = Budget::until(|| false);
    let meter = &mut Meter::new(&budget);
    let has_door = border(room).any(|at| room[at] == Tile::Floor);
    Regions::find(room, |tile| tile == Tile::Floor, meter)
        .is_ok_and(|floors| candidates(room, &floors, has_door, meter).is_ok())
}

/// The regions of floor that could hold the walkway.
fn candidates(
    room: &Room,
    floors: &Regions,
    has_door: bool,
    meter: &mut Meter,
) -> Result<Vec<usize>, NoWalkway> {
    let mut is_open = vec![!has_door; floors.all.len()];
    for index in border(room).filter_map(|at| floors.at(at)) {
        is_open[index] = true;
    }
    let beside = |chest| room.neighbors(chest).filter_map(|at| floors.at(at));
    let mut served = vec![0; floors.all.len()];
    for chest in chests(room) {
        meter.spend(1, 30)?;
        for (side, index) in beside(chest).enumerate().filter(|&(_, index)| is_open[index]) {
            served[index] += usize::from(!beside(chest).take(side).any(|other| other == index));
        }
        if !beside(chest).any(|index| is_open[index]) {
            return Err(NoWalkway::Chest(chest));
        }
    }
    let given = count_chests(room);
    let open = (0..floors.all.len()).filter(|&index| is_open[index]);
    // The region that serves the most chests is the walkway meant, so blame one that it misses.
    if let Some(main) = open.clone().min_by_key(|&index| Reverse(served[index]))
        && served[main] < given
        && let Some(chest) = chests(room).find(|&chest| beside(chest).all(|index| index != main))
    {
        return Err(NoWalkway::Chest(chest));
    }
    Ok(open.filter(|&index| served[index] == given).collect())
}

/// Grows a region's window to take in the chests that stand around it.
fn with_chests(window: &Window, room: &Room) -> Window {
    let (mut rows, mut cols) = (window.rows.clone(), window.cols.clone());
    for at in chests(room) {
        rows = rows.start.min(at.row)..rows.end.max(at.row + 1);
        cols = cols.start.min(at.col)..cols.end.max(at.col + 1);
    }
    Window::upright(rows, cols)
}

fn chests(room: &Room) -> impl Iterator<Item = Pos> {
    room.iter().filter(|&(_, &tile)| tile == Tile::Chest).map(|(at, _)| at)
}

/// A room whose floor is connected, touches every chest and includes a door.
struct Site {
    room: Room,
    /// The walkway must include one of these cells.
    doors: Grid<bool>,
}

impl Site {
    fn cut(
        room: &Room,
        window: &Window,
        is_inside: impl Fn(Pos) -> bool,
        is_door: impl Fn(Pos) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        Ok(Self {
            room: window.cut(meter, |at| if is_inside(at) { room[at] } else { Tile::Wall })?,
            doors: window.cut(meter, is_door)?,
        })
    }

    fn fill(&self, best: &mut Filling, effort: Work, meter: &mut Meter) -> Result<(), GaveUp> {
        let (cells, limit) = (self.room.cells().len() as Work, meter.spent() + effort);
        if self.room.width() <= exact::MAX_WIDTH {
            // A good layout lets the exact search drop most of its states.
            let first_look = cells * (4 << self.room.width()) * anneal::CELL_COST;
            anneal::search(self, best, first_look.min(effort / 20), meter)?;
            exact::search(self, best, effort * 3 / 4, meter)?;
        }
        if !best.is_optimal() {
            anneal::search(self, best, limit.saturating_sub(meter.spent()), meter)?;
            // What fits without a walkway bounds what fits with one.
            let cell_effort = (effort / 20 / cells).clamp(300, 2_000);
            most::tighten_by_tiles(&self.room, best, cell_effort, meter)?;
        }
        Ok(())
    }
}

impl From<GaveUp> for NoWalkway {
    fn from(_: GaveUp) -> Self {
        Self::GaveUp
    }
}
