//! Solve, and the two fills.

use super::Chests;
use super::fill::{self, Filling, Goal, NoWalkway, Walkable};
use super::layout::Layout;
use super::ruleset::Ruleset;
use super::spot::Spot;
use crate::language::grid_text::{Symbol, canonical_rows};
use crate::language::{
    self, Action, Call, Cells, Filled, GaveUp, Group, Offer, Outcome, Refusal, reshaping,
};
use crate::text::{list, plural};

const SOLVE: &Action = &Action::new(language::SOLVE, "Solve", Group::Solve, solve);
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

pub fn offers(chests: &Chests) -> Vec<Offer> {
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
    offers.extend(reshaping::grid_offers(text.last(), Spot::LONGEST_SIDE));
    offers
}

fn solve(call: &Call) -> Result<Outcome, Refusal> {
    let chests: &Chests = call.puzzle();
    chests.check_valid()?;
    Ok(Outcome::edits(chests.text.rewrite(&chests.layout.marked)?))
}

pub fn fill(call: &Call, walkable: bool) -> Result<Filled, Refusal> {
    let before: &Chests = call.puzzle();
    before.check_valid()?;
    let ruleset = before.layout.ruleset();
    let Walkable { filling: Filling { room, chests, bound }, unjoined } = if walkable {
        fill::walkable(&before.room(), ruleset, call.budget).map_err(|obstacle| match obstacle {
            NoWalkway::Chest(at) => Refusal::new(format!("no walkway can reach the chest at {at}")),
            NoWalkway::GaveUp => GaveUp.into(),
        })?
    } else {
        let filling = match ruleset {
            Ruleset::Classic => fill::most(&before.room(), call.budget),
            Ruleset::Modern => fill::all(&before.room()),
        };
        Walkable { filling, unjoined: Vec::new() }
    };
    let bare = room.map(|&tile| Spot::from(tile));
    let still_true = |&written: &Spot, &marked: &Spot| match (written, marked) {
        (Spot::Floor, Spot::Marked) => Spot::Floor,
        _ => marked,
    };
    let after = Layout::of(&bare, ruleset);
    let filled = before.text.cells.zip_with(&after.marked, still_true);
    let proof = if chests == bound {
        "optimal".into()
    } else if call.budget.check().is_err() {
        format!("the best found before time ran out, and the upper bound is {bound}")
    } else {
        format!("the best found, and the upper bound is {bound}")
    };
    let added = chests - before.layout.chests;
    let walkway = if walkable { " with a walkway" } else { "" };
    let mut message = format!("{}{walkway} ({added} added): {proof}.", plural(chests, "chest"));
    if !unjoined.is_empty() {
        message += &format!(" The walkway cannot be joined to {}.", named(&unjoined));
    }
    let unreachable = after.modern.map_or(0, |modern| modern.unreachable().count());
    if unreachable > 0 {
        message += &format!(" No player can reach {unreachable} of them.");
    }
    Ok(Filled {
        outcome: Outcome::edits(before.text.rewrite(&filled)?).saying(message),
        rows: canonical_rows(&bare, Some),
    })
}

fn named(goals: &[Goal]) -> String {
    const MOST_NAMED: usize = 8;
    let mut names = Vec::from_iter(goals.iter().take(MOST_NAMED).map(Goal::to_string));
    if goals.len() > MOST_NAMED {
        names.push(format!("{} more", goals.len() - MOST_NAMED));
    }
    list(names, "or")
}
