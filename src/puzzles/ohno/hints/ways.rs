//! All the ways in which one clue can be met.

use super::lengths::Lengths;
use super::sight::Demand;
use crate::grid::{Direction, Pos};
use crate::puzzles::ohno::board::{Board, Cell};

/// A way is one length from each direction, the four adding up to the clue's number.
///
/// The default width holds anything that a clue can see on the largest board.
pub struct Ways<const WORDS: usize = 8> {
    number: usize,
    /// How far the clue could see in each of `Direction::ALL`. A view cannot end just before a blue.
    pub choices: [Lengths<WORDS>; 4],
}

/// What every way demands in each direction, or nothing if there is no way.
pub fn demands(board: &Board, at: Pos, number: u16) -> Option<[Demand; 4]> {
    // Searches spend most of their time here, and nearly every clue fits one word.
    if number < 64 {
        Ways::<1>::of(board, at, number).demands()
    } else {
        <Ways>::of(board, at, number).demands()
    }
}

impl<const WORDS: usize> Ways<WORDS> {
    pub fn of(board: &Board, at: Pos, number: u16) -> Self {
        let number = usize::from(number);
        let choices = [
            lengths(board, at, Direction::Up, number),
            lengths(board, at, Direction::Down, number),
            lengths(board, at, Direction::Left, number),
            lengths(board, at, Direction::Right, number),
        ];
        Self { number, choices }
    }

    pub fn demands(&self) -> Option<[Demand; 4]> {
        let [up, down, left, right] = self.choices;
        let (column, row) = (up.plus(down), left.plus(right));
        Some([
            self.demand(up, down.plus(row))?,
            self.demand(down, up.plus(row))?,
            self.demand(left, right.plus(column))?,
            self.demand(right, left.plus(column))?,
        ])
    }

    fn demand(&self, own: Lengths<WORDS>, others: Lengths<WORDS>) -> Option<Demand> {
        let mut demand = None;
        for length in own.iter() {
            if others.contains(self.number - length) {
                if let Some(Demand { least, .. }) = demand {
                    return Some(Demand { least, exact: false });
                }
                demand = Some(Demand { least: length, exact: true });
            }
        }
        demand
    }
}

/// The lengths, up to `most`, that a view in one direction could have.
#[inline(always)]
fn lengths<const WORDS: usize>(
    board: &Board,
    from: Pos,
    direction: Direction,
    most: usize,
) -> Lengths<WORDS> {
    let (mut lengths, mut length) = (Lengths::EMPTY, 0);
    for at in board.ray(from, direction) {
        match board[at] {
            Cell::Red => break,
            Cell::Undecided => lengths.insert(length),
            Cell::Blue | Cell::Clue(_) => {}
        }
        if length == most {
            return lengths;
        }
        length += 1;
    }
    lengths.insert(length);
    lengths
}
