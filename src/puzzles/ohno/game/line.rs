//! Givens on one line: rows with `/` between them, and commas if a clue has two digits.

use crate::grid::Grid;
use crate::puzzles::ohno::board::{Board, Cell};
use crate::syntax::grid::{Symbol, symbol_of};
use crate::text::{is_filler, plural, quoted};

pub fn write(givens: &Board) -> String {
    let is_wide = |cell: &Cell| matches!(cell, Cell::Clue(10..));
    let between = if givens.cells().iter().any(is_wide) { "," } else { "" };
    let row = |row: &[Cell]| Vec::from_iter(row.iter().map(|&cell| symbol_of(cell))).join(between);
    Vec::from_iter(givens.rows().map(row)).join("/")
}

/// The givens, or what is wrong with them. A single column has nothing between its cells to show
/// that `12` is one of them, so the board must tell.
pub fn parse(line: &str, is_one_column: bool) -> Result<Board, String> {
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for row in line.split('/').map(|row| row.trim_matches(is_filler)) {
        let words: Vec<_> = if is_one_column || row.contains(is_filler) {
            row.split(is_filler).filter(|word| !word.is_empty()).collect()
        } else {
            row.split_inclusive(|_| true).collect()
        };
        let number = rows.len() + 1;
        if words.is_empty() {
            return Err(format!("its row {number} is empty"));
        }
        if number.max(words.len()) > Cell::MAX_SIDE {
            return Err("it is larger than any board".into());
        }
        if let Some(first) = rows.first()
            && first.len() != words.len()
        {
            let (length, usual) = (plural(words.len(), "cell"), first.len());
            return Err(format!("its row {number} has {length}, and its first {usual}"));
        }
        let read = |word| Cell::alphabet().read(word).ok_or(word);
        let cells: Result<_, _> = words.into_iter().map(read).collect();
        rows.push(cells.map_err(|word| format!("{} is not a cell", quoted(word)))?);
    }
    Ok(Grid::from_cells(rows[0].len(), rows.len(), rows.concat()))
}
