//! Puzzles in other formats. The command line and the server export by these same rules.

use super::{Analysis, Kind, Section};
use crate::language::{Budget, Depth, Export, Exporter, Mode, Puzzle, Refusal, Report};

impl Analysis {
    /// Writes the puzzle at `offset`, or else all. With `solving`, which gives each a budget, a
    /// picture shows their solutions.
    pub fn export(
        &self,
        offset: Option<usize>,
        exporter: &Exporter,
        solving: Option<&dyn Fn() -> Budget>,
    ) -> Result<Export, Refusal> {
        let sections: Vec<_> = match offset {
            Some(offset) if !self.is_imported() => self.section_at(offset).into_iter().collect(),
            _ => self.puzzles().collect(),
        };
        if sections.is_empty() {
            return Err(Refusal::new("there is no puzzle to write"));
        }
        let mut puzzles = Vec::new();
        for section in sections {
            let puzzle = section.exportable()?;
            if let (Some(budget), Some(search)) = (solving, puzzle.search()) {
                let budget = budget();
                puzzle.answer(true, &budget)?;
                search.run(Depth::Details, &budget, &|| {})?;
            }
            puzzles.push(puzzle);
        }
        let mode = if solving.is_some() { Mode::Author } else { Mode::Play };
        let mut export = (exporter.write)(&puzzles, mode)?;
        if let Kind::Imported { dropped } = &self.kind {
            export.dropped.extend_from_slice(dropped);
        }
        Ok(export)
    }
}

impl Section {
    /// The puzzle, unless it cannot be read or breaks a rule.
    pub fn exportable(&self) -> Result<&dyn Puzzle, Refusal> {
        let puzzle = self.readable()?;
        let mut report = Report::default();
        puzzle.diagnose(Mode::Play, &mut report);
        match report.first_error() {
            Some(error) => Err(Refusal::new(format!("a rule is broken. {}", error.message))),
            None => Ok(puzzle),
        }
    }
}
