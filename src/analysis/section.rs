//! The text up to and including one `===` line, and the puzzle in it.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::import;
use super::overtype::{Before, blame_typing};
use crate::import::{Conversion, Origin};
use crate::puzzle::{
    Budget, Depth, Diagnostic, Error, Fingerprint, Imported, Language, Mode, Parse, Puzzle, Rule,
    Search,
};
use crate::syntax::allow;
use crate::syntax::directive::Directive;
use crate::text::{Span, is_space, lines, puzzle_lines};

/// Every span in it counts from `start`, so an edit above it only moves it.
#[derive(Clone)]
pub struct Section {
    pub start: usize,
    shared: Arc<Shared>,
}

struct Shared {
    text: Arc<str>,
    language: &'static Language,
    /// Made when it is first asked for.
    reading: OnceLock<Parse>,
    /// If it cannot be read: what it was when it last could.
    last_good: OnceLock<Section>,
    /// The diagnostics, once no search will change them.
    settled: OnceLock<(Mode, Vec<Diagnostic>)>,
    identity: OnceLock<Option<Identity>>,
    /// The codes after `// @allow`.
    allowed: OnceLock<Box<[Span]>>,
}

/// What it takes to tell that a puzzle repeats another.
#[derive(Clone, Copy)]
pub(super) struct Identity {
    pub first_row: Span,
    pub fingerprint: Option<Fingerprint>,
}

impl Section {
    pub(super) fn new(language: &'static Language, file: &str, span: Span) -> Self {
        Self::of(language, span.start, span.of(file).into(), OnceLock::new())
    }

    /// A section that keeps what still holds of the one that an edit turned into it.
    pub(super) fn replacing(older: &Self, file: &str, span: Span, caret: Option<usize>) -> Self {
        let (language, text) = (older.shared.language, Arc::from(span.of(file)));
        let mut reading = import::read(language, &text);
        let last_good = match older.puzzle() {
            Some(_) => Some(older),
            None => older.shared.last_good.get(),
        };
        let Some((last_good, good_puzzle)) = last_good.and_then(|it| Some((it, it.puzzle()?)))
        else {
            return Self::of(language, span.start, text, reading.into());
        };
        if !reading.report.has_errors() {
            if let Some(puzzle) = &mut reading.puzzle {
                puzzle.inherit(good_puzzle);
            }
            return Self::of(language, span.start, text, reading.into());
        }
        if matches!(reading.origin, Origin::Own) && last_good.translation().is_none() {
            let before = Before { text: last_good.text(), puzzle: good_puzzle };
            let caret = caret.and_then(|caret| caret.checked_sub(span.start));
            reading.report =
                blame_typing(reading.report, &text, &before, caret, language.row_length_rule);
        }
        let section = Self::of(language, span.start, text, reading.into());
        _ = section.shared.last_good.set(last_good.clone());
        section
    }

    /// One puzzle of the list that this section is.
    pub(super) fn part(&self, file: &str, conversion: &Arc<Conversion>, index: usize) -> Self {
        let (language, span) =
            (self.language(), conversion.puzzles[index].source.shifted(self.start));
        Self::of(
            language,
            span.start,
            span.of(file).into(),
            import::translated(language, conversion, index).into(),
        )
    }

    /// Its text is only its title, as a comment.
    pub(super) fn without_text(
        language: &'static Language,
        Imported { puzzle, title }: Imported,
    ) -> Self {
        let text = title.map(|title| format!("// {title}\n")).unwrap_or_default();
        let (extent, puzzle) = (Some(Span::at(text.len())), Some(puzzle));
        Self::of(language, 0, text.into(), Parse { extent, puzzle, ..Parse::default() }.into())
    }

    pub(super) fn unreadable(language: &'static Language, problem: Diagnostic) -> Self {
        let mut reading = Parse { extent: Some(Span::at(0)), ..Parse::default() };
        reading.report.push(problem);
        Self::of(language, 0, "".into(), reading.into())
    }

    /// A section away from its file.
    pub fn alone(language: &'static Language, text: Arc<str>) -> Self {
        Self::of(language, 0, text, OnceLock::new())
    }

    fn of(
        language: &'static Language,
        start: usize,
        text: Arc<str>,
        reading: OnceLock<Parse>,
    ) -> Self {
        let shared = Shared {
            text,
            language,
            reading,
            last_good: OnceLock::new(),
            settled: OnceLock::new(),
            identity: OnceLock::new(),
            allowed: OnceLock::new(),
        };
        Self { start, shared: Arc::new(shared) }
    }

    /// A copy to use once: what it reads goes with it, so a long pack does not fill the memory.
    pub fn disposable(&self) -> Self {
        let Shared { text, language, reading, .. } = &*self.shared;
        match reading.get() {
            Some(_) => self.clone(),
            None => Self::of(language, self.start, Arc::clone(text), OnceLock::new()),
        }
    }

    pub(super) fn reading(&self) -> &Parse {
        let Shared { text, language, reading, .. } = &*self.shared;
        reading.get_or_init(|| import::read(language, text))
    }

    /// Reads it on this thread, for a caller that spreads a long pack over several.
    pub fn read_now(&self) {
        self.reading();
    }

