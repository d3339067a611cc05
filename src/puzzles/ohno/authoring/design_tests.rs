//! Boards made to a design, judged by the solver and by brute force.

use fastrand::Rng;
use proptest::prelude::*;

use super::*;
use crate::grid::Grid;
use crate::puzzle::Budget;
use crate::puzzles::ohno::actions::options;
use crate::puzzles::ohno::board::{Solution, blanked, board, changed, places};
use crate::puzzles::ohno::brute_force;
use crate::puzzles::ohno::generate::{Failure, Wanted, generate};
use crate::puzzles::ohno::hints::{self, Difficulty};
use crate::puzzles::ohno::sight::true_clue;
use crate::puzzles::ohno::solver::{self, Verdict};
use crate::puzzles::ohno::symmetry::Symmetry;
use crate::testing::check_property;

fn difficulties() -> impl Strategy<Value = Difficulty> {
    prop::sample::select(&Difficulty::ALL[..])
}

fn symmetries() -> impl Strategy<Value = Symmetry> {
    prop::sample::select(&[Symmetry::Rotate, Symmetry::Mirror][..])
}

fn only_solution(board: &Board) -> Solution {
    match solver::verdict(board, &Budget::unlimited()) {
        Ok(Verdict::Unique(solution)) => solution,
        _ => panic!("not unique: {board:?}"),
    }
}

fn grade(board: &Board) -> Difficulty {
    hints::difficulty(board, &only_solution(board), &Budget::unlimited()).unwrap()
}

fn mirrored<T: Copy>(grid: &Grid<T>) -> Grid<T> {
    let cells = grid.rows().flat_map(|row| row.iter().rev().copied()).collect();
    Grid::from_cells(grid.width(), grid.height(), cells)
}

/// Without the help of the code that it tests.
fn has_symmetry(board: &Board, symmetry: Symmetry) -> bool {
    let places = places(board);
    match symmetry {
        Symmetry::Rotate => places.cells().iter().eq(places.cells().iter().rev()),
        _ => places == mirrored(&places),
    }
}

fn has_only_the_generators_givens(board: &Board) -> bool {
    board.cells().iter().all(|cell| matches!(cell, Cell::Undecided | Cell::Red | Cell::Clue(..=9)))
}

fn generated(wanted: Wanted, seed: u64) -> Board {
    let board = generate(wanted, seed, &Budget::unlimited()).unwrap();
    assert_eq!(Some(grade(&board)), wanted.difficulty, "{board:?}");
    assert!(has_only_the_generators_givens(&board), "{board:?}");
    board
}

fn made_unique(board: &Board, design: Design) -> Board {
    let additions = make_unique(board, design, &Budget::unlimited()).unwrap();
    assert!(additions.iter().all(|&(at, _)| board[at] == Cell::Undecided));
    changed(board, &additions)
}

#[test]
fn a_symmetric_board_is_unique_and_as_difficult_as_asked() {
    let up_to_hard = prop::sample::select(&Difficulty::ALL[..3]);
    let inputs = (6..10usize, 6..10usize, up_to_hard, symmetries(), any::<u64>());
    check_property(16, inputs, |(width, height, difficulty, symmetry, seed)| {
        let wanted = Wanted { symmetry, ..Wanted::new(width, height, Some(difficulty)) };
        assert!(has_symmetry(&generated(wanted, seed), symmetry));
    });
}

#[test]
fn a_large_expert_board_is_symmetric_too() {
    for (width, height, symmetry) in [(19, 12, Symmetry::Mirror), (9, 26, Symmetry::Rotate)] {
        let wanted = Wanted { symmetry, ..Wanted::new(width, height, Some(Difficulty::Expert)) };
        assert!(has_symmetry(&generated(wanted, 0), symmetry));
    }
}

#[test]
fn the_givens_are_exactly_on_the_pattern() {
    let diamond = "...x...\n..x.x..\n.x...x.\nx..x..x\n.x...x.\n..x.x..\n...x...";
    let pattern = options::pattern(diamond).unwrap();
    for difficulty in Difficulty::ALL {
        let wanted = Wanted { pattern: Some(&pattern), ..Wanted::new(7, 7, Some(difficulty)) };
        assert_eq!(places(&generated(wanted, 1)), pattern);
    }
}

