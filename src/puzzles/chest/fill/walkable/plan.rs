//! A layout that stays walkable while chests come and go.
//!
//! A new chest cuts the walkway in two exactly when it closes a ring of obstacles, where
//! obstacles also touch by their corners. So it is enough to know which obstacles are joined.

use super::site::Site;
use crate::grid::Pos;
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::count_chests;
use crate::puzzles::chest::fill::meter::{Meter, Work};
use crate::puzzles::chest::room::{Room, Tile};
use crate::puzzles::chest::ruleset::Ruleset;

/// Cells are numbered in reading order, within a frame of wall.
#[derive(Clone)]
pub struct Plan {
    ruleset: Ruleset,
    stride: usize,
    cells: Vec<Cell>,
    is_entrance: Vec<bool>,
    /// The floor that stays walkway.
    is_kept: Vec<bool>,
    /// A union-find forest of the obstacles. It is stale from a removal until the next `survey`.
    parents: Vec<u32>,
    open_entrances: usize,
    chests: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Walkway,
    Chest,
    Wall,
    /// Floor that chests have cut off.
    Spare,
}

/// The work of a survey, for each cell.
pub const SURVEY_COST: Work = 8;

impl Plan {
    pub fn new(site: &Site, meter: &mut Meter) -> Result<Self, GaveUp> {
        let stride = site.room.width() + 2;
        let size = stride * (site.room.height() + 2);
        let mut plan = Self {
            ruleset: site.ruleset,
            stride,
            cells: vec![Cell::Wall; size],
            is_entrance: vec![false; size],
            is_kept: vec![false; size],
            parents: vec![0; size],
            open_entrances: 0,
            chests: count_chests(&site.room),
        };
        for (at, tile) in site.room.iter() {
            meter.spend(1, 4)?;
            let cell = plan.number(at);
            plan.is_entrance[cell] = site.entrances[at];
            plan.is_kept[cell] = site.kept[at];
            match tile {
                Tile::Floor | Tile::Aisle => plan.open(cell),
                Tile::Chest => plan.cells[cell] = Cell::Chest,
                Tile::Wall => {}
            }
        }
        plan.survey(meter)?;
        Ok(plan)
    }

    pub fn number(&self, at: Pos) -> usize {
        (at.row + 1) * self.stride + at.col + 1
    }

    pub fn chests(&self) -> usize {
        self.chests
    }

    pub fn has_chest(&self, cell: usize) -> bool {
        self.cells[cell] == Cell::Chest
    }

    /// The site's `room`, with the chests that were added.
    pub fn layout(&self, room: &Room) -> Room {
        let mut layout = room.clone();
        for at in room.positions().filter(|&at| self.has_chest(self.number(at))) {
            layout[at] = Tile::Chest;
        }
        layout
    }

    /// Adds a chest if the layout stays valid and walkable. Dead ends behind it become spare.
    pub fn try_add(&mut self, cell: usize) {
        if !self.fits(cell) {
            return;
        }
        let sides = self.sides(cell);
        let is_dead_end =
            sides.map(|side| self.is_free(side) && self.count(side, Cell::Walkway) == 1);
        let dead_ends = || (0..4).filter(|&side| is_dead_end[side]).map(|side| sides[side]);
        if self.closes_ring(cell, is_dead_end) {
            return;
        }
        self.close(cell, Cell::Chest);
        for end in dead_ends() {
            self.close(end, Cell::Spare);
        }
        let is_served = |cell| !self.has_chest(cell) || self.count(cell, Cell::Walkway) > 0;
        let closed = || dead_ends().chain([cell]);
        if self.open_entrances > 0
            && is_served(cell)
            && closed().all(|closed| self.sides(closed).into_iter().all(is_served))
        {
            self.chests += 1;
            for closed in closed() {
                self.parents[closed] = closed as u32;
            }
            for closed in closed() {
                self.join_neighbors(closed);
            }
        } else {
            for closed in closed() {
                self.open(closed);
            }
        }
    }

    /// Takes a chest away, which is always safe since it touches the walkway.
    pub fn remove(&mut self, cell: usize) {
        self.chests -= 1;
        self.reopen(cell);
    }

