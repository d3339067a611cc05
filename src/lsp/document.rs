//! An open document, and the analysis of its current version.

use std::iter::zip;
use std::sync::Arc;
use std::time::Duration;

use ropey::Rope;
use tower_lsp::lsp_types::{self as lsp, TextDocumentContentChangeEvent, TextDocumentItem, Url};

use super::editor::Editor;
use super::protocol::{from_proto, to_proto, uri};
use super::snapshot::Snapshot;
use crate::analysis::{Analysis, FileType};
use crate::config::Config;
use crate::ide::diagnostics::{self, Marks};
use crate::puzzle::Mode;
use crate::text::{ColumnUnit, MAX_TEXT_BYTES};

/// A pack's searches report thousands of times, and must leave the message loop mostly free. So
/// news that took longer than this to publish is followed by a rest, this many times as long.
const QUICK_PUBLISHING: Duration = Duration::from_micros(500);
const REST_FACTOR: u32 = 8;

pub struct Document {
    pub uri: Url,
    file_type: FileType,
    config: Arc<Config>,
    version: i32,
    rope: Rope,
    /// Of this version, or of an older one that the next analysis can draw on.
    snapshot: Option<Arc<Snapshot>>,
    is_analysed: bool,
    pub analysed_at: Duration,
    /// Where the last edit was.
    pub focus: usize,
    /// Where it ended, unless it replaced the whole text.
    caret: Option<usize>,
    pub marks: Marks,
    /// What the editor was last told of this version.
    published: Option<Vec<lsp::Diagnostic>>,
    /// A search has found something since then.
    pub has_news: bool,
    rests_until: Duration,
}

impl Document {
    pub fn new(item: TextDocumentItem, file_type: FileType) -> Self {
        Self {
            uri: item.uri,
            file_type,
            config: Arc::default(),
            version: item.version,
            rope: Rope::from_str(&item.text),
            snapshot: None,
            is_analysed: false,
            analysed_at: Duration::ZERO,
            focus: 0,
            caret: None,
            marks: Marks::default(),
            published: None,
            has_news: false,
            rests_until: Duration::ZERO,
        }
    }

    pub fn edit(
        &mut self,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
        unit: ColumnUnit,
    ) {
        for change in changes {
            let Some(range) = change.range else {
                let rope = Rope::from_str(&change.text);
                self.focus =
                    zip(self.rope.bytes(), rope.bytes()).take_while(|(a, b)| a == b).count();
                self.caret = None;
                self.rope = rope;
                continue;
            };
            let range = from_proto::char_range(&self.rope, range, unit);
            self.focus = self.rope.char_to_byte(range.start);
            self.caret = Some(self.focus + change.text.len());
            self.rope.remove(range.clone());
            self.rope.insert(range.start, &change.text);
        }
        self.version = version;
        self.marks = Marks::default();
        self.is_analysed = false;
        self.published = None;
    }

    /// What the searches have found stays.
    pub fn set_config(&mut self, config: Arc<Config>) {
        if config != self.config {
            self.config = config;
            self.is_analysed = false;
            self.published = None;
        }
    }

    /// Drops what was found under other settings.
    pub fn start_over(&mut self) {
        self.snapshot = None;
        self.is_analysed = false;
        self.published = None;
    }

    pub fn current(&self) -> Option<Arc<Snapshot>> {
        if self.is_analysed { self.snapshot.clone() } else { None }
    }

    pub fn analyse(&mut self, unit: ColumnUnit, now: Duration) -> Arc<Snapshot> {
        let start: Vec<u8> = self.rope.bytes().take(16).collect();
        let mut analysis = match self.file_type {
            FileType::Puzzle(language) if language.is_binary(&start) => {
                Analysis::passed_over(language)
            }
            FileType::Puzzle(language) if self.rope.len_bytes() > MAX_TEXT_BYTES => {
                Analysis::too_large(language)
            }
            file_type => {
                let previous = self.snapshot.as_ref().map(|old| &old.analysis);
                Analysis::after_edit(file_type, String::from(&self.rope), previous, self.caret)
            }
        };
        analysis.config = Arc::clone(&self.config);
        let snapshot = Snapshot::new(self.uri.clone(), Some(self.version), analysis, unit);
        self.is_analysed = true;
        self.analysed_at = now;
        Arc::clone(self.snapshot.insert(Arc::new(snapshot)))
    }