#[test]
fn a_small_pattern_is_filled_or_refused_as_brute_force_says() {
    let answers = brute_force::solutions(&Grid::filled(3, 2, Cell::Undecided));
    for bits in 0..64 {
        let pattern = Grid::from_fn(3, 2, |at| bits >> (at.row * 3 + at.col) & 1 == 1);
        let givens_of = |answer: &Solution| {
            Grid::from_fn(3, 2, |at| match pattern[at] {
                true => true_clue(answer, at).map_or(Cell::Red, Cell::Clue),
                false => Cell::Undecided,
            })
        };
        let is_easy = |board: &Board| {
            brute_force::solutions(board).len() == 1 && grade(board) == Difficulty::Easy
        };
        let possible: Vec<_> = answers.iter().map(givens_of).filter(is_easy).collect();
        let wanted =
            Wanted { pattern: Some(&pattern), ..Wanted::new(3, 2, Some(Difficulty::Easy)) };
        match generate(wanted, 0, &Budget::unlimited()) {
            Ok(board) => assert!(possible.contains(&board), "{board:?}"),
            Err(failure) => assert_eq!((failure, possible), (Failure::NotFound, vec![])),
        }
    }
}

#[test]
fn a_painting_is_the_only_solution_of_its_puzzle() {
    let paintings = brute_force::solutions(&Grid::filled(4, 3, Cell::Undecided));
    let inputs = (prop::sample::select(paintings), difficulties(), any::<u64>());
    check_property(24, inputs, |(painting, difficulty, seed)| {
        let design = Design { difficulty: Some(difficulty), seed: Some(seed), ..Design::default() };
        let puzzle = make_puzzle(&painting, design, &Budget::unlimited()).unwrap();
        assert_eq!(brute_force::solutions(&puzzle), [painting]);
        assert!(grade(&puzzle) <= difficulty);
    });
}

#[test]
fn an_empty_board_is_made_unique_as_the_generator_would() {
    let empty = Grid::filled(12, 12, Cell::Undecided);
    for difficulty in [None, Some(Difficulty::Easy), Some(Difficulty::Hard)] {
        let [first, second] = [1, 2].map(|seed| {
            made_unique(&empty, Design { difficulty, seed: Some(seed), ..Design::default() })
        });
        assert_ne!(first, second);
        assert!(has_only_the_generators_givens(&first), "{first:?}");
        let grade = grade(&first);
        assert!(difficulty.is_none_or(|wanted| wanted == grade));
    }
}

#[test]
fn a_draft_is_made_unique_within_the_difficulty() {
    check_property(24, (difficulties(), any::<u64>()), |(difficulty, seed)| {
        let draft = brute_force::solvable_board(4, 3, &mut Rng::with_seed(seed));
        let design = Design { difficulty: Some(difficulty), seed: Some(seed), ..Design::default() };
        let unique = made_unique(&draft, design);
        assert_eq!(brute_force::solutions(&unique).len(), 1);
        assert!(grade(&unique) <= difficulty);
    });
}

#[test]
fn adding_and_removing_keep_the_symmetry() {
    let difficulty = prop::option::of(prop::sample::select(&Difficulty::ALL[..3]));
    check_property(12, (symmetries(), difficulty, any::<u64>()), |(symmetry, difficulty, seed)| {
        let wanted = Wanted { symmetry, ..Wanted::new(6, 6, Some(Difficulty::Easy)) };
        let easy = generated(wanted, seed);
        let is_as_designed = |board: &Board| {
            has_symmetry(board, symmetry)
                && grade(board) <= difficulty.unwrap_or(Difficulty::Expert)
        };
        let design = Design { difficulty, symmetry, seed: Some(seed) };
        let spare = removable(&easy, &only_solution(&easy), design, &Budget::unlimited()).unwrap();
        let lean = blanked(&easy, &spare);
        assert!(is_as_designed(&lean), "{lean:?}");
        for pair in symmetry.orbits(&lean, &givens(&lean)) {
            let draft = blanked(&lean, &pair);
            let is_unique = solver::count(&draft, 2, &Budget::unlimited()) == Ok(1);
            assert!(!is_unique || !is_as_designed(&draft), "{lean:?} can do without {pair:?}");
        }
        let draft = blanked(&lean, &symmetry.orbits(&lean, &givens(&lean))[..2].concat());
        assert!(is_as_designed(&made_unique(&draft, design)), "{draft:?}");
    });
}

#[test]
fn a_score_is_in_its_grades_band_however_the_board_is_turned() {
    let score = |it: &Board| hints::score(it, &only_solution(it), &Budget::unlimited()).unwrap();
    check_property(10, (difficulties(), any::<u64>()), |(difficulty, seed)| {
        let board = generated(Wanted::new(8, 8, Some(difficulty)), seed);
        assert_eq!(score(&board) / 10_000, difficulty as usize + 1);
        let transposed = Grid::from_fn(8, 8, |at| board[Pos::new(at.col, at.row)]);
        assert_eq!([score(&mirrored(&board)), score(&transposed)], [score(&board); 2]);
    });
    // Two cells in two rounds: the 1 needs the blue, and then the red.
    assert_eq!(score(&board("1..")), 10_000 + 2 + 2 * 2);
    assert_eq!(score(&board("1O.")), 10_000 + 1 + 2);
}
