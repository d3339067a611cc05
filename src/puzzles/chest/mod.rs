//! Minecraft chest layouts: two chests may join, and nothing larger exists.

mod actions;
mod export;
mod fill;
mod filling;
mod ide;
mod layout;
mod modern;
mod placement;
mod referee;
mod room;
mod rules;
mod ruleset;
mod spot;
mod starter;

use std::sync::Arc;

pub use filling::Filled;
use ide::{diagnostics, guide, hover, looks, tokens};
use layout::Layout;
use room::Room;
use ruleset::RulesLines;
use spot::Spot;

use crate::import::grid::importer;
use crate::puzzle::{
    self, Answer, Ascii, AvailableAction, Brush, Budget, Cells, Error, Hover, InfoField, Language,
    Mode, Parse, Puzzle, Referee, Report, Scene, Tables, Token, View, own, reshaping,
};
use crate::syntax::grid::{self, GridText, canonical_rows};
use crate::text::{Span, plural};

pub const LANGUAGE: Language = Language {
    name: "chest",
    noun: "room",
    guide: guide::GUIDE,
    tables: &Tables {
        parse,
        actions: actions::ALL,
        reshaping: reshaping::FLAT,
        exporters: export::ALL,
    },
    split: grid::split::<Spot>,
    importer: importer::<Spot>(),
    binary: None,
    challenge: Some(referee::CHALLENGE),
    recovery: None,
    directives: &[ruleset::INFO],
    starters: &[starter::NEW_ROOM, starter::EXAMPLE],
    rules: rules::ALL,
    row_length_rule: puzzle::rules::RAGGED_ROW,
    is_graded: false,
    palette: &[
        Brush::new(".", "Floor"),
        Brush::new("C", "Chest"),
        Brush::new("#", "Wall"),
        Brush::new("_", "Aisle"),
    ],
    number: None,
    swatch: looks::swatch,
    token_types: tokens::TYPES,
    token_modifiers: &[],
};

struct Chests {
    text: GridText<Spot>,
    rules_lines: RulesLines,
    layout: Layout,
}

fn parse(text: &Arc<str>, _: Option<&Chests>) -> Parse<Chests> {
    GridText::read(text, |grid: GridText<Spot>| {
        let rules_lines = RulesLines::read(text, grid.top(), grid.first_row());
        let layout = Layout::of(&grid.cells, rules_lines.ruleset(text));
        Chests { text: grid, rules_lines, layout }
    })
}

/// Fills a room with chests.
pub fn fill(room: &dyn Puzzle, walkable: bool, budget: &Budget) -> Result<Filled, Error> {
    filling::fill(own(room), walkable, budget)
}

impl Chests {
    fn marked_rows(&self) -> Vec<String> {
        self.text.with_gaps(canonical_rows(&self.layout.marked, Some))
    }

    /// Rows to print, so that they read as the same room.
    fn with_rules_line(&self, rows: Vec<String>) -> Vec<String> {
        self.rules_lines.canonical(self.layout.ruleset()).into_iter().chain(rows).collect()
    }

    fn room(&self) -> Room {
        self.text.cells.map(|spot| spot.tile())
    }

    fn has_marks_to_write(&self) -> bool {
        self.layout.is_valid
            && self.text.cells != self.layout.marked
            && self.check_directives().is_ok()
    }

    fn check_valid(&self) -> Result<(), Error> {
        match self.layout.first_crowded() {
            Some(at) => Err(Error::new(format!("the chest at {at} joins three or more together"))),
            None => Ok(()),
        }
    }
}

impl Puzzle for Chests {
    fn diagnose(&self, _: Mode, report: &mut Report) {
        self.rules_lines.report(self.text.source(), report);
        if self.text.is_rectangular {
            diagnostics::report(self, report);
        }
    }

    fn hover(&self, offset: usize, _: Mode) -> Hover {
        hover::hover(self, self.text.cell_at(offset))
    }

    fn highlights(&self, offset: usize) -> Vec<Span> {
        let chest = self.text.cell_at(offset).filter(|&at| self.text.cells[at] == Spot::Chest);
        let joined = chest.into_iter().flat_map(|at| self.layout.joined_to(at).chain([at]));
        joined.map(|at| self.text.span(at)).collect()
    }

    fn tokens(&self, within: Span) -> Vec<Token> {
        self.text.tokens(within, |at, span| {
            let is_joined = || self.layout.joined_to(at).next().is_some();
            let kind = match self.text.cells[at] {
                Spot::Chest if is_joined() => tokens::DOUBLE_CHEST,
                Spot::Chest => tokens::CHEST,
                Spot::Wall => tokens::WALL,
                Spot::Marked => tokens::PLACEABLE,
                Spot::Floor | Spot::Aisle => tokens::FLOOR,
            };
            Token::new(span, kind)
        })
    }

    fn check_directives(&self) -> Result<(), Error> {
        self.rules_lines.check(self.text.source())
    }

    fn status(&self, _: Mode) -> String {
        let (chests, rules) = (plural(self.layout.chests, "chest"), self.layout.ruleset().name());
        if self.check_directives().is_err() {
            format!("{chests} · unknown rules")
        } else if self.layout.is_valid {
            format!("{chests} · {} placeable · {rules} rules", self.layout.placeable)
        } else {
            format!("{chests} · invalid layout · {rules} rules")
        }
    }

    fn ascii(&self, view: View) -> Ascii {
        let is_news = self.has_marks_to_write() || self.text.is_draft;
        Ascii { lines: self.marked_rows(), is_news, note: None, marks: self.text.marks(view) }
    }

    fn scene(&self, view: View) -> Scene {
        looks::scene(self, view, |at| self.text.cells[at])
    }

    fn cell_count(&self) -> usize {
        self.text.cells.cells().len()
    }

    fn referee(&self) -> Option<&dyn Referee> {
        Some(self)
    }

    fn cells(&self) -> Option<&dyn Cells> {
        Some(&self.text)
    }

    fn formatted(&self, _: bool) -> Option<String> {
        Some(self.text.formatted(false))
    }

    fn available_actions(&self, _: Mode) -> Vec<AvailableAction> {
        actions::available_actions(self)
    }

    fn answer(&self, _: bool, _: &Budget) -> Result<Answer, Error> {
        self.check_valid()?;
        Ok(Answer { lines: self.with_rules_line(self.marked_rows()), note: None })
    }

    fn info(&self, _: &Budget) -> Result<Vec<InfoField>, Error> {
        self.check_valid()?;
        let layout = &self.layout;
        Ok(vec![
            InfoField::new("size", [layout.marked.width(), layout.marked.height()]),
            InfoField::new("chests", layout.chests),
            InfoField::new("doubles", layout.doubles),
            InfoField::new("slots", layout.slots()),
            InfoField::new("placeable", layout.placeable),
        ])
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{answer, room_cases};

    #[test]
    fn every_case_gets_its_recorded_marks() {
        for case in room_cases() {
            assert_eq!(answer("chest", &case.text), case.marked, "{}", case.name);
        }
    }
}
