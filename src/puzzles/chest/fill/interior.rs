//! What is inside the walls of a room that is not a rectangle.
//!
//! An L or a round room is drawn in a rectangle, and the floor that is left over is not the room.
//! That holds only where the walls clearly are an outline. In any doubt, all floor is the room.

use super::border;
use super::meter::Meter;
use super::regions::Regions;
use crate::grid::{Grid, Pos};
use crate::puzzles::chest::room::{Room, Tile};

const MAX_DOOR_WIDTH: usize = 3;
/// An outline with more gaps than this is scattered pillars.
const MIN_WALLS_PER_DOOR_CELL: usize = 3;

pub struct Interior {
    /// The room, with wall in place of the floor outside it.
    pub room: Room,
    outside: Grid<bool>,
}

impl Interior {
    pub fn of(room: &Room) -> Self {
        if !room.cells().contains(&Tile::Wall) || !border(room).any(|at| room[at] == Tile::Floor) {
            return Self::whole(room);
        }
        let inside = walled_in(room);
        let outside = room.zip_with(&inside, |&tile, &is_inside| tile != Tile::Wall && !is_inside);
        let masked = room.zip_with(&inside, |&tile, &keep| if keep { tile } else { Tile::Wall });
        let interior = Self { room: masked, outside };
        if interior.is_outline_of(room) { interior } else { Self::whole(room) }
    }

    pub fn whole(room: &Room) -> Self {
        Self { room: room.clone(), outside: room.map(|_| false) }
    }

    /// A layout of the interior, with the floor outside it put back.
    pub fn with_outside(&self, layout: &Room) -> Room {
        layout.zip_with(&self.outside, |&tile, &is_out| if is_out { Tile::Floor } else { tile })
    }

    /// The first cell of each stretch of floor outside the walls.
    pub fn outside_starts(&self) -> Vec<Pos> {
        let regions =
            Meter::unlimited(|meter| Regions::find(&self.outside, |is_out| is_out, meter));
        regions.all.iter().map(|region| region.first).collect()
    }

    /// Whether a player can step here from beyond the border, or from the floor outside.
    pub fn is_entrance(&self, at: Pos) -> bool {
        self.exits(at) > 0
    }

    /// The cells by which the room can be entered, some of them twice.
    pub fn entrances(&self) -> impl Iterator<Item = Pos> {
        border(&self.room).chain(self.beside_outside()).filter(|&at| self.room[at].is_floor())
    }

    /// The cells of each short gap between two walls, on the border or onto the floor outside.
    pub fn doors(&self) -> Vec<Vec<Pos>> {
        let room = &self.room;
        let (bottom, right) = (room.height() - 1, room.width() - 1);
        let mut lines = vec![Line::Row(0), Line::Row(bottom), Line::Column(0), Line::Column(right)];
        lines
            .extend(self.beside_outside().flat_map(|at| [Line::Row(at.row), Line::Column(at.col)]));
        lines.sort();
        lines.dedup();
        let mut doors = Vec::new();
        for line in lines {
            let leads_out = |&at: &Pos| line.sides(at).into_iter().any(|it| self.is_beyond(it));
            let is_door = |gap: &Vec<Pos>| gap.len() <= MAX_DOOR_WIDTH && gap.iter().any(leads_out);
            doors.extend(line.gaps(room).filter(is_door));
        }
        doors.sort();
        doors
    }

    fn beside_outside(&self) -> impl Iterator<Item = Pos> {
        let outside = self.outside.iter().filter(|&(_, &is_outside)| is_outside);
        let beside = outside.flat_map(|(at, _)| self.room.neighbors(at));
        beside.filter(|&at| self.room[at] != Tile::Wall)
    }

    fn exits(&self, at: Pos) -> usize {
        let sides = [Line::Row(at.row).sides(at), Line::Column(at.col).sides(at)];
        sides.as_flattened().iter().filter(|&&side| self.is_beyond(side)).count()
    }

    fn is_beyond(&self, at: Pos) -> bool {
        at.row >= self.room.height() || at.col >= self.room.width() || self.outside[at]
    }

    /// Whether what was taken for the outside of `drawn` is bare floor around one building.
    fn is_outline_of(&self, drawn: &Room) -> bool {
        let mut is_room_wall = drawn.map(|_| false);
        let (mut first, mut last) = (Pos::new(usize::MAX, usize::MAX), Pos::new(0, 0));
        let mut door_cells = 0;
        for at in drawn.positions().filter(|&at| self.room[at] != Tile::Wall) {
            match self.exits(at) {
                0 => {}
                1 => door_cells += 1,
                _ => return false,
            }
            for row in at.row.saturating_sub(1)..drawn.height().min(at.row + 2) {
                for col in at.col.saturating_sub(1)..drawn.width().min(at.col + 2) {
                    let near = Pos::new(row, col);
                    is_room_wall[near] = drawn[near] == Tile::Wall;
                    first = Pos::new(first.row.min(row), first.col.min(col));
                    last = Pos::new(last.row.max(row), last.col.max(col));
                }
            }
        }
        let walls = is_room_wall.cells().iter().filter(|&&is_wall| is_wall).count();
        // A smaller one is a closet in a hall.
        let is_large = || {
            2 * (last.row + 1 - first.row) > drawn.height()
                && 2 * (last.col + 1 - first.col) > drawn.width()
        };
        // A chest, an aisle or a wall of its own shows that floor is meant to be used.
        let is_bare = |at: Pos| {
            let is_own_wall = |next: Pos| drawn[next] == Tile::Wall && !is_room_wall[next];
            drawn[at] == Tile::Floor && !drawn.neighbors(at).any(is_own_wall)
        };
        walls > 0
            && walls >= MIN_WALLS_PER_DOOR_CELL * door_cells
            && is_large()
            && drawn.positions().filter(|&at| self.outside[at]).all(is_bare)
    }
}

