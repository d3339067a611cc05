//! The text up to and including one `===` line, and the puzzle in it.

use std::borrow::Cow;
use std::mem::take;
use std::sync::{Arc, OnceLock};

use super::overtype::{Before, blame_typing};
use super::parse::Parsed;
use super::split::{Role, Slot};
use crate::puzzle::{
    Budget, Depth, Diagnostic, Error, Fingerprint, Language, Mode, Parse, Puzzle, Report, Rule,
    Search, Severity, Titled,
};
use crate::syntax::allow;
use crate::syntax::directive::{self, Directive};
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
    role: Role,
    /// Made when it is first asked for.
    parsed: OnceLock<Parsed>,
    /// If it cannot be read: what it was when it last could.
    last_good: OnceLock<Section>,
    /// The diagnostics, once no search will change them.
    settled: OnceLock<Settled>,
    identity: OnceLock<Option<Identity>>,
    /// The codes after `// @allow`.
    allowed: OnceLock<Box<[Span]>>,
}

struct Settled {
    mode: Mode,
    diagnostics: Vec<Diagnostic>,
    has_only_hints: bool,
}

/// What it takes to tell that a puzzle repeats another.
#[derive(Clone, Copy)]
pub(super) struct Identity {
    pub first_row: Span,
    pub fingerprint: Option<Fingerprint>,
}

impl Shared {
    fn new(language: &'static Language, text: Arc<str>) -> Self {
        let (parsed, last_good, settled, identity, allowed) = Default::default();
        Self { text, language, role: Role::Puzzle, parsed, last_good, settled, identity, allowed }
    }

    fn at(self, start: usize) -> Section {
        Section { start, shared: Arc::new(self) }
    }
}

impl Section {
    pub(super) fn new(file: &str, Slot { span, language, role }: Slot) -> Self {
        let mut shared = Shared { role, ..Shared::new(language, span.of(file).into()) };
        if role != Role::Puzzle {
            shared.parsed = Parsed::default().into();
        }
        shared.at(span.start)
    }

    /// A section that keeps what still holds of the one that an edit turned into it.
    pub(super) fn replacing(older: &Self, file: &str, span: Span, caret: Option<usize>) -> Self {
        let language = older.language();
        let mut shared = Shared::new(language, span.of(file).into());
        let last_good = match older.puzzle() {
            Some(_) => Some(older),
            None => older.shared.last_good.get(),
        };
        let good_puzzle = last_good.and_then(Self::puzzle);
        let mut parsed = Parsed::new(language, &shared.text, good_puzzle);
        if let (Some(last_good), Some(puzzle), true) =
            (last_good, good_puzzle, parsed.parse.report.has_errors())
        {
            if parsed.import.is_none() && !last_good.is_imported() {
                let before = Before { text: last_good.text(), puzzle };
                let caret = caret.and_then(|caret| caret.checked_sub(span.start));
                let report = &mut parsed.parse.report;
                *report = blame_typing(
                    take(report),
                    &shared.text,
                    &before,
                    caret,
                    language.row_length_rule,
                );
            }
            shared.last_good = last_good.clone().into();
        }
        shared.parsed = parsed.into();
        shared.at(span.start)
    }

    /// A section for each puzzle, if this one is another program's list of several.
    pub(super) fn parts(&self) -> Option<Vec<Self>> {
        let import = self.parsed().import.as_ref().filter(|it| it.conversion.puzzles.len() > 1)?;
        let conversion = &import.conversion;
        let mut parts = Vec::new();
        for (index, puzzle) in conversion.puzzles.iter().enumerate() {
            let parsed =
                Parsed::converted(self.language(), self.text(), Arc::clone(conversion), index);
            let shared = Shared::new(self.language(), puzzle.source.of(self.text()).into());
            parts.push(
                Shared { parsed: parsed.into(), ..shared }.at(self.start + puzzle.source.start),
            );
        }
        Some(parts)
    }

    /// Its text is only its title, as a comment.
    pub(super) fn without_text(
        language: &'static Language,
        Titled { puzzle, title }: Titled,
    ) -> Self {
        let text = title.map(|title| format!("// {title}\n")).unwrap_or_default();
        let (extent, puzzle) = (Some(Span::at(text.len())), Some(puzzle));
        Self::parsed_as(language, &text, Parse { extent, puzzle, ..Parse::default() })
    }

