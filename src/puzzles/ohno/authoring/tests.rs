use super::*;
use crate::grid::Grid;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Color, Solution, blanked, board, changed};
use crate::puzzles::ohno::sight::true_clue;
use crate::puzzles::ohno::{brute_force, solver};
use crate::testing::board_cases;

/// Counts solutions, up to two.
type Counter = fn(&Board) -> usize;

fn by_brute_force(board: &Board) -> usize {
    brute_force::solutions(board).len().min(2)
}

fn by_solver(board: &Board) -> usize {
    solver::count(board, 2, &Budget::unlimited()).unwrap()
}

#[test]
fn small_boards_agree_with_brute_force() {
    for board in brute_force::small_boards(800) {
        check(&board, by_brute_force);
    }
}

#[test]
fn recorded_cases_up_to_15_agree_with_the_solver() {
    for case in board_cases() {
        let board = board(&case.text);
        if board.width() > 15 {
            continue;
        }
        if case.set.starts_with("minimal") {
            assert_eq!(check_redundancy(&board, by_solver), []);
        } else {
            check(&board, by_solver);
        }
    }
}

#[test]
fn mistakes_and_blanks_are_the_fewest_on_small_boards() {
    let budget = Budget::unlimited();
    for board in brute_force::small_boards(3000) {
        let fewest = |may_blank: fn(Cell) -> bool| {
            let blank = Grid::from_fn(board.width(), board.height(), |at| {
                if may_blank(board[at]) { Cell::Undecided } else { board[at] }
            });
            let broken = |solution: &Solution| {
                let is_broken = |&at: &Pos| match board[at] {
                    Cell::Clue(number) => true_clue(solution, at) != Some(number),
                    given => given.color() != Some(solution[at]),
                };
                givens(&board).into_iter().filter(is_broken).count()
            };
            brute_force::solutions(&blank).iter().map(broken).min()
        };
        if by_solver(&board) == 0 {
            let found = mistakes(&board, &budget).unwrap();
            assert_eq!(found.map(|it| it.len()), fewest(|cell| !cell.is_clue()), "{board:?}");
            let found = blanks_to_solvable(&board, &budget).unwrap();
            assert_eq!(Some(found.cells.len()), fewest(|_| true), "{board:?}");
            assert!(found.is_fewest, "{board:?}");
        }
    }
}

#[test]
fn mistakes_are_the_wrong_moves_on_a_unique_board() {
    let mut rng = fastrand::Rng::with_seed(2);
    for case in board_cases().iter().filter(|case| case.set == "minimal-9") {
        let mut board = board(&case.text);
        let solution = solution(&board);
        let only_numbers = givens(&board).into_iter().all(|at| board[at].is_clue());
        let mut wrong = Vec::new();
        for (at, &color) in solution.iter() {
            if board[at] == Cell::Undecided && rng.bool() {
                let slips = rng.u8(..8) == 0;
                board[at] = if slips { color.opposite() } else { color }.into();
                wrong.extend(slips.then_some(at));
            }
        }
        let found = mistakes(&board, &Budget::unlimited()).unwrap().unwrap();
        assert!(found == wrong || !only_numbers && found.len() <= wrong.len(), "{board:?}");
    }
}

const ONE_TYPO: &str = include_str!("../../../../test-fixtures/cases/one-typo.ohno");

#[test]
fn a_typo_on_a_large_board_has_a_one_cell_answer() {
    let (board, budget) = (board(ONE_TYPO), Budget::unlimited());
    let Ok(Cause::Typo { suspects, is_all: true }) = cause(&board, &budget) else { panic!() };
    assert_eq!(suspects.len(), 1);
    for checks in (0..400).step_by(20) {
        let cut_short = cause(&board, &Budget::of_checks(checks));
        assert!(matches!(cut_short, Err(GaveUp) | Ok(Cause::Typo { is_all: true, .. })));
    }
    let repairs = repairs(&board, &suspects, &budget);
    assert!(matches!(repairs[0], Repair { cell: Cell::Clue(_), unique: true, .. }), "{repairs:?}");
    let blanks = blanks_to_solvable(&board, &budget).unwrap();
    assert_eq!((blanks.cells, blanks.is_fewest), (suspects, true));
}

