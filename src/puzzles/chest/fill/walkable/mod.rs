//! The fullest layout in which every chest can be reached.
//!
//! New chests only take floor away, so the walkway lies within one region of the present floor
//! that touches every chest. Each such region is a [`Site`]. It gets a good layout from [`anneal`]
//! or, under the modern rule, from [`rows`], and if it is narrow, the best one from [`exact`].

mod anneal;
mod exact;
mod frontier;
mod goals;
mod plan;
mod rows;
mod site;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::mem::replace;

use goals::Goal;
use site::Site;

use super::access::{Floors, chests};
use super::meter::{Meter, Work};
use super::most::{self, capacity};
use super::window::Window;
use super::{Filling, Interior, count_chests, without_aisles};
use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::chest::room::{Room, Tile};
use crate::puzzles::chest::ruleset::Ruleset;

pub struct Walkable {
    pub filling: Filling,
    /// The doors and aisles that were cut off from the walkway before the fill. They get no chest.
    pub unjoined: Vec<Goal>,
    /// A cell of each stretch of floor that was cut off, and could otherwise take a chest.
    pub cut_off: Vec<Pos>,
}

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
/// The walkway joins as many doors and aisles as one can. If the room has entrances, it
/// includes one. Floor may be left over outside the walkway.
pub fn walkable(
    interior: &Interior,
    ruleset: Ruleset,
    budget: &Budget,
) -> Result<Walkable, NoWalkway> {
    let (room, meter) = (&interior.room, &mut Meter::new(budget));
    let floors = Floors::of(interior, meter)?;
    let regions = &floors.regions;
    let mut goals = Goal::all(interior, meter)?;
    let mut candidates = candidates(room, &floors)?;
    keep_best_joined(&mut candidates, &goals, &floors);
    candidates.sort_by_key(|&index| Reverse(regions.all[index].cells));
    let kept = kept_floor(interior);

    let mut best = Filling::new(room.clone(), 0);
    let (given, mut chosen) = (best.chests, candidates.first().copied());
    for index in candidates {
        let region = &regions.all[index];
        let window =
            if given == 0 { region.window.clone() } else { with_chests(&region.window, room) };
        let cells = given + region.cells;
        let most = match ruleset {
            Ruleset::Classic => capacity(window.size()),
            // Each cell of a walkway serves two chests, and each of its two ends one more.
            Ruleset::Modern => (2 * cells).div_ceil(3),
        };
        // At least one cell stays floor.
        let mut bound = most.min(cells - 1);
        let effort = EFFORT.saturating_sub(meter.spent());
        let is_inside = |at| room[at] == Tile::Chest || regions.at(at) == Some(index);
        let is_entrance = |at| !floors.has_entrance || interior.is_entrance(at);
        let cut = |meter: &mut Meter| -> Result<Site, GaveUp> {
            Ok(Site {
                room: window.cut(meter, |at| if is_inside(at) { room[at] } else { Tile::Wall })?,
                ruleset,
                entrances: window.cut(meter, is_entrance)?,
                kept: window.cut(meter, |at| kept[at] && is_inside(at))?,
            })
        };
        if bound > best.chests
            && effort > 0
            && let Ok(site) = cut(meter)
        {
            let mut filling = Filling::new(site.room.clone(), bound);
            // The layout is valid and the bound true at every step, so giving up needs no care.
            let (Ok(()) | Err(GaveUp)) = match ruleset {
                Ruleset::Classic => fill_classic(&site, &mut filling, effort, meter),
                Ruleset::Modern => fill_modern(&site, &mut filling, effort, meter),
            };
            bound = filling.bound;
            if filling.chests > best.chests {
                (best.room, best.chests, chosen) = (room.clone(), filling.chests, Some(index));
                window.paste(&filling.room, &mut best.room);
            }
        }
        best.bound = best.bound.max(bound);
    }
    goals.retain(|goal| goal.region(regions).is_none_or(|index| Some(index) != chosen));
    let is_cut_off = |&at: &Pos| room[at] == Tile::Floor && !kept[at] && regions.at(at) != chosen;
    let mut is_named = vec![false; regions.all.len()];
    let is_first = |&at: &Pos| regions.at(at).is_some_and(|it| !replace(&mut is_named[it], true));
    let cut_off = room.positions().filter(is_cut_off).filter(is_first).collect();
    Ok(Walkable { filling: best, unjoined: goals, cut_off })
}

