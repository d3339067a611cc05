//! Rooms to try, and the rules said once more in the plainest way.

use fastrand::Rng;
use proptest::sample::select;
use proptest::strategy::Strategy;

use super::{Filling, count_chests};
use crate::grid::{Grid, Pos};
use crate::puzzles::chest::room::{Room, Tile};
use crate::testing::grids;

/// Valid rooms that are small enough for [`exhaustive`].
pub fn small_rooms() -> impl Strategy<Value = Room> {
    let tiles =
        [vec![Tile::Floor; 24], vec![Tile::Wall; 4], vec![Tile::Chest; 2], vec![Tile::Aisle]];
    let tile = select(tiles.concat());
    grids(tile, 12, 20).prop_map(|mut room| {
        for at in room.positions() {
            if is_crowded(&room, at) {
                room[at] = Tile::Floor;
            }
        }
        room
    })
}

/// A valid room with a random share of walls and chests.
pub fn random_room(rng: &mut Rng, width: usize, height: usize) -> Room {
    let walls = [0, 5, 15, 30][rng.usize(..4)];
    let chests = [0, 0, 4, 15][rng.usize(..4)];
    scattered_room(rng, (width, height), walls, chests)
}

/// A valid room with about these percentages of walls and chests.
pub fn scattered_room(rng: &mut Rng, size: (usize, usize), walls: u8, chests: u8) -> Room {
    let mut room = Grid::filled(size.0, size.1, Tile::Floor);
    for at in room.positions() {
        if rng.u8(..100) < walls {
            room[at] = Tile::Wall;
        } else if rng.u8(..100) < chests && !try_chest(&mut room, at) {
            room[at] = Tile::Floor;
        }
    }
    room
}

/// A set of a small room's cells, a bit each. An unused bit parts each row from the next.
pub type Cells = u128;

#[derive(Clone, Copy)]
pub struct Bitboard {
    stride: usize,
}

impl Bitboard {
    pub fn of(room: &Room) -> Self {
        let stride = room.width() + 1;
        assert!(stride * room.height() <= Cells::BITS as usize);
        Self { stride }
    }

    pub fn cells(self, places: impl Iterator<Item = Pos>) -> Cells {
        places.map(|at| 1 << (at.row * self.stride + at.col)).sum()
    }

    pub fn tiles(self, room: &Room, tile: Tile) -> Cells {
        self.cells(room.positions().filter(|&at| room[at] == tile))
    }

    pub fn beside(self, cells: Cells) -> Cells {
        cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
    }

    /// No chest touches two others.
    pub fn is_valid(self, chests: Cells) -> bool {
        let (left, right) = (chests << 1, chests >> 1);
        let (up, down) = (chests << self.stride, chests >> self.stride);
        chests & (left & right | up & down | (left | right) & (up | down)) == 0
    }
}

/// The most chests among the accepted layouts, by trying every one that could hold more. What is
/// not accepted must stay so with another chest.
pub fn exhaustive(room: &Room, accept: impl Fn(Cells) -> bool) -> Option<usize> {
    fn search(chests: Cells, floor: Cells, accept: &impl Fn(Cells) -> bool, most: &mut u32) {
        if (chests | floor).count_ones() <= *most {
            return;
        }
        if floor == 0 {
            *most = chests.count_ones();
            return;
        }
        let rest = floor & (floor - 1);
        if accept(chests | (floor ^ rest)) {
            search(chests | (floor ^ rest), rest, accept, most);
        }
        search(chests, rest, accept, most);
    }
    let board = Bitboard::of(room);
    let (given, mut most) = (board.tiles(room, Tile::Chest), 0);
    search(given, board.tiles(room, Tile::Floor), &accept, &mut most);
    accept(given).then_some(most as usize)
}

/// Checks that the layout is valid, is counted right, and only adds chests to `room`.
#[track_caller]
pub fn assert_fills(room: &Room, filling: &Filling) {
    assert_only_adds(room, filling);
    assert_eq!(filling.room.positions().find(|&at| is_crowded(&filling.room, at)), None);
}

/// The same under the modern rule, by which every layout is valid.
#[track_caller]
pub fn assert_only_adds(room: &Room, filling: &Filling) {
    let layout = &filling.room;
    assert_eq!((layout.width(), layout.height()), (room.width(), room.height()));
    for (at, &tile) in layout.iter() {
        assert!(tile == room[at] || (room[at], tile) == (Tile::Floor, Tile::Chest), "changed {at}");
    }
    assert_eq!(filling.chests, count_chests(layout));
    assert!(filling.chests <= filling.bound);
}

/// Puts a chest here, and says whether the room is still valid.
fn try_chest(room: &mut Room, at: Pos) -> bool {
    room[at] = Tile::Chest;
    !room.neighbors(at).chain([at]).any(|cell| is_crowded(room, cell))
}

fn is_crowded(room: &Room, at: Pos) -> bool {
    let is_chest = |&cell: &Pos| room[cell] == Tile::Chest;
    is_chest(&at) && room.neighbors(at).filter(is_chest).count() > 1
}