#[test]
fn two_typos_on_a_large_board_cost_two_givens() {
    let (mut board, budget) = (board(ONE_TYPO), Budget::unlimited());
    let typo = blanks_to_solvable(&board, &budget).unwrap().cells;
    let solution = solution(&blanked(&board, &typo));
    let far =
        board.positions().filter(|&at| board[at] == Cell::Undecided && solution[at] == Color::Blue);
    let far =
        far.max_by_key(|at| at.row.abs_diff(typo[0].row) + at.col.abs_diff(typo[0].col)).unwrap();
    board[far] = Cell::Clue(true_clue(&solution, far).unwrap() + 1);
    let blanks = blanks_to_solvable(&board, &budget).unwrap();
    assert_eq!((blanks.cells.len(), blanks.is_fewest), (2, true));
    assert!(by_solver(&blanked(&board, &blanks.cells)) > 0);
}

#[test]
fn a_true_clue_more_is_redundant_on_a_minimal_board() {
    for case in board_cases().iter().filter(|case| case.set == "minimal-15").take(3) {
        let mut board = board(&case.text);
        let solution = solution(&board);
        let is_free = |&at: &Pos| board[at] == Cell::Undecided && solution[at] == Color::Blue;
        let added: Vec<Pos> = board.positions().filter(is_free).step_by(40).collect();
        for at in added {
            board[at] = Cell::Clue(true_clue(&solution, at).unwrap());
        }
        check_redundancy(&board, by_solver);
    }
}

#[test]
fn plain_colours_are_removed_before_clues() {
    let board = board("1O#");
    let removed = removable(&board, &solution(&board), Design::default(), &Budget::unlimited());
    assert_eq!(removed, Ok(vec![Pos::new(0, 1), Pos::new(0, 2)]));
}

#[test]
fn a_classic_board_keeps_to_one_digit() {
    check(&Grid::filled(9, 9, Cell::Undecided), by_solver);
    // Any clue in the one open cell would be 16.
    let mut board = Grid::filled(9, 9, Cell::Blue);
    board[Pos::new(4, 4)] = Cell::Undecided;
    let additions = make_unique(&board, Design::default(), &Budget::unlimited()).unwrap();
    assert!(matches!(additions[..], [(_, Cell::Red | Cell::Blue)]));
}

#[test]
fn a_number_too_large_for_any_board_is_a_clash_by_itself() {
    let board = board("65535 . .\n. . 1");
    assert_eq!(clash(&board, &Budget::unlimited()), Ok(vec![Pos::new(0, 0)]));
    check(&board, by_brute_force);
}

#[test]
fn a_spent_budget_gives_up() {
    let spent = Budget::spent();
    let (unsolvable, unique, ambiguous) = (board("2.#"), board("1.."), board("..."));
    assert_eq!(clash(&unsolvable, &spent), Err(GaveUp));
    assert_eq!(repairs(&unsolvable, &givens(&unsolvable), &spent), []);
    assert!(blanks_to_solvable(&unsolvable, &spent).is_err());
    assert_eq!(cause(&unsolvable, &spent), Err(GaveUp));
    assert_eq!(mistakes(&unsolvable, &spent), Err(GaveUp));
    assert_eq!(redundant(&unique, &solution(&unique), &spent), Err(GaveUp));
    assert_eq!(removable(&unique, &solution(&unique), Design::default(), &spent), Err(GaveUp));
    assert_eq!(make_unique(&ambiguous, Design::default(), &spent), Err(GaveUp));
}

/// Holds every analysis that applies to `board` to its definition.
fn check(board: &Board, count: Counter) {
    match count(board) {
        0 => {
            let clash = check_clash(board, count);
            let culprits = check_culprits(board, count);
            check_repairs(board, &clash, &culprits, count);
            check_take_back(board, count);
        }
        1 => _ = check_redundancy(board, count),
        _ => check_make_unique(board, count),
    }
}

fn check_clash(board: &Board, count: Counter) -> Vec<Pos> {
    let budget = Budget::unlimited();
    let clash = clash(board, &budget).unwrap();
    let pared =
        culprits::pare(board.clone(), givens(board).into_iter().collect(), &budget).unwrap();
    for clash in [&clash, &pared] {
        let alone = Grid::from_fn(board.width(), board.height(), |at| {
            if clash.contains(&at) { board[at] } else { Cell::Undecided }
        });
        assert_eq!(count(&alone), 0, "{board:?}");
        assert!(clash.iter().all(|&at| count(&blanked(&alone, &[at])) > 0), "{board:?}");
    }
    clash
}

