//! One version of one file, split into its puzzles. The server and the command line share it.

mod content;
mod export;
mod fixes;
mod format;
mod overtype;
mod parse;
mod perform;
mod problems;
mod section;
mod sort;
#[cfg(test)]
mod tests;

use std::iter::zip;
use std::sync::{Arc, OnceLock};

pub use content::{Content, MAX_BINARY_BYTES};
use problems::Duplicate;
pub use problems::Problem;
use rustc_hash::FxHashMap;
pub use section::Section;

use crate::config::Config;
use crate::import::describe_other_file;
use crate::puzzle::{BinaryFile, Diagnostic, Language, Piece, Report, rules};
use crate::syntax::conflict;
use crate::text::{self, Edit, MAX_TEXT_BYTES, Span};

/// Each puzzle costs memory, however few its bytes.
const MAX_PUZZLES: usize = 250_000;
/// A longer pack is parsed only as it is needed, so another program's list inside it is not split.
const MAX_SECTIONS_SPLIT: usize = 16;

pub struct Analysis {
    pub language: &'static Language,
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
    /// Past a limit, or in a merge conflict. Its one section says which.
    Refused,
    /// Another program's, with no puzzle in it. Its one section says what it is.
    Other,
    /// A binary file that was not read. It has no sections.
    PassedOver,
    Binary {
        starts_with_scene: bool,
        dropped: Vec<&'static str>,
    },
}

impl Analysis {
    /// Splits `text`. The puzzles that `previous` has too are not read or searched again.
    pub fn new(language: &'static Language, text: String, previous: Option<&Self>) -> Self {
        Self::after_edit(language, text, previous, None)
    }

    /// The same, where it is known that the last edit ended at `caret`.
    pub fn after_edit(
        language: &'static Language,
        text: String,
        previous: Option<&Self>,
        caret: Option<usize>,
    ) -> Self {
        if language.is_binary(text.as_bytes()) {
            return Self::passed_over(language);
        }
        if let Some(other) = Self::other_file(language, &text) {
            return other;
        }
        if text.len() > MAX_TEXT_BYTES {
            return Self::too_large(language);
        }
        let conflicts = conflict::report(&text);
        if conflicts.has_errors() {
            let sections = vec![Section::unreadable(language, &text, conflicts)];
            return Self { text, ..Self::without_text(language, Kind::Refused, sections) };
        }
        let pieces = pieces(language, &text);
        if pieces.len() > MAX_PUZZLES + 1 {
            return Self::too_many_puzzles(language);
        }
        let mut sections = match previous {
            Some(Self { kind: Kind::Text, sections, has_parts: false, .. }) => {
                reread(language, &text, &pieces, sections, caret)
            }
            _ => pieces.iter().map(|&piece| Section::new(language, &text, piece)).collect(),
        };
        if sections.len() <= MAX_SECTIONS_SPLIT {
            sections = sections.into_iter().flat_map(|it| it.parts().unwrap_or(vec![it])).collect();
        }
        if sections.len() > MAX_PUZZLES + 1 {
            return Self::too_many_puzzles(language);
        }
        let (has_parts, line_ending) = (sections.len() > pieces.len(), text::line_ending(&text));
        Self { text, line_ending, has_parts, ..Self::without_text(language, Kind::Text, sections) }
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

    /// A binary file that an editor opened as text. It gets no error and no edit.
    pub fn passed_over(language: &'static Language) -> Self {
        Self::without_text(language, Kind::PassedOver, Vec::new())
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

    fn without_text(language: &'static Language, kind: Kind, sections: Vec<Section>) -> Self {
        Self {
            language,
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
        self.sections.partition_point(|section| section.start <= offset).saturating_sub(1)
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
        let place = |edit: &Edit| Edit {
            span: edit.span.shifted(section.start),
            text: edit.text.replace('\n', self.line_ending),
        };
        edits.iter().map(place).collect()
    }
}

/// Where each section lies.
fn pieces(language: &Language, text: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for span in text::sections(text) {
        match (language.split)(span.of(text)) {
            Some(parts) => pieces
                .extend(parts.iter().map(|&it| Piece { span: it.span.shifted(span.start), ..it })),
            None => pieces.push(Piece::new(span.start, span.end)),
        }
    }
    pieces
}

/// Keeps the sections whose text is unchanged. Each of the others inherits from one that is gone.
fn reread(
    language: &'static Language,
    text: &str,
    pieces: &[Piece],
    old: &[Section],
    caret: Option<usize>,
) -> Vec<Section> {
    let is_same = |(piece, old): &(&Piece, &Section)| piece.span.of(text) == old.text();
    let head = zip(pieces, old).take_while(is_same).count();
    let tail =
        zip(pieces[head..].iter().rev(), old[head..].iter().rev()).take_while(is_same).count();
    let (middle, old_middle) = (&pieces[head..pieces.len() - tail], &old[head..old.len() - tail]);

    let mut unclaimed: FxHashMap<&str, &Section> =
        old_middle.iter().map(|old| (old.text(), old)).collect();
    let kept: Vec<_> = middle.iter().map(|piece| unclaimed.remove(piece.span.of(text))).collect();
    let mut gone = old_middle.iter().filter(|old| unclaimed.contains_key(old.text()));
    let kept =
        old[..head].iter().map(Some).chain(kept).chain(old[old.len() - tail..].iter().map(Some));
    let mut sections = Vec::with_capacity(pieces.len());
    for (&piece, kept) in zip(pieces, kept) {
        sections.push(if let Some(kept) = kept.filter(|it| it.is_divider() == piece.is_divider) {
            kept.moved_to(piece.span.start)
        } else if !piece.is_divider
            && let Some(older) = gone.next()
        {
            Section::replacing(older, text, piece.span, caret)
        } else {
            Section::new(language, text, piece)
        });
    }
    sections
}
