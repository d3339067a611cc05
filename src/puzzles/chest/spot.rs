//! A room's cell as it is written.

use std::sync::LazyLock;

use super::room::Tile;
use crate::syntax::grid::{Alphabet, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    Floor,
    /// Floor marked as placeable.
    Marked,
    /// Floor that must stay clear.
    Aisle,
    Chest,
    Wall,
}

impl Symbol for Spot {
    const BLANK: Self = Self::Floor;
    const NOUN: &str = "room";
    const MAX_SIDE: usize = 2048;
    const LEGEND: &str = "`.` for floor, `C` for a chest, `#` for a wall, `_` for an aisle or `*` for a placeable spot";
    const SYMBOLS: &[(Self, &str, &str)] = &[
        (Self::Floor, "floor", "."),
        (Self::Chest, "chest", "Cc"),
        (Self::Wall, "wall", "#"),
        (Self::Aisle, "aisle", "_"),
        (Self::Marked, "placeable", "*"),
    ];
    const SOLVED: Self = Self::Marked;

    fn alphabet() -> &'static Alphabet<Self> {
        static ALPHABET: LazyLock<Alphabet<Spot>> = LazyLock::new(Alphabet::new);
        &ALPHABET
    }

    /// A wall or an aisle that a new row crosses grows longer, and gets no hole.
    fn between(a: Self, b: Self) -> Self {
        if a == b && matches!(a, Self::Wall | Self::Aisle) { a } else { Self::Floor }
    }
}

impl Spot {
    pub fn tile(self) -> Tile {
        match self {
            Self::Floor | Self::Marked => Tile::Floor,
            Self::Aisle => Tile::Aisle,
            Self::Chest => Tile::Chest,
            Self::Wall => Tile::Wall,
        }
    }
}

impl From<Tile> for Spot {
    fn from(tile: Tile) -> Self {
        match tile {
            Tile::Floor => Self::Floor,
            Tile::Aisle => Self::Aisle,
            Tile::Chest => Self::Chest,
            Tile::Wall => Self::Wall,
        }
    }
}
