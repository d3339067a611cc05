//! A box of voxels, and the ways to turn and resize it.

use std::array;

use crate::puzzle::Side;
pub use crate::voxels::Point;

pub const MAX_SIDE: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    size: Point,
    /// As written: layer by layer, row by row.
    voxels: Vec<bool>,
}

/// A rotation. For each new axis: the old one that it runs along, and whether backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn([(usize, bool); 3]);

impl Model {
    pub fn new(size: Point, voxels: Vec<bool>) -> Self {
        assert_eq!(voxels.len(), size.iter().product::<usize>());
        Self { size, voxels }
    }

    pub fn from_fn(size: Point, is_solid: impl FnMut(Point) -> bool) -> Self {
        let air = Self::empty(size);
        Self::new(size, (0..air.voxels.len()).map(|index| air.point(index)).map(is_solid).collect())
    }

    pub fn empty(size: Point) -> Self {
        Self::new(size, vec![false; size.iter().product()])
    }

    pub fn size(&self) -> Point {
        self.size
    }

    pub fn voxels(&self) -> &[bool] {
        &self.voxels
    }

    pub fn rows(&self) -> impl Iterator<Item = &[bool]> {
        self.voxels.chunks(self.size[0])
    }

    pub fn index(&self, [x, y, z]: Point) -> usize {
        (z * self.size[1] + y) * self.size[0] + x
    }

    pub fn point(&self, index: usize) -> Point {
        let [width, depth, _] = self.size;
        [index % width, index / width % depth, index / (width * depth)]
    }

    pub fn contains(&self, point: Point) -> bool {
        (0..3).all(|axis| point[axis] < self.size[axis])
    }

    /// Outside the box there is only air.
    pub fn is_solid(&self, point: Point) -> bool {
        self.contains(point) && self.voxels[self.index(point)]
    }

    pub fn set(&mut self, point: Point, is_solid: bool) {
        let index = self.index(point);
        self.voxels[index] = is_solid;
    }

    pub fn fill(&mut self, point: Point) {
        self.set(point, true);
    }

    pub fn count(&self) -> usize {
        self.voxels.iter().filter(|&&solid| solid).count()
    }

    pub fn is_empty(&self) -> bool {
        !self.voxels.contains(&true)
    }

    pub fn solids(&self) -> impl Iterator<Item = Point> {
        let depth = self.size[1];
        self.rows().enumerate().flat_map(move |(index, row)| {
            let (y, z) = (index % depth, index / depth);
            row.iter().enumerate().filter(|(_, solid)| **solid).map(move |(x, _)| [x, y, z])
        })
    }

    pub fn turned(&self, turn: Turn) -> Self {
        self.moved(turn.of_size(self.size), |point| turn.moved(point, self.size))
    }

    /// The least corner and the size of the smallest box that holds every solid voxel.
    pub fn bounds(&self) -> Option<(Point, Point)> {
        let first = self.solids().next()?;
        let (low, high) = self.solids().fold((first, first), |(low, high), point| {
            (array::from_fn(|i| low[i].min(point[i])), array::from_fn(|i| high[i].max(point[i])))
        });
        Some((low, array::from_fn(|axis| high[axis] - low[axis] + 1)))
    }

    pub fn trimmed(&self) -> Self {
        let (corner, size) = self.bounds().unwrap_or(([0; 3], [1; 3]));
        self.moved(size, |point| array::from_fn(|axis| point[axis] - corner[axis]))
    }

    /// The air goes to the right, in front and on top, so the model stays on its floor.
    pub fn padded_to_cube(&self) -> Self {
        let side = self.size.into_iter().max().unwrap_or(1);
        self.moved([side; 3], |[x, y, z]| [x, y, z + side - self.size[2]])
    }

    fn moved(&self, size: Point, place: impl Fn(Point) -> Point) -> Self {
        let mut moved = Self::empty(size);
        for point in self.solids() {
            moved.fill(place(point));
        }
        moved
    }
}

impl Turn {
    /// Anticlockwise, seen from above.
    pub const LEFT: Self = Self([(1, false), (0, true), (2, false)]);
    pub const RIGHT: Self = Self([(1, true), (0, false), (2, false)]);
    /// The top becomes the front.
    pub const FORWARD: Self = Self([(0, false), (2, true), (1, false)]);
    /// The top becomes the right.
    pub const ROLL: Self = Self([(2, true), (1, false), (0, false)]);

    /// The turn that brings a side to the front.
    pub fn to_face(side: Side) -> Self {
        match side {
            Side::Front => Self([(0, false), (1, false), (2, false)]),
            Side::Right => Self::RIGHT,
            Side::Back => Self([(0, true), (1, true), (2, false)]),
            Side::Left => Self::LEFT,
        }
    }

    pub fn of_size(self, size: Point) -> Point {
        self.0.map(|(axis, _)| size[axis])
    }

    /// Where a voxel of a box of this size ends up.
    pub fn moved(self, point: Point, size: Point) -> Point {
        self.0.map(
            |(axis, backwards)| if backwards { size[axis] - 1 - point[axis] } else { point[axis] },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn single(size: Point, point: Point) -> Model {
        let mut model = Model::empty(size);
        model.fill(point);
        model
    }

    #[test]
    fn turns_take_the_top_back_left_corner_where_they_say() {
        let corner = single([2, 3, 4], [0, 0, 0]);
        assert_eq!(corner.turned(Turn::LEFT), single([3, 2, 4], [0, 1, 0]));
        assert_eq!(corner.turned(Turn::RIGHT), single([3, 2, 4], [2, 0, 0]));
        assert_eq!(corner.turned(Turn::FORWARD), single([2, 4, 3], [0, 3, 0]));
        assert_eq!(corner.turned(Turn::ROLL), single([4, 3, 2], [3, 0, 0]));
        assert_eq!(corner.turned(Turn::to_face(Side::Back)), single([2, 3, 4], [1, 2, 0]));
    }

    #[test]
    fn looking_from_the_right_puts_the_right_in_front() {
        let right = single([3, 1, 1], [2, 0, 0]);
        assert_eq!(right.turned(Turn::to_face(Side::Right)), single([1, 3, 1], [0, 2, 0]));
    }

    #[test]
    fn trimming_and_padding_keep_the_voxels() {
        let model = single([3, 2, 1], [1, 1, 0]);
        assert_eq!(model.trimmed(), single([1, 1, 1], [0, 0, 0]));
        assert_eq!(model.padded_to_cube(), single([3, 3, 3], [1, 1, 2]));
        assert_eq!(Model::empty([2, 2, 2]).trimmed(), Model::empty([1, 1, 1]));
    }
}