/// Whether one stretch of floor reaches every chest, so that [`walkable`] can start.
pub fn has_walkway(room: &Room) -> bool {
    let interior = Interior::of(room);
    candidates(&interior.room, &Floors::without_limit(&interior)).is_ok()
}

/// The regions of floor that could hold the walkway.
fn candidates(room: &Room, floors: &Floors) -> Result<Vec<usize>, NoWalkway> {
    let given = count_chests(room);
    let candidates = Vec::from_iter(floors.open().filter(|&index| floors.served[index] == given));
    if !candidates.is_empty() {
        return Ok(candidates);
    }
    let beside = |chest| room.neighbors(chest).filter_map(|at| floors.regions.at(at));
    let main = floors.main();
    let is_shut_in = |&chest: &Pos| !beside(chest).any(|index| floors.is_open[index]);
    let is_apart = |&chest: &Pos| beside(chest).all(|index| Some(index) != main);
    match chests(room).find(is_shut_in).or_else(|| chests(room).find(is_apart)) {
        Some(chest) => Err(NoWalkway::Chest(chest)),
        None => Ok(candidates),
    }
}

/// Keeps the regions that hold the most doors and aisles.
fn keep_best_joined(candidates: &mut Vec<usize>, goals: &[Goal], Floors { regions, .. }: &Floors) {
    let mut joined = vec![0; regions.all.len()];
    for goal in goals {
        if let Some(index) = goal.region(regions) {
            joined[index] += usize::from(goal.leads_on(regions.all[index].cells));
        }
    }
    let most = candidates.iter().map(|&index| joined[index]).max();
    candidates.retain(|&index| Some(joined[index]) == most);
}

/// The floor that no chest may take: the aisles and the doors.
fn kept_floor(interior: &Interior) -> Grid<bool> {
    let room = &interior.room;
    let mut kept = room.map(|&tile| tile == Tile::Aisle);
    for at in interior.doors().concat() {
        kept[at] = room[at].is_floor();
    }
    kept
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

fn fill_classic(
    site: &Site,
    best: &mut Filling,
    effort: Work,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let (cells, limit) = (site.room.cells().len() as Work, meter.spent() + effort);
    if site.room.width() <= exact::MAX_WIDTH {
        // A good layout lets the exact search drop most of its states.
        let first_look = cells * (4 << site.room.width()) * anneal::CELL_COST;
        anneal::search(site, best, first_look.min(effort / 20), meter)?;
        exact::search(site, best, effort * 3 / 4, meter)?;
    }
    if !best.is_optimal() {
        anneal::search(site, best, limit.saturating_sub(meter.spent()), meter)?;
        // What fits without a walkway bounds what fits with one.
        let cell_effort = (effort / 20 / cells).clamp(300, 2_000);
        most::tighten_by_tiles(&without_aisles(&site.room), best, cell_effort, meter)?;
    }
    Ok(())
}

/// Annealing would fit a chest or two more into a hall, and make a maze of it.
fn fill_modern(
    site: &Site,
    best: &mut Filling,
    effort: Work,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    rows::search(site, best, effort / 4, meter)?;
    if site.room.width() <= exact::MAX_WIDTH && !best.is_optimal() {
        exact::search(site, best, effort * 3 / 4, meter)?;
    }
    Ok(())
}

impl From<GaveUp> for NoWalkway {
    fn from(_: GaveUp) -> Self {
        Self::GaveUp
    }
}
