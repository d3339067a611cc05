//! Voxel models, and their drawing in ASCII.

mod actions;
mod drawing;
mod export;
mod ide;
mod import;
mod magicavoxel;
mod model;
mod rules;
mod starter;
mod syntax;

use std::sync::{Arc, OnceLock};

use drawing::{Canvas, Cropped};
use ide::{picture, tokens};
use magicavoxel::sparse::SparseVoxels;
use model::{Model, Point, Turn};
use syntax::{Source, Understood};

use crate::puzzle::{
    Answer, AvailableAction, Binary, Brush, Budget, Cells, Diagnostic, Drawing, Error, Hover,
    InfoField, Inlay, Language, Mode, Parse, Part, Preview, Puzzle, Report, Scene, Subcommands,
    Token, View,
};
use crate::render::Picture;
use crate::syntax::allow;
use crate::text::{Span, plural};

pub const LANGUAGE: Language = Language {
    name: "vox",
    noun: "model",
    read,
    importer: import::IMPORTER,
    directives: &[allow::DIRECTIVE],
    actions: actions::ALL,
    starters: &[starter::NEW_MODEL],
    exporters: export::ALL,
    rules: rules::ALL,
    row_length_rule: rules::SHAPE,
    palette: &[Brush { value: "0", name: "Empty" }, Brush { value: "1", name: "Solid" }],
    takes_numbers: false,
    token_types: tokens::TYPES,
    token_modifiers: &[],
    fingerprint: None,
    subcommands: Subcommands::NONE,
    binary: Some(Binary {
        magic: magicavoxel::MAGIC,
        format: export::BINARY,
        read: magicavoxel::import::read,
    }),
};

struct Voxels {
    model: Model,
    /// `None` for a binary model, and for a draft.
    source: Option<Source>,
    /// The voxels of a draft that are mistyped or missing.
    gaps: Vec<usize>,
    /// The same voxels, if they have colours.
    paint: Option<SparseVoxels>,
    drawing: OnceLock<Cropped>,
}

/// A scene of more would be too slow to send.
const MAX_VOXELS_IN_A_SCENE: usize = 1 << 21;

fn read(text: &Arc<str>) -> Parse {
    let mut report = Report::default();
    let (extent, understood) = syntax::read(text, &mut report);
    let puzzle = understood.map(Voxels::boxed);
    Parse { report, extent, puzzle, ..Parse::default() }
}

fn status([width, depth, height]: Point, voxels: usize) -> String {
    format!("{width}×{depth}×{height} · {}", plural(voxels, "voxel"))
}

impl Voxels {
    fn boxed(Understood { model, source, gaps }: Understood) -> Box<dyn Puzzle> {
        Box::new(Self { source, gaps, ..Self::painted(model, None) })
    }

    fn painted(model: Model, paint: Option<SparseVoxels>) -> Self {
        Self { model, source: None, gaps: Vec::new(), paint, drawing: OnceLock::new() }
    }

    fn sparse(&self) -> SparseVoxels {
        self.paint.clone().unwrap_or_else(|| SparseVoxels::plain(&self.model))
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
            Some(drawn) => drawn.rows == self.drawing(),
            None => self.model.is_empty(),
        }
    }

    fn voxel_at(&self, offset: usize) -> Option<(Point, Span)> {
        let (index, span) = self.source.as_ref()?.voxel_at(offset)?;
        Some((self.model.point(index), span))
    }

    /// The model as seen from the view's side, and the voxel under its cursor.
    fn viewed(&self, view: View) -> (Model, Option<Point>) {
        let turn = Turn::to_face(view.side);
        let cursor = view.cursor.and_then(|offset| self.voxel_at(offset));
        (self.model.turned(turn), cursor.map(|(point, _)| turn.moved(point, self.model.size())))
    }
}

impl Puzzle for Voxels {
    fn diagnose(&self, _: Mode, report: &mut Report) {
        let Some(source @ Source { drawn: Some(drawn), .. }) = &self.source else { return };
        if !self.is_solved() {
            let message = "This drawing no longer shows the model above";
            let problem = Diagnostic::new(rules::STALE_DRAWING, drawn.span, message)
                .fix("Refresh the drawing", source.draw(self.drawing()));
            report.push(problem);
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
        status(self.model.size(), self.model.count())
    }

    fn inlay(&self, _: Mode) -> Option<Inlay> {
        (!self.is_solved()).then(|| Inlay { lines: Vec::new(), rows: self.drawing().to_vec() })
    }

    fn cells(&self) -> &dyn Cells {
        self
    }

    fn scene(&self, _: Mode) -> Option<Scene> {
        let is_solid = |&index: &usize| self.model.voxels()[index];
        let solids = (0..self.model.voxels().len()).filter(is_solid);
        let mut voxels: Vec<_> = solids.take(MAX_VOXELS_IN_A_SCENE + 1).collect();
        if voxels.len() > MAX_VOXELS_IN_A_SCENE {
            return None;
        }
        voxels.retain(|voxel| self.gaps.binary_search(voxel).is_err());
        Some(Scene::Voxels { size: self.model.size(), voxels, gaps: self.gaps.clone() })
    }

    fn packed_scene(&self) -> Option<Scene> {
        (self.model.count() <= MAX_VOXELS_IN_A_SCENE).then(|| self.sparse().sorted().packed())
    }

    fn preview(&self, view: View) -> Preview {
        let (model, cursor) = self.viewed(view);
        let canvas = Canvas::of(&model);
        let marks = cursor.map(|point| canvas.marks(point)).unwrap_or_default();
        let turn = Turn::to_face(view.side);
        let place = |&gap: &usize| turn.moved(self.model.point(gap), self.model.size());
        let lines = canvas.cropped(&Vec::from_iter(self.gaps.iter().map(place))).rows;
        Preview { lines, marks, grid: None }
    }

    fn picture(&self, view: View) -> Picture {
        if let Some(paint) = &self.paint {
            let turned = paint.clone().turned(Turn::to_face(view.side));
            return picture::draw_sparse(if view.is_cropped { turned.trimmed() } else { turned });
        }
        let (model, cursor) = self.viewed(view);
        if view.is_cropped {
            picture::draw(&model.trimmed(), None)
        } else {
            picture::draw(&model, cursor)
        }
    }

    fn cell_count(&self) -> usize {
        let [width, depth, height] = self.model.size();
        self.model.count().min(width * depth + depth * height + height * width)
    }

    fn parts(&self) -> Vec<Part> {
        let layers = self.source.iter().flat_map(|source| &source.layers);
        layers
            .zip(1..)
            .map(|(&span, number)| Part { name: format!("Layer {number}"), span })
            .collect()
    }

    fn formatted(&self) -> String {
        match &self.source {
            Some(source) => source.formatted(&self.model),
            None => syntax::canonical(&self.model),
        }
    }

    fn offers(&self, _: Mode) -> Vec<AvailableAction> {
        actions::offers(self)
    }

    fn answer(&self, _: bool, _: &Budget) -> Result<Answer, Error> {
        Ok(Answer { lines: self.drawing().to_vec(), note: None })
    }

    fn info(&self, _: &Budget) -> Result<Vec<InfoField>, Error> {
        Ok(vec![
            InfoField::new("size", self.model.size()),
            InfoField::new("voxels", self.model.count()),
        ])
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