    /// A whole file that has nothing but these errors.
    pub(super) fn unreadable(language: &'static Language, text: &str, report: Report) -> Self {
        let extent = report.first_error().map(|error| error.span);
        Self::parsed_as(language, text, Parse { report, extent, puzzle: None })
    }

    fn parsed_as(language: &'static Language, text: &str, parse: Parse) -> Self {
        Shared { parsed: Parsed::from(parse).into(), ..Shared::new(language, text.into()) }.at(0)
    }

    /// A section away from its file.
    pub fn alone(language: &'static Language, text: Arc<str>) -> Self {
        Shared::new(language, text).at(0)
    }

    /// A copy to use once: what it parses goes with it, so a long pack does not fill the memory.
    pub fn disposable(&self) -> Self {
        match self.shared.parsed.get() {
            Some(_) => self.clone(),
            None => Shared::new(self.language(), Arc::clone(&self.shared.text)).at(self.start),
        }
    }

    pub(super) fn parsed(&self) -> &Parsed {
        let Shared { text, language, parsed, .. } = &*self.shared;
        parsed.get_or_init(|| Parsed::new(language, text, None))
    }

    /// Parses it on this thread, for a caller that spreads a long pack over several.
    pub fn parse_now(&self) {
        self.parsed();
    }

    pub(super) fn role(&self) -> Role {
        self.shared.role
    }

    /// Whether it is Markdown outside a puzzle's fence.
    pub fn is_prose(&self) -> bool {
        self.role() == Role::Prose
    }

    /// It is in another program's format, so it is read and never edited.
    pub fn is_imported(&self) -> bool {
        self.parsed().import.is_some()
    }

    pub(super) fn moved_to(&self, start: usize) -> Self {
        Self { start, shared: Arc::clone(&self.shared) }
    }

    pub fn text(&self) -> &str {
        &self.shared.text
    }

    /// The text that its puzzle was parsed from.
    pub fn puzzle_text(&self) -> &Arc<str> {
        self.parsed().converted_puzzle().map_or(&self.shared.text, |converted| &converted.text)
    }

