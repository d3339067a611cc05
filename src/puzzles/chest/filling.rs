//! Filling a room's text, and saying how good the result is.

use super::Chests;
use super::fill::{self, Filling, Interior, NoWalkway, Walkable};
use super::layout::Layout;
use super::ruleset::Ruleset;
use super::spot::Spot;
use crate::puzzle::{Budget, Error, GaveUp, Outcome};
use crate::syntax::grid::canonical_rows;
use crate::text::{list_first, plural};

const MAX_NAMED: usize = 8;

pub struct Filled {
    pub outcome: Outcome,
    /// The result in canonical style.
    pub rows: Vec<String>,
}

pub fn fill(before: &Chests, walkable: bool, budget: &Budget) -> Result<Filled, Error> {
    before.check_valid()?;
    let ruleset = before.layout.ruleset();
    // The modern rules forbid no chest, so without a walkway they would fill the room solid.
    let walkable = walkable || ruleset == Ruleset::Modern;
    let interior = Interior::of(&before.room());
    let Walkable { filling: Filling { room, chests, bound }, unjoined, cut_off } = if walkable {
        fill::walkable(&interior, ruleset, budget).map_err(|obstacle| match obstacle {
            NoWalkway::Chest(at) => Error::new(format!("no walkway can reach the chest at {at}")),
            NoWalkway::GaveUp => GaveUp.into(),
        })?
    } else {
        let filling = fill::most(&interior.room, budget);
        Walkable { filling, unjoined: Vec::new(), cut_off: Vec::new() }
    };
    let bare = interior.with_outside(&room).map(|&tile| Spot::from(tile));
    let still_true = |&written: &Spot, &marked: &Spot| match (written, marked) {
        (Spot::Floor, Spot::Marked) => Spot::Floor,
        _ => marked,
    };
    let after = Layout::of(&bare, ruleset);
    let filled = before.text.cells.zip_with(&after.marked, still_true);
    let proof = if chests == bound {
        "optimal".into()
    } else if budget.check().is_err() {
        format!("the best found before time ran out, and the upper bound is {bound}")
    } else {
        format!("the best found, and the upper bound is {bound}")
    };
    let added = chests - before.layout.chests;
    let walkway = if walkable { " with a walkway" } else { "" };
    let mut message = format!("{}{walkway} ({added} added): {proof}.", plural(chests, "chest"));
    if !unjoined.is_empty() {
        let goals = list_first(MAX_NAMED, &unjoined, "or");
        message += &format!(" The walkway cannot be joined to {goals}.");
    }
    for (floor, reason) in [
        (cut_off, "the walkway cannot reach it"),
        (interior.outside_starts(), "it is outside the walls"),
    ] {
        if !floor.is_empty() {
            let places = Vec::from_iter(floor.iter().map(|at| format!("at {at}")));
            let places = list_first(MAX_NAMED, &places, "and");
            message += &format!(" The floor {places} is left out: {reason}.");
        }
    }
    Ok(Filled {
        outcome: Outcome::edits(before.text.rewrite(&filled)?).saying(message),
        rows: before.with_rules_line(canonical_rows(&bare, Some)),
    })
}
