//! Puzzles in other formats. The command line and the server export by these same rules.

use super::{Analysis, Kind, Section};
use crate::puzzle::{
    Budget, Contents, Depth, Entry, Error, Export, Format, Language, Mode, Puzzle, Report, View,
};

impl Analysis {
    /// Of the puzzle with this index, or else of all.
    pub fn language_of(&self, index: Option<usize>) -> Result<&'static Language, Error> {
        let section = index.and_then(|index| self.puzzles().nth(index));
        section.map_or_else(|| self.language(), |section| Ok(section.language()))
    }

    /// Writes the puzzle with this index, or else all. Each gets a budget of its own.
    pub fn export(
        &self,
        index: Option<usize>,
        format: &Format,
        view: View,
        budget: &dyn Fn() -> Budget,
    ) -> Result<Export, Error> {
        let index = if format.is_for_packs { None } else { index };
        let sections: Vec<_> = match index {
            Some(index) => self.puzzles().skip(index).take(1).collect(),
            _ => self.puzzles().collect(),
        };
        if sections.is_empty() {
            return Err(Error::new("there is no puzzle to write"));
        }
        let language = self.language_of(index)?;
        let mut entries = Vec::new();
        for section in sections {
            let puzzle = section.exportable()?;
            if view.wants_answer
                && let Some(search) = puzzle.search()
            {
                let budget = budget();
                puzzle.answer(true, &budget)?;
                search.run(Depth::Details, &budget, &|| {})?;
            }
            entries.push(Entry { puzzle, title: section.title() });
        }
        let (guide, title) = (&language.guide, self.sections.first().and_then(Section::heading));
        let view = View { mode: Mode::Play, ..view };
        let mut export =
            language.tables.export(format, Contents { guide, title, entries, view, budget })?;
        if let Kind::Binary { dropped, .. } = &self.kind {
            export.dropped.extend(dropped.iter().map(|&what| what.into()));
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
