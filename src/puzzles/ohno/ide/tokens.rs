//! The semantic tokens of boards.

use crate::puzzle::TokenKind;

pub const RED: &TokenKind = &TokenKind::new("red", "keyword", "A red cell");
pub const BLUE: &TokenKind = &TokenKind::new("blue", "type", "A blue cell");
pub const CLUE: &TokenKind = &TokenKind::new("clue", "number", "A blue cell with a number");
pub const UNDECIDED: &TokenKind =
    &TokenKind::new("undecided", "comment", "A cell that has no colour yet");
pub const SATISFIED: &TokenKind =
    &TokenKind::new("satisfied", "readonly", "A clue that sees its number and can see no more");
pub const GIVEN: &TokenKind =
    &TokenKind::new("given", "static", "A cell of a game that is part of the puzzle, not a move");

pub const TYPES: &[&TokenKind] = &[RED, BLUE, CLUE, UNDECIDED];
pub const MODIFIERS: &[&TokenKind] = &[SATISFIED, GIVEN];

pub fn modifiers(is_satisfied: bool, is_given: bool) -> &'static [&'static TokenKind] {
    match (is_satisfied, is_given) {
        (true, true) => &[SATISFIED, GIVEN],
        (true, false) => &[SATISFIED],
        (false, true) => &[GIVEN],
        (false, false) => &[],
    }
}
