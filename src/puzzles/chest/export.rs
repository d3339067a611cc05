//! The formats that rooms can be written in.

use super::room::{Room, Tile};
use super::{Chests, mcfunction};
use crate::grid::{Grid, Pos};
use crate::language::{Export, Exporter, Mode, Puzzle, Refusal};

pub const ALL: &[Exporter] = &[
    Exporter::SVG,
    Exporter {
        format: "mcfunction",
        title: "Minecraft Function",
        description: Some("Java Edition 1.13 and later"),
        offer: Some("Export as a Minecraft function"),
        suffix: ".mcfunction",
        write: write_function,
        ..Exporter::SVG
    },
];

/// The rooms of a pack lie north to south, a block apart, so that no chests of two rooms join.
fn write_function(puzzles: &[&dyn Puzzle], _: Mode) -> Result<Export, Refusal> {
    let rooms: Vec<Room> =
        puzzles.iter().filter_map(|puzzle| puzzle.downcast()).map(Chests::room).collect();
    let width = rooms.iter().map(Room::width).max().unwrap_or(0);
    let height = rooms.iter().map(|room| room.height() + 1).sum::<usize>().saturating_sub(1);
    let mut all = Grid::filled(width, height, Tile::Wall);
    let mut top = 0;
    for room in &rooms {
        for (at, &tile) in room.iter() {
            all[Pos::new(top + at.row, at.col)] = tile;
        }
        top += room.height() + 1;
    }
    Ok(Export::of(mcfunction::export(&all)))
}
