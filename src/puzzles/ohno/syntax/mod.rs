//! How boards are written, by us and by others.

pub mod ambiguities;

use std::sync::LazyLock;

use super::board::Cell;
use crate::syntax::grid::{Alphabet, Symbol};

impl Symbol for Cell {
    const BLANK: Self = Self::Undecided;
    const NOUN: &str = "board";
    const MAX_SIDE: usize = 256;
    const LEGEND: &str = "`.` for undecided, `#` for red, `O` for blue or a clue from 1 up";
    const SYMBOLS: &[(Self, &str, &str)] = &[
        (Self::Undecided, "undecided", ".?_-·"),
        (Self::Red, "red", "#rRxX■"),
        (Self::Blue, "blue", "OobB"),
    ];
    const AMBIGUOUS: &[&str] = &["0", "-1"];
    const SOLVED: Self = Self::Blue;

    fn alphabet() -> &'static Alphabet<Self> {
        static ALPHABET: LazyLock<Alphabet<Cell>> = LazyLock::new(Alphabet::new);
        &ALPHABET
    }

    fn from_number(number: u16) -> Option<Self> {
        (number > 0).then_some(Self::Clue(number))
    }

    fn number(self) -> Option<u16> {
        if let Self::Clue(number) = self { Some(number) } else { None }
    }
}

/// A given in words: "the 3", "the red".
pub fn named(cell: Cell) -> String {
    match (cell, cell.color()) {
        (Cell::Clue(number), _) => format!("the {number}"),
        (_, Some(color)) => format!("the {}", color.name()),
        (_, None) => "the cell".into(),
    }
}
