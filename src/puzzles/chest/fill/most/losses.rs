//! A clause-learning search for a layout that falls short of the priced bound by at most some slack.
//!
//! A layout's count is that bound less its losses: the price of each limit that it leaves unused, and
//! the profit that it forgoes in each cell. With a slack of under a chest, few losses can be afforded,
//! and so the search is small.

use super::pieces::{self, Pieces};
use super::relaxation::{CHEST, Relaxation, Sides, best_profit};
use super::sums::{Sums, Term};
use crate::cdcl::{Engine, Lit};
use crate::grid::{Direction, Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::chest::room::{Room, Tile};

/// The slack is counted in this many units at most. A finer one than [`FINEST`] only measures noise.
const UNITS: i64 = 64;
const FINEST: i64 = CHEST / 4096;

/// Losses are rounded down. So `None` is a proof, but a layout may lose more than `slack`.
pub fn layout_within(
    slack: i64,
    room: &Room,
    relaxation: &Relaxation,
    budget: &Budget,
) -> Result<Option<Room>, GaveUp> {
    let mut model = Model::new(room, slack);
    for at in room.positions() {
        model.keep_pieces_apart(at);
        model.charge_for_pieces(at, relaxation.profits(at));
        model.charge_for_limits(at, relaxation.prices(at));
    }
    let Model { mut sums, chests, clauses, mut losses, allowance, .. } = model;
    sums.limit(&mut losses, allowance);

    let maxima = sums.maxima();
    let mut engine = Engine::new(&maxima, sums, budget)?;
    for clause in &clauses {
        engine.require_any(clause)?;
    }
    engine.start()?;
    engine.prefer_each(|values| *values.start());
    for (at, &chest) in chests.iter() {
        if room[at] == Tile::Floor && relaxation.cover(at) > 0.5 {
            engine.prefer(chest);
        }
    }
    let is_solvable = engine.solve()?;
    let tile = |&tile: &Tile, &chest: &Lit| if engine.holds(chest) { Tile::Chest } else { tile };
    Ok(is_solvable.then(|| room.zip_with(&chests, tile)))
}

struct Model<'a> {
    room: &'a Room,
    sums: Sums,
    chests: Grid<Lit>,
    /// That each piece starts in a cell.
    pieces: Grid<Pieces<Lit>>,
    clauses: Vec<Vec<Lit>>,
    losses: Vec<Term>,
    unit: i64,
    /// The slack, in units.
    allowance: i16,
}

impl<'a> Model<'a> {
    fn new(room: &'a Room, slack: i64) -> Self {
        let mut sums = Sums::default();
        let mut choice = |is_allowed| if is_allowed { sums.choice() } else { !Lit::TRUE };
        let pieces = Grid::from_fn(room.width(), room.height(), |at| {
            let Pieces { single, across, down } = pieces::allowed(room, at);
            Pieces { single: choice(single), across: choice(across), down: choice(down) }
        });
        let chests = room.map(|&tile| match tile {
            Tile::Chest => Lit::TRUE,
            _ => choice(tile == Tile::Floor),
        });
        let unit = FINEST.max(slack / UNITS + 1);
        let allowance = (slack / unit) as i16;
        Self {
            room,
            sums,
            chests,
            pieces,
            clauses: Vec::new(),
            losses: Vec::new(),
            unit,
            allowance,
        }
    }

    /// A chest here is part of just one piece, which no other chest touches.
    fn keep_pieces_apart(&mut self, at: Pos) {
        let Self { room, chests, pieces, clauses, .. } = self;
        let single = pieces[at].single;
        let mut covering = vec![single];
        for direction in Direction::ALL {
            let Some(next) = room.step(at, direction) else { continue };
            let double = match direction {
                Direction::Up => pieces[next].down,
                Direction::Down => pieces[at].down,
                Direction::Left => pieces[next].across,
                Direction::Right => pieces[at].across,
            };
            covering.push(double);
            clauses.push(vec![!chests[at], !chests[next], double]);
            clauses.push(vec![!single, !chests[next]]);
            let others = room.neighbors(at).filter(|&other| other != next);
            clauses.extend(others.map(|other| vec![!double, !chests[other]]));
        }
        clauses.extend(covering.iter().map(|&piece| vec![!piece, chests[at]]));
        covering.push(!chests[at]);
        clauses.push(covering);
    }

    fn charge_for_pieces(&mut self, at: Pos, profits: Pieces<i64>) {
        let Pieces { single, across, down } = self.pieces[at];
        let best = best_profit(profits, pieces::allowed(self.room, at));
        self.charge(at, best, &[single, across, down]);
        self.charge(at, best - profits.single, &[!single]);
        self.charge(at, best - profits.across, &[!across]);
        self.charge(at, best - profits.down, &[!down]);
    }

    /// For the sides of the block whose top left cell is `at`.
    fn charge_for_limits(&mut self, at: Pos, prices: Sides) {
        let [beside, below] = [Direction::Right, Direction::Down].map(|to| self.room.step(at, to));
        let (Some(beside), Some(below)) = (beside, below) else { return };
        let far = Pos::new(below.row, beside.col);
        let [a, b, c, d] = [at, beside, below, far].map(|at| self.chests[at]);
        self.charge(at, prices.top, &[a, b, self.pieces[below].across]);
        self.charge(at, prices.bottom, &[c, d, self.pieces[at].across]);
        self.charge(at, prices.left, &[a, c, self.pieces[beside].down]);
        self.charge(at, prices.right, &[b, d, self.pieces[at].down]);
    }

    fn charge(&mut self, at: Pos, loss: i64, unless: &[Lit]) {
        let units = loss / self.unit;
        if units <= 0 || unless.contains(&Lit::TRUE) {
            return;
        }
        let mut clause = unless.to_vec();
        if units <= self.allowance.into() {
            let amount = self.sums.amount(units as i16);
            self.losses.push(Term { at, amount });
            clause.push(amount.at_least(units as i32));
        }
        self.clauses.push(clause);
    }
}
