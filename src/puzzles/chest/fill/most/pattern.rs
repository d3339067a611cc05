//! The best layout of an empty room, which is also a first guess for any other.

use super::pieces::fits;
use crate::grid::Pos;
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::meter::{Meter, Work};
use crate::puzzles::chest::room::{Room, Tile};

const CELL_COST: Work = 10;

/// The most chests that an empty room holds, and so a bound for every room of its size.
///
/// With an even side it follows from cutting the room into 2×2 blocks and at most one line. For
/// two odd sides it rests on the 3-path vertex cover number of a grid, from Brešar and others,
/// "On the vertex k-path cover".
pub fn capacity((width, height): (usize, usize)) -> usize {
    let (lines, length) =
        if runs_across(width, height) { (height, width) } else { (width, height) };
    lines / 2 * length + lines % 2 * (length - length / 3)
}

/// Lays lines of `CC.CC.` and `..C..C` in turn where they fit, then fills the gaps.
pub fn lay(room: &Room, meter: &mut Meter) -> Result<Room, GaveUp> {
    let across = runs_across(room.width(), room.height());
    let in_pattern = |Pos { row, col }| {
        let (line, offset) = if across { (row, col) } else { (col, row) };
        (line % 2 == 0) == (offset % 3 != 2)
    };
    let mut layout = room.clone();
    for wanted in [true, false] {
        for at in room.positions().filter(|&at| in_pattern(at) == wanted) {
            meter.spend(1, CELL_COST)?;
            if fits(&layout, at) {
                layout[at] = Tile::Chest;
            }
        }
    }
    Ok(layout)
}

/// An odd number of lines starts and ends with a full one, and long full lines gain most.
fn runs_across(width: usize, height: usize) -> bool {
    height % 2 == 1 && (width.is_multiple_of(2) || height <= width)
}
