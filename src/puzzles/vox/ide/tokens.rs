//! The semantic tokens of models.

use crate::puzzle::TokenKind;

pub const SOLID: &TokenKind = &TokenKind::new("solid", "number", "A solid voxel");
pub const EMPTY: &TokenKind = &TokenKind::new("empty", "comment", "An empty voxel");

pub const TYPES: &[&TokenKind] = &[SOLID, EMPTY];