    pub(super) fn moved_to(&self, start: usize) -> Self {
        Self { start, shared: Arc::clone(&self.shared) }
    }

    pub fn text(&self) -> &str {
        &self.shared.text
    }

    /// A text that has the same puzzle when it stands alone.
    pub fn shared_text(&self) -> Arc<str> {
        Arc::clone(self.translation().map_or(&self.shared.text, |translation| &translation.text))
    }

    pub fn language(&self) -> &'static Language {
        self.shared.language
    }

    /// `None` where there is no puzzle.
    pub fn extent(&self) -> Option<Span> {
        self.reading().extent
    }

    /// The puzzle, perhaps with gaps where its text has errors.
    pub fn draft(&self) -> Option<&dyn Puzzle> {
        self.reading().puzzle.as_deref()
    }

    /// The puzzle, if its text has no error.
    pub fn puzzle(&self) -> Option<&dyn Puzzle> {
        if self.reading().report.has_errors() { None } else { self.draft() }
    }

    /// The puzzle as it was before the edits that made it unreadable.
    pub fn stale(&self) -> Option<&dyn Puzzle> {
        let stale = self.shared.last_good.get()?.puzzle()?;
        // A game that was pasted over its own board must not show that board's solution.
        let is_new_game = self.is_game() && stale.game().is_none();
        if is_new_game { None } else { Some(stale) }
    }

    pub fn is_game(&self) -> bool {
        self.draft().is_some_and(|draft| draft.game().is_some())
    }

    pub fn readable(&self) -> Result<&dyn Puzzle, Error> {
        self.puzzle().ok_or_else(|| self.why_unreadable())
    }

    pub fn why_unreadable(&self) -> Error {
        match self.reading().report.first_error() {
            Some(error) => Error::new(format!("this puzzle cannot be read. {}", error.message)),
            None => Error::new("there is no puzzle here"),
        }
    }

    /// What is known so far, in the order of the text.
    pub fn diagnostics(&self, mode: Mode) -> Cow<'_, [Diagnostic]> {
        let find = || {
            let mut report = self.reading().report.clone();
            if let Some(draft) = self.draft() {
                draft.diagnose(mode, &mut report);
            }
            self.relocated(report.finish())
        };
        if self.is_pending() {
            return find().into();
        }
        match self.shared.settled.get_or_init(|| (mode, find())) {
            (settled_for, diagnostics) if *settled_for == mode => diagnostics.into(),
            _ => find().into(),
        }
    }

    /// The warnings about how the puzzle was read, which go with any answer for it.
    pub fn syntax_problems(&self) -> Vec<Diagnostic> {
        self.relocated(self.reading().report.clone().finish())
    }

    /// Nothing searches a game unasked: even the time that it took would say something.
    pub fn search(&self) -> Option<&dyn Search> {
        if self.is_game() { None } else { self.puzzle()?.search() }
    }

    pub fn is_pending(&self) -> bool {
        self.search().is_some_and(|search| search.is_pending())
    }

    /// Searches here and now, and says so in the diagnostics if the budget runs out.
    pub fn investigate(&self, depth: Depth, budget: &Budget) {
        if let Some(search) = self.search()
            && search.run(depth, budget, &|| {}).is_err()
        {
            search.give_up();
        }
    }

    /// `None` where there is no puzzle. It is kept without the reading, which is far larger.
    pub(super) fn identity(&self) -> Option<Identity> {
        *self.shared.identity.get_or_init(|| {
            let section = self.disposable();
            let extent = section.extent()?;
            let row =
                lines(self.text(), extent.start).next().map_or(extent.end, |line| line.content.end);
            let first_row = Span::new(extent.start, row.clamp(extent.start, extent.end));
            let of = self.language().fingerprint;
            let fingerprint = section.puzzle().zip(of).and_then(|(puzzle, of)| of(puzzle));
            Some(Identity { first_row, fingerprint })
        })
    }

    pub(super) fn allows(&self, rule: &Rule) -> bool {
        let text = self.text();
        let codes = || self.extent().map_or(Vec::new(), |extent| allow::codes(text, extent)).into();
        self.shared.allowed.get_or_init(codes).iter().any(|code| code.of(text) == rule.code)
    }

    /// The first comment above the puzzle.
    pub fn title(&self) -> Option<&str> {
        self.first_comment_before(self.puzzle_offset(self.extent()?.start))
    }

    /// The first comment of a section that holds no puzzle.
    pub(super) fn heading(&self) -> Option<&str> {
        if self.extent().is_some() { None } else { self.first_comment_before(usize::MAX) }
    }

    fn first_comment_before(&self, start: usize) -> Option<&str> {
        let text = self.puzzle_text();
        let above = puzzle_lines(text).take_while(|line| line.span.end < start);
        let mut comments = above
            .filter(|&line| Directive::on(text, line).is_none())
            .filter_map(|line| line.comment(text))
            .map(|comment| comment.trim_start_matches(['"', '/']));
        comments
            .find(|comment| comment.contains(char::is_alphanumeric))
            .map(|title| title.trim_matches(is_space))
    }

    /// Where its separator starts, or else its end.
    pub(super) fn end_of_puzzle_lines(&self) -> usize {
        puzzle_lines(self.text()).last().map_or(0, |line| line.next)
    }
}
