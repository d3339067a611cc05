//! Puzzle files on disk: writing, finding and watching them.

mod interrupt;
mod policies;
mod save;
mod tracker;
mod walk;

pub use policies::{Policies, PolicyFile};
pub use save::{create, replace};
pub use tracker::{Changes, SETTLING_TIME, Touch, Tracker};
pub use walk::{Ignored, Listing, language_of, puzzle_files, repository_of};
