//! The actions that insert, delete and move cells, which the puzzles share.

use super::{
    Action, ActionInfo, AvailableAction, Axis, Call, Error, Group, Outcome, Place, Puzzle, Reshape,
};

pub const ROW_ABOVE: &Action<dyn Puzzle> =
    &ActionInfo::new("insert-row-above", "Insert a row above", Group::Edit)
        .runs(|puzzle, call| at_cursor(puzzle, call, Axis::Row, Reshape::Insert));
pub const ROW_BELOW: &Action<dyn Puzzle> =
    &ActionInfo::new("insert-row-below", "Insert a row below", Group::Edit)
        .runs(|puzzle, call| at_cursor(puzzle, call, Axis::Row, insert_after));
pub const DELETE_ROW: &Action<dyn Puzzle> =
    &ActionInfo::new("delete-row", "Delete this row", Group::Edit)
        .runs(|puzzle, call| at_cursor(puzzle, call, Axis::Row, Reshape::Delete));
pub const COLUMN_LEFT: &Action<dyn Puzzle> =
    &ActionInfo::new("insert-column-left", "Insert a column to the left", Group::Edit)
        .runs(|puzzle, call| at_cursor(puzzle, call, Axis::Column, Reshape::Insert));
pub const COLUMN_RIGHT: &Action<dyn Puzzle> =
    &ActionInfo::new("insert-column-right", "Insert a column to the right", Group::Edit)
        .runs(|puzzle, call| at_cursor(puzzle, call, Axis::Column, insert_after));
pub const DELETE_COLUMN: &Action<dyn Puzzle> =
    &ActionInfo::new("delete-column", "Delete this column", Group::Edit)
        .runs(|puzzle, call| at_cursor(puzzle, call, Axis::Column, Reshape::Delete));
pub const LAYER_ABOVE: &Action<dyn Puzzle> =
    &ActionInfo::new("insert-layer-above", "Insert a layer above", Group::Edit)
        .runs(|puzzle, call| at_cursor(puzzle, call, Axis::Layer, Reshape::Insert));
pub const LAYER_BELOW: &Action<dyn Puzzle> =
    &ActionInfo::new("insert-layer-below", "Insert a layer below", Group::Edit)
        .runs(|puzzle, call| at_cursor(puzzle, call, Axis::Layer, insert_after));
pub const DELETE_LAYER: &Action<dyn Puzzle> =
    &ActionInfo::new("delete-layer", "Delete this layer", Group::Edit)
        .runs(|puzzle, call| at_cursor(puzzle, call, Axis::Layer, Reshape::Delete));

pub const ROTATE_LEFT: &Action<dyn Puzzle> =
    &ActionInfo::new("rotate-left", "Rotate left", Group::Reshape)
        .runs(|puzzle, _| reshape(puzzle, Reshape::RotateLeft));
pub const ROTATE_RIGHT: &Action<dyn Puzzle> =
    &ActionInfo::new("rotate-right", "Rotate right", Group::Reshape)
        .runs(|puzzle, _| reshape(puzzle, Reshape::RotateRight));
pub const MIRROR_LEFT_RIGHT: &Action<dyn Puzzle> =
    &ActionInfo::new("mirror-left-right", "Mirror left to right", Group::Reshape)
        .runs(|puzzle, _| reshape(puzzle, Reshape::Mirror(Axis::Column)));
pub const MIRROR_FRONT_BACK: &Action<dyn Puzzle> =
    &ActionInfo::new("mirror-front-back", "Mirror front to back", Group::Reshape)
        .runs(|puzzle, _| reshape(puzzle, Reshape::Mirror(Axis::Row)));
/// Without layers, the top is the first row, and this is the same as front to back.
pub const MIRROR_TOP_BOTTOM: &Action<dyn Puzzle> =
    &ActionInfo::new("mirror-top-bottom", "Mirror top to bottom", Group::Reshape).runs(
        |puzzle, _| {
            let has_layers = puzzle.cells().is_some_and(|cells| cells.last().layer.is_some());
            reshape(puzzle, Reshape::Mirror(if has_layers { Axis::Layer } else { Axis::Row }))
        },
    );

/// What a grid without layers has.
pub const FLAT: &[&Action<dyn Puzzle>] = LAYERED.split_at(LAYERED.len() - 3).0;
pub const LAYERED: &[&Action<dyn Puzzle>] = &[
    ROTATE_LEFT,
    ROTATE_RIGHT,
    MIRROR_LEFT_RIGHT,
    MIRROR_FRONT_BACK,
    MIRROR_TOP_BOTTOM,
    ROW_ABOVE,
    ROW_BELOW,
    DELETE_ROW,
    COLUMN_LEFT,
    COLUMN_RIGHT,
    DELETE_COLUMN,
    LAYER_ABOVE,
    LAYER_BELOW,
    DELETE_LAYER,
];

/// The insertions and deletions that can work on a puzzle whose last cell is `last`.
pub fn available_slices(last: Place, longest_side: usize) -> Vec<AvailableAction> {
    let mut slices = vec![
        (Axis::Row, [ROW_ABOVE, ROW_BELOW], DELETE_ROW),
        (Axis::Column, [COLUMN_LEFT, COLUMN_RIGHT], DELETE_COLUMN),
    ];
    if last.layer.is_some() {
        slices.push((Axis::Layer, [LAYER_ABOVE, LAYER_BELOW], DELETE_LAYER));
    }
    let mut available = Vec::new();
    for (axis, insertions, deletion) in slices {
        if Reshape::Insert(axis, 0).check(last, longest_side).is_ok() {
            available.extend(insertions.map(Action::available));
        }
        if Reshape::Delete(axis, 0).check(last, longest_side).is_ok() {
            available.push(deletion.available());
        }
    }
    available
}

/// All that can be done to the shape of a grid without layers.
pub fn available_flat(last: Place, longest_side: usize) -> Vec<AvailableAction> {
    let mut available = available_slices(last, longest_side);
    available.extend(
        [ROTATE_LEFT, ROTATE_RIGHT, MIRROR_LEFT_RIGHT, MIRROR_TOP_BOTTOM].map(Action::available),
    );
    available
}

fn insert_after(axis: Axis, index: usize) -> Reshape {
    Reshape::Insert(axis, index + 1)
}

fn at_cursor(
    puzzle: &dyn Puzzle,
    call: &Call,
    axis: Axis,
    change: fn(Axis, usize) -> Reshape,
) -> Result<Outcome, Error> {
    let place = puzzle.cells().and_then(|cells| cells.nearest(call.cursor));
    let place = place.ok_or_else(|| Error::new("there is no cell here"))?;
    reshape(puzzle, change(axis, place.along(axis)))
}

fn reshape(puzzle: &dyn Puzzle, reshape: Reshape) -> Result<Outcome, Error> {
    Ok(Outcome::edits(puzzle.reshape(reshape)?))
}
