//! Drawing and reshaping models.

use super::Voxels;
use super::drawing::Canvas;
use super::model::{MAX_SIDE, Model, Turn};
use super::syntax::Source;
use crate::puzzle::{self, Action, AvailableAction, Call, Cells, Error, Group, Outcome, reshaping};
use crate::text::Edit;

const SOLVE: &Action = &Action::new(puzzle::SOLVE, "Solve", Group::Solve, solve);
const TIP: &Action =
    &Action::new("tip-forward", "Tip forward", Group::Reshape, |call| turn(call, Turn::FORWARD));
const ROLL: &Action =
    &Action::new("roll-right", "Roll right", Group::Reshape, |call| turn(call, Turn::ROLL));
const TRIM: &Action =
    &Action::new("trim", "Trim empty space", Group::Reshape, |call| reshape(call, Model::trimmed));
const PAD: &Action = &Action::new("pad-to-cube", "Pad to a cube", Group::Reshape, |call| {
    reshape(call, Model::padded_to_cube)
});
pub const ALL: &[&Action] = &[
    SOLVE,
    reshaping::ROTATE_LEFT,
    reshaping::ROTATE_RIGHT,
    TIP,
    ROLL,
    reshaping::MIRROR_LEFT_RIGHT,
    reshaping::MIRROR_FRONT_BACK,
    reshaping::MIRROR_TOP_BOTTOM,
    TRIM,
    PAD,
    reshaping::ROW_ABOVE,
    reshaping::ROW_BELOW,
    reshaping::DELETE_ROW,
    reshaping::COLUMN_LEFT,
    reshaping::COLUMN_RIGHT,
    reshaping::DELETE_COLUMN,
    reshaping::LAYER_ABOVE,
    reshaping::LAYER_BELOW,
    reshaping::DELETE_LAYER,
];

/// Editors ask for actions at every cursor move, so a larger model's are worked out only when chosen.
const LARGEST_RESHAPED_AT_ONCE: usize = 6;

pub fn offers(voxels: &Voxels) -> Vec<AvailableAction> {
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
            reshaping::ROTATE_LEFT.offer_as("Rotate left (anticlockwise from above)"),
            reshaping::ROTATE_RIGHT.offer_as("Rotate right (clockwise from above)"),
            TIP.offer_as("Rotate forward (top to front)"),
            ROLL.offer_as("Rotate sideways (top to right)"),
        ]);
        offers.extend(
            [
                reshaping::MIRROR_LEFT_RIGHT,
                reshaping::MIRROR_FRONT_BACK,
                reshaping::MIRROR_TOP_BOTTOM,
            ]
            .map(Action::offer),
        );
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
    offers.extend(reshaping::slice_offers(voxels.last(), MAX_SIDE));
    offers
}

fn solve(call: &Call) -> Result<Outcome, Error> {
    let voxels: &Voxels = call.puzzle();
    let source = editable(voxels)?;
    if voxels.is_solved() {
        return Ok(Outcome::default());
    }
    Ok(Outcome::edits(source.draw(voxels.drawing())))
}

fn turn(call: &Call, turn: Turn) -> Result<Outcome, Error> {
    reshape(call, |model| model.turned(turn))
}

fn reshape(call: &Call, change: impl FnOnce(&Model) -> Model) -> Result<Outcome, Error> {
    let voxels: &Voxels = call.puzzle();
    Ok(Outcome::edits(rewrite(voxels, &change(&voxels.model))?))
}

pub fn rewrite(voxels: &Voxels, wanted: &Model) -> Result<Vec<Edit>, Error> {
    let source = editable(voxels)?;
    let mut edits = source.checked(source.rewrite(&voxels.model, wanted), wanted)?;
    // A drawing that was right stays right.
    if source.drawn.is_some() && voxels.is_solved() {
        let drawing = Canvas::of(wanted).cropped(&[]).rows;
        if drawing != voxels.drawing() {
            edits.extend(source.draw(&drawing));
        }
    }
    Ok(edits)
}

fn editable(voxels: &Voxels) -> Result<&Source, Error> {
    voxels.source.as_ref().ok_or_else(|| Error::new("a binary model cannot be edited"))
}
