//! What an editor shows of a room.

pub mod diagnostics;
pub mod hover;
pub mod picture;
pub mod tokens;
