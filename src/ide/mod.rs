//! What an editor shows of one analysis, as plain data. Spans here count from the file's start.

pub mod actions;
pub mod cells;
pub mod cursor;
pub mod diagnostics;
pub mod directives;
pub mod hints;
pub mod inlays;
pub mod lenses;
pub mod outline;
pub mod preview;
pub mod scene;
pub mod settings;
pub mod titles;
pub mod tokens;
pub mod typing;

/// In a longer pack, a list such as its lenses covers this many puzzles around the last edit.
const MAX_PUZZLES_LISTED: usize = 5000;
