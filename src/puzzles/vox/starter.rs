//! A blank model, where there is none.

use super::model::{MAX_SIDE, Model, Point};
use super::syntax;
use crate::puzzle::{Choice, Error, Options, Parameter, Preset, Starter, parse_size};

const DEFAULT_SIZE: &str = "4";

pub const NEW_MODEL: &Starter = &Starter {
    id: "new-model",
    title: "New voxel model",
    parameters: &[Parameter {
        name: "size",
        title: "Size of the Model",
        default: Some(DEFAULT_SIZE),
        advice: Some("Give one side, as in 5, or width, depth and height, as in 4x3x2."),
        choices: &[
            Choice::new("3", "3×3×3"),
            Choice::new("4", "4×4×4"),
            Choice::new("8", "8×8×8"),
            Choice::new("12", "12×12×12"),
        ],
    }],
    presets: || vec![Preset::asking("New model…")],
    is_random: false,
    check: |options| size(options).map(drop),
    write: |options, _| Ok(syntax::canonical(&Model::empty(size(options)?))),
};

pub const EXAMPLE: &Starter = &Starter::example(|_, _| Ok(include_str!("example.vox").into()));

fn size(options: &Options) -> Result<Point, Error> {
    parse_size(options.get("size").unwrap_or(DEFAULT_SIZE), MAX_SIDE)
}
