//! A language server and command line for chest layouts, ASCII voxel models and 0h n0 boards.
//!
//! The interface is the `puzzle-lsp` binary; this library exists only to be it.

#![cfg_attr(
    not(feature = "native"),
    allow(unused, reason = "much of the core serves the command line")
)]

mod analysis;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(feature = "native")]
mod cli;
mod engine;
mod features;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod grid;
mod language;
mod lsp;
#[cfg(feature = "native")]
mod native;
mod policy;
mod puzzles;
#[cfg(test)]
mod testing;
mod text;
#[cfg(feature = "native")]
mod workspace;

#[cfg(feature = "native")]
pub use cli::run;
