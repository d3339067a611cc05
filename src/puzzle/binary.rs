//! Another program's format that shares a language's extension.

use serde::{Deserialize, Serialize};

use super::{Error, Puzzle};

pub struct Binary {
    pub magic: &'static str,
    /// The exporter that writes it.
    pub format: &'static str,
    pub read: fn(&[u8], Arrangement) -> Result<Import, Error>,
}

/// Which puzzles to make of a file whose models are the parts of a scene.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrangement {
    Parts,
    Scene,
    /// The scene and then its parts, each with a title.
    Both,
}

pub struct Import {
    pub puzzles: Vec<Imported>,
    pub scene: SceneShown,
}

/// What has become of the file's scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SceneShown {
    /// It shows nothing else than the models do.
    Needless,
    LeftOut,
    First,
}

pub struct Imported {
    pub puzzle: Box<dyn Puzzle>,
    pub title: Option<String>,
}

impl Arrangement {
    pub fn of_flag(scene: bool) -> Self {
        if scene { Self::Scene } else { Self::Parts }
    }
}
