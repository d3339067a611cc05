//! The text that all puzzles share: grids, directives, titles and dividers.

pub mod allow;
pub mod conflict;
pub mod directive;
pub mod divider;
pub mod grid;
pub mod title;
