//! The actions that insert, delete and move cells, which the puzzles share.

use super::{Action, AvailableAction, Axis, Call, Error, Group, Outcome, Place, Reshape};

pub const ROW_ABOVE: &Action =
    &Action::new("insert-row-above", "Insert a row above", Group::Edit, |call| {
        at_cursor(call, Axis::Row, Reshape::Insert)
    });
pub const ROW_BELOW: &Action =
    &Action::new("insert-row-below", "Insert a row below", Group::Edit, |call| {
        at_cursor(call, Axis::Row, insert_after)
    });
pub const DELETE_ROW: &Action =
    &Action::new("delete-row", "Delete this row", Group::Edit, |call| {
        at_cursor(call, Axis::Row, Reshape::Delete)
    });
pub const COLUMN_LEFT: &Action =
    &Action::new("insert-column-left", "Insert a column to the left", Group::Edit, |call| {
        at_cursor(call, Axis::Column, Reshape::Insert)
    });
pub const COLUMN_RIGHT: &Action =
    &Action::new("insert-column-right", "Insert a column to the right", Group::Edit, |call| {
        at_cursor(call, Axis::Column, insert_after)
    });
pub const DELETE_COLUMN: &Action =
    &Action::new("delete-column", "Delete this column", Group::Edit, |call| {
        at_cursor(call, Axis::Column, Reshape::Delete)
    });
pub const LAYER_ABOVE: &Action =
    &Action::new("insert-layer-above", "Insert a layer above", Group::Edit, |call| {
        at_cursor(call, Axis::Layer, Reshape::Insert)
    });
pub const LAYER_BELOW: &Action =
    &Action::new("insert-layer-below", "Insert a layer below", Group::Edit, |call| {
        at_cursor(call, Axis::Layer, insert_after)
    });
pub const DELETE_LAYER: &Action =
    &Action::new("delete-layer", "Delete this layer", Group::Edit, |call| {
        at_cursor(call, Axis::Layer, Reshape::Delete)
    });

pub const ROTATE_LEFT: &Action =
    &Action::new("rotate-left", "Rotate left", Group::Reshape, |call| {
        reshape(call, Reshape::RotateLeft)
    });
pub const ROTATE_RIGHT: &Action =
    &Action::new("rotate-right", "Rotate right", Group::Reshape, |call| {
        reshape(call, Reshape::RotateRight)
    });
pub const MIRROR_LEFT_RIGHT: &Action =
    &Action::new("mirror-left-right", "Mirror left to right", Group::Reshape, |call| {
        reshape(call, Reshape::Mirror(Axis::Column))
    });
pub const MIRROR_FRONT_BACK: &Action =
    &Action::new("mirror-front-back", "Mirror front to back", Group::Reshape, |call| {
        reshape(call, Reshape::Mirror(Axis::Row))
    });
/// Without layers, the top is the first row, and this is the same as front to back.
pub const MIRROR_TOP_BOTTOM: &Action =
    &Action::new("mirror-top-bottom", "Mirror top to bottom", Group::Reshape, |call| {
        let has_layers = call.puzzle.cells().last().layer.is_some();
        reshape(call, Reshape::Mirror(if has_layers { Axis::Layer } else { Axis::Row }))
    });

/// The insertions and deletions that can work on a puzzle whose last cell is `last`.
pub fn slice_offers(last: Place, longest_side: usize) -> Vec<AvailableAction> {
    let mut slices = vec![
        (Axis::Row, [ROW_ABOVE, ROW_BELOW], DELETE_ROW),
        (Axis::Column, [COLUMN_LEFT, COLUMN_RIGHT], DELETE_COLUMN),
    ];
    if last.layer.is_some() {
        slices.push((Axis::Layer, [LAYER_ABOVE, LAYER_BELOW], DELETE_LAYER));
    }
    let mut offers = Vec::new();
    for (axis, insertions, deletion) in slices {
        if Reshape::Insert(axis, 0).check(last, longest_side).is_ok() {
            offers.extend(insertions.map(Action::offer));
        }
        if Reshape::Delete(axis, 0).check(last, longest_side).is_ok() {
            offers.push(deletion.offer());
        }
    }
    offers
}

/// All that can be done to the shape of a grid without layers.
pub fn grid_offers(last: Place, longest_side: usize) -> Vec<AvailableAction> {
    let mut offers = slice_offers(last, longest_side);
    offers.extend(
        [ROTATE_LEFT, ROTATE_RIGHT, MIRROR_LEFT_RIGHT, MIRROR_TOP_BOTTOM].map(Action::offer),
    );
    offers
}

fn insert_after(axis: Axis, index: usize) -> Reshape {
    Reshape::Insert(axis, index + 1)
}

fn at_cursor(
    call: &Call,
    axis: Axis,
    change: fn(Axis, usize) -> Reshape,
) -> Result<Outcome, Error> {
    let place = call.puzzle.cells().nearest(call.cursor);
    let place = place.ok_or_else(|| Error::new("there is no cell here"))?;
    reshape(call, change(axis, place.along(axis)))
}

fn reshape(call: &Call, reshape: Reshape) -> Result<Outcome, Error> {
    Ok(Outcome::edits(call.puzzle.reshape(reshape)?))
}
