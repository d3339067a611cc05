//! The connected parts of a room.

use super::meter::{Meter, Work};
use super::window::Window;
use crate::grid::{Grid, Pos};
use crate::puzzle::GaveUp;

pub struct Regions {
    /// Counted from 1; 0 is in no region.
    labels: Grid<u32>,
    pub all: Vec<Region>,
}

pub struct Region {
    /// The smallest rectangle around it.
    pub window: Window,
    /// In reading order.
    pub first: Pos,
    pub cells: usize,
}

const CELL_COST: Work = 15;

impl Regions {
    /// Groups the member cells that touch side by side.
    pub fn find<T: Copy>(
        room: &Grid<T>,
        is_member: impl Fn(T) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let mut labels = Grid::filled(room.width(), room.height(), 0);
        let mut all = Vec::new();
        let mut pending = Vec::new();
        for start in room.positions() {
            meter.spend(1, 1)?;
            if labels[start] != 0 || !is_member(room[start]) {
                continue;
            }
            let label = all.len() as u32 + 1;
            let (mut left, mut right, mut bottom) = (start.col, start.col, start.row);
            let mut cells = 0;
            pending.push(start);
            while let Some(at) = pending.pop() {
                if labels[at] != 0 {
                    continue;
                }
                // A whole run of a row at once keeps the stack small and the reads in order.
                let is_inside = |&col: &usize| is_member(room[Pos::new(at.row, col)]);
                let first = (0..at.col).rev().take_while(is_inside).last().unwrap_or(at.col);
                let last = (at.col..room.width()).take_while(is_inside).last().unwrap_or(at.col);
                meter.spend(last + 1 - first, CELL_COST)?;
                (left, right, bottom) = (left.min(first), right.max(last), bottom.max(at.row));
                cells += last + 1 - first;
                for row in at.row.saturating_sub(1)..room.height().min(at.row + 2) {
                    let mut in_run = false;
                    for next in (first..=last).map(|col| Pos::new(row, col)) {
                        if row == at.row {
                            labels[next] = label;
                        }
                        let is_new = labels[next] == 0 && is_member(room[next]);
                        if is_new && !in_run {
                            pending.push(next);
                        }
                        in_run = is_new;
                    }
                }
            }
            let window = Window::upright(start.row..bottom + 1, left..right + 1);
            all.push(Region { window, first: start, cells });
        }
        Ok(Self { labels, all })
    }

    /// The index in `all` of the region that holds this cell.
    pub fn at(&self, at: Pos) -> Option<usize> {
        (self.labels[at] as usize).checked_sub(1)
    }
}
