//! 0h n0, for someone who has never seen it.

use super::looks;
use crate::puzzle::Guide;

pub const GUIDE: Guide = Guide {
    heading: "0h n0",
    about: "A logic puzzle in which each number counts the blues that it sees. Solve colours every cell.",
    rules: &[
        (
            "Make every cell red or blue. Reds are the squares, and blues are the discs.",
            Some("OO#."),
        ),
        (
            "A number is a blue that sees exactly that many other blues in its row and column.",
            Some("#O#\nO3O"),
        ),
        ("A red blocks the view.", Some("1O#OO")),
        ("Every blue sees at least one other.", Some("#OO#")),
    ],
    legend: looks::legend,
};
