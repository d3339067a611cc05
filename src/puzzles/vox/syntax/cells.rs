//! A model's voxels by place.

use crate::grid::Pos;
use crate::puzzle::{Axis, Cells, Error, Place, Reshape, WrittenCell};
use crate::puzzles::vox::Voxels;
use crate::puzzles::vox::actions::rewrite;
use crate::puzzles::vox::model::{MAX_SIDE, Model, Point, Turn};
use crate::text::{Edit, Span, quoted};

pub fn place([x, y, z]: Point) -> Place {
    Place { layer: Some(z), at: Pos::new(y, x) }
}

impl Voxels {
    fn point(&self, Place { layer, at }: Place) -> Option<Point> {
        let point = [at.col, at.row, layer?];
        self.model.contains(point).then_some(point)
    }
}

impl Cells for Voxels {
    fn last(&self) -> Place {
        place(self.model.size().map(|side| side - 1))
    }

    fn span(&self, place: Place) -> Option<Span> {
        Some(self.source.as_ref()?.span(self.model.index(self.point(place)?)))
    }

    fn written(&self, within: Span) -> Vec<WrittenCell> {
        let Some(source) = &self.source else { return Vec::new() };
        let cell = |(index, span)| WrittenCell {
            place: place(self.model.point(index)),
            span,
            value: Some(if self.model.voxels()[index] { "1" } else { "0" }.into()),
        };
        source.voxels_in(within).map(cell).collect()
    }

    fn nearest(&self, offset: usize) -> Option<Place> {
        Some(place(self.model.point(self.source.as_ref()?.nearest(offset))))
    }

    fn set(&self, changes: &[(Place, &str)]) -> Result<Vec<Edit>, Error> {
        let mut wanted = self.model.clone();
        for &(place, value) in changes {
            let point = self.point(place).ok_or_else(|| place.is_missing())?;
            if !matches!(value, "0" | "1") {
                let value = quoted(value);
                let reason = format!("{value} is not a voxel: write 1 for solid or 0 for empty");
                return Err(Error::new(reason));
            }
            wanted.set(point, value == "1");
        }
        rewrite(self, &wanted)
    }

    fn reshape(&self, reshape: Reshape) -> Result<Vec<Edit>, Error> {
        reshape.check(self.last(), MAX_SIDE)?;
        let wanted = match reshape {
            Reshape::RotateLeft => self.model.turned(Turn::LEFT),
            Reshape::RotateRight => self.model.turned(Turn::RIGHT),
            _ => resliced(&self.model, reshape),
        };
        rewrite(self, &wanted)
    }
}

fn resliced(model: &Model, reshape: Reshape) -> Model {
    let [width, depth, height] = model.size();
    let cols = reshape.sources(Axis::Column, width);
    let rows = reshape.sources(Axis::Row, depth);
    let layers = reshape.sources(Axis::Layer, height);
    let mut voxels = Vec::with_capacity(cols.len() * rows.len() * layers.len());
    for &z in &layers {
        for &y in &rows {
            for &x in &cols {
                voxels.push(
                    matches!((x, y, z), (Some(x), Some(y), Some(z)) if model.is_solid([x, y, z])),
                );
            }
        }
    }
    Model::new([cols.len(), rows.len(), layers.len()], voxels)
}
