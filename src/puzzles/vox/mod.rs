//! Voxel models, and their drawing in ASCII.

mod actions;
mod drawing;
mod export;
mod ide;
mod import;
mod magicavoxel;
mod model;
mod recover;
mod referee;
mod rules;
mod starter;
mod syntax;

use std::sync::{Arc, OnceLock};

use drawing::{Canvas, Cropped};
use ide::{guide, tokens};
use model::{MAX_SIDE, Model, Turn};
use syntax::Source;

use crate::puzzle::{
    Answer, Ascii, AvailableAction, Binary, Brush, Budget, Cells, Drawing, Error, Hover, InfoField,
    Language, Mode, Parse, Part, Puzzle, Referee, Report, Scene, Side, Tables, Token, View,
    VoxelScene, reshaping,
};
use crate::text::{Span, plural};
use crate::voxels::{Point, SparseVoxels, Voxel};

pub const LANGUAGE: Language = Language {
    name: "vox",
    noun: "model",
    guide: guide::GUIDE,
    tables: &Tables {
        parse,
        actions: actions::ALL,
        reshaping: reshaping::LAYERED,
        exporters: export::ALL,
    },
    split: syntax::split,
    importer: import::IMPORTER,
    binary: Some(Binary {
        magic: magicavoxel::MAGIC,
        format: export::BINARY,
        read: magicavoxel::import::read,
    }),
    challenge: Some(referee::CHALLENGE),
    recovery: Some(recover::RECOVERY),
    directives: &[],
    starters: &[starter::NEW_MODEL, starter::EXAMPLE],
    rules: rules::ALL,
    row_length_rule: rules::SHAPE,
    is_graded: false,
    palette: &[Brush::new("0", "Empty"), Brush::new("1", "Solid")],
    number: None,
    swatch: guide::swatch,
    token_types: tokens::TYPES,
    token_modifiers: &[],
};

struct Voxels {
    /// Empty for a scene that is larger than a model may be.
    model: Model,
    /// `None` for a binary model, and for a draft.
    source: Option<Source>,
    /// The voxels of a draft that are mistyped or missing, in order. They are solid, so that they show.
    gaps: Vec<usize>,
    /// The voxels in order, if they have colours or are too far apart for `model`.
    sparse: Option<SparseVoxels>,
    drawing: OnceLock<Cropped>,
}

fn parse(text: &Arc<str>, _: Option<&Voxels>) -> Parse<Voxels> {
    let mut report = Report::default();
    let (extent, voxels) = syntax::read(text, &mut report);
    Parse { report, extent, puzzle: voxels.map(Box::new) }
}

impl Voxels {
    fn new(model: Model) -> Self {
        Self { model, source: None, gaps: Vec::new(), sparse: None, drawing: OnceLock::new() }
    }

    fn without_text(sparse: SparseVoxels) -> Self {
        let fits = sparse.size.iter().all(|&side| side <= MAX_SIDE);
        let mut model = Model::empty(if fits { sparse.size } else { [1; 3] });
        if fits {
            sparse.voxels.iter().for_each(|voxel| model.fill(voxel.point()));
        }
        let sparse = (!fits || sparse.palette.is_some()).then(|| sparse.sorted());
        Self { sparse, ..Self::new(model) }
    }

    fn size(&self) -> Point {
        self.sparse.as_ref().map_or(self.model.size(), |sparse| sparse.size)
    }

    fn count(&self) -> usize {
        self.sparse.as_ref().map_or_else(|| self.model.count(), |sparse| sparse.voxels.len())
    }

    /// Refuses a scene that is larger than a model.
    fn check_size(&self) -> Result<(), Error> {
        let size @ [width, depth, height] = self.size();
        if size == self.model.size() {
            return Ok(());
        }
        Err(Error::too_large(format!(
            "the scene is {width}×{depth}×{height}, but a side of one model is at most {MAX_SIDE}: \
             export it as SVG or as a schematic, or take its parts one by one with --parts"
        )))
    }

    fn to_sparse(&self) -> SparseVoxels {
        self.sparse.clone().unwrap_or_else(|| {
            let voxels = self.model.solids().map(|point| Voxel::new(point, 0)).collect();
            SparseVoxels { size: self.model.size(), voxels, palette: None }
        })
    }

    fn cropped(&self) -> &Cropped {
        self.drawing.get_or_init(|| {
            let gaps: Vec<_> = self.gaps.iter().map(|&gap| self.model.point(gap)).collect();
            Canvas::of(&self.model).cropped(&gaps)
        })
    }

    fn drawing(&self) -> &[String] {
        &self.cropped().rows
    }

    /// The drawing below the model is the right one. An empty model needs none.
    fn is_solved(&self) -> bool {
        match self.source.as_ref().and_then(|source| source.drawn.as_ref()) {
            Some(drawn) => drawn.first_difference(self.drawing()).is_none(),
            None => self.model.is_empty(),
        }
    }

    fn voxel_at(&self, offset: usize) -> Option<(Point, Span)> {
        let (index, span) = self.source.as_ref()?.voxel_at(offset)?;
        Some((self.model.point(index), span))
    }

