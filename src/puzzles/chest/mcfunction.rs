//! A room as a Minecraft function, for Java Edition 1.13 and later.

use std::cmp::Reverse;
use std::fmt::Write;

use super::room::{Room, Tile};
use crate::grid::{Direction, Grid, Pos};

/// The game ignores the commands after these, unless a game rule is raised.
const MOST_COMMANDS: usize = 65_536;
const LONGEST_LINE: usize = 80;

/// One `setblock` line a chest, relative to the first room's north-west corner. The rooms lie north
/// to south, a block apart, so that no chests of two rooms join.
///
/// Walls are left out: they stand for whatever the world already has there.
pub fn export(rooms: &[Room], chests: usize) -> String {
    let mut function = String::with_capacity((chests + 1) * LONGEST_LINE);
    function += "# Run from the room's north-west corner: columns go east, rows south.\n";
    let widest = rooms.iter().map(Room::width).max().unwrap_or(0);
    let mut top = 0;
    for (index, room) in rooms.iter().enumerate() {
        // Toward the other rooms there is wall, which chests turn from.
        let above = usize::from(index > 0);
        let height = above + room.height() + usize::from(index + 1 < rooms.len());
        let walled = Grid::from_fn(widest.min(room.width() + 1), height, |Pos { row, col }| {
            let is_inside = (above..above + room.height()).contains(&row) && col < room.width();
            if is_inside { room[Pos::new(row - above, col)] } else { Tile::Wall }
        });
        place_chests(&walled, top - above, &mut function);
        top += room.height() + 1;
    }
    function
}

/// Why a function for this many chests will not build the room.
pub fn note(chests: usize) -> Option<String> {
    if chests == 0 {
        return Some("There are no chests, so the function places nothing.".into());
    }
    (chests > MOST_COMMANDS).then(|| {
        format!(
            "It has {chests} commands, past the game's limit of {MOST_COMMANDS}: raise the game \
             rule `maxCommandChainLength`, or the rest are ignored."
        )
    })
}

/// The nearest name that the game takes for a function.
pub fn valid_name(name: &str) -> String {
    let is_valid = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-' | '.');
    let name = name.to_ascii_lowercase();
    let words: Vec<_> = name.split(|c| !is_valid(c)).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [] => "room".into(),
        _ => words.join("_"),
    }
}

/// With `keep`, since a plain `setblock` empties a chest that is there already.
fn place_chests(room: &Room, top: usize, function: &mut String) {
    for (at, _) in room.iter().filter(|&(_, &tile)| tile == Tile::Chest) {
        let partner = partner(room, at);
        let facing = facing(room, at, partner);
        let half = match partner {
            None => "single",
            Some(side) if side == clockwise(facing) => "left",
            Some(_) => "right",
        };
        let (east, south, facing) = (at.col, top + at.row, compass(facing));
        writeln!(
            function,
            "setblock ~{east} ~ ~{south} minecraft:chest[facing={facing},type={half}] keep"
        )
        .expect("a string accepts any text");
    }
}

/// The side on which this chest's other half lies.
fn partner(room: &Room, at: Pos) -> Option<Direction> {
    let has_chest = |&side: &_| room.step(at, side).is_some_and(|next| room[next] == Tile::Chest);
    Direction::ALL.into_iter().find(has_chest)
}

/// The side with the most floor in front of it. Both halves of a double get the same answer.
fn facing(room: &Room, at: Pos, partner: Option<Direction>) -> Direction {
    let sides: &[Direction] = match partner {
        None => &Direction::ALL,
        Some(Direction::Left | Direction::Right) => &[Direction::Up, Direction::Down],
        Some(Direction::Up | Direction::Down) => &[Direction::Left, Direction::Right],
    };
    let halves = [Some(at), partner.and_then(|side| room.step(at, side))];
    let is_floor = |cell| room[cell] == Tile::Floor;
    let obstruction = |side| {
        let in_front = || halves.iter().flatten().filter_map(|&half| room.step(half, side));
        let count = |tile| in_front().filter(|&cell| room[cell] == tile).count();
        let leads_on = |cell| is_floor(cell) && room.neighbors(cell).any(is_floor);
        // An aisle beats a sealed hole, and what lies beyond the grid beats a known wall.
        (Reverse(count(Tile::Floor)), !in_front().any(leads_on), count(Tile::Wall))
    };
    *sides.iter().min_by_key(|&&side| obstruction(side)).expect("a chest has sides")
}

fn clockwise(direction: Direction) -> Direction {
    match direction {
        Direction::Up => Direction::Right,
        Direction::Right => Direction::Down,
        Direction::Down => Direction::Left,
        Direction::Left => Direction::Up,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::chest::room::room;

    /// Expects `(east, south, facing, type)` for each chest.
    #[track_caller]
    fn check(text: &str, expected: &[(usize, usize, &str, &str)]) {
        let function = export(&[room(text)], 0);
        let commands: Vec<_> = function.lines().filter(|line| !line.starts_with('#')).collect();
        let line = |(x, z, facing, half): &_| {
            format!("setblock ~{x} ~ ~{z} minecraft:chest[facing={facing},type={half}] keep")
        };
        assert_eq!(commands, expected.iter().map(line).collect::<Vec<_>>());
    }

    #[test]
    fn a_single_faces_the_floor() {
        check(". C", &[(0, 1, "north", "single")]);
        check("C.", &[(0, 0, "east", "single")]);
        check("C .", &[(0, 0, "south", "single")]);
        check(".C", &[(1, 0, "west", "single")]);
    }

    #[test]
    fn the_left_half_has_its_partner_clockwise_of_its_facing() {
        check(".. CC", &[(0, 1, "north", "left"), (1, 1, "north", "right")]);
        check("C. C.", &[(0, 0, "east", "left"), (0, 1, "east", "right")]);
        check("CC ..", &[(0, 0, "south", "right"), (1, 0, "south", "left")]);
        check(".C .C", &[(1, 0, "west", "right"), (1, 1, "west", "left")]);
    }

    #[test]
    fn a_double_faces_across_its_length_and_the_most_floor() {
        check(".CC.", &[(1, 0, "north", "left"), (2, 0, "north", "right")]);
        check(".# CC ..", &[(0, 1, "south", "right"), (1, 1, "south", "left")]);
        check(".# CC #.", &[(0, 1, "north", "left"), (1, 1, "north", "right")]);
    }

    #[test]
    fn a_chest_prefers_an_aisle_to_a_hole() {
        check(". C . .", &[(0, 1, "south", "single")]);
    }

    #[test]
    fn a_chest_without_floor_turns_from_the_walls() {
        check("# C", &[(0, 1, "south", "single")]);
    }

    #[test]
    fn rooms_lie_a_block_apart_and_turn_from_each_other() {
        let function = export(&[room("C"), room("##"), room("C")], 2);
        let commands: Vec<_> = function.lines().skip(1).collect();
        let expected = [
            "setblock ~0 ~ ~0 minecraft:chest[facing=north,type=single] keep",
            "setblock ~0 ~ ~4 minecraft:chest[facing=south,type=single] keep",
        ];
        assert_eq!(commands, expected);
    }

    #[test]
    fn only_a_name_that_the_game_refuses_is_changed() {
        assert_eq!(
            ["My Room (2)", "倉庫", "_a-1.b"].map(valid_name),
            ["my_room_2", "room", "_a-1.b"]
        );
    }

    #[test]
    fn only_chests_are_placed() {
        check(".# #.", &[]);
    }
}
