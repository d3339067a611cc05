//! The diagnostic codes of models.

use crate::puzzle::rules::declare_rules;

declare_rules! {
    SYNTAX = "vox-syntax", Error,
        "Brackets do not match, or are not three deep.",
        "Add, replace or remove a bracket or comma.";
    VALUE = "vox-value", Error,
        "A voxel is not 0 or 1.",
        "Make it 0 or 1.";
    SHAPE = "vox-shape", Error,
        "Rows or layers differ in size.",
        "Pad or trim the row or layer.";
    STALE_DRAWING = "vox-stale-drawing", Warning,
        "The drawing written below the model is out of date.",
        "Refresh it (safe, unless it was edited).";
}
