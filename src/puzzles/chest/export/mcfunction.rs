//! A room as a Minecraft function, for Java Edition 1.13 and later.

use std::fmt::Write;

use super::blocks::{self, Block};
use crate::puzzles::chest::layout::Layout;
use crate::render::schematic;

/// The game ignores the commands after these, unless a game rule is raised.
const MAX_COMMANDS: usize = 65_536;
const MAX_LINE: usize = 80;

/// One `setblock` line a chest. With `keep`, since a plain one empties a chest that is there.
pub fn export(rooms: &[&Layout], chests: usize) -> String {
    let mut function = String::with_capacity((chests + 1) * MAX_LINE);
    function += "# Run from the room's north-west corner: columns go east, rows south.\n";
    for Block { east, south, facing, half } in blocks::of(rooms) {
        writeln!(
            function,
            "setblock ~{east} ~ ~{south} minecraft:chest[facing={facing},type={half}] keep"
        )
        .expect("a string accepts any text");
    }
    function
}

/// Why a function for this many chests will not build the room.
pub fn note(chests: usize) -> Option<String> {
    if chests == 0 {
        return Some("There are no chests, so the function places nothing.".into());
    }
    (chests > MAX_COMMANDS).then(|| {
        format!(
            "It has {chests} commands, past the game's limit of {MAX_COMMANDS}: raise the game \
             rule `maxCommandChainLength`, or the rest are ignored."
        )
    })
}

/// The nearest name that the game takes for a function.
pub fn valid_name(name: &str) -> String {
    schematic::valid_name(name).to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::chest::room::room;
    use crate::puzzles::chest::ruleset::Ruleset;

    fn classic(text: &str) -> Layout {
        Layout::of(&room(text).map(|&tile| tile.into()), Ruleset::Classic)
    }

    /// Expects `(east, south, facing, type)` for each chest.
    #[track_caller]
    fn check(text: &str, expected: &[(usize, usize, &str, &str)]) {
        let function = export(&[&classic(text)], 0);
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
        check("C_", &[(0, 0, "east", "single")]);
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
    fn rooms_lie_a_block_apart_and_face_as_they_do_alone() {
        let function = export(&[&classic("C"), &classic("##"), &classic("C")], 2);
        let commands: Vec<_> = function.lines().skip(1).collect();
        let expected = [
            "setblock ~0 ~ ~0 minecraft:chest[facing=north,type=single] keep",
            "setblock ~0 ~ ~4 minecraft:chest[facing=north,type=single] keep",
        ];
        assert_eq!(commands, expected);
    }

    #[test]
    fn only_a_name_that_the_game_refuses_is_changed() {
        assert_eq!(
            ["My Room (2)", "倉庫", "_a-1.b"].map(valid_name),
            ["my_room_2", "puzzle", "_a-1.b"]
        );
    }

    #[test]
    fn only_chests_are_placed() {
        check(".# #.", &[]);
    }
}
