//! Models in print: the layers are the question, and the drawing is the answer.

use std::fmt::Write;

use crate::puzzle::{Budget, Error, Mode, Puzzle, View};
use crate::puzzles::vox::Voxels;
use crate::puzzles::vox::model::Model;
use crate::render::{Booklet, CELL, Picture, Printed};

pub const BOOKLET: Booklet = Booklet {
    heading: "Voxel models",
    rules: &[
        "Each model is shown a layer at a time, from above. Layer 1 is the top one.",
        "A dark square is a cube. The first row of a layer is at the back.",
        "Build the model, or draw it as seen from the front, above and to the right.",
    ],
    print,
};

/// Layers side by side take up at least this many cells, which half a page holds.
const NARROWEST: usize = 9;

fn print(puzzle: &dyn Puzzle, _: &Budget) -> Result<Printed, Error> {
    let voxels: &Voxels = puzzle.downcast().expect("a booklet is of its own language's puzzles");
    let model = &voxels.model;
    Ok(Printed {
        question: draw_layers(model),
        answer: voxels.picture(View { is_cropped: true, ..View::default() }),
        label: voxels.status(Mode::Play),
        has_other_answers: false,
    })
}

/// The layers in rows, each under its number.
fn draw_layers(model: &Model) -> Picture {
    let [width, depth, height] = model.size();
    let (across, down) = (width + 1, depth + 1);
    let span = (across * down * height).isqrt().max(NARROWEST);
    let columns = ((span + 1) / across).clamp(1, height);
    let mut picture =
        Picture::new((columns * across - 1) * CELL, height.div_ceil(columns) * down * CELL);
    let rows: Vec<_> = model.rows().collect();
    for (z, layer) in rows.chunks(depth).enumerate() {
        let (left, top) = (z % columns * across * CELL, (z / columns * down + 1) * CELL);
        let mut cubes = String::new();
        for (y, row) in layer.iter().enumerate() {
            let mut x = left;
            for run in row.chunk_by(|a, b| a == b) {
                let length = run.len() * CELL;
                if run[0] {
                    write!(cubes, "M{x} {}h{length}v{CELL}h-{length}z", top + y * CELL)
                        .expect("a string takes any text");
                }
                x += length;
            }
        }
        picture.add(format_args!(r##"<path class="solid" d="{cubes}" fill="#24445f"/>"##));
        picture.rule(left, top, width, depth);
        picture.add(format_args!(
            r#"<text class="layer" x="{left}" y="{}" font-size="16">Layer {}</text>"#,
            top - 7,
            z + 1
        ));
    }
    picture
}
