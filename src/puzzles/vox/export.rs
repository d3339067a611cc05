//! The formats that models can be written in.

use super::source::Source;
use super::{Voxels, booklet, magicavoxel};
use crate::language::{Contents, Export, Exporter, Refusal, Schematic};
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
    booklet::EXPORTER,
];

fn write_text(contents: &Contents) -> Result<Export, Refusal> {
    let too_large = || {
        let limit = MAX_TEXT_BYTES >> 20;
        Refusal::too_large(format!("the text would be past {limit} MiB, the limit"))
    };
    // Every cell of a box takes a byte at least.
    let models = contents.puzzles().filter_map(|puzzle| puzzle.downcast::<Voxels>());
    if models.map(|voxels| voxels.model.voxels().len()).sum::<usize>() > MAX_TEXT_BYTES {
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
    Ok(Export::of(text))
}

fn write_binary(contents: &Contents) -> Result<Export, Refusal> {
    let all: Vec<&Voxels> = contents.puzzles().filter_map(|puzzle| puzzle.downcast()).collect();
    let models: Vec<_> = all.iter().map(|voxels| &voxels.model).collect();
    let mut export = Export::of(magicavoxel::write(&models));
    if all.iter().any(|voxels| voxels.source.as_ref().is_some_and(Source::has_comments)) {
        export.dropped.push("the comments".into());
    }
    Ok(export)
}

/// In stone. The models stand on one floor with their fronts to the south, from west to east and
/// a block apart.
fn write_schematic(contents: &Contents) -> Result<Export, Refusal> {
    let all = contents.puzzles().filter_map(|puzzle| puzzle.downcast::<Voxels>());
    let models: Vec<_> = all.map(|voxels| &voxels.model).collect();
    let most = |axis: usize| models.iter().map(|model| model.size()[axis]).max().unwrap_or(0);
    let with_gaps: usize = models.iter().map(|model| model.size()[0] + 1).sum();
    let mut schematic = Schematic::of_air([with_gaps.saturating_sub(1), most(2), most(1)])?;
    let mut west = 0;
    for model in &models {
        let [width, _, height] = model.size();
        for [x, y, z] in model.solids() {
            schematic.set([west + x, height - 1 - z, y], "minecraft:stone");
        }
        west += width + 1;
    }
    let mut export = Export::of(schematic.into_bytes());
    if models.iter().all(|model| model.is_empty()) {
        export.notes.push("There are no voxels, so the schematic holds only air.".into());
    }
    Ok(export)
}
