//! Rooms as Minecraft's blocks, which every export places alike.

use crate::grid::Direction;
use crate::puzzles::chest::layout::Layout;
use crate::puzzles::chest::placement::{Placement, clockwise};
use crate::puzzles::chest::spot::Spot;

/// A chest, placed from the first room's north-west corner, with its states in the game's words.
pub struct Block {
    pub east: usize,
    pub south: usize,
    pub facing: &'static str,
    pub half: &'static str,
}

/// Every chest. The rooms lie north to south, a block apart, so that no chests of two rooms join.
///
/// Walls are left out: they stand for whatever the world already has there.
pub fn of<'a>(rooms: &'a [&Layout]) -> impl Iterator<Item = Block> + 'a {
    let mut next_top = 0;
    rooms.iter().flat_map(move |&layout| {
        let (room, top) = (&layout.marked, next_top);
        next_top += room.height() + 1;
        room.positions().filter(move |&at| room[at] == Spot::Chest).map(move |at| {
            let placement = layout.placement(at);
            let facing = compass(placement.facing);
            Block { east: at.col, south: top + at.row, facing, half: half(placement) }
        })
    })
}

/// How far the rooms reach to the east and to the south.
pub fn size(rooms: &[&Layout]) -> [usize; 2] {
    let widest = rooms.iter().map(|room| room.marked.width()).max().unwrap_or(0);
    let with_gaps: usize = rooms.iter().map(|room| room.marked.height() + 1).sum();
    [widest, with_gaps.saturating_sub(1)]
}

fn half(Placement { facing, partner }: Placement) -> &'static str {
    match partner {
        None => "single",
        Some(side) if side == clockwise(facing) => "left",
        Some(_) => "right",
    }
}

fn compass(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "north",
        Direction::Right => "east",
        Direction::Down => "south",
        Direction::Left => "west",
    }
}