    pub fn language(&self) -> &'static Language {
        self.shared.language
    }

    /// `None` where there is no puzzle.
    pub fn extent(&self) -> Option<Span> {
        let parsed = self.parsed();
        parsed.converted_puzzle().map(|converted| converted.extent).or(parsed.parse.extent)
    }

    /// The puzzle, perhaps with gaps where its text has errors.
    pub fn draft(&self) -> Option<&dyn Puzzle> {
        self.parsed().parse.puzzle.as_deref()
    }

    /// The same, if its spans are those of the section's own text.
    pub fn own_draft(&self) -> Option<&dyn Puzzle> {
        if self.is_imported() { None } else { self.draft() }
    }

    /// The puzzle, if its text has no error.
    pub fn puzzle(&self) -> Option<&dyn Puzzle> {
        if self.parsed().parse.report.has_errors() { None } else { self.draft() }
    }

    /// The puzzle as it was before the edits that made it unreadable.
    pub fn stale(&self) -> Option<&dyn Puzzle> {
        let stale = self.shared.last_good.get()?.puzzle()?;
        // A game that was pasted over its own board must not show that board's solution.
        let is_new_game = self.is_game() && stale.game().is_none();
        if is_new_game { None } else { Some(stale) }
    }

    /// Whether the stale puzzle's rows still stand on their lines, with one being changed at most.
    pub fn is_stale_in_place(&self) -> bool {
        self.shared.last_good.get().is_some_and(|good| {
            let (old, new) = (good.text().lines(), self.text().lines());
            old.clone().count() == new.clone().count()
                && old.zip(new).filter(|(a, b)| a != b).count() <= 1
        })
    }

    /// The puzzle's own status, or what keeps it from having one.
    pub fn status(&self, mode: Mode) -> Result<String, Error> {
        match (self.puzzle(), self.unfinished_row()) {
            (Some(puzzle), _) => Ok(puzzle.status(mode)),
            (None, Some(row)) => Ok(format!("row {} is not finished", row + 1)),
            (None, None) => Err(self.why_unreadable()),
        }
    }

    /// The one row that is too short, if nothing else is wrong.
    fn unfinished_row(&self) -> Option<usize> {
        let errors =
            Vec::from_iter(self.syntax_problems().into_iter().filter(Diagnostic::is_error));
        let ([only], Some(cells)) = (&errors[..], self.own_draft()?.cells()) else { return None };
        let mut end = cells.nearest(only.span.start)?;
        end.at.col = cells.last().at.col;
        (only.rule == self.language().row_length_rule && cells.span(end)?.is_empty())
            .then_some(end.at.row)
    }

    pub fn is_game(&self) -> bool {
        self.draft().is_some_and(|draft| draft.game().is_some())
    }

    /// The puzzle, unless its text or one of its directives cannot be read.
    pub fn readable(&self) -> Result<&dyn Puzzle, Error> {
        let puzzle = self.puzzle().ok_or_else(|| self.why_unreadable())?;
        directive::check_spelling(self.puzzle_text(), self.language().directives)?;
        puzzle.check_directives()?;
        Ok(puzzle)
    }

    pub fn editable(&self) -> Result<&dyn Puzzle, Error> {
        self.check_own_format()?;
        self.readable()
    }

    pub fn check_own_format(&self) -> Result<(), Error> {
        if self.is_imported() {
            return Err(Error::new(
                "this is another program's text, which is never edited: import it first",
            ));
        }
        Ok(())
    }

    pub fn why_unreadable(&self) -> Error {
        match self.parsed().parse.report.first_error() {
            Some(error) => Error::new(format!("this puzzle cannot be read. {}", error.message)),
            None => Error::new("there is no puzzle here"),
        }
    }

    /// What is known so far, in the order of the text.
    pub fn diagnostics(&self, mode: Mode) -> Cow<'_, [Diagnostic]> {
        let find = || {
            let mut report = self.parsed().parse.report.clone();
            if let Some(draft) = self.draft() {
                draft.diagnose(mode, &mut report);
            }
            self.parsed().diagnostics(self.text(), report)
        };
        if self.is_pending() {
            return find().into();
        }
        let settled = self.shared.settled.get_or_init(|| {
            let diagnostics = find();
            let has_only_hints = diagnostics.iter().all(|it| it.rule.severity == Severity::Hint);
            Settled { mode, diagnostics, has_only_hints }
        });
        if settled.mode == mode { (&settled.diagnostics).into() } else { find().into() }
    }

    /// Whether that is known already. It spares each keystroke in a long pack a look at them all.
    pub(super) fn has_only_hints(&self, mode: Mode) -> bool {
        self.shared.settled.get().is_some_and(|it| it.mode == mode && it.has_only_hints)
    }

    /// The warnings about how the puzzle was read, which go with any answer for it.
    pub fn syntax_problems(&self) -> Vec<Diagnostic> {
        self.parsed().diagnostics(self.text(), self.parsed().parse.report.clone())
    }

    pub fn search(&self) -> Option<&dyn Search> {
        self.puzzle()?.search()
    }

    pub fn is_pending(&self) -> bool {
        self.shared.settled.get().is_none()
            && self.search().is_some_and(|search| search.is_pending())
    }

    /// Searches here and now, and says so in the diagnostics if the budget runs out.
    pub fn investigate(&self, depth: Depth, budget: &Budget) {
        if let Some(search) = self.search()
            && search.run(depth, budget, &|| {}).is_err()
        {
            search.give_up();
        }
    }

    /// `None` where there is no puzzle. It is kept without the parse, which is far larger.
    pub(super) fn identity(&self) -> Option<Identity> {
        *self.shared.identity.get_or_init(|| {
            let section = self.disposable();
            let extent = section.extent()?;
            let row =
                lines(self.text(), extent.start).next().map_or(extent.end, |line| line.content.end);
            let first_row = Span::new(extent.start, row.clamp(extent.start, extent.end));
            let fingerprint = section.puzzle().and_then(Puzzle::fingerprint);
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
        self.first_comment_before(self.parsed().parse.extent?.start)
    }

    /// The first comment of a section that holds no puzzle.
    pub(super) fn heading(&self) -> Option<&str> {
        if self.extent().is_some() || self.is_prose() {
            None
        } else {
            self.first_comment_before(usize::MAX)
        }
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
