//! A scene that is past the size limit for text. It has pictures, and no drawing.

use super::cloud::Cloud;
use super::model::{LONGEST_SIDE, Point, Turn};
use super::{MOST_VOXELS_IN_A_SCENE, cells, picture, status};
use crate::language::{
    Answer, Budget, Cells, Fact, Hover, Inlay, Mode, Offer, Picture, Place, Preview, Puzzle,
    Refusal, Report, Reshape, Scene, Token, View, WrittenCell,
};
use crate::text::{Edit, Span};

/// Its voxels are sorted.
pub struct Vast(pub Cloud);

pub fn too_large([width, depth, height]: Point) -> Refusal {
    Refusal::too_large(format!(
        "the scene is {width}×{depth}×{height}, but a side of one model is at most {LONGEST_SIDE}: \
         export it as SVG or as a schematic, or take its parts one by one"
    ))
}

impl Puzzle for Vast {
    fn diagnose(&self, _: Mode, _: &mut Report) {}

    fn hover(&self, _: usize, mode: Mode) -> Hover {
        Hover { cell: None, paragraphs: vec![self.status(mode)], drawing: None }
    }

    fn highlights(&self, _: usize) -> Vec<Span> {
        Vec::new()
    }

    fn tokens(&self, _: Span) -> Vec<Token> {
        Vec::new()
    }

    fn cells(&self) -> &dyn Cells {
        self
    }

    fn inlay(&self, _: Mode) -> Option<Inlay> {
        None
    }

    fn preview(&self, _: View) -> Preview {
        Preview { lines: Vec::new(), marks: Vec::new(), grid: None }
    }

    fn picture(&self, view: View) -> Picture {
        picture::draw_cloud(self.0.clone().turned(Turn::to_face(view.side)))
    }

    fn scene(&self, _: Mode) -> Option<Scene> {
        self.packed_scene()
    }

    fn packed_scene(&self) -> Option<Scene> {
        (self.0.voxels.len() <= MOST_VOXELS_IN_A_SCENE).then(|| self.0.packed())
    }

    fn cell_count(&self) -> usize {
        self.0.voxels.len()
    }

    fn status(&self, _: Mode) -> String {
        status(self.0.size, self.0.voxels.len())
    }

    fn formatted(&self) -> String {
        String::new()
    }

    fn offers(&self, _: Mode) -> Vec<Offer> {
        Vec::new()
    }

    fn answer(&self, _: bool, _: &Budget) -> Result<Answer, Refusal> {
        Err(too_large(self.0.size))
    }

    fn facts(&self, _: &Budget) -> Result<Vec<Fact>, Refusal> {
        Ok(vec![Fact::new("size", self.0.size), Fact::new("voxels", self.0.voxels.len())])
    }
}

impl Cells for Vast {
    fn last(&self) -> Place {
        cells::place(self.0.size.map(|side| side - 1))
    }

    fn span(&self, _: Place) -> Option<Span> {
        None
    }

    fn written(&self, _: Span) -> Vec<WrittenCell> {
        Vec::new()
    }

    fn nearest(&self, _: usize) -> Option<Place> {
        None
    }

    fn set(&self, _: &[(Place, &str)]) -> Result<Vec<Edit>, Refusal> {
        Err(too_large(self.0.size))
    }

    fn reshape(&self, _: Reshape) -> Result<Vec<Edit>, Refusal> {
        Err(too_large(self.0.size))
    }
}
