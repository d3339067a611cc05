//! The formats that puzzles can be written in.

use serde::{Deserialize, Serialize};

use super::{Budget, Error, Guide, View};
use crate::text::{base64, list, quoted};

pub struct Exporter<P> {
    pub format: Format,
    /// Whether a puzzle has anything for this format to hold.
    pub is_useful: fn(&P) -> bool,
    pub write: fn(&Contents<P>) -> Result<Export, Error>,
}

pub struct Format {
    /// The name by which commands ask for it.
    pub name: &'static str,
    /// Its name in a list of formats.
    pub title: &'static str,
    pub description: Option<&'static str>,
    /// The title of its code action, if it has one.
    pub action_title: Option<&'static str>,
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
}

/// What there is to write.
pub struct Contents<'a, P: ?Sized> {
    pub guide: &'a Guide,
    /// The first comment of a file whose first section holds no puzzle.
    pub title: Option<&'a str>,
    pub entries: Vec<Entry<'a, P>>,
    pub view: View,
    /// Gives the budget for one puzzle.
    pub budget: &'a dyn Fn() -> Budget,
}

pub struct Entry<'a, P: ?Sized> {
    pub puzzle: &'a P,
    pub title: Option<&'a str>,
}

impl<'a, P: ?Sized> Contents<'a, P> {
    pub fn puzzles(&self) -> impl Iterator<Item = &'a P> {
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

impl Format {
    pub const fn new(name: &'static str, title: &'static str, suffix: &'static str) -> Self {
        Self {
            name,
            title,
            suffix,
            description: None,
            action_title: None,
            how_to_load: "",
            solution: false,
            from_text: true,
            from_binary: true,
            is_for_packs: false,
            valid_name: str::to_owned,
            name_rule: "",
        }
    }

    pub const fn writes<P>(self, write: fn(&Contents<P>) -> Result<Export, Error>) -> Exporter<P> {
        Exporter { format: self, is_useful: |_| true, write }
    }
}

impl Export {
    pub fn of(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), ..Self::default() }
    }

    /// The sentences to tell whoever wrote it to a file of this name.
    pub fn remarks(&self, format: &Format, file_name: Option<&str>) -> Vec<String> {
        let mut remarks = self.notes.clone();
        if !self.dropped.is_empty() {
            remarks.push(format!("This drops {}.", list(&self.dropped, "and")));
        }
        let Format { valid_name, name_rule, suffix, .. } = format;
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
