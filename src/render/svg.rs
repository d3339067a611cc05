//! A scene as an SVG picture, and the export of one or several.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::sheet::Sheet;
use super::{Picture, cubes};
use crate::puzzle::{CELL, Contents, Error, Export, Format, GridScene, Puzzle, Scene};

/// Two of the largest rooms.
const MAX_CELLS: usize = 1 << 23;
/// For puzzles whose cells take unusually many shapes.
const MAX_BYTES: usize = 768 << 20;
/// A larger grid defines each look once, which takes a fifth of the bytes.
const MAX_CELLS_WRITTEN_OUT: usize = 64 * 64;

pub const FORMAT: Format = Format {
    action_title: Some("Export as SVG"),
    how_to_load: "Open it in a web browser.",
    ..Format::new("svg", "SVG Picture", ".svg")
};

pub fn draw(scene: &Scene) -> Picture {
    match scene {
        Scene::Grid(grid) => draw_grid(grid),
        Scene::Voxels(scene) => cubes::draw(&scene.voxels, scene.cursor),
    }
}

/// Without the empty space that a cursor could wander into.
pub fn draw_cropped(scene: Scene) -> Picture {
    match scene {
        Scene::Grid(grid) => draw_grid(&grid),
        Scene::Voxels(scene) => cubes::draw(&scene.voxels.trimmed(), None),
    }
}

pub(super) fn draw_grid(GridScene { looks, cells, background, cursor }: &GridScene) -> Picture {
    let (width, height) = (cells.width() * CELL, cells.height() * CELL);
    let mut picture = Picture::new(width, height);
    picture.add(format_args!(
        r#"<rect class="cells" width="{width}" height="{height}" fill="none"/>{background}"#
    ));
    let mut ids = Vec::new();
    if cells.cells().len() > MAX_CELLS_WRITTEN_OUT {
        for look in looks {
            // By its shapes, so that the pictures of one document agree on it.
            let id = format!("c{:x}", FxBuildHasher.hash_one(&look.svg) as u32);
            picture.add(format_args!(r#"<defs><g id="{id}">{}</g></defs>"#, look.svg));
            ids.push(id);
        }
    }
    for (at, &look) in cells.iter() {
        let (x, y) = (at.col * CELL + CELL / 2, at.row * CELL + CELL / 2);
        match (looks[look as usize].svg.as_str(), ids.get(look as usize)) {
            ("", _) => {}
            (_, Some(id)) => picture.add(format_args!(r##"<use href="#{id}" x="{x}" y="{y}"/>"##)),
            (svg, None) => {
                picture.add(format_args!(r#"<g transform="translate({x} {y})">{svg}</g>"#))
            }
        }
    }
    if let Some(at) = cursor {
        let (x, y) = (at.col * CELL, at.row * CELL);
        picture.add(format_args!(
            r##"<rect class="cursor" x="{x}" y="{y}" width="{CELL}" height="{CELL}" rx="6" fill="none" stroke="#f59f00" stroke-width="3"/>"##
        ));
    }
    picture
}

pub fn write<P: Puzzle + ?Sized>(contents: &Contents<P>) -> Result<Export, Error> {
    let too_large = |limit: String| {
        Error::too_large(format!(
            "the picture would be past {limit}, the limit: export fewer puzzles at once"
        ))
    };
    if contents.puzzles().map(P::cell_count).sum::<usize>() > MAX_CELLS {
        return Err(too_large(format!("{MAX_CELLS} cells")));
    }
    let draw = |puzzle: &P| draw_cropped(puzzle.scene(contents.view));
    if let [only] = &contents.entries[..] {
        return Ok(Export::of(draw(only.puzzle).into_svg()));
    }
    // Drawing each twice keeps no more than one in memory.
    let widest = contents.puzzles().map(|puzzle| draw(puzzle).width).max();
    let mut sheet = Sheet::new(contents.entries.len(), widest.unwrap_or(0));
    for entry in &contents.entries {
        let picture = draw(entry.puzzle);
        if sheet.bytes() + picture.shapes.len() > MAX_BYTES {
            return Err(too_large(format!("{} MiB", MAX_BYTES >> 20)));
        }
        sheet.add(&picture, entry.title);
    }
    Ok(Export::of(sheet.finish()))
}
