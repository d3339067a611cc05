//! All the ways in which one clue can be met.

use super::lengths::Lengths;
use super::sight::Demand;
use crate::grid::{Direction, Pos};
use crate::puzzles::ohno::board::{Board, Color};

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
        let mut choices = [Lengths::EMPTY; 4];
        for (lengths, direction) in choices.iter_mut().zip(Direction::ALL) {
            let mut end = at;
            for length in 0..=number {
                match board.step(end, direction).map(|next| (next, board[next].color())) {
                    None | Some((_, Some(Color::Red))) => {
                        lengths.insert(length);
                        break;
                    }
                    Some((next, color)) => {
                        if color.is_none() {
                            lengths.insert(length);
                        }
                        end = next;
                    }
                }
            }
        }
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
        let mut fitting = own.iter().filter(|length| others.contains(self.number - length));
        Some(Demand { least: fitting.next()?, exact: fitting.next().is_none() })
    }
}