    /// When its diagnostics should next be published.
    pub fn due(&self) -> Option<Duration> {
        match self.published {
            None => Some(Duration::ZERO),
            Some(_) => self.has_news.then_some(self.rests_until),
        }
    }

    pub fn diagnostics(&self, snapshot: &Snapshot, mode: Mode) -> Vec<lsp::Diagnostic> {
        let mut all = diagnostics::of_file(&snapshot.analysis, mode, Some(self.focus));
        for mark in diagnostics::of_marks(&snapshot.analysis, &self.marks) {
            all.extend(diagnostics::in_detail(mark));
        }
        to_proto::diagnostics(snapshot, all)
    }

    /// An old revision's problems are not the user's problems.
    pub fn publish(&mut self, editor: &Editor, diagnostics: Vec<lsp::Diagnostic>) {
        if self.published.as_ref() != Some(&diagnostics) && !uri::is_revision(&self.uri) {
            editor.publish(&self.uri, &diagnostics, Some(self.version));
        }
        self.published = Some(diagnostics);
    }

    /// Notes how long publishing took.
    pub fn rest(&mut self, started: Duration, now: Duration) {
        if std::mem::take(&mut self.has_news) && now - started > QUICK_PUBLISHING {
            self.rests_until = now + REST_FACTOR * (now - started);
        }
    }
}

#[cfg(test)]
mod tests {
    use lsp::{Position, Range};
    use proptest::collection::vec;
    use proptest::sample::select;
    use proptest::strategy::Strategy;

    use super::*;
    use crate::puzzles;
    use crate::testing::check_property;

    /// The offset that the protocol means, worked out the slow and obvious way.
    fn model_offset(text: &str, at: Position, unit: ColumnUnit) -> usize {
        let (mut line, mut col) = (0, 0);
        for (offset, c) in text.char_indices() {
            let is_break = matches!(c, '\n' | '\r');
            if line == at.line && (is_break || col + unit.width(c) > at.character as usize) {
                return offset;
            }
            col += unit.width(c);
            if is_break && !text[offset..].starts_with("\r\n") {
                (line, col) = (line + 1, 0);
            }
        }
        text.len()
    }

    #[test]
    fn random_edits_leave_the_text_equal_to_a_plain_models() {
        let pieces = ["C", ".", "é", "😀", "\n", "\r\n", "\r", "\u{c}", "\u{2028}", "//", "===\n"];
        let position = || (0..6u32, 0..9u32).prop_map(|(line, col)| Position::new(line, col));
        let edit = (position(), position(), vec(select(pieces.to_vec()), 0..8));
        let unit = select(vec![ColumnUnit::Utf8, ColumnUnit::Utf16, ColumnUnit::Char]);
        check_property(500, (unit, vec(edit, 1..40)), |(unit, edits)| {
            let uri = Url::parse("untitled:a").unwrap();
            let item = TextDocumentItem::new(uri, String::new(), 0, String::new());
            let mut document = Document::new(item, puzzles::LANGUAGES[0].into());
            let mut model = String::new();
            for (start, end, pieces) in edits {
                let (range, text) = (Some(Range::new(start, end)), pieces.concat());
                let [a, b] = [start, end].map(|at| model_offset(&model, at, unit));
                model.replace_range(a.min(b)..a.max(b), &text);
                let change = TextDocumentContentChangeEvent { range, range_length: None, text };
                document.edit(1, vec![change], unit);
                let snapshot = document.analyse(unit, Duration::ZERO);
                assert_eq!(snapshot.analysis.text, model);
                assert_eq!(from_proto::offset(&snapshot, end), model_offset(&model, end, unit));
                let sections = snapshot.analysis.sections.iter().map(|section| section.text());
                assert_eq!(String::from_iter(sections), model);
            }
        });
    }
}
