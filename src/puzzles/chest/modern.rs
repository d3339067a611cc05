//! The rule since 1.13: which neighbours pair up, where they face, and which can be reached.

use std::cmp::Reverse;

use super::fill;
use super::placement::{Placement, clockwise, fronts};
use super::room::{Room, Tile};
use crate::grid::{Direction, Grid, Pos};

pub struct Arrangement {
    room: Room,
    pub walkway: Grid<bool>,
    /// With no floor at all, it is a sketch of the chests alone, and the player stands around it.
    is_sketch: bool,
    partners: Grid<Option<Direction>>,
    pub doubles: usize,
}

impl Arrangement {
    pub fn of(room: Room) -> Self {
        let mut arrangement = Self {
            walkway: fill::walkway(&room),
            is_sketch: !room.cells().iter().any(|tile| tile.is_floor()),
            partners: room.map(|_| None),
            doubles: 0,
            room,
        };
        arrangement.pair_up();
        arrangement
    }

    pub fn partner(&self, chest: Pos) -> Option<Direction> {
        self.partners[chest]
    }

    /// Both halves of a double get the same facing.
    pub fn placement(&self, chest: Pos) -> Placement {
        let partner = self.partner(chest);
        let halves = [chest, partner.and_then(|side| self.room.step(chest, side)).unwrap_or(chest)];
        let merit = |side| {
            let is_free = halves.iter().all(|&half| self.is_free(half, side));
            let reached = halves.iter().filter(|&&half| self.is_reached(half, side)).count();
            let is_in_line = halves.iter().any(|&half| self.is_in_line(half, side));
            let is_edge = self.room.step(chest, side).is_none();
            (is_free, reached, is_in_line, is_edge)
        };
        let facing = fronts(partner).iter().min_by_key(|&&side| Reverse(merit(side)));
        Placement { facing: *facing.expect("a chest has sides"), partner }
    }

    pub fn is_reachable(&self, chest: Pos) -> bool {
        Direction::ALL.into_iter().any(|side| self.is_reached(chest, side))
    }

    pub fn unreachable(&self) -> impl Iterator<Item = Pos> {
        self.room.positions().filter(|&at| self.room[at] == Tile::Chest && !self.is_reachable(at))
    }

    /// A chest needs floor across each way that it could pair, so it has at most two such ways.
    /// They form paths and rings, and pairing along each, from an end if it has one, gives the most.
    fn pair_up(&mut self) {
        for ways in [1, 2] {
            for start in self.room.positions() {
                if self.room[start] == Tile::Chest && self.ways_to_pair(start).count() == ways {
                    self.pair_from(start);
                }
            }
        }
    }

    fn pair_from(&mut self, mut chest: Pos) {
        loop {
            let Some((side, other)) = self.ways_to_pair(chest).next() else { return };
            self.partners[chest] = Some(side);
            self.partners[other] = Some(clockwise(clockwise(side)));
            self.doubles += 1;
            let Some((_, next)) = self.singles_to_join(other).next() else { return };
            chest = next;
        }
    }

    fn ways_to_pair(&self, chest: Pos) -> impl Iterator<Item = (Direction, Pos)> {
        let most = if self.partners[chest].is_none() { 2 } else { 0 };
        self.singles_to_join(chest).take(most)
    }

    /// The single chests with which this one would make a double that faces free floor.
    fn singles_to_join(&self, chest: Pos) -> impl Iterator<Item = (Direction, Pos)> {
        Direction::ALL.into_iter().filter_map(move |side| {
            let other = self.room.step(chest, side)?;
            let is_single = self.room[other] == Tile::Chest && self.partners[other].is_none();
            let is_free = |&front: &_| self.is_free(chest, front) && self.is_free(other, front);
            (is_single && fronts(Some(side)).iter().any(is_free)).then_some((side, other))
        })
    }