/// The cells that walls and doors shut off from the border. A notch in an outer wall is as narrow
/// as a door, but unlike a room it has no cell with walls in all four directions.
fn walled_in(room: &Room) -> Grid<bool> {
    let gaps = || {
        let lines = (0..room.height()).map(Line::Row).chain((0..room.width()).map(Line::Column));
        lines.flat_map(|line| line.gaps(room))
    };
    let mut is_wide = room.map(|&tile| tile != Tile::Wall);
    for at in gaps().filter(|gap| gap.len() <= MAX_DOOR_WIDTH).flatten() {
        is_wide[at] = false;
    }
    let is_open = flood_fill(&is_wide, border(room).collect());
    let mut walled_axes = room.map(|_| 0u8);
    for at in gaps().filter(|gap| gap.iter().all(|&at| !is_open[at])).flatten() {
        walled_axes[at] += 1;
    }
    let is_shut = room.zip_with(&is_open, |&tile, &is_open| tile != Tile::Wall && !is_open);
    flood_fill(&is_shut, room.positions().filter(|&at| walled_axes[at] == 2).collect())
}

fn flood_fill(is_passable: &Grid<bool>, mut pending: Vec<Pos>) -> Grid<bool> {
    let mut is_reached = is_passable.map(|_| false);
    while let Some(at) = pending.pop() {
        if is_passable[at] && !std::mem::replace(&mut is_reached[at], true) {
            pending.extend(is_passable.neighbors(at).filter(|&next| !is_reached[next]));
        }
    }
    is_reached
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Row(usize),
    Column(usize),
}

impl Line {
    /// The cells of each run of anything but wall that has a wall at both ends.
    fn gaps(self, room: &Room) -> impl Iterator<Item = Vec<Pos>> {
        let cells = match self {
            Self::Row(row) => Vec::from_iter((0..room.width()).map(|col| Pos::new(row, col))),
            Self::Column(col) => Vec::from_iter((0..room.height()).map(|row| Pos::new(row, col))),
        };
        let mut runs = Vec::from_iter(cells.split(|&at| room[at] == Tile::Wall).map(Vec::from));
        runs.pop();
        runs.into_iter().skip(1).filter(|run| !run.is_empty())
    }

    /// The two neighbours of a cell that are not on this line. Before the first, they wrap far off.
    fn sides(self, Pos { row, col }: Pos) -> [Pos; 2] {
        match self {
            Self::Row(_) => [Pos::new(row.wrapping_sub(1), col), Pos::new(row + 1, col)],
            Self::Column(_) => [Pos::new(row, col.wrapping_sub(1)), Pos::new(row, col + 1)],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::chest::room::room;
    use crate::testing::room_cases;

    /// `o` is floor outside the walls, and `d` is floor in a door.
    #[track_caller]
    fn check(text: &str) {
        let interior = Interior::of(&room(text));
        let doors = interior.doors().concat();
        let symbols = Vec::from_iter(text.chars().filter(|&symbol| symbol != ' '));
        for (at, symbol) in interior.room.positions().zip(symbols) {
            assert_eq!(interior.outside[at], symbol == 'o', "{at}");
            assert_eq!(doors.contains(&at), symbol == 'd', "{at}");
        }
    }

    #[test]
    fn floor_around_an_outline_is_outside() {
        check("######ooo #....#ooo #....#### #.......# #.......# #########");
        check("######### #.......# ###...### oo#...#oo oo##d##oo");
        check("####oooo#### #..#oooo#..# #..######..# #..........# ############");
        check("####oo#### #..#oo#..# #..####..# #........# ##########");
        check("oo###oo o#...#o #.....# o#...#o oo###oo");
        check("ooooooo o#####o o#...#o o#...#o o#####o ooooooo");
        check("ooooooooo o#######o o#..#..#o o#..#..#o o#######o ooooooooo");
    }

    #[test]
    fn a_door_may_open_onto_the_floor_outside() {
        check("######ooo #....#ooo #....##d# #.......# #########");
        check("######ooo #....dooo #....#### #.......# #########");
        check("oooooooo o##dd##o o#....#o od....#o o######o oooooooo");
    }

    #[test]
    fn without_a_clear_outline_all_floor_is_the_room() {
        check("..... ..... .....");
        check("..#.. ..#.. .....");
        check("..#.. ..#.. ..#..");
        check("###....... #.#....... ###....... ..........");
        check("######### #...#...d #...#...d #########");
        check("###....### d........# #........# ###....###");
        check("######... #....#.C. #....#### #.......# #########");
        check("######... #....#._. #....#### #.......# #########");
        check("######### #.......# #.#####.# #.#...#.# #.#####.# #.......# #########");
        for case in room_cases() {
            assert!(
                !Interior::of(&room(&case.text)).outside.cells().contains(&true),
                "{}",
                case.name
            );
        }
    }
}
