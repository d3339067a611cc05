//! What a cell sees as the board stands, and the rules that one cell alone can break.

use super::board::{Board, Cell, Color, Solution};
use crate::grid::{Direction, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    TooMany { clue: usize },
    TooFew { clue: usize },
    Isolated,
}

pub fn violations(board: &Board) -> impl Iterator<Item = (Pos, Violation)> {
    board.iter().filter_map(|(at, &cell)| Some((at, violation(board, at, cell)?)))
}

fn violation(board: &Board, at: Pos, cell: Cell) -> Option<Violation> {
    match cell {
        Cell::Undecided | Cell::Red => None,
        Cell::Blue => reachable(board, at).next().is_none().then_some(Violation::Isolated),
        Cell::Clue(clue) => {
            let clue = usize::from(clue);
            if seen(board, at).nth(clue).is_some() {
                Some(Violation::TooMany { clue })
            } else {
                reachable(board, at).nth(clue - 1).is_none().then_some(Violation::TooFew { clue })
            }
        }
    }
}

/// A clue that sees its number, with a red or the edge at the end of each line of sight.
pub fn is_satisfied(board: &Board, at: Pos) -> bool {
    let Cell::Clue(clue) = board[at] else { return false };
    let clue = usize::from(clue);
    seen(board, at).take(clue + 1).count() == clue && reachable(board, at).nth(clue).is_none()
}

pub fn seen(board: &Board, from: Pos) -> impl Iterator<Item = Pos> {
    Direction::ALL.into_iter().flat_map(move |direction| seen_toward(board, from, direction))
}

pub fn seen_toward(board: &Board, from: Pos, direction: Direction) -> impl Iterator<Item = Pos> {
    board.ray(from, direction).take_while(|&at| board[at].color() == Some(Color::Blue))
}

/// What the cell would see if every undecided cell were blue.
pub fn reachable(board: &Board, from: Pos) -> impl Iterator<Item = Pos> {
    Direction::ALL.into_iter().flat_map(move |direction| reachable_toward(board, from, direction))
}

pub fn reachable_toward(
    board: &Board,
    from: Pos,
    direction: Direction,
) -> impl Iterator<Item = Pos> {
    board.ray(from, direction).take_while(|&at| board[at] != Cell::Red)
}

/// The first red in each direction.
pub fn blockers(board: &Board, from: Pos) -> impl Iterator<Item = Pos> {
    let first_red = move |direction| board.ray(from, direction).find(|&at| board[at] == Cell::Red);
    Direction::ALL.into_iter().filter_map(first_red)
}

/// The clue that is true of `at` in `solution`, if that cell is blue.
pub fn true_clue(solution: &Solution, at: Pos) -> Option<u16> {
    let run = |way| solution.ray(at, way).take_while(|&next| solution[next] == Color::Blue).count();
    (solution[at] == Color::Blue).then(|| Direction::ALL.into_iter().map(run).sum::<usize>() as u16)
}

/// Whether `cell` is true of `at` in `solution`.
pub fn meets(solution: &Solution, at: Pos, cell: Cell) -> bool {
    match cell {
        Cell::Clue(number) => true_clue(solution, at) == Some(number),
        _ => cell.color().is_none_or(|color| color == solution[at]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::ohno::board::board;

    #[test]
    fn a_clue_is_satisfied_once_it_can_see_no_more() {
        let found =
            ["1O#", "1O", "1O.", "1.#"].map(|row| is_satisfied(&board(row), Pos::new(0, 0)));
        assert_eq!(found, [true, true, false, false]);
    }
}
