//! What the server knows of the files that are not open.

pub mod configs;
pub mod scan;
pub mod titles;