    /// Works out afresh which obstacles are joined.
    pub fn survey(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let stride = self.stride;
        self.parents[..=stride].fill(0);
        for row in (stride + 1..self.cells.len()).step_by(stride) {
            meter.spend(stride, SURVEY_COST)?;
            for cell in row..self.cells.len().min(row + stride) {
                if self.is_walkway(cell) {
                    continue;
                }
                // Of the four earlier neighbours, those that touch are already joined.
                let up = cell - stride;
                let is_obstacle = |&cell: &usize| !self.is_walkway(cell);
                let first = [up, cell - 1, up - 1].into_iter().find(is_obstacle);
                self.parents[cell] = first.map_or(cell as u32, |first| self.parents[first]);
                if self.is_walkway(up) && !self.is_walkway(up + 1) {
                    self.join(cell, up + 1);
                }
            }
        }
        Ok(())
    }

    fn fits(&self, cell: usize) -> bool {
        let is_single_if_chest = |side| !self.has_chest(side) || self.count(side, Cell::Chest) == 0;
        self.is_free(cell)
            && (self.ruleset == Ruleset::Modern
                || self.count(cell, Cell::Chest) <= 1
                    && self.sides(cell).into_iter().all(is_single_if_chest))
    }

    /// Whether the obstacles between two ways out of this cell are already joined to those between
    /// two others. Dead ends do not count as ways out.
    fn closes_ring(&mut self, cell: usize, is_dead_end: [bool; 4]) -> bool {
        let (sides, corners) = (self.sides(cell), self.corners(cell));
        let mut roots = [None; 4];
        for side in 0..4 {
            if !self.is_walkway(sides[side]) || is_dead_end[side] {
                continue;
            }
            // The first obstacle clockwise. If the next side is a dead end, it is the corner.
            let clockwise = [corners[side], sides[(side + 1) % 4]];
            if let Some(obstacle) = clockwise.into_iter().find(|&it| !self.is_walkway(it)) {
                let root = Some(self.root(obstacle));
                if roots.contains(&root) {
                    return true;
                }
                roots[side] = root;
            }
        }
        false
    }

    fn reopen(&mut self, cell: usize) {
        self.open(cell);
        for side in self.sides(cell) {
            if self.cells[side] == Cell::Spare {
                self.reopen(side);
            }
        }
    }

    fn open(&mut self, cell: usize) {
        self.cells[cell] = Cell::Walkway;
        self.open_entrances += usize::from(self.is_entrance[cell]);
    }

    fn close(&mut self, cell: usize, obstacle: Cell) {
        self.cells[cell] = obstacle;
        self.open_entrances -= usize::from(self.is_entrance[cell]);
    }

    fn join_neighbors(&mut self, cell: usize) {
        for neighbor in self.sides(cell).into_iter().chain(self.corners(cell)) {
            if !self.is_walkway(neighbor) {
                self.join(cell, neighbor);
            }
        }
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other)] = one.min(other) as u32;
    }

    fn root(&mut self, mut cell: usize) -> usize {
        while self.parents[cell] as usize != cell {
            self.parents[cell] = self.parents[self.parents[cell] as usize];
            cell = self.parents[cell] as usize;
        }
        cell
    }

    fn is_walkway(&self, cell: usize) -> bool {
        self.cells[cell] == Cell::Walkway
    }

    /// Walkway that may be given up.
    fn is_free(&self, cell: usize) -> bool {
        self.is_walkway(cell) && !self.is_kept[cell]
    }

    fn count(&self, cell: usize, kind: Cell) -> usize {
        self.sides(cell).into_iter().filter(|&side| self.cells[side] == kind).count()
    }

    /// Clockwise from the top.
    fn sides(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell + 1, cell + self.stride, cell - 1]
    }

    /// The corner clockwise of each side.
    fn corners(&self, cell: usize) -> [usize; 4] {
        let (up, down) = (cell - self.stride, cell + self.stride);
        [up + 1, down + 1, down - 1, up - 1]
    }
}