fn check_culprits(board: &Board, count: Counter) -> Vec<Pos> {
    let (budget, givens) = (Budget::unlimited(), givens(board));
    let mut expected: Vec<Pos> =
        givens.iter().copied().filter(|&at| count(&blanked(board, &[at])) > 0).collect();
    let mut search = culprits::Culprits::among(board, &givens);
    let mut found: Vec<Pos> = std::iter::from_fn(|| search.next(&budget).unwrap()).collect();
    expected.sort_unstable();
    found.sort_unstable();
    assert_eq!(found, expected, "{board:?}");
    match cause(board, &budget).unwrap() {
        Cause::Typo { suspects, is_all } => assert_eq!((suspects, is_all), (expected, true)),
        Cause::Clash(clash) => assert!(clash.len() <= 6 || expected.is_empty(), "{board:?}"),
    }
    found
}

fn check_repairs(board: &Board, clash: &[Pos], culprits: &[Pos], count: Counter) {
    let repairs = repairs(board, clash, &Budget::unlimited());
    for &Repair { at, cell, unique } in &repairs {
        assert!(cell == Cell::Undecided || cell.is_clue() && board[at].is_clue(), "{board:?}");
        assert_eq!(count(&changed(board, &[(at, cell)])), if unique { 1 } else { 2 }, "{board:?}");
    }
    assert!(repairs.is_sorted_by_key(|repair| !repair.unique), "{board:?}");
    let one_blank_fixes = clash.iter().any(|at| culprits.contains(at));
    assert_eq!(!repairs.is_empty(), one_blank_fixes, "{board:?}");
}

fn check_take_back(board: &Board, count: Counter) {
    let budget = Budget::unlimited();
    let mistakes = mistakes(board, &budget).unwrap();
    let numbers = board.map(|&cell| if cell.is_clue() { cell } else { Cell::Undecided });
    assert_eq!(mistakes.is_none(), count(&numbers) == 0, "{board:?}");
    assert!(mistakes.iter().flatten().all(|&at| !board[at].is_clue()), "{board:?}");
    for blanks in mistakes.into_iter().chain([blanks_to_solvable(board, &budget).unwrap().cells]) {
        let fixed = blanked(board, &blanks);
        assert!(count(&fixed) > 0, "{board:?}");
        assert!(
            blanks.iter().all(|&at| count(&changed(&fixed, &[(at, board[at])])) == 0),
            "{board:?}"
        );
    }
}

/// Returns the redundant givens.
fn check_redundancy(board: &Board, count: Counter) -> Vec<Pos> {
    let (solution, budget) = (solution(board), Budget::unlimited());
    let by_definition = |board: &Board| -> Vec<Pos> {
        let givens = board.positions().filter(|&at| board[at] != Cell::Undecided);
        givens.filter(|&at| count(&blanked(board, &[at])) == 1).collect()
    };
    let spare = by_definition(board);
    assert_eq!(redundant(board, &solution, &budget).unwrap(), spare, "{board:?}");
    let lean = blanked(board, &removable(board, &solution, Design::default(), &budget).unwrap());
    let left = if lean == *board { spare.clone() } else { by_definition(&lean) };
    assert_eq!((count(&lean), left), (1, vec![]), "{board:?}");
    spare
}

fn check_make_unique(board: &Board, count: Counter) {
    let additions = make_unique(board, Design::default(), &Budget::unlimited()).unwrap();
    let unique = changed(board, &additions);
    assert_eq!(count(&unique), 1, "{board:?}");
    for (at, cell) in additions {
        assert_eq!(board[at], Cell::Undecided, "{board:?}");
        assert_eq!(count(&blanked(&unique, &[at])), 2, "{board:?}");
        assert!(!matches!(cell, Cell::Clue(number) if number > largest_clue(board)), "{board:?}");
    }
}

fn solution(board: &Board) -> Solution {
    solver::solutions(board, 1, &Budget::unlimited()).unwrap().remove(0)
}
