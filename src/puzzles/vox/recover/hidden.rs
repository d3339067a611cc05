//! Chooses the voxels that a drawing leaves open.

use rustc_hash::FxHashMap;

use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::vox::drawing::{corner, glyph, near_to_far, sprite};
use crate::puzzles::vox::model::Model;
use crate::voxels::Point;

/// For each row and column of a drawing, the places whose voxels would cover it, the nearest first.
type Covers = FxHashMap<(usize, usize), Vec<Point>>;

/// Takes away each voxel that the drawing does not need. Then it continues the solid out of sight:
/// a voxel is solid if two of those above it, in front of it and to its right are.
pub fn choose(model: &mut Model, budget: &Budget) -> Result<(), GaveUp> {
    let mut covers = Covers::default();
    for point in near_to_far(model.size()) {
        let (top, left) = corner(model, point);
        sprite()
            .for_each(|(row, col)| covers.entry((top + row, left + col)).or_default().push(point));
    }
    let set_if_unseen = |model: &mut Model, point: Point, is_solid: bool| {
        budget.check()?;
        let before = drawn_over(model, &covers, point);
        model.set(point, is_solid);
        let is_unseen = drawn_over(model, &covers, point) == before;
        model.set(point, is_solid == is_unseen);
        Ok(is_unseen)
    };
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        for point in Vec::from_iter(model.solids()) {
            has_shrunk |= set_if_unseen(model, point, false)?;
        }
    }
    for point @ [x, y, z] in near_to_far(model.size()) {
        let nearer = [[x + 1, y, z], [x, y + 1, z], [x, y, z.wrapping_sub(1)]];
        let solids = nearer.into_iter().filter(|&it| model.is_solid(it)).count();
        if solids >= 2 && !model.is_solid(point) {
            set_if_unseen(model, point, true)?;
        }
    }
    Ok(())
}

/// The characters that a voxel covers, which are all that it can change.
fn drawn_over(model: &Model, covers: &Covers, point: Point) -> Vec<u8> {
    let (top, left) = corner(model, point);
    let drawn = |(row, col)| {
        let &nearest = covers[&(row, col)].iter().find(|&&it| model.is_solid(it))?;
        let (top, left) = corner(model, nearest);
        Some(glyph(model, nearest, row - top, col - left))
    };
    sprite().map(|(row, col)| drawn((top + row, left + col)).unwrap_or(b' ')).collect()
}