    /// Whether a chest beside this one has floor on that side too, as in a row.
    fn is_in_line(&self, chest: Pos, side: Direction) -> bool {
        let mut beside = fronts(Some(side)).iter().filter_map(|&way| self.room.step(chest, way));
        self.is_free(chest, side)
            && beside.any(|other| self.room[other] == Tile::Chest && self.is_free(other, side))
    }

    fn is_free(&self, chest: Pos, side: Direction) -> bool {
        self.room.step(chest, side).map_or(self.is_sketch, |front| self.room[front].is_floor())
    }

    fn is_reached(&self, chest: Pos, side: Direction) -> bool {
        self.room.step(chest, side).map_or(self.is_sketch, |front| self.walkway[front])
    }
}

#[cfg(test)]
mod tests {
    use proptest::sample::select;

    use super::*;
    use crate::puzzles::chest::room::room;
    use crate::testing::{check_property, grids};

    /// The most doubles that face floor among these chests, by trying every pairing.
    fn most_doubles(room: &Room, chests: &[Pos]) -> usize {
        let [chest, rest @ ..] = chests else { return 0 };
        let is_floor = |at, side| room.step(at, side).is_some_and(|front| room[front].is_floor());
        let mut most = most_doubles(room, rest);
        for side in [Direction::Right, Direction::Down] {
            if let Some(other) = room.step(*chest, side).filter(|other| rest.contains(other))
                && fronts(Some(side)).iter().any(|&it| is_floor(*chest, it) && is_floor(other, it))
            {
                let others = Vec::from_iter(rest.iter().copied().filter(|&at| at != other));
                most = most.max(1 + most_doubles(room, &others));
            }
        }
        most
    }

    #[test]
    fn as_many_doubles_as_can_face_floor_and_all_do() {
        let tile = select([vec![Tile::Chest; 7], vec![Tile::Floor; 4], vec![Tile::Wall]].concat());
        check_property(1000, grids(tile, 7, 30), |mut room| {
            room[Pos::new(0, 0)] = Tile::Aisle;
            let chests = Vec::from_iter(room.positions().filter(|&at| room[at] == Tile::Chest));
            let arrangement = Arrangement::of(room.clone());
            assert_eq!(arrangement.doubles, most_doubles(&room, &chests));
            for chest in chests {
                let Placement { facing, partner } = arrangement.placement(chest);
                let faces_floor = room.step(chest, facing).is_some_and(|at| room[at].is_floor());
                let Some(side) = partner else {
                    assert_eq!(faces_floor, room.neighbors(chest).any(|at| room[at].is_floor()));
                    continue;
                };
                let other = arrangement.placement(room.step(chest, side).unwrap());
                assert_eq!(other, Placement { facing, partner: Some(clockwise(clockwise(side))) });
                assert!(faces_floor);
            }
        });
    }

    #[test]
    fn a_ring_pairs_all_round() {
        assert_eq!(Arrangement::of(room("..... .CCC. .C.C. .CCC. .....")).doubles, 4);
    }

    #[test]
    fn the_odd_chest_of_a_row_faces_as_the_others() {
        let arrangement = Arrangement::of(room(".C. .C. .C. ..."));
        let facings = [0, 1, 2].map(|row| arrangement.placement(Pos::new(row, 1)).facing);
        assert_eq!(facings, [Direction::Left; 3]);
    }

    #[test]
    fn a_chest_is_out_of_reach_unless_it_touches_the_walkway() {
        let check = |text, expected: &[(usize, usize)]| {
            let arrangement = Arrangement::of(room(text));
            let found = Vec::from_iter(arrangement.unreachable().map(|at| (at.row, at.col)));
            assert_eq!(found, expected, "{text}");
        };
        check("CCC CCC ...", &[(0, 0), (0, 1), (0, 2)]);
        check("##### #C.C# ###C. #####", &[(1, 1), (1, 3)]);
        check("####### #C.CC.# #.C#### #######", &[(1, 4)]);
        check("CCCCCC", &[]);
        check("CCC CCC CCC", &[(1, 1)]);
    }
}
