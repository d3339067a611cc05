//! The doors and aisles that a walkway must join.

use std::fmt;

use crate::grid::Pos;
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::Interior;
use crate::puzzles::chest::fill::meter::Meter;
use crate::puzzles::chest::fill::regions::Regions;
use crate::puzzles::chest::room::Tile;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    Door(Vec<Pos>),
    /// The first cell of a connected stretch of aisle.
    Aisle(Pos),
}

impl Goal {
    pub fn all(interior: &Interior, meter: &mut Meter) -> Result<Vec<Self>, GaveUp> {
        let room = &interior.room;
        let mut goals = Vec::from_iter(interior.doors().into_iter().map(Self::Door));
        if room.cells().contains(&Tile::Aisle) {
            let aisles = Regions::find(room, |tile| tile == Tile::Aisle, meter)?;
            goals.extend(aisles.all.iter().map(|aisle| Self::Aisle(aisle.first)));
        }
        Ok(goals)
    }

    /// The stretch of floor that holds all of it. A door with a chest in it has none.
    pub fn region(&self, floors: &Regions) -> Option<usize> {
        match self {
            Self::Door(cells) if cells.iter().any(|&at| floors.at(at).is_none()) => None,
            Self::Door(cells) => floors.at(cells[0]),
            Self::Aisle(first) => floors.at(*first),
        }
    }

    /// A door with nothing behind it is no reason to leave the rest of the room empty.
    pub fn leads_on(&self, floor_cells: usize) -> bool {
        !matches!(self, Self::Door(cells) if cells.len() == floor_cells)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Door(cells) => write!(f, "the door at {}", cells[0]),
            Self::Aisle(first) => write!(f, "the aisle at {first}"),
        }
    }
}
