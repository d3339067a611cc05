mod steps;
mod texts;

use fastrand::Rng;

use super::*;
use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Color, board};
use crate::puzzles::ohno::ide::info::forced_rows;
use crate::puzzles::ohno::{brute_force, generate, solver};
use crate::testing::board_cases;

/// Shows each hint with the board that it is for, and returns the board at the end.
fn for_each_hint(mut board: Board, mut visit: impl FnMut(&Board, &Hint)) -> Board {
    for hint in hints(&board, &Budget::unlimited()).map(Result::unwrap) {
        visit(&board, &hint);
        for &at in &hint.cells {
            board[at] = hint.color.into();
        }
    }
    board
}

/// Plays all the hints, checks each and the difficulty, and returns the colours at the end.
fn play(start: &Board) -> Grid<Option<Color>> {
    let mut hardest = Difficulty::Easy;
    let board = for_each_hint(start.clone(), |board, hint| {
        assert_follows_from_its_clues(board, hint);
        steps::assert_steps_hold(board, hint);
        hardest = hardest.max(hint.technique.difficulty());
    });
    if !board.cells().contains(&Cell::Undecided) {
        let solution = board.map(|cell| cell.color().unwrap());
        assert_eq!(difficulty(start, &solution, &Budget::unlimited()), Ok(hardest), "{start:?}");
    }
    board.map(|cell| cell.color())
}

fn assert_follows_from_its_clues(board: &Board, hint: &Hint) {
    assert!(!hint.cells.is_empty(), "{hint:?}");
    assert!(hint.clues.iter().all(|&at| board[at].is_clue()), "{hint:?}");
    for &cell in &hint.cells {
        assert_eq!(board[cell], Cell::Undecided, "{hint:?}");
        let denial = Grid::from_fn(board.width(), board.height(), |at| match board[at] {
            _ if at == cell => hint.color.opposite().into(),
            Cell::Clue(_) if !hint.clues.contains(&at) => Cell::Blue,
            other => other,
        });
        assert_eq!(solver::count(&denial, 1, &Budget::unlimited()), Ok(0), "{hint:?}");
    }
}

fn new_board(side: usize, difficulty: Difficulty, seed: u64) -> Board {
    let wanted = generate::Wanted::new(side, side, Some(difficulty));
    generate::generate(wanted, seed, &Budget::unlimited()).unwrap()
}

fn first_hint(board: &Board) -> Hint {
    hints(board, &Budget::unlimited()).next().unwrap().unwrap()
}

#[test]
fn hints_end_at_the_forced_cells_of_the_recorded_cases() {
    for case in board_cases() {
        let board = board(&case.text);
        if case.verdict != "none" && board.width() <= 15 {
            assert_eq!(Some(forced_rows(&play(&board))), case.forced, "{}", case.name);
        }
    }
}

#[test]
fn hints_agree_with_brute_force() {
    for board in brute_force::small_boards(3000) {
        let solutions = brute_force::solutions(&board);
        if solutions.is_empty() {
            // Hints promise nothing without a solution, but they must end.
            hints(&board, &Budget::unlimited()).for_each(drop);
        } else {
            assert_eq!(play(&board), brute_force::forced(&solutions), "{board:?}");
        }
    }
}

#[test]
fn hints_agree_with_the_solver_on_boards_with_plain_blues() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::unlimited());
    for _ in 0..1500 {
        let board = brute_force::solvable_board(rng.usize(4..=7), rng.usize(4..=7), &mut rng);
        let known = solver::solutions(&board, 1, &budget).unwrap();
        assert_eq!(Ok(play(&board)), solver::forced(&board, &known, &budget), "{board:?}");
    }
}

/// The editor asks afresh after each hint, and the command line asks once.
#[test]
fn a_hint_depends_on_the_board_alone() {
    for (seed, difficulty) in (0..12).zip(Difficulty::ALL.into_iter().cycle()) {
        let board = new_board(8, difficulty, seed);
        for_each_hint(board, |board, hint| assert_eq!(hint, &first_hint(board)));
    }
}

/// Red, but for a first row and column in which every other cell is blue.
fn dotted_corner(side: usize) -> Board {
    let mut board = Grid::filled(side, side, Cell::Red);
    for index in 0..side {
        let cell = if index % 2 == 0 { Cell::Blue } else { Cell::Undecided };
        (board[Pos::new(0, index)], board[Pos::new(index, 0)]) = (cell, cell);
    }
    board
}

#[test]
fn a_clue_can_see_across_the_largest_board() {
    let mut board = dotted_corner(256);
    board[Pos::new(0, 0)] = Cell::Clue(510);
    assert_eq!(blues_hinted(&board), 256);

    // A view is even unless it is a whole 255, which now only the row's can be: 301 is 255 + 46.
    board[Pos::new(255, 0)] = Cell::Red;
    board[Pos::new(0, 0)] = Cell::Clue(301);
    assert_eq!(blues_hinted(&board), 128 + 23);
}

fn blues_hinted(board: &Board) -> usize {
    let hints = hints(board, &Budget::unlimited()).map(Result::unwrap);
    hints
        .filter(|hint| hint.color == Color::Blue && !hint.clues.is_empty())
        .map(|hint| hint.cells.len())
        .sum()
}

#[test]
fn hints_end_even_if_a_clue_fits_no_board() {
    assert!(hints(&board("65535 . .\n. . ."), &Budget::unlimited()).all(|hint| hint.is_ok()));
}

#[test]
fn a_spent_budget_gives_one_error() {
    let (board, spent) = (board("1.\n.."), Budget::spent());
    assert_eq!(hints(&board, &spent).collect::<Vec<_>>(), [Err(GaveUp)]);
    assert_eq!(difficulty(&board, &board.map(|_| Color::Red), &spent), Err(GaveUp));
}
