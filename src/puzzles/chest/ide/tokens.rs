//! The semantic tokens of rooms.

use crate::puzzle::TokenKind;

pub const CHEST: &TokenKind = &TokenKind::new("chest", "type", "A single chest");
pub const DOUBLE_CHEST: &TokenKind =
    &TokenKind::new("doubleChest", "function", "Half of a double chest");
pub const WALL: &TokenKind = &TokenKind::new("wall", "keyword", "A wall");
pub const PLACEABLE: &TokenKind =
    &TokenKind::new("placeable", "string", "Floor that is marked as placeable");
pub const FLOOR: &TokenKind = &TokenKind::new("floor", "comment", "Free floor");

pub const TYPES: &[&TokenKind] = &[CHEST, DOUBLE_CHEST, WALL, PLACEABLE, FLOOR];
