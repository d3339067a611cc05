//! What an editor shows of a board.

pub mod booklet;
pub mod diagnostics;
pub mod hover;
pub mod info;
pub mod picture;
pub mod tokens;
