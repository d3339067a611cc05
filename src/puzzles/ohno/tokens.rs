//! The semantic tokens of boards.

use crate::language::TokenKind;

pub const RED: &TokenKind = &TokenKind::new("red", "keyword", "A red cell");
pub const BLUE: &TokenKind = &TokenKind::new("blue", "type", "A blue cell");
pub const CLUE: &TokenKind = &TokenKind::new("clue", "number", "A blue cell with a number");
pub const UNDECIDED: &TokenKind =
    &TokenKind::new("undecided", "comment", "A cell that has no colour yet");
pub const SATISFIED: &TokenKind =
    &TokenKind::new("satisfied", "readonly", "A clue that sees its number and can see no more");

pub const TYPES: &[&TokenKind] = &[RED, BLUE, CLUE, UNDECIDED];
pub const MODIFIERS: &[&TokenKind] = &[SATISFIED];
