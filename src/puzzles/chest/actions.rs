//! Solve, and the two fills.

use super::spot::Spot;
use super::{Chests, fill, filling};
use crate::puzzle::{
    self, Action, AvailableAction, Call, Cells, Error, Filled, Group, Outcome, reshaping,
};
use crate::syntax::grid::Symbol;

const SOLVE: &Action = &Action::new(puzzle::SOLVE, "Solve", Group::Solve, solve);
const FILL: &Action = &Action::new("fill", "Fill with the most chests", Group::Fill, |call| {
    Ok(fill(call, false)?.outcome)
});
const FILL_WALKABLE: &Action =
    &Action::new("fill-walkable", "Fill, keeping a walkway", Group::Fill, |call| {
        Ok(fill(call, true)?.outcome)
    });
pub const ALL: &[&Action] = &[
    SOLVE,
    FILL,
    FILL_WALKABLE,
    reshaping::ROW_ABOVE,
    reshaping::ROW_BELOW,
    reshaping::DELETE_ROW,
    reshaping::COLUMN_LEFT,
    reshaping::COLUMN_RIGHT,
    reshaping::DELETE_COLUMN,
    reshaping::ROTATE_LEFT,
    reshaping::ROTATE_RIGHT,
    reshaping::MIRROR_LEFT_RIGHT,
    reshaping::MIRROR_FRONT_BACK,
    reshaping::MIRROR_TOP_BOTTOM,
];

/// Editors ask for actions at every cursor move, so a larger room is taken to have a walkway.
const LARGEST_CHECKED_FOR_WALKWAY: usize = 256 * 256;

pub fn offers(chests: &Chests) -> Vec<AvailableAction> {
    let Chests { text, layout, .. } = chests;
    let mut offers = Vec::new();
    if layout.is_valid && text.cells != layout.marked {
        offers.push(SOLVE.offer_as("Solve: mark the placeable spots").instant(true));
    }
    if layout.is_valid && layout.placeable > 0 {
        offers.push(FILL.offer());
        if text.cells.cells().len() > LARGEST_CHECKED_FOR_WALKWAY
            || fill::has_walkway(&chests.room())
        {
            offers.push(FILL_WALKABLE.offer());
        }
    }
    offers.extend(reshaping::grid_offers(text.last(), Spot::MAX_SIDE));
    offers
}

fn solve(call: &Call) -> Result<Outcome, Error> {
    let chests: &Chests = call.puzzle();
    chests.check_valid()?;
    Ok(Outcome::edits(chests.text.rewrite(&chests.layout.marked)?))
}

pub fn fill(call: &Call, walkable: bool) -> Result<Filled, Error> {
    filling::fill(call.puzzle(), walkable, call.budget)
}
