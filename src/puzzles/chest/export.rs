//! The formats that rooms can be written in.

use super::{Chests, booklet, mcfunction};
use crate::language::{Contents, Export, Exporter, Refusal};

pub const ALL: &[Exporter] = &[
    Exporter::SVG,
    Exporter {
        format: "mcfunction",
        title: "Minecraft Function",
        description: Some("Java Edition 1.13 and later"),
        offer: Some("Export as a Minecraft function"),
        suffix: ".mcfunction",
        valid_name: mcfunction::valid_name,
        name_rule: "the game refuses a name unless it has only lower-case letters, digits, `_`, `-` and `.`",
        is_useful: |puzzle| puzzle.downcast::<Chests>().is_some_and(|room| room.layout.chests > 0),
        write: write_function,
        ..Exporter::SVG
    },
    booklet::EXPORTER,
];

fn write_function(contents: &Contents) -> Result<Export, Refusal> {
    let rooms: Vec<&Chests> = contents.puzzles().filter_map(|puzzle| puzzle.downcast()).collect();
    let chests = rooms.iter().map(|room| room.layout.chests).sum();
    let function =
        mcfunction::export(&Vec::from_iter(rooms.iter().map(|room| &room.layout)), chests);
    Ok(Export { notes: Vec::from_iter(mcfunction::note(chests)), ..Export::of(function) })
}
