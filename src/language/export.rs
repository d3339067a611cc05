//! The formats that puzzles can be written in.

use super::{Mode, Picture, Puzzle, Refusal, View};
use crate::text::list;

pub struct Exporter {
    /// The name by which commands ask for it.
    pub format: &'static str,
    /// Its name in a list of formats.
    pub title: &'static str,
    pub description: Option<&'static str>,
    /// The title of its code action, if it has one.
    pub offer: Option<&'static str>,
    /// What replaces the source's extension in a suggested name, which must differ from it.
    pub suffix: &'static str,
    /// Editors list it as the way to export the solution.
    pub solution: bool,
    /// Editors list it for text files, and for binary ones.
    pub from_text: bool,
    pub from_binary: bool,
    /// In [`Mode::Author`], the puzzles have been solved, and may show it.
    pub write: fn(&[&dyn Puzzle], Mode) -> Result<Export, Refusal>,
}

#[derive(Default)]
pub struct Export {
    pub bytes: Vec<u8>,
    /// What the puzzles hold that the bytes do not.
    pub dropped: Vec<String>,
}

impl Exporter {
    pub const SVG: Self = Self {
        format: "svg",
        title: "SVG Picture",
        description: None,
        offer: Some("Export as SVG"),
        suffix: ".svg",
        solution: false,
        from_text: true,
        from_binary: true,
        write: write_svg,
    };
}

fn write_svg(puzzles: &[&dyn Puzzle], mode: Mode) -> Result<Export, Refusal> {
    let view = View { mode, is_cropped: true, ..View::default() };
    let pictures: Vec<_> = puzzles.iter().map(|puzzle| puzzle.picture(view)).collect();
    Ok(Export::of(Picture::to_svg(&pictures)))
}

impl Export {
    pub fn of(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), ..Self::default() }
    }

    /// A sentence on what was dropped, if anything was.
    pub fn loss(&self) -> Option<String> {
        (!self.dropped.is_empty()).then(|| format!("This drops {}.", list(&self.dropped, "and")))
    }
}
