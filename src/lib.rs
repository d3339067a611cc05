//! A language server and command line for chest layouts, ASCII voxel models and 0h n0 boards.
//!
//! The interface is the `puzzle-lsp` binary; this library exists only to be it.

#![cfg_attr(
    not(feature = "native"),
    allow(unused, reason = "much of the core serves the command line")
)]

mod analysis;
mod cdcl;
#[cfg(feature = "native")]
mod cli;
mod config;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod grid;
mod host;
mod ide;
mod import;
mod lsp;
mod puzzle;
mod puzzles;
mod render;
mod rng;
mod syntax;
#[cfg(test)]
mod testing;
mod text;
mod voxels;

#[cfg(feature = "native")]
pub use crate::cli::run;
