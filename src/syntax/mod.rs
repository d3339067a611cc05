//! The text that all puzzles share: grids, directives and titles.

pub mod allow;
pub mod directive;
pub mod grid;
pub mod title;
