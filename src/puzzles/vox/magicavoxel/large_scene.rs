//! A scene that is past the size limit for text. It has pictures, and no drawing.

use super::sparse::SparseVoxels;
use crate::puzzle::{
    Answer, AvailableAction, Budget, Cells, Error, Hover, InfoField, Inlay, Mode, Place, Preview,
    Puzzle, Report, Reshape, Scene, Token, View, WrittenCell,
};
use crate::puzzles::vox::ide::picture;
use crate::puzzles::vox::model::{MAX_SIDE, Point, Turn};
use crate::puzzles::vox::syntax::cells;
use crate::puzzles::vox::{MAX_VOXELS_IN_A_SCENE, status};
use crate::render::Picture;
use crate::text::{Edit, Span};

/// Its voxels are sorted.
pub struct LargeScene(pub SparseVoxels);

pub fn too_large([width, depth, height]: Point) -> Error {
    Error::too_large(format!(
        "the scene is {width}×{depth}×{height}, but a side of one model is at most {MAX_SIDE}: \
         export it as SVG or as a schematic, or take its parts one by one"
    ))
}

impl Puzzle for LargeScene {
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
        picture::draw_sparse(self.0.clone().turned(Turn::to_face(view.side)))
    }

    fn scene(&self, _: Mode) -> Option<Scene> {
        self.packed_scene()
    }

    fn packed_scene(&self) -> Option<Scene> {
        (self.0.voxels.len() <= MAX_VOXELS_IN_A_SCENE).then(|| self.0.packed())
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

    fn offers(&self, _: Mode) -> Vec<AvailableAction> {
        Vec::new()
    }

    fn answer(&self, _: bool, _: &Budget) -> Result<Answer, Error> {
        Err(too_large(self.0.size))
    }

    fn info(&self, _: &Budget) -> Result<Vec<InfoField>, Error> {
        Ok(vec![InfoField::new("size", self.0.size), InfoField::new("voxels", self.0.voxels.len())])
    }
}

impl Cells for LargeScene {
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

    fn set(&self, _: &[(Place, &str)]) -> Result<Vec<Edit>, Error> {
        Err(too_large(self.0.size))
    }

    fn reshape(&self, _: Reshape) -> Result<Vec<Edit>, Error> {
        Err(too_large(self.0.size))
    }
}
