//! The formats that models can be written in.

pub mod booklet;

use std::collections::BTreeSet;

use super::Voxels;
use super::magicavoxel::large_scene::{self, LargeScene};
use super::magicavoxel::sparse::SparseVoxels;
use super::magicavoxel::{self};
use super::syntax::Source;
use crate::puzzle::{Contents, Error, Export, Exporter, Puzzle};
use crate::render::{Booklet, Schematic};
use crate::text::MAX_TEXT_BYTES;

pub const BINARY: &str = "magicavoxel";

pub const ALL: &[Exporter] = &[
    Exporter::SVG,
    Exporter {
        format: "vox",
        title: "Text Model",
        offer: None,
        suffix: ".text.vox",
        how_to_load: "Open it in this editor to change its voxels.",
        from_text: false,
        write: write_text,
        ..Exporter::SVG
    },
    Exporter {
        format: BINARY,
        title: "MagicaVoxel Model",
        offer: Some("Export as a MagicaVoxel model"),
        suffix: ".magicavoxel.vox",
        how_to_load: "Open it in MagicaVoxel.",
        from_binary: false,
        write: write_binary,
        ..Exporter::SVG
    },
    Exporter { write: write_schematic, ..Schematic::EXPORTER },
    Exporter { write: write_booklet, ..Booklet::EXPORTER },
];

fn write_text(contents: &Contents) -> Result<Export, Error> {
    let too_large = || {
        let limit = MAX_TEXT_BYTES >> 20;
        Error::too_large(format!("the text would be past {limit} MiB, the limit"))
    };
    // Every cell of a box takes a byte at least.
    if models(contents)?.iter().map(|voxels| voxels.model.voxels().len()).sum::<usize>()
        > MAX_TEXT_BYTES
    {
        return Err(too_large());
    }
    let mut text = String::new();
    for puzzle in contents.puzzles() {
        text += if text.is_empty() { "" } else { "===\n" };
        text += &puzzle.formatted();
        if text.len() > MAX_TEXT_BYTES {
            return Err(too_large());
        }
    }
    Ok(Export { dropped: lost_colors(contents), ..Export::of(text) })
}

fn write_binary(contents: &Contents) -> Result<Export, Error> {
    let all = models(contents)?;
    let mut export =
        Export::of(magicavoxel::write(&Vec::from_iter(all.iter().map(|it| it.sparse()))));
    if all.iter().any(|voxels| voxels.source.as_ref().is_some_and(Source::has_comments)) {
        export.dropped.push("the comments".into());
    }
    Ok(export)
}

/// In stone. The models stand on one floor with their fronts to the south, from west to east and
/// a block apart.
fn write_schematic(contents: &Contents) -> Result<Export, Error> {
    let size = |puzzle: &dyn Puzzle| {
        let last = puzzle.cells().last();
        [last.at.col + 1, last.at.row + 1, last.layer.unwrap_or(0) + 1]
    };
    let most = |axis: usize| contents.puzzles().map(|it| size(it)[axis]).max().unwrap_or(0);
    let with_gaps: usize = contents.puzzles().map(|it| size(it)[0] + 1).sum();
    let mut schematic = Schematic::of_air([with_gaps.saturating_sub(1), most(2), most(1)])?;
    let (mut west, mut is_empty) = (0, true);
    for puzzle in contents.puzzles() {
        let [width, _, height] = size(puzzle);
        let plain = puzzle.downcast::<Voxels>().into_iter().flat_map(|it| it.model.solids());
        let vast = puzzle.downcast::<LargeScene>().into_iter().flat_map(|it| &it.0.voxels);
        for [x, y, z] in plain.chain(vast.map(|voxel| voxel.point())) {
            schematic.set([west + x, height - 1 - z, y], "minecraft:stone");
            is_empty = false;
        }
        west += width + 1;
    }
    let mut export =
        Export { dropped: lost_colors(contents), ..Export::of(schematic.into_bytes()) };
    if is_empty {
        export.notes.push("There are no voxels, so the schematic holds only air.".into());
    }
    Ok(export)
}

fn write_booklet(contents: &Contents) -> Result<Export, Error> {
    models(contents)?;
    booklet::BOOKLET.write(contents)
}

/// Refuses a scene that is larger than a model.
fn models<'a>(contents: &Contents<'a>) -> Result<Vec<&'a Voxels>, Error> {
    match contents.puzzles().find_map(|puzzle| puzzle.downcast()) {
        Some(LargeScene(scene)) => Err(large_scene::too_large(scene.size)),
        None => Ok(contents.puzzles().filter_map(|puzzle| puzzle.downcast()).collect()),
    }
}

/// For a format that has no colours. With only one, nothing is lost.
fn lost_colors(contents: &Contents) -> Vec<String> {
    let clouds = contents.puzzles().filter_map(|puzzle| match puzzle.downcast() {
        Some(LargeScene(scene)) => Some(scene),
        None => puzzle.downcast::<Voxels>()?.paint.as_ref(),
    });
    let count = clouds.flat_map(SparseVoxels::colors).collect::<BTreeSet<_>>().len();
    Vec::from_iter((count > 1).then(|| format!("the voxels' colours ({count} used)")))
}
