//! Puzzles in other formats. The command line and the server export by these same rules.

use super::{Analysis, Section};
use crate::puzzle::{
    Budget, Contents, Depth, Entry, Error, Export, Exporter, Mode, Puzzle, Report, SceneShown,
};

impl Analysis {
    /// Writes the puzzle at `offset`, or else all. With `solution`, a picture shows their
    /// solutions. Each puzzle gets a budget of its own.
    pub fn export(
        &self,
        offset: Option<usize>,
        exporter: &Exporter,
        solution: bool,
        budget: &dyn Fn() -> Budget,
    ) -> Result<Export, Error> {
        let sections: Vec<_> = match offset {
            Some(offset) if !self.is_imported() && !exporter.is_for_packs => {
                self.section_at(offset).into_iter().collect()
            }
            _ => self.puzzles().collect(),
        };
        if sections.is_empty() {
            return Err(Error::new("there is no puzzle to write"));
        }
        let mut entries = Vec::new();
        for section in sections {
            let puzzle = section.exportable()?;
            if solution && let Some(search) = puzzle.search() {
                let budget = budget();
                puzzle.answer(true, &budget)?;
                search.run(Depth::Details, &budget, &|| {})?;
            }
            entries.push(Entry { puzzle, title: section.title() });
        }
        let mode = if solution { Mode::Author } else { Mode::Play };
        let title = self.sections.first().and_then(Section::heading);
        let mut export = (exporter.write)(&Contents { title, entries, mode, budget })?;
        if self.scene() == Some(SceneShown::LeftOut) {
            export.dropped.push("the scene's placement of its models".into());
        }
        Ok(export)
    }
}

impl Section {
    /// The puzzle, unless it cannot be read or breaks a rule.
    pub fn exportable(&self) -> Result<&dyn Puzzle, Error> {
        let puzzle = self.readable()?;
        let mut report = Report::default();
        puzzle.diagnose(Mode::Play, &mut report);
        match report.first_error() {
            Some(error) => Err(Error::new(format!("a rule is broken. {}", error.message))),
            None => Ok(puzzle),
        }
    }
}
