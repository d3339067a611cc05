//! Solve, the two fills, and switching the rules.

use super::ruleset::Ruleset;
use super::spot::Spot;
use super::{Chests, fill, filling};
use crate::puzzle::{
    self, Action, ActionInfo, AvailableAction, Call, Cells, Error, Group, Outcome, Puzzle,
    reshaping,
};
use crate::syntax::grid::Symbol;

const SOLVE: &Action<Chests> =
    &puzzle::SOLVE.described("Mark each spot where one more chest can go with `*`").runs(solve);
const FILL_WALKABLE: &Action<Chests> =
    &ActionInfo::new("fill-walkable", "Fill, keeping a walkway", Group::Fill)
        .described("Add the most chests that a player can walk up to, and keep the doors clear")
        .button("Fill")
        .runs(|room, call| Ok(filling::fill(room, true, call.budget)?.outcome));
const FILL: &Action<Chests> = &ActionInfo::new("fill", "Fill with the most chests", Group::Fill)
    .described("Add the most chests that the rules allow, even if they block the way")
    .runs(|room, call| Ok(filling::fill(room, false, call.budget)?.outcome));
const SWITCH_RULES: &Action<Chests> =
    &ActionInfo::new("switch-rules", "Switch the rules", Group::Set)
        .described("Switch between the classic rules and those of Minecraft 1.13 and later")
        .runs(|room, _| {
            Ok(Outcome::edits(
                room.rules_lines.fix(room.layout.ruleset().other()).edits()?.to_vec(),
            ))
        });

pub const ALL: &[&Action<Chests>] = &[SOLVE, FILL_WALKABLE, FILL, SWITCH_RULES];

/// Editors ask for actions at every cursor move, so a larger room is taken to have a walkway.
const MAX_CELLS_CHECKED_FOR_WALKWAY: usize = 256 * 256;

pub fn available_actions(chests: &Chests) -> Vec<AvailableAction> {
    let Chests { text, layout, .. } = chests;
    let mut available = Vec::new();
    if chests.check_directives().is_err() {
        return available;
    }
    if chests.has_marks_to_write() {
        available.push(SOLVE.available_as("Solve: mark the placeable spots").instant(true));
    }
    if layout.is_valid && layout.placeable > 0 {
        if text.cells.cells().len() > MAX_CELLS_CHECKED_FOR_WALKWAY
            || fill::has_walkway(&chests.room())
        {
            available.push(FILL_WALKABLE.available());
        }
        // Under the modern rules, the two fills are one.
        if layout.ruleset() == Ruleset::Classic {
            available.push(FILL.available());
        }
    }
    available.push(SWITCH_RULES.available_as(layout.ruleset().other().title()));
    available.extend(reshaping::available_flat(text.last(), Spot::MAX_SIDE));
    available
}

fn solve(chests: &Chests, _: &Call) -> Result<Outcome, Error> {
    chests.check_valid()?;
    Ok(Outcome::edits(chests.text.rewrite(&chests.layout.marked)?))
}
