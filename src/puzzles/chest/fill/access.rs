//! Where a player gets into a room, and which of its floor leads to which chests.

use std::cmp::Reverse;

use super::border;
use super::meter::Meter;
use super::regions::Regions;
use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::chest::room::{Room, Tile};

const WIDEST_DOOR: usize = 3;

/// The connected stretches of a room's floor. The lists are in the order of `regions.all`.
pub struct Floors {
    pub regions: Regions,
    /// Some floor is on the border. Otherwise players come in from above or below, anywhere.
    pub has_entrance: bool,
    /// Whether a player can get in.
    pub is_open: Vec<bool>,
    /// How many chests it touches.
    pub served: Vec<usize>,
}

impl Floors {
    pub fn of(room: &Room, meter: &mut Meter) -> Result<Self, GaveUp> {
        let regions = Regions::find(room, Tile::is_floor, meter)?;
        let has_entrance = border(room).any(|at| room[at].is_floor());
        let mut is_open = vec![!has_entrance; regions.all.len()];
        for index in border(room).filter_map(|at| regions.at(at)) {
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

    pub fn without_limit(room: &Room) -> Self {
        let budget = Budget::until(|| false);
        Self::of(room, &mut Meter::new(&budget)).expect("this budget never ends")
    }

    pub fn open(&self) -> impl Iterator<Item = usize> {
        (0..self.is_open.len()).filter(|&index| self.is_open[index])
    }

    /// The open stretch that touches the most chests, which is the walkway meant.
    pub fn main(&self) -> Option<usize> {
        self.open().min_by_key(|&it| Reverse((self.served[it], self.regions.all[it].cells)))
    }
}

/// The floor that a player can walk to from the border. In a closed room, its main stretch.
pub fn walkway(room: &Room) -> Grid<bool> {
    let floors = Floors::without_limit(room);
    let main = floors.main();
    let is_walked = |index: usize| {
        if floors.has_entrance { floors.is_open[index] } else { Some(index) == main }
    };
    Grid::from_fn(room.width(), room.height(), |at| floors.regions.at(at).is_some_and(is_walked))
}

/// The cells of each short gap between two walls on one side of the border.
pub fn doors(room: &Room) -> Vec<Vec<Pos>> {
    let mut doors = Vec::new();
    for side in sides(room) {
        let gaps = Vec::from_iter(side.split(|&at| room[at] == Tile::Wall));
        let [_, between_walls @ .., _] = &gaps[..] else { continue };
        let is_door = |gap: &&&[Pos]| (1..=WIDEST_DOOR).contains(&gap.len());
        doors.extend(between_walls.iter().filter(is_door).map(|gap| gap.to_vec()));
    }
    // In a room that is one cell across, opposite sides are the same.
    doors.sort();
    doors.dedup();
    doors
}

pub fn chests(room: &Room) -> impl Iterator<Item = Pos> {
    room.iter().filter(|&(_, &tile)| tile == Tile::Chest).map(|(at, _)| at)
}

fn sides(room: &Room) -> [Vec<Pos>; 4] {
    let row = |row| Vec::from_iter((0..room.width()).map(|col| Pos::new(row, col)));
    let column = |col| Vec::from_iter((0..room.height()).map(|row| Pos::new(row, col)));
    [row(0), row(room.height() - 1), column(0), column(room.width() - 1)]
}
