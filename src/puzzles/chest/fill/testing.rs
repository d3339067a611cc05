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

/// The most chests among all the valid layouts that are accepted, by trying every one.
pub fn exhaustive(room: &Room, accept: impl Fn(&Room) -> bool) -> Option<usize> {
    fn search(room: &mut Room, floor: &[Pos], visit: &mut impl FnMut(&Room)) {
        let Some((&at, rest)) = floor.split_first() else { return visit(room) };
        if try_chest(room, at) {
            search(room, rest, visit);
        }
        room[at] = Tile::Floor;
        search(room, rest, visit);
    }
    let floor: Vec<_> = room.positions().filter(|&at| room[at] == Tile::Floor).collect();
    let mut most = None;
    search(&mut room.clone(), &floor, &mut |layout| {
        let chests = Some(count_chests(layout));
        if chests > most && accept(layout) {
            most = chests;
        }
    });
    most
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
