//! The challenge: draw a cube of voxels that is given as JSON.

use std::array;

use super::model::{MAX_SIDE, Model};
use super::{Voxels, syntax};
use crate::puzzle::{
    Budget, Challenge, Error, Inputs, Mistake, Options, Referee, Starter, asked_size, halvings,
};
use crate::rng::Rng;
use crate::voxels::Point;

pub const CHALLENGE: &Challenge = &Challenge {
    examples: &["[[[0,0],[0,0]],[[1,1],[1,1]]]", "[[[0,0],[1,0]],[[1,1],[1,0]]]"],
    edge_cases,
    random: &Starter {
        is_random: true,
        check: |options| asked_size::<3>(options, MAX_RANDOM_SIDE).map(drop),
        ..Starter::example(random)
    },
};

/// Of a cube whose size is left open.
const LONGEST_SIDE: usize = 12;
/// A larger model would not fit a file as JSON.
const MAX_RANDOM_SIDE: usize = MAX_SIDE / 2;

impl Referee for Voxels {
    fn judge(&self, rows: &[&str]) -> Result<(), Mistake> {
        let right = self.drawing();
        Mistake::compare(right, rows).map_err(|mut mistake| {
            let (line, start) = (mistake.mark.line, mistake.mark.start);
            let glyph = |row: &str| row.as_bytes().get(start).copied().unwrap_or(b' ');
            if let (Some(right), Some(row)) = (right.get(line), rows.get(line)) {
                mistake.reason += match (glyph(right), glyph(row)) {
                    (b' ', b'-' | b'/' | b'|' | b'+') => ": no edge shows there",
                    (b'+', b' ' | b'-' | b'/' | b'|') => ": a voxel's corner is on an edge there",
                    (b'-' | b'/' | b'|', b' ') => ": an edge shows there",
                    _ => "",
                };
            }
            mistake
        })
    }

    fn input(&self) -> Result<String, Error> {
        self.check_size()?;
        Ok(syntax::canonical(&self.model))
    }

    /// A smaller cube from one of the corners, or more air.
    fn simpler(&self, _: &Budget) -> Inputs<'_> {
        let model = &self.model;
        let size = model.size();
        let longest = size.into_iter().max().unwrap_or(1);
        let smaller =
            [longest.div_ceil(2), (longest - 1).max(1)].into_iter().flat_map(move |side| {
                let part = size.map(|whole| whole.min(side));
                (0..8).map(move |corner: usize| {
                    let offset = |axis: usize| (corner >> axis & 1) * (size[axis] - part[axis]);
                    Model::from_fn(part, |at| {
                        model.is_solid(array::from_fn(|it| at[it] + offset(it)))
                    })
                })
            });
        let airier = halvings(model.voxels().len()).map(move |gone| {
            let mut voxels = model.voxels().to_vec();
            voxels[gone].fill(false);
            Model::new(size, voxels)
        });
        Box::new(smaller.chain(airier).filter(|it| !it.is_empty()).map(|it| syntax::canonical(&it)))
    }
}

fn edge_cases(options: &Options) -> Result<Vec<String>, Error> {
    let sizes = match asked_size(options, MAX_RANDOM_SIDE)? {
        Some(size) => vec![size],
        None => vec![[1; 3], [3; 3], [LONGEST_SIDE; 3]],
    };
    let shapes: [fn(Point) -> bool; 4] = [
        |_| true,
        |point| point == [0; 3],
        |[x, y, z]| (x + y + z) % 2 == 0,
        |point| point.iter().filter(|&it| it % 3 == 1).count() < 2,
    ];
    let models = sizes.iter().flat_map(|&size| shapes.map(|shape| Model::from_fn(size, shape)));
    Ok(models.map(|model| syntax::canonical(&model)).collect())
}

fn random(options: &Options, _: &Budget) -> Result<String, Error> {
    let mut rng = Rng::new(options.seed.unwrap_or_default());
    let size = match asked_size(options, MAX_RANDOM_SIDE)? {
        Some(size) => size,
        None => [2 + rng.below(LONGEST_SIDE - 1); 3],
    };
    let percent = 5 + rng.below(90);
    let mut model = Model::from_fn(size, |_| rng.below(100) < percent);
    // Air has no drawing.
    model.fill(size.map(|side| rng.below(side)));
    Ok(syntax::canonical(&model))
}
