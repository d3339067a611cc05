//! What an editor shows of a board.

pub mod diagnostics;
pub mod export;
pub mod guide;
pub mod hover;
pub mod info;
pub mod looks;
pub mod tokens;
