//! The ASCII drawing. The lattice point (x, y, z) lands on column `5x - 2y`, row `3z + 2y`.
//!
//! Voxels are painted from far to near, each character keeping only which voxel it shows. Whether
//! it is ink is decided afterwards, once a character, from the voxels around its edge or corner.

use std::array;

use super::model::{Model, Point};
use crate::puzzle::Mark;

/// What one voxel covers. Each letter names a corner of it, as in `CORNERS`.
const SPRITE: [&[u8; 8]; 6] =
    [b"  a----b", b" /..../|", b"c----d.|", b"|....|.e", b"|....|/ ", b"f----g  "];
const CORNERS: [Point; 7] =
    [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0], [1, 0, 1], [0, 1, 1], [1, 1, 1]];
/// The columns that each row of the sprite covers.
const COVERED: [(usize, usize); 6] = [(2, 8), (1, 8), (0, 8), (0, 8), (0, 7), (0, 6)];

/// A voxel's x, y and z, and 1. All zero where there is only air.
type Owner = [u8; 4];

pub struct Canvas<'a> {
    model: &'a Model,
    width: usize,
    owners: Vec<Owner>,
}

/// A drawing without the empty space around it.
#[derive(Default)]
pub struct Cropped {
    pub rows: Vec<String>,
    /// The row and column of the whole at which it starts.
    top: usize,
    left: usize,
}

impl Cropped {
    /// The middle of a voxel's front face, or the nearest that is not left of or above the drawing.
    pub fn middle_of(&self, model: &Model, point: Point) -> Mark {
        let (top, left) = corner(model, point);
        let start = (left + 2).saturating_sub(self.left);
        Mark { line: (top + 3).saturating_sub(self.top), start, end: start + 1 }
    }
}

/// The row and column of the top left of a voxel's sprite.
pub fn corner(model: &Model, [x, y, z]: Point) -> (usize, usize) {
    (3 * z + 2 * y, 5 * x + 2 * (model.size()[1] - 1 - y))
}

impl<'a> Canvas<'a> {
    pub fn of(model: &'a Model) -> Self {
        let [width, depth, height] = model.size();
        let (columns, rows) = (5 * width + 2 * depth + 1, 3 * height + 2 * depth + 1);
        let mut canvas = Self { model, width: columns, owners: vec![[0; 4]; columns * rows] };
        far_to_near(model, |point| canvas.paint(point));
        canvas
    }

    fn paint(&mut self, point @ [x, y, z]: Point) {
        let (top, left) = corner(self.model, point);
        for (row, (from, to)) in COVERED.into_iter().enumerate() {
            let start = (top + row) * self.width + left;
            self.owners[start + from..start + to].fill([x as u8, y as u8, z as u8, 1]);
        }
    }

    /// The drawing, cropped to its ink, with a `?` in front of each gap. A solid's outline is
    /// always ink, so paint bounds it.
    pub fn cropped(&self, gaps: &[Point]) -> Cropped {
        let Some((top, left, bottom)) = self.crop() else { return Cropped::default() };
        let row = |row| (left..self.width).map(|col| char::from(self.glyph(row, col))).collect();
        let mut cropped = Cropped { rows: (top..=bottom).map(row).collect(), top, left };
        for &gap in gaps {
            let Mark { line, start, end } = cropped.middle_of(self.model, gap);
            if let Some(row) = cropped.rows.get_mut(line) {
                row.replace_range(start..end, "?");
            }
        }
        for row in &mut cropped.rows {
            row.truncate(row.trim_end().len());
        }
        cropped
    }

    /// What shows of a voxel, in the cropped drawing. Air and hidden voxels mark where they would be.
    pub fn marks(&self, point @ [x, y, z]: Point) -> Vec<Mark> {
        let Some((crop_top, crop_left, bottom)) = self.crop() else { return Vec::new() };
        let (top, left) = corner(self.model, point);
        let covered = sprite().map(|(row, col)| (top + row, left + col));
        let shows = |&(row, col): &(usize, usize)| {
            self.owners[row * self.width + col] == [x as u8, y as u8, z as u8, 1]
        };
        let is_hidden = !covered.clone().any(|at| shows(&at));
        let mut marks: Vec<Mark> = Vec::new();
        for (row, col) in covered.filter(|at| is_hidden || shows(at)) {
            if !(crop_top..=bottom).contains(&row) || col < crop_left {
                continue;
            }
            let (line, start) = (row - crop_top, col - crop_left);
            match marks.last_mut() {
                Some(mark) if (mark.line, mark.end) == (line, start) => mark.end += 1,
                _ => marks.push(Mark { line, start, end: start + 1 }),
            }
        }
        marks
    }

    /// The first row, first column and last row that are painted.
    fn crop(&self) -> Option<(usize, usize, usize)> {
        let first_painted = |row: &[Owner]| row.iter().position(|owner| owner[3] != 0);
        let rows = self.owners.chunks(self.width).map(first_painted).enumerate();
        rows.filter_map(|(row, col)| Some((row, col?, row)))
            .reduce(|(top, left, _), (_, col, row)| (top, left.min(col), row))
    }

