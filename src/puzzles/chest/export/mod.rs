//! The formats that rooms can be written in.

pub mod blocks;
pub mod mcfunction;

use blocks::Block;

use super::Chests;
use super::ide::looks;
use super::layout::Layout;
use super::spot::Spot;
use crate::puzzle::{Budget, Contents, Error, Export, Exporter, Format, View};
use crate::render::booklet::{self, Printed};
use crate::render::schematic::{self, Schematic};
use crate::render::svg;
use crate::text::plural;

pub const ALL: &[Exporter<Chests>] = &[
    svg::FORMAT.writes(svg::write),
    Exporter { is_useful: has_chests, ..FUNCTION.writes(write_function) },
    Exporter { is_useful: has_chests, ..schematic::FORMAT.writes(write_schematic) },
    booklet::FORMAT.writes(|contents| booklet::write(contents, print)),
];

const FUNCTION: Format = Format {
    description: Some("Java Edition 1.13 and later"),
    action_title: Some("Export as a Minecraft function"),
    how_to_load: "Put it in data/chests/function of a data pack. Then stand on the room's \
                  north-west corner, and run /reload and /function chests:{name}.",
    valid_name: mcfunction::valid_name,
    name_rule: "the game refuses a name unless it has only lower-case letters, digits, `_`, `-` and `.`",
    ..Format::new("mcfunction", "Minecraft Function", ".mcfunction")
};

fn has_chests(room: &Chests) -> bool {
    room.layout.chests > 0
}

fn rooms<'a>(contents: &Contents<'a, Chests>) -> Vec<&'a Layout> {
    contents.puzzles().map(|room| &room.layout).collect()
}

fn print(chests: &Chests, _: &Budget) -> Result<Printed, Error> {
    let (layout, room) = (&chests.layout, &chests.layout.marked);
    let count = plural(layout.chests, "chest");
    let rules = if layout.modern.is_some() { " · modern rules" } else { "" };
    Ok(Printed {
        question: looks::scene(chests, View { is_question: true, ..View::default() }, |at| {
            Spot::from(room[at].tile())
        }),
        answer: looks::scene(chests, View::default(), |at| room[at]),
        label: format!("{}×{} · {count}{rules}", room.width(), room.height()),
        has_other_answers: false,
    })
}

fn write_function(contents: &Contents<Chests>) -> Result<Export, Error> {
    let rooms = rooms(contents);
    let chests = rooms.iter().map(|room| room.chests).sum();
    let function = mcfunction::export(&rooms, chests);
    Ok(Export { notes: Vec::from_iter(mcfunction::note(chests)), ..Export::of(function) })
}

fn write_schematic(contents: &Contents<Chests>) -> Result<Export, Error> {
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
