//! What a setter can ask of a board, from the words in which it is asked.

use crate::grid::Grid;
use crate::puzzle::{Choice, Error, Options, Parameter};
use crate::puzzles::ohno::board::Cell;
use crate::puzzles::ohno::hints::Difficulty;
use crate::puzzles::ohno::symmetry::Symmetry;
use crate::syntax::grid::Symbol;
use crate::text::{is_filler, lines, plural, quoted};

pub const DIFFICULTY: Parameter = Parameter {
    name: "difficulty",
    title: "Difficulty",
    default: None,
    advice: None,
    choices: &[
        Choice::new("easy", "Easy").described("the plain rules are enough"),
        Choice::new("medium", "Medium").described("weigh all the ways to meet one clue"),
        Choice::new("hard", "Hard").described("suppose a colour, and follow it to a contradiction"),
        Choice::new("expert", "Expert").described("deeper still"),
    ],
};

pub const SYMMETRY: Parameter = Parameter {
    name: "symmetry",
    title: "Symmetry of the Givens",
    default: None,
    advice: None,
    choices: &[
        Choice::new("rotate", "Rotate").described("the same places after a half turn"),
        Choice::new("mirror", "Mirror").described("the same places left and right"),
    ],
};

pub fn difficulty(options: &Options) -> Result<Option<Difficulty>, Error> {
    let known = Difficulty::ALL.map(|difficulty| (difficulty.name(), difficulty));
    options.choice("difficulty", &known)
}

pub fn symmetry(options: &Options) -> Result<Option<Symmetry>, Error> {
    let known =
        [("rotate", Symmetry::Rotate), ("mirror", Symmetry::Mirror), ("none", Symmetry::None)];
    options.choice("symmetry", &known)
}

pub fn max_steps(options: &Options) -> Result<Option<usize>, Error> {
    let parse = |steps: &str| {
        steps.parse().map_err(|_| Error::new(format!("{} is not a number of steps", quoted(steps))))
    };
    options.get("max-steps").map(parse).transpose()
}

/// The places where a text has anything but `.`. Its cells are single characters, or else separated.
pub fn pattern(text: &str) -> Result<Grid<bool>, Error> {
    let longest = Cell::MAX_SIDE;
    let (mut places, mut width, mut height) = (Vec::new(), 0, 0);
    let mut is_closed = false;
    for (line, number) in lines(text, 0).zip(1..) {
        let row = line.content.of(text);
        if row.chars().all(is_filler) {
            continue;
        }
        if line.is_separator(text) && row.chars().count() != width {
            is_closed = height > 0;
            continue;
        }
        if is_closed {
            return Err(Error::new(format!("a second pattern starts on line {number}: give one")));
        }
        if row.contains(is_filler) {
            let cells = row.split(is_filler).filter(|cell| !cell.is_empty());
            places.extend(cells.map(|cell| cell != "."));
        } else {
            places.extend(row.chars().map(|cell| cell != '.'));
        }
        let length = places.len() - width * height;
        if height > 0 && length != width {
            let cells = plural(length, "cell");
            return Err(Error::new(format!(
                "line {number} of the pattern has {cells}, but its first row has {width}"
            )));
        }
        (width, height) = (length, height + 1);
        if width.max(height) > longest {
            return Err(Error::too_large(format!("a pattern may have {longest} cells a side")));
        }
    }
    if height == 0 {
        return Err(Error::new("the pattern is empty: draw it in rows of `.` and `x`"));
    }
    Ok(Grid::from_cells(width, height, places))
}
