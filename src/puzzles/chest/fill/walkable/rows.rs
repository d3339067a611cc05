//! Straight rows under the modern rule: a lane, two rows back to back, a lane, and a spine across.
//!
//! A scheme only says which cells get a chest first. The plan refuses any that would cut the
//! walkway, and that leaves the ways around pillars and to the doors.

use std::cmp::Reverse;

use super::plan::Plan;
use super::site::Site;
use crate::grid::{Grid, Pos};
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::Filling;
use crate::puzzles::chest::fill::meter::{Meter, Work};

/// From one lane to the next.
const PITCH: usize = 3;
const CELL_COST: Work = 20;

#[derive(Clone)]
struct Scheme {
    /// The lines are the site's columns, and not its rows.
    is_turned: bool,
    /// For each line, whether it is for walking.
    lanes: Vec<bool>,
    /// How far along the lines they are crossed.
    spine: usize,
    /// What it holds, once it has been tried.
    chests: usize,
}

struct RowSearch<'a> {
    site: &'a Site,
    empty: Plan,
    best: &'a mut Filling,
    limit: Work,
}

/// Improves `best`, with about this much effort.
pub fn search(
    site: &Site,
    best: &mut Filling,
    effort: Work,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let limit = meter.spent() + effort;
    let mut search = RowSearch { site, empty: Plan::new(site, meter)?, best, limit };
    let mut schemes = [true, false].map(|is_turned| {
        let [lines, _] = extent(&site.room, is_turned);
        Scheme { is_turned, lanes: vec![false; lines], spine: 1, chests: 0 }
    });
    for scheme in &mut schemes {
        search.shift_lanes(scheme, 0, meter)?;
    }
    for scheme in &mut schemes {
        let [lines, length] = extent(&site.room, scheme.is_turned);
        for spine in 0..length {
            search.try_change(scheme, |scheme| scheme.spine = spine, meter)?;
        }
        // Beyond an inner wall or a drawn aisle, the lanes may have to start afresh.
        for first in 1..lines {
            search.shift_lanes(scheme, first, meter)?;
        }
    }
    Ok(())
}

impl RowSearch<'_> {
    /// Tries each place for the lanes from this line on.
    fn shift_lanes(
        &mut self,
        scheme: &mut Scheme,
        first: usize,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        for offset in [1, 2, 0] {
            let shift = |scheme: &mut Scheme| {
                for (line, is_lane) in scheme.lanes[first..].iter_mut().enumerate() {
                    *is_lane = line % PITCH == offset;
                }
            };
            self.try_change(scheme, shift, meter)?;
        }
        Ok(())
    }

    /// Keeps the change if the scheme then holds more.
    fn try_change(
        &mut self,
        scheme: &mut Scheme,
        change: impl Fn(&mut Scheme),
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        if meter.spent() > self.limit || self.best.is_optimal() {
            return Ok(());
        }
        let (mut changed, mut plan) = (scheme.clone(), self.empty.clone());
        change(&mut changed);
        let outcome = self.build(&changed, &mut plan, meter);
        changed.chests = plan.chests();
        if changed.chests > self.best.chests {
            self.best.offer(plan.layout(&self.site.room));
        }
        if changed.chests > scheme.chests {
            *scheme = changed;
        }
        outcome
    }

    /// Lines the lanes with chests, working toward the spine, and then fills their dead ends.
    fn build(&self, scheme: &Scheme, plan: &mut Plan, meter: &mut Meter) -> Result<(), GaveUp> {
        let [lines, length] = extent(&self.site.room, scheme.is_turned);
        let mut places = Vec::from_iter(0..length);
        places.sort_by_key(|place| Reverse(place.abs_diff(scheme.spine)));
        let is_lane = |line: usize| scheme.lanes.get(line) == Some(&true);
        let is_row = |&line: &usize| {
            !is_lane(line) && (is_lane(line + 1) || line.checked_sub(1).is_some_and(is_lane))
        };
        let rows = Vec::from_iter((0..lines).filter(is_row));
        let spare = Vec::from_iter((0..lines).filter(|&line| !is_lane(line)));
        for lines in [rows, spare, Vec::from_iter(0..lines)] {
            for &place in &places {
                meter.spend(lines.len(), CELL_COST)?;
                for &line in &lines {
                    let (row, col) = if scheme.is_turned { (place, line) } else { (line, place) };
                    plan.try_add(plan.number(Pos::new(row, col)));
                }
            }
        }
        Ok(())
    }
}

/// The number of lines, and their length.
fn extent<T>(room: &Grid<T>, is_turned: bool) -> [usize; 2] {
    if is_turned { [room.width(), room.height()] } else { [room.height(), room.width()] }
}
