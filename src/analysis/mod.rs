//! One version of one file, split into its puzzles. The server and the command line share it.

mod content;
mod export;
mod file_type;
mod fixes;
mod format;
mod markdown;
mod overtype;
mod parse;
mod perform;
mod problems;
mod section;
mod sort;
mod split;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

pub use content::{Content, MAX_BINARY_BYTES};
pub use file_type::FileType;
use markdown::Markdown;
use problems::Duplicate;
pub use problems::Problem;
use rustc_hash::FxHashMap;
pub use section::Section;
use split::{Role, Slot};

use crate::config::Config;
use crate::import::describe_other_file;
use crate::puzzle::{BinaryFile, Diagnostic, Error, Language, Report, rules};
use crate::syntax::conflict;
use crate::text::{self, Edit, MAX_TEXT_BYTES, Span};

/// Each puzzle costs memory, however few its bytes.
const MAX_PUZZLES: usize = 250_000;
/// A longer pack is parsed only as it is needed, so another program's list inside it is not split.
const MAX_SECTIONS_SPLIT: usize = 16;

pub struct Analysis {
    pub file_type: FileType,
    /// Empty if the file is binary, another program's, or too large.
    pub text: String,
    /// In order, and covering the text.
    pub sections: Vec<Section>,
    /// It decides how problems are reported and puzzles are formatted, and never how they are read.
    pub config: Arc<Config>,
    kind: Kind,
    line_ending: &'static str,
    duplicates: OnceLock<FxHashMap<usize, Duplicate>>,
    /// Some sections are parts of another program's list, so their own text does not tell their puzzle.
    has_parts: bool,
}

enum Kind {
    Text,
    Markdown(Markdown),
    /// Past a limit, or in a merge conflict. Its one section says which.
    Refused,
    /// Another program's, with no puzzle in it. Its one section says what it is.
    Other,
    /// A binary file that was not read, or Markdown without a puzzle. It has no sections.
    PassedOver,
    Binary {
        starts_with_scene: bool,
        dropped: Vec<&'static str>,
    },
}

impl Analysis {
    /// Splits `text`. The puzzles that `previous` has too are not read or searched again.
    pub fn new(file_type: impl Into<FileType>, text: String, previous: Option<&Self>) -> Self {
        Self::after_edit(file_type.into(), text, previous, None)
    }

    /// The same, where it is known that the last edit ended at `caret`.
    pub fn after_edit(
        file_type: FileType,
        text: String,
        previous: Option<&Self>,
        caret: Option<usize>,
    ) -> Self {
        let (language, kind) = match file_type {
            FileType::Puzzle(language) if language.is_binary(text.as_bytes()) => {
                return Self::passed_over(file_type);
            }
            FileType::Puzzle(language) => match Self::other_file(language, &text) {
                Some(other) => return other,
                None => (language, Kind::Text),
            },
            FileType::Markdown => match Markdown::parse(&text) {
                Some(markdown) => (markdown.fences[0].language, Kind::Markdown(markdown)),
                None => return Self::passed_over(file_type),
            },
        };
        if text.len() > MAX_TEXT_BYTES {
            return Self::too_large(language);
        }
        let (shown, slots) = match &kind {
            Kind::Markdown(markdown) => (&markdown.masked, split::slots_in_markdown(markdown)),
            _ => (&text, split::slots(language, &text, Span::new(0, text.len()))),
        };
        // Prose may well show a conflict, as an example.
        let conflicts = conflict::report(&text);
        let is_in_conflict = |slot: &Slot| {
            slot.role != Role::Prose && conflict::report(slot.span.of(&text)).has_errors()
        };
        if conflicts.has_errors() && slots.iter().any(is_in_conflict) {
            let sections = vec![Section::unreadable(language, &text, conflicts)];
            return Self { text, ..Self::without_text(file_type, Kind::Refused, sections) };
        }
        if slots.len() > MAX_PUZZLES + 1 {
            return Self::too_many_puzzles(language);
        }
        let mut sections = match previous {
            Some(Self {
                kind: Kind::Text | Kind::Markdown(_), sections, has_parts: false, ..
            }) => split::reread(shown, &slots, sections, caret),
            _ => slots.iter().map(|&slot| Section::new(shown, slot)).collect(),
        };
        if sections.len() <= MAX_SECTIONS_SPLIT {
            sections = sections.into_iter().flat_map(|it| it.parts().unwrap_or(vec![it])).collect();
        }
        if sections.len() > MAX_PUZZLES + 1 {
            return Self::too_many_puzzles(language);
        }
        let (has_parts, line_ending) = (sections.len() > slots.len(), text::line_ending(&text));
        Self { text, line_ending, has_parts, ..Self::without_text(file_type, kind, sections) }
    }

