//! Rectangles of cells, and the ways to move about in them.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A rectangle of cells, stored row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

/// A cell's place, counted from 0. It displays as people count, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pos {
    pub row: usize,
    pub col: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl<T> Grid<T> {
    pub fn from_cells(width: usize, height: usize, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), width * height);
        Self { width, height, cells }
    }

    pub fn from_fn(width: usize, height: usize, cell: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        cells.extend(positions(width, height).map(cell));
        Self { width, height, cells }
    }

    pub fn filled(width: usize, height: usize, cell: T) -> Self
    where
        T: Clone,
    {
        Self { width, height, cells: vec![cell; width * height] }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.width.max(1))
    }

    /// Every place, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        positions(self.width, self.height)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.positions().zip(&self.cells)
    }

    pub fn map<U>(&self, cell: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            width: self.width,
            height: self.height,
            cells: self.cells.iter().map(cell).collect(),
        }
    }

    /// Combines each cell with the one in the same place of a grid of the same size.
    pub fn zip_with<U, V>(&self, other: &Grid<U>, mut cell: impl FnMut(&T, &U) -> V) -> Grid<V> {
        let cells = self.cells.iter().zip(&other.cells).map(|(a, b)| cell(a, b));
        Grid::from_cells(self.width, self.height, cells.collect())
    }

    /// The next cell in that direction, unless the edge comes first.
    #[inline]
    pub fn step(&self, Pos { row, col }: Pos, direction: Direction) -> Option<Pos> {
        match direction {
            Direction::Up => (row > 0).then(|| Pos::new(row - 1, col)),
            Direction::Down => (row + 1 < self.height).then(|| Pos::new(row + 1, col)),
            Direction::Left => (col > 0).then(|| Pos::new(row, col - 1)),
            Direction::Right => (col + 1 < self.width).then(|| Pos::new(row, col + 1)),
        }
    }

    #[inline]
    pub fn neighbors(&self, at: Pos) -> impl Iterator<Item = Pos> {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(at, direction))
    }

    /// The cells from beside `from` to the edge, nearest first.
    #[inline]
    pub fn ray(&self, from: Pos, direction: Direction) -> impl Iterator<Item = Pos> {
        std::iter::successors(self.step(from, direction), move |&at| self.step(at, direction))
    }
}

fn positions(width: usize, height: usize) -> impl Iterator<Item = Pos> {
    (0..height).flat_map(move |row| (0..width).map(move |col| Pos { row, col }))
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: Pos) -> &T {
        #[cfg(any(test, fuzzing))]
        assert!(at.col < self.width);
        &self.cells[at.row * self.width + at.col]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, at: Pos) -> &mut T {
        #[cfg(any(test, fuzzing))]
        assert!(at.col < self.width);
        &mut self.cells[at.row * self.width + at.col]
    }
}

impl Pos {
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.col + 1)
    }
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}
