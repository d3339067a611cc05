//! Where in the lattice to look for a drawing's voxels.
//!
//! Two points share a character only if they differ by a multiple of (6, 15, −10). So there are 15
//! ways to lay a drawing over the lattice, and in a box less than 15 deep each `+` is one point.

use crate::grid::{Grid, Pos};
use crate::puzzles::vox::model::Model;
use crate::voxels::Point;

const PERIOD: usize = 15;
/// That of the classic challenge's largest model.
const USUAL_DEPTH: usize = 12;

/// A box of voxels, and where the drawing lies in the drawing of that box.
#[derive(Clone, Copy)]
pub struct Frame {
    pub size: Point,
    /// The voxels before this, along any axis, are air.
    pub first: Point,
    pub origin: Pos,
}

impl Frame {
    /// The smallest first, so that pieces which do not touch come back close together.
    pub fn all(picture: &Grid<u8>) -> Vec<Self> {
        let corners = Vec::from_iter(picture.positions().filter(|&at| picture[at] == b'+'));
        let of_depth = |depth| {
            let frames = (0..PERIOD).map(|phase| Self::new(picture, depth, phase));
            Vec::from_iter(
                frames.filter(|frame| corners.iter().all(|&at| frame.point(at).is_some())),
            )
        };
        let shallow = (1..PERIOD).map(of_depth).find(|it| !it.is_empty()).unwrap_or_default();
        let mut frames = Vec::from_iter(shallow.iter().map(|frame| frame.around(&corners)));
        frames.extend(&shallow);
        if shallow.first().is_some_and(|frame| frame.size[1] < USUAL_DEPTH) {
            frames.extend(of_depth(USUAL_DEPTH));
        }
        // Each step back takes two rows and two columns. Where the corners all fit a shallow box, a
        // slip is far likelier than a very deep model, and ruling that out would be slow.
        let is_shallow = shallow.first().is_some_and(Self::is_shallow);
        let deepest = if is_shallow { 0 } else { picture.width().min(picture.height()) / 2 };
        for periods in 2..=1 + deepest.div_ceil(PERIOD).max(1) {
            frames.push(Self::new(picture, periods * PERIOD - 1, 0));
        }
        frames
    }

    fn new(picture: &Grid<u8>, depth: usize, phase: usize) -> Self {
        let origin = Pos::new(2 * depth + phase % 3, 2 * depth + phase % 5);
        let width = (origin.col + picture.width()).div_ceil(5);
        let height = (origin.row + picture.height()).div_ceil(3);
        Self { size: [width, depth, height], first: [0; 3], origin }
    }

    /// The point of the lattice that a `+` here would be.
    fn point(&self, at: Pos) -> Option<Point> {
        let (row, col, depth) = (self.origin.row + at.row, self.origin.col + at.col, self.size[1]);
        (0..=depth).find_map(|y| {
            let (down, across) = (row - 2 * y, col - 2 * (depth - y));
            (down % 3 == 0 && across % 5 == 0).then_some([across / 5, y, down / 3])
        })
    }

    /// No wider or higher than these corners span.
    fn around(mut self, corners: &[Pos]) -> Self {
        for axis in [0, 2] {
            let along = || corners.iter().filter_map(|&at| self.point(at)).map(|point| point[axis]);
            let (least, most) = (along().min().unwrap_or(0), along().max().unwrap_or(0));
            (self.first[axis], self.size[axis]) = (least, most.max(1));
        }
        self
    }

    /// Any corners at all fit a box that is 14 deep.
    pub fn is_shallow(&self) -> bool {
        self.size[1] < PERIOD - 1
    }

    /// Any model up to this deep fits in it somewhere, or a model that looks the same does.
    pub fn sure_depth(&self) -> usize {
        self.size[1] + 1 - PERIOD
    }

    pub fn empty_model(&self) -> Model {
        Model::empty(self.size)
    }
}
