//! What an editor shows of a model.

pub mod guide;
pub mod tokens;
