//! Drawing and reshaping models.

use super::Voxels;
use super::drawing::Canvas;
use super::model::{Model, Turn};
use super::source::Source;
use crate::language::{self, Action, Call, Group, Offer, Outcome, Refusal};

const SOLVE: &Action = &Action::new(language::SOLVE, "Solve", Group::Solve, solve);
const LEFT: &Action =
    &Action::new("rotate-left", "Rotate left", Group::Reshape, |call| turn(call, Turn::LEFT));
const RIGHT: &Action =
    &Action::new("rotate-right", "Rotate right", Group::Reshape, |call| turn(call, Turn::RIGHT));
const TIP: &Action =
    &Action::new("tip-forward", "Tip forward", Group::Reshape, |call| turn(call, Turn::FORWARD));
const ROLL: &Action =
    &Action::new("roll-right", "Roll right", Group::Reshape, |call| turn(call, Turn::ROLL));
const MIRROR_X: &Action =
    &Action::new("mirror-left-right", "Mirror left to right", Group::Reshape, |call| {
        turn(call, Turn::mirror(true, false, false))
    });
const MIRROR_Y: &Action =
    &Action::new("mirror-front-back", "Mirror front to back", Group::Reshape, |call| {
        turn(call, Turn::mirror(false, true, false))
    });
const MIRROR_Z: &Action =
    &Action::new("mirror-top-bottom", "Mirror top to bottom", Group::Reshape, |call| {
        turn(call, Turn::mirror(false, false, true))
    });
const TRIM: &Action =
    &Action::new("trim", "Trim empty space", Group::Reshape, |call| reshape(call, Model::trimmed));
const PAD: &Action = &Action::new("pad-to-cube", "Pad to a cube", Group::Reshape, |call| {
    reshape(call, Model::padded_to_cube)
});
pub const ALL: &[&Action] =
    &[SOLVE, LEFT, RIGHT, TIP, ROLL, MIRROR_X, MIRROR_Y, MIRROR_Z, TRIM, PAD];

/// Editors ask for actions at every cursor move, so a larger model's are worked out only when chosen.
const LARGEST_RESHAPED_AT_ONCE: usize = 6;

pub fn offers(voxels: &Voxels) -> Vec<Offer> {
    let Some(source) = &voxels.source else { return Vec::new() };
    let size = voxels.model.size();
    let longest = size.into_iter().max().unwrap_or(1);
    let mut offers = Vec::new();
    if !voxels.is_solved() {
        offers.push(SOLVE.offer_as(match source.drawn {
            Some(_) => "Solve: refresh the drawing",
            None => "Solve: draw the model",
        }));
    }
    if let Some((_, filled)) = voxels.model.bounds() {
        offers.extend([
            LEFT.offer_as("Rotate left (anticlockwise from above)"),
            RIGHT.offer_as("Rotate right (clockwise from above)"),
            TIP.offer_as("Rotate forward (top to front)"),
            ROLL.offer_as("Rotate sideways (top to right)"),
        ]);
        offers.extend([MIRROR_X, MIRROR_Y, MIRROR_Z].map(Action::offer));
        if filled != size {
            offers.push(TRIM.offer());
        }
    }
    if size != [longest; 3] && source.has_room_for([longest; 3]) {
        offers.push(PAD.offer());
    }
    for offer in &mut offers {
        offer.instant = offer.action.group == Group::Solve || longest <= LARGEST_RESHAPED_AT_ONCE;
    }
    offers
}

fn solve(call: &Call) -> Result<Outcome, Refusal> {
    let voxels: &Voxels = call.puzzle();
    let source = editable(voxels)?;
    if voxels.is_solved() {
        return Ok(Outcome::default());
    }
    Ok(Outcome::edits(source.draw(voxels.drawing())))
}

fn turn(call: &Call, turn: Turn) -> Result<Outcome, Refusal> {
    reshape(call, |model| model.turned(turn))
}

fn reshape(call: &Call, change: impl FnOnce(&Model) -> Model) -> Result<Outcome, Refusal> {
    let voxels: &Voxels = call.puzzle();
    let source = editable(voxels)?;
    let reshaped = change(&voxels.model);
    let mut edits = source.checked(source.rewrite(&voxels.model, &reshaped), &reshaped)?;
    // A drawing that was right stays right.
    if source.drawn.is_some() && voxels.is_solved() {
        let drawing = Canvas::of(&reshaped).lines();
        if drawing != voxels.drawing() {
            edits.extend(source.draw(&drawing));
        }
    }
    Ok(Outcome::edits(edits))
}

fn editable(voxels: &Voxels) -> Result<&Source, Refusal> {
    voxels.source.as_ref().ok_or_else(|| Refusal::new("a binary model cannot be edited"))
}
