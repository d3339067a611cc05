//! Voxel models, and their drawing in ASCII.

mod actions;
mod drawing;
mod export;
mod magicavoxel;
mod model;
mod picture;
mod rules;
mod source;
mod starter;
mod tokens;

use std::sync::{Arc, OnceLock};

use drawing::Canvas;
use model::{Model, Point, Turn};
use source::Source;

use crate::language::{
    Answer, Binary, Budget, Diagnostic, Fact, Hover, Import, Inlay, Language, Mode, Offer, Part,
    Picture, Preview, Puzzle, Reading, Refusal, Report, Subcommands, Token, View,
};
use crate::text::{Span, plural};

pub const LANGUAGE: Language = Language {
    name: "vox",
    noun: "model",
    read,
    actions: actions::ALL,
    starters: &[starter::NEW_MODEL],
    exporters: export::ALL,
    rules: rules::ALL,
    token_types: tokens::TYPES,
    token_modifiers: &[],
    subcommands: Subcommands::NONE,
    binary: Some(Binary { magic: magicavoxel::MAGIC, format: export::BINARY, read: read_binary }),
};

struct Voxels {
    model: Model,
    /// `None` for a binary model.
    source: Option<Source>,
    drawing: OnceLock<Vec<String>>,
}

fn read(text: &Arc<str>) -> Reading {
    let mut report = Report::default();
    let (extent, understood) = source::read(text, &mut report);
    let puzzle = understood.map(|(model, source)| Voxels::boxed(model, Some(source)));
    Reading { report, extent, puzzle }
}

fn read_binary(bytes: &[u8]) -> Result<Import, Refusal> {
    let (models, dropped) = magicavoxel::read(bytes)?;
    Ok(Import {
        puzzles: models.into_iter().map(|model| Voxels::boxed(model, None)).collect(),
        dropped,
    })
}

impl Voxels {
    fn boxed(model: Model, source: Option<Source>) -> Box<dyn Puzzle> {
        Box::new(Self { model, source, drawing: OnceLock::new() })
    }

    fn drawing(&self) -> &[String] {
        self.drawing.get_or_init(|| Canvas::of(&self.model).lines())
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
            let fault = Diagnostic::new(rules::STALE_DRAWING, drawn.span, message)
                .fix("Refresh the drawing", source.draw(self.drawing()));
            report.push(fault);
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
        let drawing = self.drawing();
        let width = drawing.iter().map(String::len).max().unwrap_or(0);
        Hover { cell: voxel.map(|(_, span)| span), paragraphs, drawing: Vec::new() }.with_drawing(
            width,
            drawing.len(),
            || drawing.to_vec(),
        )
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
        let [width, depth, height] = self.model.size();
        format!("{width}×{depth}×{height} · {}", plural(self.model.count(), "voxel"))
    }

    fn inlay(&self, _: Mode) -> Option<Inlay> {
        let source = self.source.as_ref().filter(|_| !self.is_solved())?;
        let rows = self.drawing().to_vec();
        Some(Inlay { lines: source.lines_from_model().take(rows.len()).collect(), rows })
    }

    fn preview(&self, view: View) -> Preview {
        let (model, cursor) = self.viewed(view);
        let canvas = Canvas::of(&model);
        let marks = cursor.map(|point| canvas.marks(point)).unwrap_or_default();
        Preview { lines: canvas.lines(), marks, grid: None }
    }

    fn picture(&self, view: View) -> Picture {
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
            None => source::canonical(&self.model),
        }
    }

    fn offers(&self, _: Mode) -> Vec<Offer> {
        actions::offers(self)
    }

    fn answer(&self, _: bool, _: &Budget) -> Result<Answer, Refusal> {
        Ok(Answer { lines: self.drawing().to_vec(), note: None })
    }

    fn facts(&self, _: &Budget) -> Result<Vec<Fact>, Refusal> {
        Ok(vec![Fact::new("size", self.model.size()), Fact::new("voxels", self.model.count())])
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
