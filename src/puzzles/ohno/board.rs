//! The 0h n0 model.

use serde::{Deserialize, Serialize};

use crate::grid::{Grid, Pos};

pub type Board = Grid<Cell>;
pub type Solution = Grid<Color>;

/// Any cell but an undecided one is a *given*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Cell {
    Undecided,
    Red,
    Blue,
    /// A blue that sees exactly this many others: at least 1, and perhaps more than fit the board.
    Clue(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Color {
    Red,
    Blue,
}

impl Cell {
    pub fn is_clue(self) -> bool {
        matches!(self, Self::Clue(_))
    }

    pub fn color(self) -> Option<Color> {
        match self {
            Self::Undecided => None,
            Self::Red => Some(Color::Red),
            Self::Blue | Self::Clue(_) => Some(Color::Blue),
        }
    }
}

impl Color {
    pub fn opposite(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Blue => "blue",
        }
    }
}

impl From<Color> for Cell {
    fn from(color: Color) -> Self {
        match color {
            Color::Red => Self::Red,
            Color::Blue => Self::Blue,
        }
    }
}

pub fn changed(board: &Board, changes: &[(Pos, Cell)]) -> Board {
    let mut board = board.clone();
    for &(at, cell) in changes {
        board[at] = cell;
    }
    board
}

/// The changes that leave these cells undecided.
pub fn blanks(cells: &[Pos]) -> Vec<(Pos, Cell)> {
    cells.iter().map(|&at| (at, Cell::Undecided)).collect()
}

pub fn blanked(board: &Board, cells: &[Pos]) -> Board {
    changed(board, &blanks(cells))
}

/// The board with its undecided cells coloured from `colors`.
pub fn colored(board: &Board, colors: &Grid<impl Copy + Into<Option<Color>>>) -> Board {
    board.zip_with(colors, |&cell, &color| match (cell, color.into()) {
        (Cell::Undecided, Some(color)) => color.into(),
        _ => cell,
    })
}

/// Where the givens are.
pub fn places(board: &Board) -> Grid<bool> {
    board.map(|&cell| cell != Cell::Undecided)
}

/// A board from its canonical text, with a line break or `/` between the rows.
#[cfg(test)]
pub fn board(text: &str) -> Board {
    let cell = |word: &str| match word {
        "." => Cell::Undecided,
        "#" => Cell::Red,
        "O" => Cell::Blue,
        number => Cell::Clue(number.parse().unwrap()),
    };
    let row = |line: &str| -> Vec<Cell> {
        if line.contains(' ') {
            line.split_whitespace().map(cell).collect()
        } else {
            line.matches(|_| true).map(cell).collect()
        }
    };
    let rows: Vec<_> = text.trim().split(['\n', '/']).map(|line| row(line.trim())).collect();
    Grid::from_cells(rows[0].len(), rows.len(), rows.concat())
}
