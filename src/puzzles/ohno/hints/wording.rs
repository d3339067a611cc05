//! The English for a deduction and for a broken rule, as clauses that start in lower case.

use super::Technique;
use super::rules::Deduction;
use super::sight::Sight;
use super::ways::{self, Ways};
use crate::grid::{Direction, Pos};
use crate::puzzles::ohno::board::{Board, Cell, Color};
use crate::puzzles::ohno::syntax::named;
use crate::text::{list, plural};

/// A step must fit beside the board.
const MAX_WORDS: usize = 50;
/// More clues than this are counted, not listed.
const MAX_CLUES_LISTED: usize = 8;

/// How much a sentence spells out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// Without lists of clues, or of the lengths that a clue could see.
    Brief,
    /// Without lists of cells either.
    Least,
}

/// The fullest wording that a step has room for.
pub fn fitted(words: impl Fn(Detail) -> String) -> String {
    let mut fuller = [Detail::Full, Detail::Brief].into_iter().map(&words);
    let fitting = fuller.find(|text| text.split(' ').count() <= MAX_WORDS);
    fitting.unwrap_or_else(|| words(Detail::Least))
}

/// What to ask oneself, to find a deduction without being told it.
pub fn question(technique: Technique) -> &'static str {
    match technique {
        Technique::Complete => "How many blues does it see already?",
        Technique::OneWay => "Where can it find the blues that it still needs?",
        Technique::ShutIn => "What would a blue see from there?",
        Technique::LonelyBlue => "Every blue must see another.",
        Technique::Overshoot => "What would it see if its view grew by one cell?",
        Technique::Shortfall => "How much room does it have in each direction?",
        _ => "How far could it see in each direction, and which of those lengths add up?",
    }
}

/// The reason for a deduction, and its conclusion, with `subject` as the name of its source.
pub fn deduction(board: &Board, deduction: &Deduction, subject: &str, detail: Detail) -> String {
    let Deduction { source, technique, ref cells, color } = *deduction;
    let conclusion = match technique {
        Technique::Overshoot => "that cell is red".into(),
        Technique::ShutIn => "it is red".into(),
        _ if detail == Detail::Least => cells_are(deduction, detail),
        _ => format!("{} {} {}", cells_from(source, cells), verb(cells), color.name()),
    };
    format!("{subject} {}, so {conclusion}", reason(board, deduction, detail))
}

/// The reason for a deduction, with the conclusion left to the reader.
pub fn reason_alone(board: &Board, deduction: &Deduction, detail: Detail) -> String {
    let ending = match deduction.technique {
        Technique::Complete => ", and may see no more",
        Technique::Overshoot => ", which is too many",
        _ => "",
    };
    format!("{} {}{ending}", subject(board, deduction.source), reason(board, deduction, detail))
}

/// A deduction's conclusion, for a sentence that does not name its source.
pub fn cells_are(deduction: &Deduction, detail: Detail) -> String {
    let Deduction { source, ref cells, color, .. } = *deduction;
    let cells = match cells[..] {
        [only] => return cell_is(only, color),
        _ if detail == Detail::Least => format!("{} cells in line with {source}", cells.len()),
        _ => format!("the cells {}", places(source, cells)),
    };
    format!("{cells} are {}", color.name())
}

fn verb(cells: &[Pos]) -> &'static str {
    if cells.len() == 1 { "is" } else { "are" }
}

fn reason(board: &Board, deduction: &Deduction, detail: Detail) -> String {
    match board[deduction.source] {
        Cell::Clue(number) => clue_reason(board, deduction, number, detail),
        Cell::Undecided => "is shut in, and a blue there would see no other blue".into(),
        Cell::Blue | Cell::Red => "must see another blue and has only one way left".into(),
    }
}

fn clue_reason(board: &Board, deduction: &Deduction, number: u16, detail: Detail) -> String {
    let Deduction { source, technique, ref cells, color } = *deduction;
    let sight = Sight::of(board, source, number);
    let index = arm_towards(source, cells[0]);
    let arm = sight.arms[index];
    let side = side(arm.direction);
    match technique {
        Technique::Complete => format!("already sees {}", plural(sight.seen(), "blue")),
        Technique::OneWay if sight.seen() == 0 => {
            format!("must find {} and has room only {side}", plural(sight.number, "blue"))
        }
        Technique::OneWay => format!(
            "sees {}, needs {} more and has room only {side}",
            plural(sight.seen(), "blue"),
            sight.number - sight.seen()
        ),
        Technique::Overshoot => format!(
            "would see {} if {} were blue",
            sight.seen() + arm.gain,
            cells_from(source, cells)
        ),
        Technique::Shortfall => format!(
            "can see at most {} in the other directions and needs at least {} {side}",
            sight.reach_without(arm),
            sight.shortfall(arm)
        ),
        _ if sight.reach_without(arm) == 0 => {
            format!("has room only {side} and must see exactly {number} there")
        }
        _ => {
            let demands = ways::demands(board, source, number).unwrap_or_default();
            let share = match (color, demands[index].least) {
                (Color::Red, 0) => "none".to_owned(),
                (Color::Red, length) => format!("exactly {length}"),
                (Color::Blue, length) => format!("at least {length}"),
            };
            let is_only_way = demands.iter().all(|demand| demand.exact);
            let arms = sight.arms.into_iter().zip(demands).filter(|(arm, _)| arm.reach > 0);
            match (detail, is_only_way) {
                (Detail::Full, true) => {
                    let terms: Vec<_> = arms.map(|(_, demand)| demand.least.to_string()).collect();
                    format!("{}; only {} makes {number}", choices(board, source), terms.join(" + "))
                }
                (Detail::Full, false) => {
                    let choices = choices(board, source);
                    format!("{choices}; every way to make {number} takes {share} {side}")
                }
                (_, true) => {
                    let terms = arms.filter(|(_, demand)| demand.least > 0).map(|(arm, demand)| {
                        format!("{} {}", demand.least, self::side(arm.direction))
                    });
                    format!("can reach exactly {number} only by seeing {}", list(terms, "and"))
                }
                (_, false) => format!("can reach exactly {number} only by seeing {share} {side}"),
            }
        }
    }
}

