//! Running an action or a starter on a file.

use super::split::Role;
use super::{Analysis, Kind, Section};
use crate::puzzle::{
    ActionInfo, Budget, Call, Error, IMPORT, Label, Options, Outcome, Recovery, SORT_PACK, Starter,
    View,
};
use crate::text::{ColumnUnit, Edit, LineIndex, MAX_TEXT_BYTES, Span, puzzle_lines, quoted};

impl Analysis {
    /// Runs an action on the puzzle at `offset`. The outcome's spans count from the start of the
    /// section that comes with it.
    pub fn perform(
        &self,
        offset: usize,
        action: &str,
        options: &Options,
        budget: &dyn Fn() -> Budget,
    ) -> Result<(&Section, Outcome), Error> {
        // Markdown ends in prose, which a whole file's action passes over.
        let is_import = action == IMPORT.id && matches!(self.kind, Kind::Markdown(_));
        let mut section = if is_import { &self.sections[0] } else { self.editable_at(offset)? };
        let language = section.language();
        let outcome = if let Some(starter) = language.starter(action) {
            section = self.vacancy_at(offset).unwrap_or(section);
            self.start(section, starter, options, &budget())?
        } else if let Some(action) = language.action(action) {
            if action.is_for_file {
                section = &self.sections[0];
            }
            match action.id {
                id if id == SORT_PACK.id => self.sort(budget)?,
                id if id == IMPORT.id => self.import()?,
                _ if action.is_for_file => self.recover(budget)?,
                _ => section.perform(
                    action,
                    &Call { cursor: offset - section.start, options, budget: &budget() },
                )?,
            }
        } else {
            let (noun, action) = (language.noun, quoted(action));
            return Err(Error::new(format!("a {noun} has no action {action}")));
        };
        self.check_growth(&outcome.edits)?;
        Ok((section, outcome))
    }

    /// Converts each section that is in another program's format.
    fn import(&self) -> Result<Outcome, Error> {
        let mut edits = Vec::new();
        for section in self.sections.iter().map(Section::disposable) {
            match &section.parsed().import {
                Some(import) => {
                    for fix in import.warning.iter().flat_map(|warning| &warning.fixes) {
                        edits.extend(fix.edits()?.iter().map(|edit| edit.shifted(section.start)));
                    }
                }
                None if section.extent().is_some() && section.puzzle().is_none() => {
                    return Err(section.why_unreadable());
                }
                None => {}
            }
        }
        Ok(if edits.is_empty() {
            Outcome::message("This is puzzle text already.")
        } else {
            Outcome::edits(edits)
        })
    }

    /// Recovers the puzzle of each section that has only its answer.
    fn recover(&self, budget: &dyn Fn() -> Budget) -> Result<Outcome, Error> {
        let (mut edits, mut messages) = (Vec::new(), Vec::new());
        for section in &self.sections {
            let Some(recovery) = section.disposable().recovery() else { continue };
            let outcome =
                (recovery.run)(section.text(), &budget()).map_err(|Label { span, message }| {
                    let at = LineIndex::new(&self.text, ColumnUnit::Char)
                        .line_col(section.start + span.start);
                    Error::new(message).about(&format!(
                        "line {}, column {}",
                        at.line + 1,
                        at.col + 1
                    ))
                })?;
            edits.extend(outcome.edits.iter().map(|edit| edit.shifted(section.start)));
            messages.extend(outcome.message);
        }
        if edits.is_empty() {
            return Err(Error::new("there is nothing here to recover"));
        }
        Ok(Outcome::edits(edits).saying(messages.join("\n")))
    }

    pub fn check_growth(&self, edits: &[Edit]) -> Result<(), Error> {
        if self.outgrows_limit(edits) {
            let limit = MAX_TEXT_BYTES >> 20;
            return Err(Error::new(format!("the file would grow past {limit} MiB, the limit")));
        }
        Ok(())
    }

    /// Fails for a file whose text is not kept.
    pub fn check_text(&self) -> Result<(), Error> {
        if matches!(self.kind, Kind::Markdown(_)) { Ok(()) } else { self.editable_at(0).map(drop) }
    }

    /// The section at `offset`, unless the file is one whose text is not kept.
    pub fn editable_at(&self, offset: usize) -> Result<&Section, Error> {
        match self.kind {
            Kind::Text | Kind::Markdown(_) => {
                let section = self.section_at(offset).expect("the sections cover the text");
                if section.is_prose() { Err(section.why_unreadable()) } else { Ok(section) }
            }
            Kind::Refused | Kind::Other => Err(self.sections[0].why_unreadable()),
            _ if self.file_type.language().is_none() => Err(Error::new("there is no puzzle here")),
            Kind::PassedOver | Kind::Binary { .. } => Err(Error::binary()),
        }
    }

    /// Where a cursor at `offset` would start a new puzzle. From a `===` line that is below it,
    /// since some editors cannot put the cursor after the last line.
    pub fn vacancy_at(&self, offset: usize) -> Option<&Section> {
        let index = self.index_at(offset);
        let here = self.sections.get(index)?;
        if let Some(below) = self.sections.get(index + 1)
            && below.extent().is_none()
            && below.role() == Role::Puzzle
            && !here.is_prose()
            && offset - here.start >= here.end_of_puzzle_lines()
        {
            return Some(below);
        }
        (here.extent().is_none() && here.role() == Role::Puzzle).then_some(here)
    }

    /// Writes a new puzzle at the end of a section, after a `===` if it has one already.
    fn start(
        &self,
        section: &Section,
        starter: &Starter,
        options: &Options,
        budget: &Budget,
    ) -> Result<Outcome, Error> {
        section.check_own_format()?;
        let end = section.end_of_puzzle_lines();
        // An editor's empty buffer may be one blank line, which the puzzle takes the place of.
        let start = if section.text()[..end].trim().is_empty() { 0 } else { end };
        let before = self.text[..section.start + start].trim_start_matches('\u{feff}');
        let mut added = String::new();
        if !before.is_empty() && !before.ends_with(['\n', '\r']) {
            added += "\n";
        }
        let puzzle = Section::alone(section.language(), (starter.write)(options, budget)?.into());
        let puzzle = self.formatted_puzzle(&puzzle).unwrap_or_else(|| puzzle.text().into());
        // A heading above it could be read as one of its rows.
        let shown = |text: String| {
            let section = Section::alone(section.language(), text.into());
            section.puzzle().map(|puzzle| puzzle.ascii(View::default()).lines)
        };
        let above = &section.text()[..start];
        if section.extent().is_some()
            || section.role() == Role::Divider
            || puzzle_lines(above).any(|line| line.has_content())
                && shown(format!("{above}{added}{puzzle}")) != shown(puzzle.clone())
        {
            added += "===\n";
        }
        added += &puzzle;
        Ok(Outcome::edits(vec![Edit::replace(Span::new(start, end), added)]))
    }
}

impl Section {
    /// How to get its puzzle back, if it has only an answer.
    pub fn recovery(&self) -> Option<&'static Recovery> {
        let recovery = self.language().recovery.as_ref()?;
        (self.puzzle().is_none() && (recovery.applies)(self.text())).then_some(recovery)
    }

    pub fn perform(&self, action: &ActionInfo, call: &Call) -> Result<Outcome, Error> {
        self.language().tables.run(action.id, self.editable()?, call)
    }
}