    /// The one language of all its puzzles.
    pub fn language(&self) -> Result<&'static Language, Error> {
        let mut all = self.sections.iter().filter(|it| !it.is_prose()).map(Section::language);
        match (self.file_type, all.next()) {
            (FileType::Puzzle(language), _) => Ok(language),
            (_, None) => Err(Error::new("there is no puzzle in it")),
            (_, Some(first)) if all.all(|other| other.name == first.name) => Ok(first),
            _ => Err(Error::new("it holds several kinds of puzzle, and this takes only one")),
        }
    }

    /// A file that only shares the language's extension, going by how its text starts.
    fn other_file(language: &'static Language, text: &str) -> Option<Self> {
        let message = describe_other_file(text, language.noun)?;
        let first = Section::alone(language, text::sections(text).first()?.of(text).into());
        let report = Diagnostic::new(rules::NOT_A_PUZZLE, Span::at(0), message).into();
        let sections = vec![Section::unreadable(language, "", report)];
        // A puzzle's comments may hold anything.
        (first.puzzle().is_none() && first.extent().is_some())
            .then(|| Self::without_text(language, Kind::Other, sections))
    }

    /// Whether it is another program's file, which there is no point in checking.
    pub fn is_other_file(&self) -> bool {
        matches!(self.kind, Kind::Other)
    }

    fn too_many_puzzles(language: &'static Language) -> Self {
        Self::refused(language, format!("This file has more than {MAX_PUZZLES} puzzles, the limit"))
    }

    /// It gets no error and no edit.
    pub fn passed_over(file_type: impl Into<FileType>) -> Self {
        Self::without_text(file_type, Kind::PassedOver, Vec::new())
    }

    pub fn too_large(language: &'static Language) -> Self {
        let limit = MAX_TEXT_BYTES >> 20;
        Self::refused(language, format!("This file is larger than {limit} MiB, the limit"))
    }

    fn binary(
        language: &'static Language,
        BinaryFile { puzzles, starts_with_scene, dropped }: BinaryFile,
    ) -> Self {
        let sections = puzzles.into_iter().map(|it| Section::without_text(language, it)).collect();
        Self::without_text(language, Kind::Binary { starts_with_scene, dropped }, sections)
    }

    fn refused(language: &'static Language, message: String) -> Self {
        let report = Report::from(Diagnostic::new(rules::TOO_LARGE, Span::at(0), message));
        Self::without_text(language, Kind::Refused, vec![Section::unreadable(language, "", report)])
    }

    fn without_text(file_type: impl Into<FileType>, kind: Kind, sections: Vec<Section>) -> Self {
        Self {
            file_type: file_type.into(),
            text: String::new(),
            sections,
            config: Arc::default(),
            kind,
            line_ending: "\n",
            has_parts: false,
            duplicates: OnceLock::new(),
        }
    }

    pub fn is_binary(&self) -> bool {
        matches!(self.kind, Kind::Binary { .. })
    }

    /// Whether its first puzzle is the scene that its other puzzles are the parts of.
    pub fn starts_with_scene(&self) -> bool {
        matches!(self.kind, Kind::Binary { starts_with_scene: true, .. })
    }

    /// The sections that hold a puzzle, readable or not.
    pub fn puzzles(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(|section| section.extent().is_some())
    }

    pub fn section_at(&self, offset: usize) -> Option<&Section> {
        self.sections.get(self.index_at(offset))
    }

    pub fn index_at(&self, offset: usize) -> usize {
        let index =
            self.sections.partition_point(|section| section.start <= offset).saturating_sub(1);
        // An empty fence has no line of its own, so its closing marker stands for it.
        let is_empty_fence = |it: &Section| it.start == offset && !it.is_prose();
        let is_after_one = index > 0
            && self.sections[index].is_prose()
            && is_empty_fence(&self.sections[index - 1]);
        index - usize::from(is_after_one)
    }

    pub fn sections_in(&self, span: Span) -> &[Section] {
        self.sections.get(self.index_at(span.start)..=self.index_at(span.end)).unwrap_or(&[])
    }

    /// At most `count` sections, with the one at `offset` as near their middle as can be.
    pub fn sections_around(&self, offset: usize, count: usize) -> &[Section] {
        let end =
            (self.index_at(offset).saturating_sub(count / 2) + count).min(self.sections.len());
        &self.sections[end.saturating_sub(count)..end]
    }

    /// The number of the puzzle at `offset`, or else of the last one above it.
    pub fn puzzles_up_to(&self, offset: usize) -> usize {
        self.puzzles().take_while(|section| section.start <= offset).count()
    }

    /// Whether the file could no longer be read after these edits.
    fn outgrows_limit(&self, edits: &[Edit]) -> bool {
        let added: usize = edits.iter().map(|edit| edit.text.len()).sum();
        let removed: usize = edits.iter().map(|edit| edit.span.len()).sum();
        self.text.len() + added - removed > MAX_TEXT_BYTES
    }

    /// A section's edits as edits of the file, with its line ending.
    pub fn place(&self, section: &Section, edits: &[Edit]) -> Vec<Edit> {
        let mut edits = Vec::from_iter(edits.iter().map(|edit| edit.shifted(section.start)));
        if let Kind::Markdown(markdown) = &self.kind {
            edits = markdown.unmask(edits);
        }
        for edit in &mut edits {
            edit.text = edit.text.replace('\n', self.line_ending);
        }
        edits
    }
}
