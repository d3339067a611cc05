//! Putting the puzzles of a pack in order.

use std::iter::zip;

use super::{Analysis, Section};
use crate::puzzle::{Budget, Error, Outcome};
use crate::text::{self, Edit, Span, plural};

impl Analysis {
    pub fn is_pack(&self) -> bool {
        self.file_type.language().is_some() && self.puzzles().nth(1).is_some()
    }

    /// Moves each puzzle with its comments. The `===` lines stay, as do sections without a puzzle.
    /// The outcome's spans count from the start of the file.
    pub(super) fn sort(&self, budget: &dyn Fn() -> Budget) -> Result<Outcome, Error> {
        let language =
            self.file_type.language().ok_or_else(|| Error::new("a Markdown file is no pack"))?;
        let (mut places, mut keys) = (Vec::new(), Vec::new());
        for section in self.sections.iter().map(Section::disposable) {
            if section.extent().is_some() {
                let found = section.editable().and_then(|puzzle| puzzle.score(&budget()));
                keys.push(found.map_err(|why| why.about(&format!("puzzle {}", keys.len() + 1)))?);
                let lines = Span::new(0, section.end_of_puzzle_lines()).after_bom(section.text());
                places.push(lines.shifted(section.start));
            }
        }
        let mut order: Vec<_> = (0..places.len()).collect();
        order.sort_by_key(|&index| (keys[index].is_none(), keys[index]));
        let mut edits = Vec::new();
        for (&place, index) in zip(&places, order) {
            if places[index] != place {
                edits.push(Edit::replace(place, whole_lines(places[index].of(&self.text))));
            }
        }
        // A row of dashes may be a divider among other rows.
        let sorted = Self::new(language, text::apply(&self.text, &edits), None);
        if sorted.sections.len() != self.sections.len() {
            return Err(Error::new("sorted, this pack would read differently: format it first"));
        }
        let noun = language.noun;
        let mut message = match edits.len() {
            0 => "The pack is in order already.".into(),
            _ => format!("Sorted {}, easiest first.", plural(places.len(), noun)),
        };
        let keyless = keys.iter().filter(|key| key.is_none()).count();
        if keyless > 0 {
            message += &format!(" It ends with {} without a score.", plural(keyless, noun));
        }
        Ok(Outcome::edits(edits).saying(message))
    }
}

/// With `\n` after each line, as every edit has.
fn whole_lines(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.ends_with('\n') { text } else { text + "\n" }
}
