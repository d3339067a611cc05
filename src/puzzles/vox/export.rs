//! The formats that models can be written in.

use super::source::Source;
use super::{Voxels, booklet, magicavoxel};
use crate::language::{Contents, Export, Exporter, Refusal};
use crate::text::MAX_TEXT_BYTES;

pub const BINARY: &str = "magicavoxel";

pub const ALL: &[Exporter] = &[
    Exporter::SVG,
    Exporter {
        format: "vox",
        title: "Text Model",
        offer: None,
        suffix: ".text.vox",
        from_text: false,
        write: write_text,
        ..Exporter::SVG
    },
    Exporter {
        format: BINARY,
        title: "MagicaVoxel Model",
        offer: Some("Export as a MagicaVoxel model"),
        suffix: ".magicavoxel.vox",
        from_binary: false,
        write: write_binary,
        ..Exporter::SVG
    },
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
