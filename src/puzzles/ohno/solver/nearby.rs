//! Solutions that differ from a known colouring only within a window.
//!
//! A large board is hard only as a whole. With most of it held, the rest takes microseconds, and
//! most second solutions are that near.

use std::ops::Range;

use super::solutions;
use crate::grid::{Direction, Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Color, Solution};
use crate::puzzles::ohno::sight::true_clue;

pub struct Window {
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Window {
    /// The cells within `margin` of the rectangle that `cells` span. There must be one at least.
    pub fn around<T>(grid: &Grid<T>, cells: &[Pos], margin: usize) -> Self {
        let span = |axis: fn(&Pos) -> usize, side: usize| {
            let places = || cells.iter().map(axis);
            let (first, last) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
            first.saturating_sub(margin)..side.min(last + margin + 1)
        };
        Self { rows: span(|at| at.row, grid.height()), cols: span(|at| at.col, grid.width()) }
    }

    /// Ever wider windows, for as long as they leave enough of the grid held to be worth a try.
    pub fn widening<T>(grid: &Grid<T>, cells: &[Pos]) -> impl Iterator<Item = Self> {
        let side = grid.width().max(grid.height());
        let margins = [2, 5, 9, 13].into_iter().take_while(move |margin| 2 * margin < side);
        margins.map(|margin| Self::around(grid, cells, margin))
    }

    fn positions(&self) -> impl Iterator<Item = Pos> {
        self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| Pos::new(row, col)))
    }

    /// All that a change in this window can matter to: the blues in line with it, and the cells that
    /// keep its neighbours company.
    fn surroundings(&self, known: &Solution) -> Self {
        let (rows, cols) = (&self.rows, &self.cols);
        let mut reached =
            vec![Pos::new(rows.start, cols.start), Pos::new(rows.end - 1, cols.end - 1)];
        let mut follow = |from, direction| {
            let blues = known.ray(from, direction).take_while(|&at| known[at] == Color::Blue);
            reached.extend(blues.last());
        };
        for row in rows.clone() {
            follow(Pos::new(row, cols.start), Direction::Left);
            follow(Pos::new(row, cols.end - 1), Direction::Right);
        }
        for col in cols.clone() {
            follow(Pos::new(rows.start, col), Direction::Up);
            follow(Pos::new(rows.end - 1, col), Direction::Down);
        }
        Self::around(known, &reached, 2)
    }
}

/// Up to `limit` solutions that are `known` outside the window. There, `known` must meet every given,
/// and it may have no blue that stands alone.
pub fn solutions_near(
    board: &Board,
    known: &Solution,
    window: &Window,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Solution>, GaveUp> {
    let Window { rows, cols } = window.surroundings(known);
    let on_board = |at: Pos| Pos::new(at.row + rows.start, at.col + cols.start);
    let held = Grid::from_fn(cols.len(), rows.len(), |at| known[on_board(at)]);
    let part = Grid::from_fn(cols.len(), rows.len(), |at| {
        let place = on_board(at);
        let in_line = [window.rows.contains(&place.row), window.cols.contains(&place.col)];
        // The cut shortens some lines of sight, and leaves some blues alone.
        match board[place] {
            given if in_line == [true, true] => given,
            _ if held.neighbors(at).all(|next| held[next] == Color::Red) => Cell::Red,
            Cell::Clue(_) if in_line.contains(&true) => {
                true_clue(&held, at).map_or(Cell::Red, Cell::Clue)
            }
            _ => held[at].into(),
        }
    });
    let whole = |found: Solution| {
        let mut solution = known.clone();
        for at in window.positions() {
            solution[at] = found[Pos::new(at.row - rows.start, at.col - cols.start)];
        }
        solution
    };
    Ok(solutions(&part, limit, budget)?.into_iter().map(whole).collect())
}
