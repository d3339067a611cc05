use std::collections::HashSet;

use fastrand::Rng;

use super::*;
use crate::grid::{Grid, Pos};
use crate::puzzles::ohno::board::{Cell, Color, board};
use crate::puzzles::ohno::brute_force;
use crate::puzzles::ohno::ide::info::forced_rows;
use crate::puzzles::ohno::sight::meets;
use crate::testing::{board_cases, check_property};

#[test]
fn recorded_cases_get_their_verdict_and_forced_cells() {
    let budget = Budget::unlimited();
    for case in board_cases() {
        let (name, board) = (&case.name, board(&case.text));
        let (word, known) = match verdict(&board, &budget).unwrap() {
            Verdict::None => ("none", vec![]),
            Verdict::Unique(only) => ("unique", vec![only]),
            Verdict::Multiple(first, second) => ("multiple", vec![first, second]),
        };
        assert_eq!(word, case.verdict, "{name}");
        assert!(known.iter().all(|solution| brute_force::solves(&board, solution)), "{name}");
        let found =
            (!known.is_empty()).then(|| forced_rows(&forced(&board, &known, &budget).unwrap()));
        assert_eq!(found, case.forced, "{name}");
    }
}

#[test]
fn small_boards_agree_with_brute_force() {
    let budget = Budget::unlimited();
    check_property(3000, brute_force::small_board(), |board| {
        let expected = brute_force::solutions(&board);
        let found = solutions(&board, usize::MAX, &budget).unwrap();
        assert_eq!(sorted(found.clone()), sorted(expected.clone()), "{board:?}");
        assert_eq!(sorted(searched(&board, usize::MAX)), sorted(expected.clone()), "{board:?}");
        assert_eq!(count(&board, 5, &budget), Ok(expected.len().min(5)), "{board:?}");

        let verdict_of_found = match found.as_slice() {
            [] => Verdict::None,
            [only] => Verdict::Unique(only.clone()),
            [first, second, ..] => Verdict::Multiple(first.clone(), second.clone()),
        };
        assert_eq!(verdict(&board, &budget), Ok(verdict_of_found), "{board:?}");

        if !expected.is_empty() {
            let shared = brute_force::forced(&expected);
            assert_eq!(forced(&board, &expected[..1], &budget), Ok(shared), "{board:?}");
        }
    });
}

#[test]
fn both_searches_agree_on_boards_too_large_for_brute_force() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1500 {
        let mut board = brute_force::solvable_board(rng.usize(4..=11), rng.usize(4..=11), &mut rng);
        let at = Pos::new(rng.usize(..board.height()), rng.usize(..board.width()));
        board[at] = Cell::Clue(rng.u16(1..8));
        let (found, searched) =
            (solutions(&board, 40, &Budget::unlimited()).unwrap(), searched(&board, 40));
        assert_eq!(found.len(), searched.len(), "{board:?}");
        for solutions in [found, searched] {
            assert!(solutions.iter().all(|it| brute_force::solves(&board, it)), "{board:?}");
            assert_eq!(HashSet::<&Solution>::from_iter(&solutions).len(), solutions.len());
        }
    }
}

#[test]
fn a_small_board_with_many_dead_ends_is_handed_over() {
    let board = board(
        ".  .  .  .  .  7  .  .  9  .  .
         .  .  .  .  .  .  .  .  .  .  .
         .  .  .  .  .  .  .  .  .  .  .
         . 12  .  .  .  .  .  .  .  .  .
         .  .  .  .  .  .  .  .  .  .  .
         .  .  .  .  6  .  6  .  .  7 11
         .  .  .  .  .  .  .  .  .  .  .
         .  .  .  .  .  6  .  .  6  .  .
         . 11  7  .  .  .  .  .  .  .  .
         .  .  .  .  . 10  . 11  .  .  .
         .  .  .  .  9  9  .  .  .  .  .",
    );
    let budget = Budget::unlimited();
    assert!(matches!(bitboard::enumerate(&board, &budget, |_| false), Ok(Outcome::Declined)));
    assert_eq!(count(&board, 30, &budget), Ok(30));
    assert_eq!(solutions(&board, 30, &budget), Ok(searched(&board, 30)));
}

#[test]
fn the_largest_empty_board_has_many_solutions_and_nothing_forced() {
    let (board, budget) = (Grid::filled(256, 256, Cell::Undecided), Budget::unlimited());
    assert_eq!(count(&board, 1000, &budget), Ok(1000));
    let known = solutions(&board, 2, &budget).unwrap();
    assert_eq!(forced(&board, &known, &budget), Ok(Grid::filled(256, 256, None)));
}

