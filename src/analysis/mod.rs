//! One version of one file, split into its puzzles. The server and the command line share it.

mod content;
mod export;
pub mod fixes;
mod format;
pub mod import;
mod overtype;
mod perform;
pub mod problems;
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
use crate::puzzle::{Diagnostic, Import, Language, SceneShown, rules};
use crate::text::{self, Edit, MAX_TEXT_BYTES, Span};

/// Each puzzle costs memory, however few its bytes.
const MAX_PUZZLES: usize = 250_000;

pub struct Analysis {
    pub language: &'static Language,
    /// Empty unless the kind is [`Kind::Text`].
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
    /// Past a limit. Its one section says which.
    Refused,
    /// Another program's, with no puzzle in it. Its one section says what it is.
    Other,
    /// A binary file that was not read. It has no sections.
    PassedOver,
    /// A binary file.
    Imported(SceneShown),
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
        let spans = text::sections(&text);
        if spans.len() > MAX_PUZZLES + 1 {
            return Self::too_many_puzzles(language);
        }
        let sections = match previous {
            Some(Self { kind: Kind::Text, sections, has_parts: false, .. }) => {
                reread(language, &text, &spans, sections, caret)
            }
            _ => spans.iter().map(|&span| Section::new(language, &text, span)).collect(),
        };
        let sections = import::split(sections, &text);
        if sections.len() > MAX_PUZZLES + 1 {
            return Self::too_many_puzzles(language);
        }
        let (has_parts, line_ending) = (sections.len() > spans.len(), text::line_ending(&text));
        Self { text, line_ending, has_parts, ..Self::without_text(language, Kind::Text, sections) }
    }

    /// A file that only shares the language's extension, going by how its text starts.
    fn other_file(language: &'static Language, text: &str) -> Option<Self> {
        let message = describe_other_file(text, language.noun)?;
        let first = Section::new(language, text, *text::sections(text).first()?);
        let problem = Diagnostic::new(rules::NOT_A_PUZZLE, Span::at(0), message);
        let sections = vec![Section::unreadable(language, problem)];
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

    pub fn imported(language: &'static Language, Import { puzzles, scene }: Import) -> Self {
        let sections = puzzles.into_iter().map(|it| Section::without_text(language, it)).collect();
        Self::without_text(language, Kind::Imported(scene), sections)
    }

    fn refused(language: &'static Language, message: String) -> Self {
        let problem = Diagnostic::new(rules::TOO_LARGE, Span::at(0), message);
        Self::without_text(language, Kind::Refused, vec![Section::unreadable(language, problem)])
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

    pub fn is_imported(&self) -> bool {
        self.scene().is_some()
    }

    /// `None` for a text.
    pub fn scene(&self) -> Option<SceneShown> {
        match self.kind {
            Kind::Imported(scene) => Some(scene),
            _ => None,
        }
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
        if !edits.is_empty()
            && let Some(rewritten) = self.rewrite(section, edits)
        {
            return vec![rewritten];
        }
        let place = |edit: &Edit| Edit {
            span: edit.span.shifted(section.start),
            text: edit.text.replace('\n', self.line_ending),
        };
        edits.iter().map(place).collect()
    }
}

/// Keeps the sections whose text is unchanged. Each of the others inherits from one that is gone.
fn reread(
    language: &'static Language,
    text: &str,
    spans: &[Span],
    old: &[Section],
    caret: Option<usize>,
) -> Vec<Section> {
    let is_same = |(span, old): &(&Span, &Section)| span.of(text) == old.text();
    let head = zip(spans, old).take_while(is_same).count();
    let tail =
        zip(spans[head..].iter().rev(), old[head..].iter().rev()).take_while(is_same).count();
    let (middle, old_middle) = (&spans[head..spans.len() - tail], &old[head..old.len() - tail]);

    let mut unclaimed: FxHashMap<&str, &Section> =
        old_middle.iter().map(|old| (old.text(), old)).collect();
    let kept: Vec<_> = middle.iter().map(|span| unclaimed.remove(span.of(text))).collect();
    let mut gone = old_middle.iter().filter(|old| unclaimed.contains_key(old.text()));
    let kept =
        old[..head].iter().map(Some).chain(kept).chain(old[old.len() - tail..].iter().map(Some));
    let section = |(&span, kept): (&Span, Option<&Section>)| match kept {
        Some(kept) => kept.moved_to(span.start),
        None => match gone.next() {
            Some(older) => Section::replacing(older, text, span, caret),
            None => Section::new(language, text, span),
        },
    };
    zip(spans, kept).map(section).collect()
}
