//! The chest model: a room seen from above.

use crate::grid::Grid;

pub type Room = Grid<Tile>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Floor,
    /// Floor that must stay clear.
    Aisle,
    Chest,
    Wall,
}

impl Tile {
    /// Whether it can be walked on.
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Floor | Self::Aisle)
    }
}

/// A room from its canonical text.
#[cfg(test)]
pub fn room(text: &str) -> Room {
    let tile = |symbol| match symbol {
        'C' => Tile::Chest,
        '_' => Tile::Aisle,
        '#' => Tile::Wall,
        _ => Tile::Floor,
    };
    let rows: Vec<Vec<_>> =
        text.split_whitespace().map(|row| row.chars().map(tile).collect()).collect();
    Grid::from_cells(rows[0].len(), rows.len(), rows.concat())
}
