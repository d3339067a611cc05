//! Diagnostic codes, and those that all puzzles share. Each puzzle declares its own too.

use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    pub code: &'static str,
    pub severity: Severity,
    /// When it is reported, and how it can be fixed, as `docs/rules.md` says.
    pub when: &'static str,
    pub fixes: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Information,
    /// Of something that is not needed, which editors fade.
    Hint,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Information => "information",
            Self::Hint => "hint",
        }
    }
}

/// Declares a constant for each rule, and `ALL`.
macro_rules! declare_rules {
    ($($name:ident = $code:literal, $severity:ident, $when:literal, $fixes:literal;)*) => {
        $(
            #[doc = $when]
            pub const $name: &$crate::puzzle::Rule = &$crate::puzzle::Rule {
                code: $code,
                severity: $crate::puzzle::Severity::$severity,
                when: $when,
                fixes: $fixes,
            };
        )*

        pub const ALL: &[&$crate::puzzle::Rule] = &[$($name),*];
    };
}

pub(crate) use declare_rules;

declare_rules! {
    UNKNOWN_CELL = "unknown-cell", Error,
        "A character is not a cell, or could mean several.",
        "Replace or remove it, or every use of it; read every `0` and `-1` one way.";
    RAGGED_ROW = "ragged-row", Error,
        "A row is longer or shorter than the others, or a size line does not match its board.",
        "Pad or trim the row; pad the others; make a note a comment; remove the size line.";
    TOO_LARGE = "too-large", Error,
        "A file or puzzle is past a limit.",
        "";
    MERGE_CONFLICT = "merge-conflict", Error,
        "The file has Git's conflict markers. Nothing reads or rewrites it until they are gone.",
        "";
    TITLE_LINE = "title-line", Warning,
        "A title or Markdown fence stands around the puzzle, which is read without it.",
        "Make the title a comment (safe); remove the fence (safe).";
    BLANK_ROW = "blank-row", Warning,
        "A blank line stands inside a grid, which is read as one.",
        "Remove it; make it `===`.";
    SIZE_OR_ROW = "size-or-row", Warning,
        "A first line such as `3x3` gives the board's size and is a valid row too. It is read as a row.",
        "Remove it; spell it as a row.";
    DAMAGED_FILE = "damaged-file", Warning,
        "`check` cannot read a binary file, because it is damaged or past a limit.",
        "";
    BAD_DIRECTIVE = "bad-directive", Warning,
        "A `// @…` line is unknown or out of place, or a game's givens do not fit its board.",
        "Make it a plain comment; remove it.";
    FOREIGN_FORMAT = "foreign-format", Warning,
        "The text is another program's, such as JSON. It is read as the puzzles in it.",
        "Rewrite it as puzzle text.";
    OTHER_READING = "other-reading", Warning,
        "The text can be read, but was likely meant another way.",
        "Choose the other reading.";
    NOT_A_PUZZLE = "not-a-puzzle", Error,
        "The text is something else, such as a drawing, a list of cells or binary data.",
        "";
    DUPLICATE_PUZZLE = "duplicate-puzzle", Warning,
        "A board repeats an earlier one in its file, perhaps turned or mirrored.",
        "";
    GAVE_UP = "gave-up", Information,
        "A search ran out of time. It says what is known, and is never a verdict.",
        "";
}
