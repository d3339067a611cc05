//! The formats that rooms can be written in.

pub mod blocks;
pub mod booklet;
pub mod mcfunction;

use blocks::Block;

use super::Chests;
use super::layout::Layout;
use crate::puzzle::{Contents, Error, Export, Exporter, Puzzle};
use crate::render::Schematic;

pub const ALL: &[Exporter] = &[
    Exporter::SVG,
    Exporter {
        format: "mcfunction",
        title: "Minecraft Function",
        description: Some("Java Edition 1.13 and later"),
        offer: Some("Export as a Minecraft function"),
        suffix: ".mcfunction",
        how_to_load: "Put it in data/chests/function of a data pack. Then stand on the room's \
                      north-west corner, and run /reload and /function chests:{name}.",
        valid_name: mcfunction::valid_name,
        name_rule: "the game refuses a name unless it has only lower-case letters, digits, `_`, `-` and `.`",
        is_useful: has_chests,
        write: write_function,
        ..Exporter::SVG
    },
    Exporter { is_useful: has_chests, write: write_schematic, ..Schematic::EXPORTER },
    booklet::EXPORTER,
];

fn has_chests(puzzle: &dyn Puzzle) -> bool {
    puzzle.downcast::<Chests>().is_some_and(|room| room.layout.chests > 0)
}

fn rooms<'a>(contents: &Contents<'a>) -> Vec<&'a Layout> {
    let all = contents.puzzles().filter_map(|puzzle| puzzle.downcast::<Chests>());
    all.map(|room| &room.layout).collect()
}

fn write_function(contents: &Contents) -> Result<Export, Error> {
    let rooms = rooms(contents);
    let chests = rooms.iter().map(|room| room.chests).sum();
    let function = mcfunction::export(&rooms, chests);
    Ok(Export { notes: Vec::from_iter(mcfunction::note(chests)), ..Export::of(function) })
}

fn write_schematic(contents: &Contents) -> Result<Export, Error> {
    let rooms = rooms(contents);
    let [width, length] = blocks::size(&rooms);
    let mut schematic = Schematic::of_air([width, 1, length])?;
    for Block { east, south, facing, half } in blocks::of(&rooms) {
        let state = format!("minecraft:chest[facing={facing},type={half},waterlogged=false]");
        schematic.set([east, 0, south], &state);
        schematic.add_block_entity([east, 0, south], "minecraft:chest");
    }
    let mut export = Export::of(schematic.into_bytes());
    if rooms.iter().all(|room| room.chests == 0) {
        export.notes.push("There are no chests, so the schematic holds only air.".into());
    }
    Ok(export)
}
