//! The kinds of file that can hold puzzles.

use crate::puzzle::Language;
use crate::puzzles::{self, LANGUAGES};

const MARKDOWN_EXTENSIONS: [&str; 2] = ["md", "markdown"];

#[derive(Clone, Copy)]
pub enum FileType {
    Puzzle(&'static Language),
    /// Its fenced blocks name their own languages.
    Markdown,
}

impl FileType {
    /// By its extension or LSP language id, in either letter case.
    pub fn named(name: &str) -> Option<Self> {
        let is_markdown = MARKDOWN_EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(name));
        if is_markdown { Some(Self::Markdown) } else { puzzles::language(name).map(Self::Puzzle) }
    }

    /// By the extension of a file's name or path.
    pub fn of_file(name: &str) -> Option<Self> {
        Self::named(name.rsplit_once('.')?.1)
    }

    pub fn extensions() -> impl Iterator<Item = &'static str> {
        LANGUAGES.iter().map(|language| language.name).chain(MARKDOWN_EXTENSIONS)
    }

    pub fn name(self) -> &'static str {
        self.language().map_or("markdown", |language| language.name)
    }

    pub fn language(self) -> Option<&'static Language> {
        match self {
            Self::Puzzle(language) => Some(language),
            Self::Markdown => None,
        }
    }
}

impl From<&'static Language> for FileType {
    fn from(language: &'static Language) -> Self {
        Self::Puzzle(language)
    }
}
