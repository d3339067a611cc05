//! Where a player gets into a room, and which of its floor leads to which chests.

use std::cmp::Reverse;

use super::interior::Interior;
use super::meter::Meter;
use super::regions::Regions;
use crate::grid::{Grid, Pos};
use crate::puzzle::GaveUp;
use crate::puzzles::chest::room::{Room, Tile};

/// The connected stretches of a room's floor. The lists are in the order of `regions.all`.
pub struct Floors {
    pub regions: Regions,
    /// Some floor is an entrance. Otherwise players come in from above or below, anywhere.
    pub has_entrance: bool,
    /// Whether a player can get in.
    pub is_open: Vec<bool>,
    /// How many chests it touches.
    pub served: Vec<usize>,
}

impl Floors {
    pub fn of(interior: &Interior, meter: &mut Meter) -> Result<Self, GaveUp> {
        let room = &interior.room;
        let regions = Regions::find(room, Tile::is_floor, meter)?;
        let has_entrance = interior.entrances().next().is_some();
        let mut is_open = vec![!has_entrance; regions.all.len()];
        for index in interior.entrances().filter_map(|at| regions.at(at)) {
            is_open[index] = true;
        }
        let mut served = vec![0; regions.all.len()];
        for chest in chests(room) {
            meter.spend(1, 30)?;
            let beside = || room.neighbors(chest).filter_map(|at| regions.at(at));
            for (side, index) in beside().enumerate() {
                served[index] += usize::from(!beside().take(side).any(|other| other == index));
            }
        }
        Ok(Self { regions, has_entrance, is_open, served })
    }

    pub fn without_limit(interior: &Interior) -> Self {
        Meter::unlimited(|meter| Self::of(interior, meter))
    }

    pub fn open(&self) -> impl Iterator<Item = usize> {
        (0..self.is_open.len()).filter(|&index| self.is_open[index])
    }

    /// The open stretch that touches the most chests, which is the walkway meant.
    pub fn main(&self) -> Option<usize> {
        self.open().min_by_key(|&it| Reverse((self.served[it], self.regions.all[it].cells)))
    }
}

/// The floor that a player can walk to from an entrance. In a closed room, its main stretch.
pub fn walkway(room: &Room) -> Grid<bool> {
    let floors = Floors::without_limit(&Interior::of(room));
    let main = floors.main();
    let is_walked = |index: usize| {
        if floors.has_entrance { floors.is_open[index] } else { Some(index) == main }
    };
    Grid::from_fn(room.width(), room.height(), |at| floors.regions.at(at).is_some_and(is_walked))
}

pub fn chests(room: &Room) -> impl Iterator<Item = Pos> {
    room.iter().filter(|&(_, &tile)| tile == Tile::Chest).map(|(at, _)| at)
}
