//! The easy and medium techniques, each of which looks from a single cell: its *source*.

use super::sight::{Arm, Sight};
use super::{Technique, ways};
use crate::grid::{Direction, Pos};
use crate::puzzles::ohno::board::{Board, Cell, Color};

pub struct Deduction {
    pub source: Pos,
    pub technique: Technique,
    /// Undecided, in reading order, and never empty.
    pub cells: Vec<Pos>,
    pub color: Color,
}

/// What follows at `source`, easiest first. Nothing does where its rule is broken.
pub fn deductions(board: &Board, source: Pos) -> Vec<Deduction> {
    let mut found = Vec::new();
    let mut add = |technique, color, mut cells: Vec<Pos>| {
        cells.retain(|&at| board[at] == Cell::Undecided);
        cells.sort();
        if !cells.is_empty() {
            found.push(Deduction { source, technique, cells, color });
        }
    };
    match board[source] {
        Cell::Clue(number) => clue_deductions(board, source, number, add),
        _ => match company(board, source) {
            Company::ShutIn => add(Technique::ShutIn, Color::Red, vec![source]),
            Company::Needs(neighbor) => add(Technique::LonelyBlue, Color::Blue, vec![neighbor]),
            Company::Fine | Company::Isolated => {}
        },
    }
    found.sort_by_key(|deduction| deduction.technique);
    found
}

fn clue_deductions(
    board: &Board,
    clue: Pos,
    number: u16,
    mut add: impl FnMut(Technique, Color, Vec<Pos>),
) {
    let Some(demands) = ways::demands(board, clue, number) else { return };
    let sight = Sight::of(board, clue, number);
    let first = |arm: Arm, count| board.ray(clue, arm.direction).take(count);
    let after = |arm: Arm, count| board.ray(clue, arm.direction).nth(count);

    if sight.seen() == sight.number {
        let ends = sight.open_arms().filter_map(|arm| after(arm, arm.seen));
        return add(Technique::Complete, Color::Red, ends.collect());
    }
    let one_way = sight.open_arms().count() == 1;
    for arm in sight.open_arms() {
        if sight.overshoots(arm) {
            add(Technique::Overshoot, Color::Red, Vec::from_iter(after(arm, arm.seen)));
        }
        if sight.shortfall(arm) > arm.seen {
            let technique = if one_way { Technique::OneWay } else { Technique::Shortfall };
            add(technique, Color::Blue, first(arm, sight.shortfall(arm)).collect());
        }
    }
    // Where a single way is left, one reason serves all four directions.
    let together = if demands.iter().all(|demand| demand.exact) { 4 } else { 1 };
    let arms: Vec<_> = sight.arms.into_iter().zip(demands).collect();
    for arms in arms.chunks(together) {
        let blues = arms.iter().flat_map(|&(arm, demand)| first(arm, demand.least));
        add(Technique::AllWays, Color::Blue, blues.collect());
        let exact = arms.iter().filter(|(_, demand)| demand.exact);
        let reds = exact.filter_map(|&(arm, demand)| after(arm, demand.least));
        add(Technique::AllWays, Color::Red, reds.collect());
    }
}

/// Whether the rule at `source` can no longer be met, however the undecided cells are coloured.
pub fn is_broken(board: &Board, source: Pos) -> bool {
    match board[source] {
        Cell::Clue(number) => ways::demands(board, source, number).is_none(),
        _ => company(board, source) == Company::Isolated,
    }
}

/// How a cell without a number stands with the rule that every blue sees another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Company {
    Fine,
    /// Undecided, among reds.
    ShutIn,
    /// Blue, and only this undecided neighbour is not red.
    Needs(Pos),
    /// Blue, among reds.
    Isolated,
}

pub fn company(board: &Board, at: Pos) -> Company {
    if board[at] == Cell::Red {
        return Company::Fine;
    }
    let blue = board[at] != Cell::Undecided;
    let mut open = board.neighbors(at).filter(|&neighbor| board[neighbor] != Cell::Red);
    match open.next() {
        None if blue => Company::Isolated,
        None => Company::ShutIn,
        Some(only) if blue && board[only] == Cell::Undecided && open.next().is_none() => {
            Company::Needs(only)
        }
        Some(_) => Company::Fine,
    }
}

/// The first cell that is not blue in each direction from `at`: where its view ends for now.
pub fn view_ends(board: &Board, at: Pos) -> impl Iterator<Item = Pos> {
    Direction::ALL.into_iter().filter_map(move |direction| {
        board.ray(at, direction).find(|&at| board[at].color() != Some(Color::Blue))
    })
}