/// Why the rule at `source` cannot be met.
pub fn violation(board: &Board, source: Pos, detail: Detail) -> String {
    let subject = subject(board, source);
    let Cell::Clue(number) = board[source] else {
        return format!("{subject} is shut in and sees no other blue");
    };
    let sight = Sight::of(board, source, number);
    if sight.seen() > sight.number {
        format!("{subject} sees {}, which is too many", sight.seen())
    } else if sight.reach() == 0 {
        format!("{subject} is shut in and sees nothing")
    } else if sight.reach() < sight.number {
        format!("{subject} can see at most {}, which is too few", sight.reach())
    } else if detail == Detail::Full {
        format!("{subject} {}, and no choice among these makes {number}", choices(board, source))
    } else {
        format!("{subject} cannot see exactly {number}, wherever its views end")
    }
}

/// What a search could not meet.
pub fn demands(board: &Board, clues: &[Pos], detail: Detail) -> String {
    match clues.len() {
        0 | 1 => rules_used(board, clues, detail),
        2..=MAX_CLUES_LISTED if detail == Detail::Full => {
            format!("{} together", rules_used(board, clues, detail))
        }
        count => format!("all {count} clues that this hint rests on"),
    }
}

/// What a hint rests on.
pub fn rules_used(board: &Board, clues: &[Pos], detail: Detail) -> String {
    match clues.len() {
        0 => "the rule that every blue sees another".to_owned(),
        1 => subject(board, clues[0]),
        2..=MAX_CLUES_LISTED if detail == Detail::Full => {
            list(clues.iter().map(|&clue| subject(board, clue)), "and")
        }
        _ => "the marked clues".to_owned(),
    }
}

/// How far a clue could see, whatever its number, in each direction that is not walled off.
fn choices(board: &Board, clue: Pos) -> String {
    let ways = <Ways>::of(board, clue, u16::MAX);
    let choices =
        Direction::ALL.into_iter().zip(ways.choices).filter_map(|(direction, lengths)| {
            let lengths: Vec<_> = lengths.iter().collect();
            (lengths != [0]).then(|| format!("{} {}", numbers(lengths, "or"), side(direction)))
        });
    format!("could see {}", list(choices, "and"))
}

pub fn subject(board: &Board, at: Pos) -> String {
    format!("{} at {at}", named(board[at]))
}

/// A shorter name for a clue that the sentence before was about.
pub fn subject_again(board: &Board, at: Pos) -> String {
    match board[at] {
        Cell::Clue(number) => format!("the same {number}"),
        _ => subject(board, at),
    }
}

pub fn cell_is(at: Pos, color: Color) -> String {
    format!("the cell at {at} is {}", color.name())
}

/// Names cells that are in line with `source`, which the sentence has named already.
fn cells_from(source: Pos, cells: &[Pos]) -> String {
    let beside = |at: &Pos| at.row.abs_diff(source.row) + at.col.abs_diff(source.col) == 1;
    let side_of = |&at: &Pos| side(Direction::ALL[arm_towards(source, at)]);
    let places = if cells.iter().all(beside) {
        list(cells.iter().map(side_of), "and")
    } else {
        places(source, cells)
    };
    format!("the {} {places}", if cells.len() == 1 { "cell" } else { "cells" })
}

/// The rows and columns of cells that are in line with `source`.
fn places(source: Pos, cells: &[Pos]) -> String {
    if let [a, b] = cells
        && a.row != b.row
        && a.col != b.col
    {
        return format!("at {a} and at {b}");
    }
    let (across, down): (Vec<Pos>, Vec<Pos>) = cells.iter().partition(|at| at.row == source.row);
    let lines = [across, down].into_iter().filter_map(|line| in_line(&line));
    lines.collect::<Vec<_>>().join(", and ")
}

/// Where cells of one row or one column are.
fn in_line(cells: &[Pos]) -> Option<String> {
    let along =
        |place: fn(&Pos) -> usize| numbers(cells.iter().map(|at| place(at) + 1).collect(), "and");
    Some(match cells {
        [] => return None,
        [only] => format!("at {only}"),
        [first, second, ..] if first.row == second.row => {
            format!("at row {}, columns {}", first.row + 1, along(|at| at.col))
        }
        [first, ..] => format!("at rows {} of column {}", along(|at| at.row), first.col + 1),
    })
}

/// The place in `Direction::ALL` of the direction from one cell to another in its row or column.
fn arm_towards(from: Pos, to: Pos) -> usize {
    let leads_there = |direction| match direction {
        Direction::Up => to.row < from.row,
        Direction::Down => to.row > from.row,
        Direction::Left => to.col < from.col,
        Direction::Right => to.col > from.col,
    };
    Direction::ALL.into_iter().position(leads_there).unwrap_or_default()
}

fn side(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "above it",
        Direction::Down => "below it",
        Direction::Left => "to its left",
        Direction::Right => "to its right",
    }
}

/// Rising numbers, with runs drawn together: "0, 1 or 3 to 6".
fn numbers(numbers: Vec<usize>, conjunction: &str) -> String {
    let items = numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(usize::to_string).collect(),
    });
    list(items, conjunction)
}
