//! A model as shaded cubes, in the projection of the ASCII drawing.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Picture;
use crate::voxels::{Point, Rgb, SparseVoxels, Voxel, hex};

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

/// The voxels are sorted.
pub fn draw(cubes: &SparseVoxels, cursor: Option<Point>) -> Picture {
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
    let (open, place) = (far_to_near(cubes), |voxel: &Voxel| corner(voxel.point(), cubes.size));
    let nearest: FxHashMap<_, _> = open.iter().map(|voxel| (place(voxel), voxel.at)).collect();
    for voxel in open.iter().filter(|voxel| nearest[&place(voxel)] == voxel.at) {
        let (x, y) = place(voxel);
        let id = cubes.palette.as_ref().map(|palette| id_of(palette[usize::from(voxel.color)]));
        let id = id.as_deref().unwrap_or("cube");
        picture.add(format_args!(r##"<use href="#{id}" x="{x}" y="{y}"/>"##));
    }
    if let Some((x, y)) = cursor.map(|point| corner(point, cubes.size)) {
        picture.add(format_args!(
            r##"<path class="cursor" d="M{x} {y}{OUTLINE}" fill="none" stroke="#f59f00" stroke-width="3" stroke-linejoin="round"/>"##
        ));
    }
    picture
}

/// The voxels that have their top, front or right face in the open.
fn far_to_near(cubes: &SparseVoxels) -> Vec<Voxel> {
    let (top, below) = cubes.voxels.split_at(cubes.voxels.partition_point(|it| it.at[2] == 0));
    let mut open = top.to_vec();
    // The neighbours on one side come in order too, so one pass finds them.
    let mut sides = [0; 3];
    for voxel in below {
        let [x, y, z] = voxel.point();
        let neighbors = [[x + 1, y, z], [x, y + 1, z], [x, y, z - 1]];
        let mut is_covered = true;
        for (next, neighbor) in sides.iter_mut().zip(neighbors) {
            let rank = Voxel::new(neighbor, 0).rank();
            let rank_at = |index: usize| cubes.voxels.get(index).map(|it| it.rank());
            while rank_at(*next).is_some_and(|other| other < rank) {
                *next += 1;
            }
            is_covered &= rank_at(*next) == Some(rank);
        }
        if !is_covered {
            open.push(*voxel);
        }
    }
    open.sort_unstable_by_key(|&Voxel { at: [x, y, z], .. }| (y, Reverse(z), x));
    open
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
