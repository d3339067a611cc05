//! Minecraft chest layouts: two chests may join, and nothing larger exists.

mod actions;
mod export;
mod fill;
mod filling;
mod ide;
mod layout;
mod modern;
mod placement;
mod room;
mod rules;
mod ruleset;
mod spot;
mod starter;

use std::sync::Arc;

use ide::{diagnostics, hover, picture, tokens};
use layout::Layout;
use room::Room;
use ruleset::{RulesLines, Ruleset};
use spot::Spot;

use crate::import::grid::importer;
use crate::puzzle::{
    self, Answer, AvailableAction, Brush, Budget, Cells, Error, Hover, InfoField, Inlay, Language,
    Mode, Parse, Preview, Puzzle, Report, Scene, Subcommands, Token, View,
};
use crate::render::Picture;
use crate::syntax::allow;
use crate::syntax::grid::{GridText, canonical_rows, cell_mark};
use crate::text::{Span, plural};

pub const LANGUAGE: Language = Language {
    name: "chest",
    noun: "room",
    read,
    importer: importer::<Spot>(),
    directives: &[ruleset::DIRECTIVE, allow::DIRECTIVE],
    actions: actions::ALL,
    starters: &[starter::NEW_ROOM],
    exporters: export::ALL,
    rules: rules::ALL,
    row_length_rule: puzzle::rules::RAGGED_ROW,
    palette: &[
        Brush { value: ".", name: "Floor" },
        Brush { value: "C", name: "Chest" },
        Brush { value: "#", name: "Wall" },
        Brush { value: "_", name: "Aisle" },
    ],
    takes_numbers: false,
    token_types: tokens::TYPES,
    token_modifiers: &[],
    fingerprint: None,
    subcommands: Subcommands { fill: Some(actions::fill), ..Subcommands::NONE },
    binary: None,
};

struct Chests {
    text: GridText<Spot>,
    rules_lines: RulesLines,
    layout: Layout,
}

fn read(text: &Arc<str>) -> Parse {
    GridText::read(text, |grid: GridText<Spot>, _| {
        let rules_lines = RulesLines::read(text, grid.top(), grid.first_row());
        let layout = Layout::of(&grid.cells, rules_lines.ruleset(text));
        Chests { text: grid, rules_lines, layout }
    })
}

impl Chests {
    fn marked_rows(&self) -> Vec<String> {
        self.text.with_gaps(canonical_rows(&self.layout.marked, Some))
    }

    fn room(&self) -> Room {
        self.text.cells.map(|spot| spot.tile())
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

    fn status(&self, _: Mode) -> String {
        let chests = plural(self.layout.chests, "chest");
        if self.layout.ruleset() == Ruleset::Modern {
            format!("{chests} · {} placeable · modern rules", self.layout.placeable)
        } else if self.layout.is_valid {
            format!("{chests} · {} placeable", self.layout.placeable)
        } else {
            format!("{chests} · invalid layout")
        }
    }

    fn inlay(&self, _: Mode) -> Option<Inlay> {
        let is_news = self.layout.is_valid && self.text.cells != self.layout.marked;
        (is_news || self.text.is_draft).then(|| self.text.inlay(self.marked_rows()))
    }

    fn preview(&self, view: View) -> Preview {
        let marked = &self.layout.marked;
        let cursor = view.cursor.and_then(|offset| self.text.cell_at(offset));
        Preview {
            lines: self.marked_rows(),
            marks: cursor.map(|at| cell_mark(marked, at)).into_iter().collect(),
            grid: Some([marked.width(), marked.height()]),
        }
    }

    fn picture(&self, view: View) -> Picture {
        let cursor = view.cursor.and_then(|offset| self.text.cell_at(offset));
        let mut picture = picture::draw(&self.layout, cursor);
        self.text.mark_gaps(&mut picture);
        picture
    }

    fn scene(&self, _: Mode) -> Option<Scene> {
        let layout = &self.layout;
        let walkway = layout.walkway();
        Some(self.text.scene(Some(&layout.marked), |at, cell| {
            if walkway[at] {
                cell.traits.push("walkway");
            }
            if layout.marked[at] != Spot::Chest {
                return;
            }
            if layout.is_in_cluster(at) {
                cell.traits.push("cluster");
            } else {
                let placement = layout.placement(at);
                (cell.facing, cell.partner) = (Some(placement.facing), placement.partner);
            }
        }))
    }

    fn cell_count(&self) -> usize {
        self.text.cells.cells().len()
    }

    fn cells(&self) -> &dyn Cells {
        &self.text
    }

    fn formatted(&self) -> String {
        self.text.formatted()
    }

    fn offers(&self, _: Mode) -> Vec<AvailableAction> {
        actions::offers(self)
    }

    fn answer(&self, _: bool, _: &Budget) -> Result<Answer, Error> {
        self.check_valid()?;
        Ok(Answer { lines: self.marked_rows(), note: None })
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
