//! A walled room with a door, where there is none.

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
    parameters: &[Parameter {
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
    }],
    presets: || vec![Preset::asking("New room…")],
    check: |options| size(options).map(drop),
    write,
};

fn write(options: &Options, _: &Budget) -> Result<String, Error> {
    let [width, height] = size(options)?;
    let room = Grid::from_fn(width, height, |at| {
        let is_edge = [0, height - 1].contains(&at.row) || [0, width - 1].contains(&at.col);
        let is_door = at.row == height - 1 && at.col == width / 2;
        if is_edge && !is_door { Spot::Wall } else { Spot::Floor }
    });
    Ok(canonical_rows(&room, Some).join("\n") + "\n")
}

fn size(options: &Options) -> Result<[usize; 2], Error> {
    let size = parse_size(options.size.as_deref().unwrap_or(DEFAULT_SIZE), Spot::MAX_SIDE)?;
    if size.iter().any(|&side| side < MIN_SIDE) {
        return Err(Error::new(format!("a walled room is at least {MIN_SIDE} a side")));
    }
    Ok(size)
}
