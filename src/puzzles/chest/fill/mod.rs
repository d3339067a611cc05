//! Filling a room with as many chests as it holds, with or without a walkway.
//!
//! The searches count their work and never read the clock to make a choice, so the same room
//! always gets the same layout. A budget can only cut them short.

mod access;
mod interior;
mod meter;
mod most;
mod regions;
#[cfg(test)]
mod testing;
mod walkable;
mod window;

pub use access::walkway;
pub use interior::Interior;
pub use most::{fits, most};
pub use walkable::{NoWalkway, Walkable, has_walkway, walkable};

use super::room::{Room, Tile};
use crate::grid::Pos;

/// A filled room. It is optimal when `chests == bound`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filling {
    pub room: Room,
    /// All the chests, those that were already there included.
    pub chests: usize,
    /// It is proved that no layout holds more.
    pub bound: usize,
}

impl Filling {
    fn new(room: Room, bound: usize) -> Self {
        Self { chests: count_chests(&room), room, bound }
    }

    fn is_optimal(&self) -> bool {
        self.chests == self.bound
    }

    /// Takes another layout of the same room, if it holds more.
    fn offer(&mut self, room: Room) {
        let chests = count_chests(&room);
        if chests > self.chests {
            (self.room, self.chests) = (room, chests);
        }
    }

    fn tighten(&mut self, bound: usize) {
        self.bound = self.bound.min(bound);
    }
}

fn count_chests(room: &Room) -> usize {
    room.cells().iter().filter(|&&tile| tile == Tile::Chest).count()
}

/// The room as a search sees it that does not walk: an aisle only takes no chest, like a wall.
fn without_aisles(room: &Room) -> Room {
    room.map(|&tile| if tile == Tile::Aisle { Tile::Wall } else { tile })
}

/// The cells along the four edges, some of them twice.
fn border(room: &Room) -> impl Iterator<Item = Pos> + use<> {
    let (bottom, right) = (room.height() - 1, room.width() - 1);
    let rows = (0..=right).flat_map(move |col| [Pos::new(0, col), Pos::new(bottom, col)]);
    rows.chain((0..=bottom).flat_map(move |row| [Pos::new(row, 0), Pos::new(row, right)]))
}
