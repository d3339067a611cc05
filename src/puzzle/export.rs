//! The formats that puzzles can be written in.

use serde::{Deserialize, Serialize};

use super::{Budget, Error, Mode, Puzzle, View};
use crate::render::sheet::Sheet;
use crate::text::{base64, list, quoted};

/// Two of the largest rooms.
const MAX_CELLS_DRAWN: usize = 1 << 23;
/// For puzzles whose cells take unusually many shapes.
const MAX_BYTES_DRAWN: usize = 768 << 20;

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
    /// The line that editors show once the file is written. `{name}` is its name, less the extension.
    pub how_to_load: &'static str,
    /// Editors list it as the way to export the solution.
    pub solution: bool,
    /// Editors list it for text files, and for binary ones.
    pub from_text: bool,
    pub from_binary: bool,
    /// It takes the whole file wherever the cursor is, and is offered only in a pack.
    pub is_for_packs: bool,
    /// The nearest file name that the format's reader takes, and a clause that says which it takes.
    pub valid_name: fn(&str) -> String,
    pub name_rule: &'static str,
    /// Whether a puzzle has anything for this format to hold.
    pub is_useful: fn(&dyn Puzzle) -> bool,
    pub write: fn(&Contents) -> Result<Export, Error>,
}

/// What there is to write.
pub struct Contents<'a> {
    /// The first comment of a file whose first section holds no puzzle.
    pub title: Option<&'a str>,
    pub entries: Vec<Entry<'a>>,
    /// In [`Mode::Author`], the puzzles have been solved, and may show it.
    pub mode: Mode,
    /// Gives the budget for one puzzle.
    pub budget: &'a dyn Fn() -> Budget,
}

pub struct Entry<'a> {
    pub puzzle: &'a dyn Puzzle,
    pub title: Option<&'a str>,
}

impl<'a> Contents<'a> {
    pub fn puzzles(&self) -> impl Iterator<Item = &'a dyn Puzzle> {
        self.entries.iter().map(|entry| entry.puzzle)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Export {
    #[serde(with = "base64")]
    pub bytes: Vec<u8>,
    /// What the puzzles hold that the bytes do not.
    pub dropped: Vec<String>,
    /// Sentences on why the result may not do what is expected of it.
    pub notes: Vec<String>,
}

impl Exporter {
    pub const SVG: Self = Self {
        format: "svg",
        title: "SVG Picture",
        description: None,
        offer: Some("Export as SVG"),
        suffix: ".svg",
        how_to_load: "Open it in a web browser.",
        solution: false,
        from_text: true,
        from_binary: true,
        is_for_packs: false,
        valid_name: str::to_owned,
        name_rule: "",
        is_useful: |_| true,
        write: write_svg,
    };
}

fn write_svg(contents: &Contents) -> Result<Export, Error> {
    let view = View { mode: contents.mode, is_cropped: true, ..View::default() };
    let too_large = |limit: String| {
        Error::too_large(format!(
            "the picture would be past {limit}, the limit: export fewer puzzles at once"
        ))
    };
    if contents.puzzles().map(Puzzle::cell_count).sum::<usize>() > MAX_CELLS_DRAWN {
        return Err(too_large(format!("{MAX_CELLS_DRAWN} cells")));
    }
    if let [only] = &contents.entries[..] {
        return Ok(Export::of(only.puzzle.picture(view).into_svg()));
    }
    // Drawing each twice keeps no more than one in memory.
    let widest = contents.puzzles().map(|puzzle| puzzle.picture(view).width()).max();
    let mut sheet = Sheet::new(contents.entries.len(), widest.unwrap_or(0));
    for entry in &contents.entries {
        let picture = entry.puzzle.picture(view);
        if sheet.bytes() + picture.bytes() > MAX_BYTES_DRAWN {
            return Err(too_large(format!("{} MiB", MAX_BYTES_DRAWN >> 20)));
        }
        sheet.add(&picture, entry.title);
    }
    Ok(Export::of(sheet.finish()))
}

impl Export {
    pub fn of(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), ..Self::default() }
    }

    /// The sentences to tell whoever wrote it to a file of this name.
    pub fn remarks(&self, exporter: &Exporter, file_name: Option<&str>) -> Vec<String> {
        let mut remarks = self.notes.clone();
        if !self.dropped.is_empty() {
            remarks.push(format!("This drops {}.", list(&self.dropped, "and")));
        }
        let Exporter { valid_name, name_rule, suffix, .. } = exporter;
        if let Some(name) = file_name
            && valid_name(name) != name
        {
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            let (name, valid) = (quoted(name), valid_name(stem) + suffix);
            remarks.push(format!("Rename {name}, say to `{valid}`: {name_rule}."));
        }
        remarks
    }
}
