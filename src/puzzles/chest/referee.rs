//! The challenge: mark the placeable spots of a room of `.` and `C`.

use super::Chests;
use super::fill::fits;
use super::ide::hover;
use super::room::Tile;
use super::ruleset::Ruleset;
use super::spot::Spot;
use crate::grid::{Grid, Pos};
use crate::puzzle::{
    Budget, Challenge, Error, Inputs, Mistake, Options, Referee, Starter, asked_size, halvings,
};
use crate::rng::Rng;
use crate::syntax::grid::{Symbol, canonical_rows};

pub const CHALLENGE: &Challenge = &Challenge {
    examples: &[".......C..\n...C..C...\n.........C\n.CC...CC..\n..........\n"],
    edge_cases,
    random: &Starter {
        is_random: true,
        check: |options| asked_size::<2>(options, Spot::MAX_SIDE).map(drop),
        ..Starter::example(random)
    },
};

/// Of a room whose size is left open.
const LONGEST_SIDE: usize = 12;

impl Referee for Chests {
    fn judge(&self, rows: &[&str]) -> Result<(), Mistake> {
        let layout = &self.layout;
        Mistake::compare(&canonical_rows(&layout.marked, Some), rows).map_err(|mut mistake| {
            let at = Pos::new(mistake.mark.line, mistake.mark.start);
            let is_cell = at.row < layout.marked.height() && at.col < layout.marked.width();
            if is_cell && rows.get(at.row).is_some_and(|row| row.len() > at.col) {
                mistake.reason +=
                    &format!(". {}", hover::describe(layout, at).trim_end_matches('.'));
            }
            mistake
        })
    }

    fn input(&self) -> Result<String, Error> {
        Ok(input(&self.room().map(|&tile| tile.into()), self.layout.ruleset()))
    }

    /// With fewer rows, fewer columns, or more bare floor.
    fn simpler(&self, _: &Budget) -> Inputs<'_> {
        let room = &self.text.cells;
        let (width, height) = (room.width(), room.height());
        let keeping = move |width, height, keeps: &dyn Fn(Pos) -> bool| {
            let cells = room.iter().filter(|&(at, _)| keeps(at)).map(|(_, &spot)| spot);
            Grid::from_cells(width, height, cells.collect())
        };
        let shorter = halvings(height)
            .skip(1)
            .map(move |gone| keeping(width, height - gone.len(), &|at| !gone.contains(&at.row)));
        let narrower = halvings(width)
            .skip(1)
            .map(move |gone| keeping(width - gone.len(), height, &|at| !gone.contains(&at.col)));
        let barer = halvings(width * height).map(move |gone| {
            let mut cells = room.cells().to_vec();
            cells[gone].fill(Spot::Floor);
            Grid::from_cells(width, height, cells)
        });
        Box::new(
            shorter.chain(narrower).chain(barer).map(|room| input(&room, self.layout.ruleset())),
        )
    }
}

fn input(room: &Grid<Spot>, ruleset: Ruleset) -> String {
    let rules = if ruleset == Ruleset::Modern { ruleset.line() + "\n" } else { String::new() };
    format!("{rules}{}\n", canonical_rows(room, Some).join("\n"))
}

fn edge_cases(options: &Options) -> Result<Vec<String>, Error> {
    let sizes = match asked_size(options, Spot::MAX_SIDE)? {
        Some(size) => vec![size],
        None => vec![[1, 1], [5, 1], [1, 5], [5, 4]],
    };
    let patterns: [fn(Pos) -> bool; 4] = [
        |_| false,
        |at| at.row + at.col == 0,
        |at| at.row % 3 == 0 && at.col % 4 < 2,
        |at| (at.row + at.col) % 2 == 0,
    ];
    let mut cases = Vec::new();
    for [width, height] in sizes {
        for has_chest in patterns {
            let spot = |at| if has_chest(at) { Spot::Chest } else { Spot::Floor };
            cases.push(input(&Grid::from_fn(width, height, spot), Ruleset::Classic));
        }
    }
    Ok(cases)
}

fn random(options: &Options, _: &Budget) -> Result<String, Error> {
    let mut rng = Rng::new(options.seed.unwrap_or_default());
    let [width, height] = match asked_size(options, Spot::MAX_SIDE)? {
        Some(size) => size,
        None => [(); 2].map(|()| 1 + rng.below(LONGEST_SIDE)),
    };
    let (mut room, percent) = (Grid::filled(width, height, Tile::Floor), 5 + rng.below(40));
    for at in room.positions() {
        if rng.below(100) < percent && fits(&room, at) {
            room[at] = Tile::Chest;
        }
    }
    Ok(input(&room.map(|&tile| tile.into()), Ruleset::Classic))
}
