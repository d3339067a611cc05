use std::collections::BTreeSet;

use super::*;
use crate::puzzles::ohno::board::{Cell, board};
use crate::puzzles::ohno::brute_force;
use crate::puzzles::ohno::solver::{self, Verdict};

fn check(width: usize, height: usize, wanted: Option<Difficulty>, seed: u64) {
    let budget = Budget::unlimited();
    let call = format!("{width}x{height}, {wanted:?}, seed {seed}");
    let board = generate(Wanted::new(width, height, wanted), seed, &budget).expect(&call);
    assert_eq!((board.width(), board.height()), (width, height));
    let allowed = |cell: &Cell| matches!(cell, Cell::Undecided | Cell::Red | Cell::Clue(1..=9));
    assert!(board.cells().iter().all(allowed), "{call}");
    assert!(board.cells().contains(&Cell::Undecided), "{call}");

    let Ok(Verdict::Unique(solution)) = solver::verdict(&board, &budget) else {
        panic!("{call} is not unique");
    };
    if let Some(wanted) = wanted {
        assert_eq!(hints::difficulty(&board, &solution, &budget), Ok(wanted), "{call}");
    }
}

#[test]
fn boards_are_unique_and_as_difficult_as_asked() {
    for difficulty in Difficulty::ALL {
        for (seed, (width, height)) in (0..8).zip([(9, 9), (9, 9), (7, 11)].into_iter().cycle()) {
            check(width, height, Some(difficulty), seed);
        }
    }
}

#[test]
fn large_boards_are_too() {
    for difficulty in Difficulty::ALL {
        check(24, 20, Some(difficulty), 0);
        check(8, 40, Some(difficulty), 0);
    }
}

#[test]
fn every_size_has_some_board() {
    for width in 1..=8 {
        for height in [1, 2, 3, 4, 5, 12] {
            check(width, height, None, 0);
            check(width, height, Some(Difficulty::Easy), 1);
        }
    }
    check(256, 1, None, 0);
    check(2, 256, None, 0);
}

/// People share boards by their seeds, so a change that fails this test is a breaking one.
#[test]
fn a_seed_always_gives_the_same_board() {
    let expected = board(
        ".4...54.3
         .4.....#.
         2...4.4..
         .........
         .6.......
         ...6..4..
         6.......6
         ..7..3.6.
         ...1.2...",
    );
    let wanted = Wanted::new(9, 9, Some(Difficulty::Hard));
    for budget in [Budget::unlimited(), Budget::of_checks(usize::MAX)] {
        assert_eq!(generate(wanted, 1, &budget).as_ref(), Ok(&expected));
    }
    assert_ne!(generate(wanted, 2, &Budget::unlimited()), Ok(expected));
}

/// Expert boards depend on the search for proofs as well.
#[test]
fn a_seed_always_gives_the_same_expert_board() {
    let expected = board(
        "...7....2
         .6.......
         .##6.....
         7....7...
         .6....6..
         ...7....6
         ..6....6.
         ....6.5..
         .6..7...#",
    );
    assert_eq!(
        generate(Wanted::new(9, 9, Some(Difficulty::Expert)), 0, &Budget::unlimited()),
        Ok(expected)
    );
}

#[test]
fn a_limit_on_steps_passes_over_the_boards_beyond_it_and_no_others() {
    let budget = Budget::unlimited();
    let longest = |board: &Board| {
        hints::hints(board, &budget).map(|hint| hint.unwrap().steps.len()).max().unwrap()
    };
    let free = Wanted::new(7, 7, Some(Difficulty::Hard));
    let mut kept = 0;
    for seed in 0..20 {
        let own = generate(free, seed, &budget).unwrap();
        let limited = generate(Wanted { max_steps: Some(5), ..free }, seed, &budget).unwrap();
        assert_eq!(longest(&limited), 5);
        assert_eq!(own == limited, longest(&own) == 5);
        kept += usize::from(own == limited);
    }
    assert!((1..20).contains(&kept), "{kept}");
}

#[test]
fn failures_say_why() {
    let (budget, spent) = (Budget::unlimited(), Budget::spent());
    assert_eq!(generate(Wanted::new(0, 5, None), 0, &budget), Err(Failure::Impossible));
    assert_eq!(
        generate(Wanted::new(3, 3, Some(Difficulty::Medium)), 0, &budget),
        Err(Failure::Impossible)
    );
    assert_eq!(
        generate(Wanted::new(1, 10, Some(Difficulty::Expert)), 0, &budget),
        Err(Failure::NotFound)
    );
    assert_eq!(generate(Wanted::new(256, 256, None), 0, &spent), Err(Failure::GaveUp));
}

/// Turning a board on its side does not change its difficulty, so one way round is enough.
#[test]
fn too_small_means_that_no_board_has_the_difficulty() {
    for height in 1..=3 {
        for width in height..=9 / height {
            let found = difficulties_of_all_boards(width, height);
            for difficulty in Difficulty::ALL {
                let too_small = is_too_small(width, height, difficulty);
                assert_eq!(too_small, !found.contains(&difficulty), "{width}x{height}");
            }
        }
    }
}

fn difficulties_of_all_boards(width: usize, height: usize) -> BTreeSet<Difficulty> {
    let budget = Budget::unlimited();
    let mut board = Grid::filled(width, height, Cell::Undecided);
    let write_out = |solution| written_out(solution, &budget).unwrap();
    let answers: Vec<_> = brute_force::solutions(&board).iter().map(write_out).collect();
    let cells: Vec<_> = board.positions().collect();
    let mut found = BTreeSet::new();
    for_each_unique(&mut board, &cells, &Vec::from_iter(&answers), &mut |board, answer| {
        let solution = answer.map(|cell| cell.color().unwrap());
        found.insert(hints::difficulty(board, &solution, &budget).unwrap());
    });
    found
}

/// Writes `cells` in every way that leaves exactly one of `answers`.
fn for_each_unique(
    board: &mut Board,
    cells: &[Pos],
    answers: &[&Board],
    visit: &mut impl FnMut(&Board, &Board),
) {
    match (cells, answers) {
        ([], [answer]) => visit(board, answer),
        ([], _) | (_, []) => {}
        (&[at, ref rest @ ..], _) => {
            let clues = (1..=(board.width() + board.height() - 2) as u16).map(Cell::Clue);
            for cell in clues.chain([Cell::Undecided, Cell::Red, Cell::Blue]) {
                let fits = |answer: &&Board| match cell {
                    Cell::Undecided => true,
                    Cell::Blue => answer[at] != Cell::Red,
                    Cell::Red | Cell::Clue(_) => answer[at] == cell,
                };
                let left: Vec<_> = answers.iter().copied().filter(fits).collect();
                board[at] = cell;
                for_each_unique(board, rest, &left, visit);
            }
        }
    }
}
