//! A model as shaded cubes, in the projection of the ASCII drawing.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::puzzles::vox::drawing::far_to_near;
use crate::puzzles::vox::magicavoxel::sparse::{Rgb, SparseVoxels, Voxel, hex};
use crate::puzzles::vox::model::{Model, Point};
use crate::render::Picture;

/// A cube's front face, and how far its top slants left and down.
const SIDE: usize = 30;
const SLANT: (usize, usize) = (12, 20);

/// Drawn from the top left of the box around it.
const CUBE: &str = r##"<defs><g id="cube" stroke="#24445f" stroke-width="1" stroke-linejoin="round">
<path class="top" d="M12 0h30l-12 20h-30z" fill="#b9dcf7"/>
<path class="front" d="M0 20h30v30h-30z" fill="#6db0e6"/>
<path class="right" d="M42 0v30l-12 20v-30z" fill="#3f83bd"/>
</g></defs>"##;
const OUTLINE: &str = "m12 0h30v30l-12 20h-30v-30z m-12 20h30v30 m0-30l12-20";

pub fn draw(model: &Model, cursor: Option<Point>) -> Picture {
    let mut cubes = Vec::new();
    far_to_near(model, |point| cubes.push(Voxel::new(point, 0)));
    let mut picture =
        draw_cubes(&SparseVoxels { size: model.size(), voxels: cubes, palette: None });
    if let Some((x, y)) = cursor.map(|point| corner(point, model.size())) {
        picture.add(format_args!(
            r##"<path class="cursor" d="M{x} {y}{OUTLINE}" fill="none" stroke="#f59f00" stroke-width="3" stroke-linejoin="round"/>"##
        ));
    }
    picture
}

pub fn draw_sparse(sparse: SparseVoxels) -> Picture {
    let sparse = sparse.sorted();
    let is_open = |voxel: &&Voxel| {
        let [x, y, z] = voxel.point();
        ![[x + 1, y, z], [x, y + 1, z], [x, y, z.wrapping_sub(1)]]
            .into_iter()
            .all(|it| sparse.is_solid(it))
    };
    let mut voxels: Vec<Voxel> = sparse.voxels.iter().filter(is_open).copied().collect();
    voxels.sort_unstable_by_key(|&Voxel { at: [x, y, z], .. }| (y, Reverse(z), x));
    draw_cubes(&SparseVoxels { voxels, ..sparse })
}

/// The voxels come from far to near.
fn draw_cubes(cubes: &SparseVoxels) -> Picture {
    let [width, depth, height] = cubes.size;
    let mut picture = Picture::new(width * SIDE + depth * SLANT.0, height * SIDE + depth * SLANT.1);
    if cubes.palette.is_none() {
        picture.add(format_args!("{CUBE}"));
    }
    let mut colors = cubes.colors();
    colors.sort_unstable();
    colors.dedup();
    colors.into_iter().for_each(|color| define_cube(&mut picture, color));

    // Of the cubes that land on one place, the nearest hides the others whole.
    let place = |voxel: &Voxel| corner(voxel.point(), cubes.size);
    let nearest: FxHashMap<_, _> =
        cubes.voxels.iter().map(|voxel| (place(voxel), voxel.at)).collect();
    for voxel in cubes.voxels.iter().filter(|voxel| nearest[&place(voxel)] == voxel.at) {
        let (x, y) = place(voxel);
        let id = cubes.palette.as_ref().map(|palette| id_of(palette[usize::from(voxel.color)]));
        let id = id.as_deref().unwrap_or("cube");
        picture.add(format_args!(r##"<use href="#{id}" x="{x}" y="{y}"/>"##));
    }
    picture
}

/// The top has the colour itself, and the other faces are in shade.
fn define_cube(picture: &mut Picture, color: Rgb) {
    let shaded = |percent: u16| hex(color.map(|part| (u16::from(part) * percent / 100) as u8));
    let (id, [top, front, right, edge]) = (id_of(color), [100, 82, 64, 42].map(shaded));
    picture.add(format_args!(
        r#"<defs><g id="{id}" stroke="{edge}" stroke-width="1" stroke-linejoin="round">
<path d="M12 0h30l-12 20h-30z" fill="{top}"/>
<path d="M0 20h30v30h-30z" fill="{front}"/>
<path d="M42 0v30l-12 20v-30z" fill="{right}"/>
</g></defs>"#
    ));
}

fn id_of(color: Rgb) -> String {
    hex(color).replace('#', "cube-")
}

fn corner([x, y, z]: Point, [_, depth, _]: Point) -> (usize, usize) {
    (x * SIDE + (depth - 1 - y) * SLANT.0, z * SIDE + y * SLANT.1)
}
