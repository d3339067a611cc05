//! Cutting a rectangle out of a room, and putting it back.

use std::ops::Range;

use super::meter::{Meter, Work};
use crate::grid::{Grid, Pos};
use crate::puzzle::GaveUp;
use crate::puzzles::chest::room::{Room, Tile};

/// A rectangle of a room, seen as a room of its own.
#[derive(Clone, Debug)]
pub struct Window {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    transposed: bool,
}

const CELL_COST: Work = 4;

impl Window {
    pub fn new(rows: Range<usize>, cols: Range<usize>) -> Self {
        Self { rows, cols, transposed: false }
    }

    /// Turned so that its rows are the shorter side, since a sweep pays for width.
    pub fn upright(rows: Range<usize>, cols: Range<usize>) -> Self {
        Self { transposed: cols.len() > rows.len(), rows, cols }
    }

    /// Width and height, as seen from inside.
    pub fn size(&self) -> (usize, usize) {
        let (rows, cols) = (self.rows.len(), self.cols.len());
        if self.transposed { (rows, cols) } else { (cols, rows) }
    }

    pub fn area(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    pub fn contains(&self, at: Pos) -> bool {
        self.rows.contains(&at.row) && self.cols.contains(&at.col)
    }

    /// Where a cell of the window lies in the room.
    pub fn in_room(&self, at: Pos) -> Pos {
        let (row, col) = if self.transposed { (at.col, at.row) } else { (at.row, at.col) };
        Pos::new(self.rows.start + row, self.cols.start + col)
    }

    /// Builds the window's grid, asking for each cell by its place in the room.
    pub fn cut<T>(&self, meter: &mut Meter, cell: impl Fn(Pos) -> T) -> Result<Grid<T>, GaveUp> {
        let (width, height) = self.size();
        let mut cells = Vec::with_capacity(self.area());
        for row in 0..height {
            meter.spend(width, CELL_COST)?;
            cells.extend((0..width).map(|col| cell(self.in_room(Pos::new(row, col)))));
        }
        Ok(Grid::from_cells(width, height, cells))
    }

    /// Copies `part` back. Its walls hide cells that are not its own, and those stay as they are.
    pub fn paste(&self, part: &Room, room: &mut Room) {
        for (row, tiles) in part.rows().enumerate() {
            for (col, &tile) in tiles.iter().enumerate() {
                let old = &mut room[self.in_room(Pos::new(row, col))];
                *old = if tile == Tile::Wall { *old } else { tile };
            }
        }
    }
}