#[test]
fn a_clue_can_see_its_whole_row_and_column_and_no_more() {
    for (width, height) in
        [(1, 2), (8, 8), (11, 6), (11, 11), (12, 12), (256, 1), (1, 256), (256, 256)]
    {
        let most = (width + height - 2) as u16;
        for (number, expected) in [(most, 1), (most + 1, 0), (511, 0), (u16::MAX, 0)] {
            let board = Grid::filled(width, height, Cell::Clue(number));
            assert_eq!(count(&board, 2, &Budget::unlimited()), Ok(expected), "{width}: {number}");
        }
    }
}

#[test]
fn a_spent_budget_gives_up() {
    let board = board("2..\n...");
    let known = brute_force::solutions(&board);
    let spent = Budget::spent();
    assert_eq!(verdict(&board, &spent), Err(GaveUp));
    assert_eq!(count(&board, 9, &spent), Err(GaveUp));
    assert_eq!(solutions(&board, 9, &spent), Err(GaveUp));
    assert_eq!(forced(&board, &known, &spent), Err(GaveUp));
}

/// What the learning search finds, whatever the board's size.
fn searched(board: &Board, limit: usize) -> Vec<Solution> {
    let mut found = Vec::new();
    let visit = |search: &Solver| {
        found.push(search.solution());
        found.len() < limit
    };
    Solver::new(board, &Budget::unlimited()).unwrap().enumerate(visit).unwrap();
    found
}

fn sorted(mut solutions: Vec<Solution>) -> Vec<Solution> {
    solutions.sort_by_cached_key(|it| it.map(|&color| color == Color::Blue).cells().to_vec());
    solutions
}

#[test]
fn solutions_in_a_window_are_those_with_the_rest_held() {
    let (mut rng, budget) = (Rng::with_seed(5), Budget::unlimited());
    for case in board_cases().iter().filter(|case| case.set == "minimal-15") {
        let mut board = board(&case.text);
        let known = solutions(&board, 1, &budget).unwrap().remove(0);
        for _ in 0..30 {
            let (centre, margin) = (Pos::new(rng.usize(..15), rng.usize(..15)), rng.usize(..3));
            board[centre] = Cell::Undecided;
            let held = Grid::from_fn(15, 15, |at| {
                let is_inside =
                    at.row.abs_diff(centre.row).max(at.col.abs_diff(centre.col)) <= margin;
                if is_inside || board[at] != Cell::Undecided { board[at] } else { known[at].into() }
            });
            let window = Window::around(&board, &[centre], margin);
            let near = solutions_near(&board, &known, &window, 200, &budget).unwrap();
            assert_eq!(near.len(), count(&held, 200, &budget).unwrap(), "{held:?}");
            assert!(near.iter().all(|it| held.iter().all(|(at, &cell)| meets(it, at, cell))));
        }
    }
}

#[test]
fn a_revised_verdict_is_the_fresh_one() {
    let (mut rng, budget) = (Rng::with_seed(6), Budget::unlimited());
    let mut revised = [0; 3];
    for case in board_cases().iter().filter(|case| case.set == "minimal-15") {
        let original = board(&case.text);
        let first = Version { verdict: verdict(&original, &budget).unwrap(), board: original };
        for _ in 0..10 {
            let mut earlier = vec![first.clone()];
            for _ in 0..3 {
                let mut board = earlier[0].board.clone();
                let cell = [Cell::Undecided, Cell::Red, Cell::Blue, Cell::Clue(rng.u16(1..12))]
                    [rng.usize(..4)];
                let givens: Vec<Pos> =
                    board.positions().filter(|&at| board[at] != Cell::Undecided).collect();
                let anywhere = Pos::new(rng.usize(..15), rng.usize(..15));
                board[if rng.bool() { anywhere } else { givens[rng.usize(..givens.len())] }] = cell;
                let fresh = verdict(&board, &budget).unwrap();
                match revise(&board, &earlier, &budget).unwrap() {
                    None => {}
                    Some(Verdict::Multiple(a, b)) => {
                        revised[2] += 1;
                        assert!(a != b && matches!(fresh, Verdict::Multiple(..)), "{board:?}");
                        for solution in [a, b] {
                            assert!(board.iter().all(|(at, &cell)| meets(&solution, at, cell)));
                            assert_eq!(count(&solution.map(|&it| it.into()), 1, &budget), Ok(1));
                        }
                    }
                    Some(other) => {
                        revised[usize::from(other != Verdict::None)] += 1;
                        assert_eq!(other, fresh, "{board:?}");
                    }
                }
                earlier.insert(0, Version { board, verdict: fresh });
            }
        }
    }
    assert!(revised.iter().all(|&count| count > 10), "{revised:?}");
}
