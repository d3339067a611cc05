//! What an editor shows of a room.

pub mod diagnostics;
pub mod guide;
pub mod hover;
pub mod looks;
pub mod tokens;
