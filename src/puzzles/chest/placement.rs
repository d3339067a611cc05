//! How a chest stands, and how the classic rule decides that.

use std::cmp::Reverse;

use super::room::Tile;
use super::spot::Spot;
use crate::grid::{Direction, Grid, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    /// The side with the latch.
    pub facing: Direction,
    /// The side on which its other half lies.
    pub partner: Option<Direction>,
}

/// The sides that a chest can face. A double faces across its length.
pub fn fronts(partner: Option<Direction>) -> &'static [Direction] {
    match partner {
        None => &Direction::ALL,
        Some(Direction::Left | Direction::Right) => &[Direction::Up, Direction::Down],
        Some(Direction::Up | Direction::Down) => &[Direction::Left, Direction::Right],
    }
}

pub fn clockwise(direction: Direction) -> Direction {
    match direction {
        Direction::Up => Direction::Right,
        Direction::Right => Direction::Down,
        Direction::Down => Direction::Left,
        Direction::Left => Direction::Up,
    }
}

/// It joins the chest beside it, and faces the most floor. Both halves get the same facing.
pub fn classic(room: &Grid<Spot>, at: Pos) -> Placement {
    let has_chest = |&side: &_| room.step(at, side).is_some_and(|next| room[next] == Spot::Chest);
    let partner = Direction::ALL.into_iter().find(has_chest);
    let halves = [Some(at), partner.and_then(|side| room.step(at, side))];
    let is_floor = |&cell: &Pos| room[cell].tile().is_floor();
    let obstruction = |side| {
        let in_front = || halves.iter().flatten().filter_map(|&half| room.step(half, side));
        let floor = || in_front().filter(is_floor);
        let leads_on = floor().any(|cell| room.neighbors(cell).any(|next| is_floor(&next)));
        let walls = in_front().filter(|&cell| room[cell].tile() == Tile::Wall).count();
        // An aisle beats a sealed hole, and what lies beyond the grid beats a known wall.
        (Reverse(floor().count()), !leads_on, walls)
    };
    let facing = fronts(partner).iter().min_by_key(|&&side| obstruction(side));
    Placement { facing: *facing.expect("a chest has sides"), partner }
}
