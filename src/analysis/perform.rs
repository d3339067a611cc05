//! Running an action or a starter on a file.

use super::{Analysis, Kind, Section};
use crate::puzzle::{Action, Budget, Call, Error, Options, Outcome, Starter, View, Work};
use crate::text::{Edit, MAX_TEXT_BYTES, Span, puzzle_lines, quoted};

impl Analysis {
    /// Runs an action on the puzzle at `offset`. The outcome's spans count from that section's start.
    pub fn perform(
        &self,
        offset: usize,
        action: &str,
        options: &Options,
        budget: &Budget,
    ) -> Result<(&Section, Outcome), Error> {
        let mut section = self.editable_at(offset)?;
        let outcome = if let Some(starter) = self.language.starter(action) {
            section = self.vacancy_at(offset).unwrap_or(section);
            self.start(section, starter, options, budget)?
        } else if let Some(action) = self.language.action(action) {
            if let Work::SortBy(key) = action.work {
                section = &self.sections[0];
                self.sort(key, &|| budget.clone())?
            } else {
                section.perform_with(offset - section.start, action, options, budget)?
            }
        } else {
            let (noun, action) = (self.language.noun, quoted(action));
            return Err(Error::new(format!("a {noun} has no action {action}")));
        };
        self.check_growth(&outcome.edits)?;
        Ok((section, outcome))
    }

    pub fn check_growth(&self, edits: &[Edit]) -> Result<(), Error> {
        if self.outgrows_limit(edits) {
            let limit = MAX_TEXT_BYTES >> 20;
            return Err(Error::new(format!("the file would grow past {limit} MiB, the limit")));
        }
        Ok(())
    }

    /// The section at `offset`, unless the file is one whose text is not kept.
    pub fn editable_at(&self, offset: usize) -> Result<&Section, Error> {
        match self.kind {
            Kind::Text => Ok(&self.sections[self.index_at(offset)]),
            Kind::Refused | Kind::Other => Err(self.sections[0].why_unreadable()),
            Kind::PassedOver | Kind::Imported { .. } => {
                Err(Error::new("a binary model cannot be edited"))
            }
        }
    }

    /// Where a cursor at `offset` would start a new puzzle. From a `===` line that is below it,
    /// since some editors cannot put the cursor after the last line.
    pub fn vacancy_at(&self, offset: usize) -> Option<&Section> {
        let index = self.index_at(offset);
        let here = self.sections.get(index)?;
        if let Some(below) = self.sections.get(index + 1)
            && below.extent().is_none()
            && offset - here.start >= here.end_of_puzzle_lines()
        {
            return Some(below);
        }
        here.extent().is_none().then_some(here)
    }

    /// Writes a new puzzle at the end of a section, after a `===` if it has one already.
    fn start(
        &self,
        section: &Section,
        starter: &Starter,
        options: &Options,
        budget: &Budget,
    ) -> Result<Outcome, Error> {
        if section.translation().is_some() {
            let end = puzzle_lines(section.puzzle_text()).last().map_or(0, |line| line.next);
            let added = format!("===\n{}", (starter.write)(options, budget)?);
            return Ok(Outcome::edits(vec![Edit::insert(end, added)]));
        }
        let end = section.end_of_puzzle_lines();
        // An editor's empty buffer may be one blank line, which the puzzle takes the place of.
        let start = if section.text()[..end].trim().is_empty() { 0 } else { end };
        let before = self.text[..section.start + start].trim_start_matches('\u{feff}');
        let mut added = String::new();
        if !before.is_empty() && !before.ends_with(['\n', '\r']) {
            added += "\n";
        }
        let puzzle = (starter.write)(options, budget)?;
        // A heading above it could be read as one of its rows.
        let shown = |text: String| {
            let section = Section::alone(self.language, text.into());
            section.puzzle().map(|puzzle| puzzle.preview(View::default()).lines)
        };
        let above = &section.text()[..start];
        if section.extent().is_some()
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
    /// With the cursor on the first cell.
    pub fn perform(&self, action: &Action, budget: &Budget) -> Result<Outcome, Error> {
        self.perform_with(0, action, Options::NONE, budget)
    }

    pub fn perform_with(
        &self,
        cursor: usize,
        action: &Action,
        options: &Options,
        budget: &Budget,
    ) -> Result<Outcome, Error> {
        let cursor = self.puzzle_offset(cursor);
        let Work::OnPuzzle(run) = action.work else {
            return Err(Error::new("this action is for a whole file"));
        };
        let mut outcome = run(&Call { cursor, options, ..Call::new(self.readable()?, budget) })?;
        if let Some(walkthrough) = &mut outcome.walkthrough {
            for step in &mut walkthrough.steps {
                step.marks = self.relocated(std::mem::take(&mut step.marks));
            }
        }
        Ok(Outcome { marks: self.relocated(outcome.marks), ..outcome })
    }
}
