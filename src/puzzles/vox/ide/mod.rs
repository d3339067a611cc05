//! What an editor shows of a model.

pub mod picture;
pub mod tokens;
