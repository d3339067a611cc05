//! Drawing and reshaping models.

use super::Voxels;
use super::drawing::Canvas;
use super::model::{MAX_SIDE, Model, Turn};
use super::syntax::Source;
use crate::puzzle::{
    self, Action, ActionInfo, AvailableAction, Call, Cells, Error, Group, Outcome, reshaping,
};
use crate::text::Edit;

const SOLVE: &Action<Voxels> =
    &puzzle::SOLVE.described("Draw the model below it, as comments").runs(solve);
const TIP: &Action<Voxels> = &ActionInfo::new("tip-forward", "Tip forward", Group::Reshape)
    .described("Rotate the model so that its top becomes its front")
    .runs(|voxels, _| reshape(voxels, &voxels.model.turned(Turn::FORWARD)));
const ROLL: &Action<Voxels> = &ActionInfo::new("roll-right", "Roll right", Group::Reshape)
    .described("Rotate the model so that its top becomes its right side")
    .runs(|voxels, _| reshape(voxels, &voxels.model.turned(Turn::ROLL)));
const TRIM: &Action<Voxels> = &ActionInfo::new("trim", "Trim empty space", Group::Reshape)
    .runs(|voxels, _| reshape(voxels, &voxels.model.trimmed()));
const PAD: &Action<Voxels> = &ActionInfo::new("pad-to-cube", "Pad to a cube", Group::Reshape)
    .runs(|voxels, _| reshape(voxels, &voxels.model.padded_to_cube()));

pub const ALL: &[&Action<Voxels>] = &[SOLVE, TIP, ROLL, TRIM, PAD];

/// Editors ask for actions at every cursor move, so a larger model's are worked out only when chosen.
const MAX_SIDE_RESHAPED_AT_ONCE: usize = 6;

pub fn available_actions(voxels: &Voxels) -> Vec<AvailableAction> {
    let Some(source) = &voxels.source else { return Vec::new() };
    let size = voxels.model.size();
    let longest = size.into_iter().max().unwrap_or(1);
    let mut available = Vec::new();
    if !voxels.is_solved() {
        available.push(SOLVE.available_as(match source.drawn {
            Some(_) => "Solve: refresh the drawing",
            None => "Solve: draw the model",
        }));
    }
    if let Some((_, filled)) = voxels.model.bounds() {
        available.extend([
            reshaping::ROTATE_LEFT.available_as("Rotate left (anticlockwise from above)"),
            reshaping::ROTATE_RIGHT.available_as("Rotate right (clockwise from above)"),
            TIP.available_as("Rotate forward (top to front)"),
            ROLL.available_as("Rotate sideways (top to right)"),
        ]);
        available.extend(
            [
                reshaping::MIRROR_LEFT_RIGHT,
                reshaping::MIRROR_FRONT_BACK,
                reshaping::MIRROR_TOP_BOTTOM,
            ]
            .map(Action::available),
        );
        if filled != size {
            available.push(TRIM.available());
        }
    }
    if size != [longest; 3] && source.has_room_for([longest; 3]) {
        available.push(PAD.available());
    }
    for it in &mut available {
        it.instant = it.action.group == Group::Solve || longest <= MAX_SIDE_RESHAPED_AT_ONCE;
    }
    available.extend(reshaping::available_slices(voxels.last(), MAX_SIDE));
    available
}

fn solve(voxels: &Voxels, _: &Call) -> Result<Outcome, Error> {
    let source = editable(voxels)?;
    if voxels.is_solved() {
        return Ok(Outcome::default());
    }
    Ok(Outcome::edits(source.draw(voxels.drawing())))
}

fn reshape(voxels: &Voxels, wanted: &Model) -> Result<Outcome, Error> {
    Ok(Outcome::edits(rewrite(voxels, wanted)?))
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
    voxels.source.as_ref().ok_or_else(Error::binary)
}
