//! Givens on one line: rows with `/` between them, and commas if a clue has two digits.

use crate::grid::Grid;
use crate::language::grid_text::{Symbol, spelling};
use crate::puzzles::ohno::board::{Board, Cell};
use crate::text::{is_filler, plural, quoted};

pub fn write(givens: &Board) -> String {
    let is_wide = |cell: &Cell| matches!(cell, Cell::Clue(10..));
    let between = if givens.cells().iter().any(is_wide) { "," } else { "" };
    let row = |row: &[Cell]| Vec::from_iter(row.iter().map(|&cell| spelling(cell))).join(between);
    Vec::from_iter(givens.rows().map(row)).join("/")
}

/// The givens of `board`, or what is wrong with them.
pub fn parse(line: &str, board: &Board) -> Result<Board, String> {
    let (width, height) = (board.width(), board.height());
    let rows = if line.is_empty() { 0 } else { line.split('/').count() };
    if rows != height {
        return Err(format!("this line has {}, and the board {height}", plural(rows, "row")));
    }
    let mut cells = Vec::with_capacity(width * height);
    for (index, row) in line.split('/').enumerate() {
        let row = row.trim_matches(is_filler);
        // A single column has nothing between its cells to show that `12` is one of them.
        let words: Vec<_> = if width == 1 || row.contains(is_filler) {
            row.split(is_filler).filter(|word| !word.is_empty()).collect()
        } else {
            row.split_inclusive(|_| true).collect()
        };
        for &word in &words {
            let cell = Cell::alphabet().read(word);
            cells.push(cell.ok_or_else(|| format!("{} is not a cell", quoted(word)))?);
        }
        if words.len() != width {
            let (row, length) = (index + 1, plural(words.len(), "cell"));
            return Err(format!("row {row} has {length} in this line, and {width} on the board"));
        }
    }
    Ok(Grid::from_cells(width, height, cells))
}
