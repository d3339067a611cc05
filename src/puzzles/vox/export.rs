//! The formats that models can be written in.

use std::collections::BTreeSet;

use super::syntax::{self, Source};
use super::{Voxels, magicavoxel};
use crate::puzzle::{Budget, Contents, Entry, Error, Export, Exporter, Format, Mode, Puzzle, View};
use crate::render::booklet::{self, Printed};
use crate::render::schematic::{self, Schematic};
use crate::render::svg;
use crate::text::MAX_TEXT_BYTES;
use crate::voxels::SparseVoxels;

pub const BINARY: &str = "magicavoxel";

pub const ALL: &[Exporter<Voxels>] = &[
    svg::FORMAT.writes(svg::write),
    TEXT.writes(write_text),
    MAGICAVOXEL.writes(write_binary),
    schematic::FORMAT.writes(write_schematic),
    booklet::FORMAT.writes(|contents| booklet::write(contents, print)),
];

const TEXT: Format = Format {
    how_to_load: "Open it in a text editor to change its voxels.",
    from_text: false,
    ..Format::new("vox", "Text Model", ".text.vox")
};

const MAGICAVOXEL: Format = Format {
    action_title: Some("Export as a MagicaVoxel model"),
    how_to_load: "Open it in MagicaVoxel.",
    from_binary: false,
    ..Format::new(BINARY, "MagicaVoxel Model", ".magicavoxel.vox")
};

fn write_text(contents: &Contents<Voxels>) -> Result<Export, Error> {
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
    for Entry { puzzle, title } in &contents.entries {
        text += if text.is_empty() { "" } else { "===\n" };
        if let (None, Some(title)) = (&puzzle.source, title) {
            text += &format!("// {}\n", title.trim_start_matches('@'));
        }
        text += &puzzle.formatted(false).unwrap_or_else(|| syntax::canonical(&puzzle.model));
        if text.len() > MAX_TEXT_BYTES {
            return Err(too_large());
        }
    }
    Ok(Export { dropped: lost_colors(contents), ..Export::of(text) })
}

fn write_binary(contents: &Contents<Voxels>) -> Result<Export, Error> {
    let all = models(contents)?;
    let mut export =
        Export::of(magicavoxel::write(&Vec::from_iter(all.iter().map(|it| it.to_sparse()))));
    if all.iter().any(|voxels| voxels.source.as_ref().is_some_and(Source::has_comments)) {
        export.dropped.push("the comments".into());
    }
    Ok(export)
}

/// In stone. The models stand on one floor with their fronts to the south, from west to east and
/// a block apart.
fn write_schematic(contents: &Contents<Voxels>) -> Result<Export, Error> {
    let most = |axis: usize| contents.puzzles().map(|it| it.size()[axis]).max().unwrap_or(0);
    let with_gaps: usize = contents.puzzles().map(|it| it.size()[0] + 1).sum();
    let mut schematic = Schematic::of_air([with_gaps.saturating_sub(1), most(2), most(1)])?;
    let (mut west, mut is_empty) = (0, true);
    for puzzle in contents.puzzles() {
        let [width, _, height] = puzzle.size();
        let sparse = puzzle.sparse.iter().flat_map(|it| &it.voxels).map(|voxel| voxel.point());
        for [x, y, z] in puzzle.model.solids().chain(sparse) {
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

/// The layers are the question, and the picture is the answer.
fn print(voxels: &Voxels, _: &Budget) -> Result<Printed, Error> {
    voxels.check_size()?;
    Ok(Printed {
        question: voxels.scene(View::default()),
        answer: voxels.scene(View::default()),
        label: voxels.status(Mode::Play),
        has_other_answers: false,
    })
}

/// Refuses a scene that is larger than a model.
fn models<'a>(contents: &Contents<'a, Voxels>) -> Result<Vec<&'a Voxels>, Error> {
    contents.puzzles().map(|voxels| voxels.check_size().map(|()| voxels)).collect()
}

/// For a format that has no colours. With only one, nothing is lost.
fn lost_colors(contents: &Contents<Voxels>) -> Vec<String> {
    let painted = contents.puzzles().filter_map(|voxels| voxels.sparse.as_ref());
    let count = painted.flat_map(SparseVoxels::colors).collect::<BTreeSet<_>>().len();
    Vec::from_iter((count > 1).then(|| format!("the voxels' colours ({count} used)")))
}