    /// Where the gaps and the cursor are, as seen from the view's side.
    fn viewed(&self, view: View) -> (Vec<Point>, Option<Point>) {
        let turned = |point| Turn::to_face(view.side).moved(point, self.model.size());
        let cursor = view.cursor.and_then(|offset| self.voxel_at(offset));
        let gaps = self.gaps.iter().map(|&gap| turned(self.model.point(gap)));
        (gaps.collect(), cursor.map(|(point, _)| turned(point)))
    }
}

impl Puzzle for Voxels {
    fn diagnose(&self, _: Mode, report: &mut Report) {
        if let Some(source @ Source { drawn: Some(_), .. }) = &self.source {
            source.report_stale_drawing(self.drawing(), report);
        }
    }

    fn hover(&self, offset: usize, mode: Mode) -> Hover {
        let voxel = self.voxel_at(offset);
        let place = voxel.map(|(point @ [x, y, z], _)| {
            let state = if self.model.is_solid(point) { "Solid" } else { "Empty" };
            let (layer, row, column) = (z + 1, y + 1, x + 1);
            format!("{state}: layer {layer} from the top, row {row} from the back, column {column} from the left.")
        });
        let paragraphs = place.into_iter().chain([self.status(mode)]).collect();
        let mark = voxel.map(|(point, _)| self.cropped().middle_of(&self.model, point));
        let drawing = Drawing::around(self.drawing().to_vec(), mark);
        Hover { cell: voxel.map(|(_, span)| span), paragraphs, drawing }
    }

    /// The voxels straight above and below, which are far apart in the text.
    fn highlights(&self, offset: usize) -> Vec<Span> {
        let (Some(source), Some(([x, y, _], _))) = (&self.source, self.voxel_at(offset)) else {
            return Vec::new();
        };
        (0..self.model.size()[2]).map(|z| source.span(self.model.index([x, y, z]))).collect()
    }

    fn tokens(&self, within: Span) -> Vec<Token> {
        let token = |(index, span)| {
            let is_solid: bool = self.model.voxels()[index];
            Token::new(span, if is_solid { tokens::SOLID } else { tokens::EMPTY })
        };
        self.source.iter().flat_map(|source| source.voxels_in(within)).map(token).collect()
    }

    fn status(&self, _: Mode) -> String {
        let [width, depth, height] = self.size();
        format!("{width}×{depth}×{height} · {}", plural(self.count(), "voxel"))
    }

    fn referee(&self) -> Option<&dyn Referee> {
        Some(self)
    }

    fn cells(&self) -> Option<&dyn Cells> {
        Some(self)
    }

    fn ascii(&self, view: View) -> Ascii {
        let plain = Ascii { is_news: !self.is_solved(), ..Ascii::default() };
        if view.side == Side::Front && view.cursor.is_none() {
            return Ascii { lines: self.drawing().to_vec(), ..plain };
        }
        let (gaps, cursor) = self.viewed(view);
        let model = self.model.turned(Turn::to_face(view.side));
        let canvas = Canvas::of(&model);
        let marks = cursor.map(|point| canvas.marks(point)).unwrap_or_default();
        Ascii { lines: canvas.cropped(&gaps).rows, marks, ..plain }
    }

    fn scene(&self, view: View) -> Scene {
        let (mut voxels, turn) = (self.to_sparse(), Turn::to_face(view.side));
        if view.side != Side::Front {
            for voxel in &mut voxels.voxels {
                *voxel = Voxel::new(turn.moved(voxel.point(), voxels.size), voxel.color);
            }
            voxels = SparseVoxels { size: turn.of_size(voxels.size), ..voxels }.sorted();
        }
        let (gaps, cursor) = self.viewed(view);
        Scene::Voxels(VoxelScene { voxels, gaps, cursor })
    }

    fn cell_count(&self) -> usize {
        let [width, depth, height] = self.size();
        self.count().min(width * depth + depth * height + height * width)
    }

    fn parts(&self) -> Vec<Part> {
        let layers = self.source.iter().flat_map(|source| &source.layers);
        layers
            .zip(1..)
            .map(|(&span, number)| Part { name: format!("Layer {number}"), span })
            .collect()
    }

    fn formatted(&self, _: bool) -> Option<String> {
        match &self.source {
            Some(source) => source.formatted(&self.model),
            None => Some(syntax::canonical(&self.model)),
        }
    }

    fn available_actions(&self, _: Mode) -> Vec<AvailableAction> {
        actions::available_actions(self)
    }

    fn answer(&self, _: bool, _: &Budget) -> Result<Answer, Error> {
        self.check_size()?;
        Ok(Answer { lines: self.drawing().to_vec(), note: None })
    }

    fn info(&self, _: &Budget) -> Result<Vec<InfoField>, Error> {
        Ok(vec![InfoField::new("size", self.size()), InfoField::new("voxels", self.count())])
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{answer, model_cases};

    #[test]
    fn every_case_gets_its_recorded_drawing() {
        for case in model_cases() {
            assert_eq!(answer("vox", &case.text), case.drawing, "{}", case.name);
        }
    }
}
