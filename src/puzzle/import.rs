//! What a language makes of other programs' files, be they text or binary.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Diagnostic, Error, Puzzle, Report};
use crate::text::Span;

/// For a section in which the parser found the errors in the report.
pub struct Importer {
    pub convert: fn(&str, &Report) -> Option<Conversion>,
    /// One diagnostic that says more than all of those errors.
    pub summarize: fn(&str, &Report) -> Option<Diagnostic>,
    /// How many characters of a word have no place in a puzzle.
    pub count_strange: fn(&str) -> usize,
}

/// A section as our text.
pub struct Conversion {
    /// What it was: "a program's list".
    pub format: &'static str,
    /// At least one. Their sources cover the section, and their texts make up the new one.
    pub puzzles: Vec<Converted>,
}

/// One puzzle as our text, with the comments above it and the `===` below.
pub struct Converted {
    /// The part of the section that it stands for.
    pub source: Span,
    /// From its first cell to its last, counted from the start of `source`.
    pub extent: Span,
    pub text: Arc<str>,
}

/// A binary format that shares a language's extension.
pub struct Binary {
    pub magic: &'static str,
    /// The export format that writes it.
    pub format: &'static str,
    pub read: fn(&[u8], Arrangement) -> Result<BinaryFile, Error>,
}

/// Which puzzles to make of a file whose models are the parts of a scene.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrangement {
    Scene,
    Parts,
    /// The scene and then its parts, each with a title.
    Both,
}

pub struct BinaryFile {
    pub puzzles: Vec<Titled>,
    /// The first puzzle is a scene, which differs from the file's models.
    pub starts_with_scene: bool,
    /// What the file holds that the puzzles do not.
    pub dropped: Vec<&'static str>,
}

pub struct Titled {
    pub puzzle: Box<dyn Puzzle>,
    pub title: Option<String>,
}
