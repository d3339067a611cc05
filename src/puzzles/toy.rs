//! A puzzle that only the tests have, to show all that a new one needs: this, and a line in the table.
//! Each row has one lamp, and Solve lights the first cell of each row that has none.

use std::sync::LazyLock;

use crate::import::grid::importer;
use crate::puzzle::rules::declare_rules;
use crate::puzzle::*;
use crate::render::svg;
use crate::syntax::grid::{self, Alphabet, GridText, Symbol, canonical_rows, symbol_of};

pub const LANGUAGE: Language = Language {
    name: "toy",
    noun: "toy",
    guide: Guide { heading: "Lamps", about: "One lamp a row.", rules: &[], legend: Vec::new },
    tables: &Tables {
        parse: |text, _| GridText::read(text, Toy),
        actions: &[LIGHT],
        reshaping: reshaping::FLAT,
        exporters: &[svg::FORMAT.writes(svg::write)],
    },
    split: grid::split::<Lamp>,
    importer: importer::<Lamp>(),
    binary: None,
    challenge: None,
    recovery: None,
    directives: &[],
    starters: &[],
    rules: ALL,
    row_length_rule: rules::RAGGED_ROW,
    is_graded: false,
    palette: &[Brush::new(".", "Dark"), Brush::new("L", "Lamp")],
    number: None,
    swatch: |symbol| look(Lamp(symbol == "L")).svg,
    token_types: &[],
    token_modifiers: &[],
};

declare_rules! {
    CROWDED = "toy-crowded", Error, "A row has two lamps.", "";
}

const LIGHT: &Action<Toy> =
    &SOLVE.runs(|toy: &Toy, _| Ok(Outcome::edits(toy.0.rewrite(&toy.solved())?)));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Lamp(bool);

impl Symbol for Lamp {
    const BLANK: Self = Self(false);
    const NOUN: &str = "toy";
    const MAX_SIDE: usize = 9;
    const LEGEND: &str = "`.` or `L`";
    const SYMBOLS: &[(Self, &str, &str)] = &[(Self(false), "dark", "."), (Self(true), "lamp", "L")];
    const SOLVED: Self = Self(true);

    fn alphabet() -> &'static Alphabet<Self> {
        static ALPHABET: LazyLock<Alphabet<Lamp>> = LazyLock::new(Alphabet::new);
        &ALPHABET
    }
}

struct Toy(GridText<Lamp>);

impl Toy {
    fn lamps(&self, row: usize) -> usize {
        self.0.cells.iter().filter(|(at, lamp)| at.row == row && lamp.0).count()
    }

    fn solved(&self) -> crate::grid::Grid<Lamp> {
        let mut solved = self.0.cells.clone();
        for at in self.0.cells.positions().filter(|at| at.col == 0 && self.lamps(at.row) == 0) {
            solved[at] = Lamp(true);
        }
        solved
    }
}

fn look(lamp: Lamp) -> Look {
    let svg = if lamp.0 { r#"<circle class="lamp" r="9"/>"# } else { "" };
    Look { value: Some(symbol_of(lamp)), svg: svg.into(), ..Look::default() }
}

impl Puzzle for Toy {
    fn status(&self, _: Mode) -> String {
        "lamps".into()
    }

    fn answer(&self, _: bool, _: &Budget) -> Result<Answer, Error> {
        Ok(Answer { lines: canonical_rows(&self.solved(), Some), note: None })
    }

    fn info(&self, _: &Budget) -> Result<Vec<InfoField>, Error> {
        Ok(Vec::new())
    }

    fn ascii(&self, _: View) -> Ascii {
        Ascii { lines: canonical_rows(&self.solved(), Some), is_news: true, ..Ascii::default() }
    }

    fn scene(&self, view: View) -> Scene {
        Scene::Grid(self.0.scene(view, |at| self.0.cells[at], look))
    }

    fn cell_count(&self) -> usize {
        self.0.cells.cells().len()
    }

    fn cells(&self) -> Option<&dyn Cells> {
        Some(&self.0)
    }

    fn diagnose(&self, _: Mode, report: &mut Report) {
        for at in self.0.cells.positions().filter(|at| at.col == 0 && self.lamps(at.row) > 1) {
            report.push(Diagnostic::new(CROWDED, self.0.span(at), "This row has two lamps"));
        }
    }

    fn hover(&self, _: usize, mode: Mode) -> Hover {
        Hover { paragraphs: vec![self.status(mode)], ..Hover::default() }
    }

    fn available_actions(&self, _: Mode) -> Vec<AvailableAction> {
        vec![LIGHT.available().instant(true)]
    }
}
