//! The diagnostic codes of boards.

use crate::puzzle::rules::declare_rules;

declare_rules! {
    TOO_MANY = "ohno-too-many", Error,
        "A clue sees more blues than its number.",
        "Change the number; take back a blue.";
    TOO_FEW = "ohno-too-few", Error,
        "A clue can no longer see enough blues.",
        "Change the number; take back a red.";
    ISOLATED = "ohno-isolated", Error,
        "A blue is shut in, so it can see no other.",
        "Make it red; take back a red.";
    UNSOLVABLE = "ohno-unsolvable", Error,
        "There is no solution. The marked givens are the likely typo, or cannot hold together.",
        "Blank a given or change a number, each checked to leave a solution.";
    AMBIGUOUS = "ohno-ambiguous", Information,
        "There are several solutions.",
        "Make unique; fill the forced cells; write the next solution.";
    REDUNDANT = "ohno-redundant", Hint,
        "The solution stays unique without this given. Not shown on a board with an `O`.",
        "Blank it; remove redundant givens.";
    GIVEN_CHANGED = "ohno-given-changed", Error,
        "A given of a game has been changed, or a move is a number.",
        "Restore the cell.";
    HINT = "ohno-hint", Information,
        "The cells of a hint that was asked for.",
        "Apply the hint.";
    MISTAKE = "ohno-mistake", Warning,
        "The cells that \"Find my mistake\" would take back.",
        "Take them back.";
}