    fn glyph(&self, row: usize, col: usize) -> u8 {
        let [x, y, z, 1] = self.owners[row * self.width + col] else { return b' ' };
        let voxel = [x, y, z].map(usize::from);
        let (top, left) = corner(self.model, voxel);
        glyph(self.model, voxel, row - top, col - left)
    }
}

/// What a character of a voxel's sprite is, where nothing hides it.
pub fn glyph(model: &Model, voxel: Point, row: usize, col: usize) -> u8 {
    let (glyph, shape) = stroke(voxel, row, col);
    let is_ink = match shape {
        Shape::Face => false,
        Shape::Edge(edge) => edge.is_real(model),
        Shape::Corner(point) => Edge::all_at(point).any(|edge| edge.is_real(model)),
    };
    if is_ink { glyph } else { b' ' }
}

/// The part of a voxel that a character shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Face,
    Edge(Edge),
    Corner(Point),
}

/// One step of the lattice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Edge {
    from: Point,
    axis: usize,
}

impl Edge {
    pub fn all_at(point: Point) -> impl Iterator<Item = Self> {
        (0..3).flat_map(move |axis| [point, before(point, axis)].map(|from| Self { from, axis }))
    }

    /// An edge is real unless the four voxels around it make a flat face, or are all alike: that
    /// is, unless they are two equal pairs side by side.
    fn is_real(self, model: &Model) -> bool {
        let [a, b, c, d] = self.voxels().map(|voxel| model.is_solid(voxel));
        !(a == b && c == d || a == c && b == d)
    }

    /// The four around it. The first and the last are opposite.
    pub fn voxels(self) -> [Point; 4] {
        let (point, u, v) = (self.from, (self.axis + 1) % 3, (self.axis + 2) % 3);
        [point, before(point, u), before(point, v), before(before(point, u), v)]
    }
}

/// The row and column of each character that a voxel covers, from the top left of its sprite.
pub fn sprite() -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..).zip(COVERED).flat_map(|(row, (from, to))| (from..to).map(move |col| (row, col)))
}

/// What a character of a voxel's sprite is where it is ink, and what it shows.
pub fn stroke(voxel: Point, row: usize, col: usize) -> (u8, Shape) {
    let lattice = |offset: Point| array::from_fn(|axis| voxel[axis] + offset[axis]);
    let edge = |offset: [bool; 3], axis| Edge { from: lattice(offset.map(usize::from)), axis };
    match SPRITE[row][col] {
        b'.' => (b' ', Shape::Face),
        b'-' => (b'-', Shape::Edge(edge([false, row > 0, row == 5], 0))),
        b'/' => (b'/', Shape::Edge(edge([col > 1, false, row == 4], 1))),
        b'|' => (b'|', Shape::Edge(edge([col > 0, col < 7, false], 2))),
        corner => (b'+', Shape::Corner(lattice(CORNERS[usize::from(corner - b'a')]))),
    }
}

/// One step back along an axis. A step out of the box wraps to a point far outside it.
fn before(mut point: Point, axis: usize) -> Point {
    point[axis] = point[axis].wrapping_sub(1);
    point
}

/// Every place in a box, each before any that it hides.
pub fn near_to_far([width, depth, height]: Point) -> impl Iterator<Item = Point> {
    let rows = (0..depth).rev().flat_map(move |y| (0..height).map(move |z| (y, z)));
    rows.flat_map(move |(y, z)| (0..width).rev().map(move |x| [x, y, z]))
}

/// Visits the solid voxels that have a face in the open, each before any that hides it.
pub fn far_to_near(model: &Model, mut visit: impl FnMut(Point)) {
    let [width, depth, height] = model.size();
    let air = vec![false; width];
    let row = |y: usize, z: usize| {
        if y < depth && z < height {
            &model.voxels()[model.index([0, y, z])..][..width]
        } else {
            &air
        }
    };
    for y in 0..depth {
        for z in (0..height).rev() {
            let (here, above, in_front) = (row(y, z), row(y, z.wrapping_sub(1)), row(y + 1, z));
            for x in 0..width {
                if here[x] & !(above[x] & in_front[x] & (here.get(x + 1) == Some(&true))) {
                    visit([x, y, z]);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_cover_what_shows_of_a_voxel() {
        let model = Model::new([3, 1, 1], vec![false, true, true]);
        let marks = Canvas::of(&model).marks([1, 0, 0]);
        let ranges: Vec<_> = marks.iter().map(|mark| (mark.line, mark.start, mark.end)).collect();
        assert_eq!(ranges, [(0, 2, 7), (1, 1, 6), (2, 0, 5), (3, 0, 5), (4, 0, 5), (5, 0, 5)]);
    }
}
