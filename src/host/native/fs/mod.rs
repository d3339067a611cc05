//! Puzzle files on disk: writing, finding and watching them.

pub mod configs;
mod links;
mod save;
mod tracker;
mod walk;

pub use configs::{ConfigFile, Configs};
pub use links::{leads_out_of, retain_distinct};
pub use save::{create, replace};
pub use tracker::{Changes, SETTLING_TIME, Touch, Tracker};
pub use walk::{Ignored, Listing, file_type_of, puzzle_files, repository_of};
