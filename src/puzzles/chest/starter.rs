//! A walled room with a door, where there is none.

use super::ruleset::{self, Ruleset};
use super::spot::Spot;
use crate::grid::Grid;
use crate::puzzle::{Budget, Choice, Error, Options, Parameter, Preset, Starter, parse_size};
use crate::syntax::grid::{Symbol, canonical_rows};

const DEFAULT_SIZE: &str = "9x7";
/// Two walls, and floor between them.
const MIN_SIDE: usize = 3;

pub const NEW_ROOM: &Starter = &Starter {
    id: "new-room",
    title: "New chest room",
    parameters: &[
        Parameter {
            name: "size",
            title: "Size of the Room, Walls Included",
            default: Some(DEFAULT_SIZE),
            advice: Some("Give one side, as in 9, or columns and rows, as in 12x8."),
            choices: &[
                Choice::new("9x7", "9×7"),
                Choice::new("7", "7×7"),
                Choice::new("13x9", "13×9"),
                Choice::new("16", "16×16").described("a chunk"),
            ],
        },
        Parameter {
            name: "rules",
            title: "Which Minecraft Is It For?",
            default: Some("classic"),
            advice: None,
            choices: ruleset::INFO.choices,
        },
    ],
    presets: || vec![Preset::asking("New room…")],
    is_random: false,
    check: |options| size(options).and(ruleset(options)).map(drop),
    write,
};

pub const EXAMPLE: &Starter = &Starter::example(|_, _| Ok(include_str!("example.chest").into()));

fn write(options: &Options, _: &Budget) -> Result<String, Error> {
    let [width, height] = size(options)?;
    let room = Grid::from_fn(width, height, |at| {
        let is_edge = [0, height - 1].contains(&at.row) || [0, width - 1].contains(&at.col);
        let is_door = at.row == height - 1 && at.col == width / 2;
        if is_edge && !is_door { Spot::Wall } else { Spot::Floor }
    });
    let mut lines = canonical_rows(&room, Some);
    if ruleset(options)? == Some(Ruleset::Modern) {
        lines.insert(0, Ruleset::Modern.line());
    }
    Ok(lines.join("\n") + "\n")
}

fn ruleset(options: &Options) -> Result<Option<Ruleset>, Error> {
    options.choice("rules", &Ruleset::ALL.map(|ruleset| (ruleset.name(), ruleset)))
}

fn size(options: &Options) -> Result<[usize; 2], Error> {
    let size = parse_size(options.get("size").unwrap_or(DEFAULT_SIZE), Spot::MAX_SIDE)?;
    if size.iter().any(|&side| side < MIN_SIDE) {
        return Err(Error::new(format!("a walled room is at least {MIN_SIDE} a side")));
    }
    Ok(size)
}
