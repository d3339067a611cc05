//! Every step of a hint, held against the rules of the game by code that shares nothing with it.

use super::{dotted_corner, for_each_hint, new_board};
use crate::grid::{Direction, Pos};
use crate::puzzles::ohno::board::{Board, Cell, Color};
use crate::puzzles::ohno::hints::{Difficulty, Hint, Step, StepKind, Technique, rules};

/// Whether no colouring of the undecided cells meets the rule of the blue at `at`.
fn is_hopeless(board: &Board, at: Pos) -> bool {
    let mut totals = vec![0];
    for direction in Direction::ALL {
        let line: Vec<_> = board.ray(at, direction).map(|at| board[at].color()).collect();
        let can_see = |&length: &usize| {
            !line[..length].contains(&Some(Color::Red))
                && line.get(length) != Some(&Some(Color::Blue))
        };
        let lengths = (0..=line.len()).filter(can_see);
        totals = lengths.flat_map(|length| totals.iter().map(move |sum| sum + length)).collect();
        totals.sort_unstable();
        totals.dedup();
    }
    match board[at] {
        Cell::Clue(number) => !totals.contains(&number.into()),
        Cell::Blue => totals == [0],
        Cell::Red | Cell::Undecided => false,
    }
}

/// The other colour in any of the step's cells must break its clue, or else leave a blue alone.
fn assert_forced(board: &Board, step: &Step) {
    assert!(!step.cells.is_empty() && step.clues.len() <= 1, "{step:?}");
    for &at in &step.cells {
        assert_eq!(board[at], Cell::Undecided, "{step:?}");
        let mut denial = board.clone();
        denial[at] = step.color.unwrap().opposite().into();
        let is_alone = |at| denial[at] == Cell::Blue && is_hopeless(&denial, at);
        let is_broken = match step.clues.first() {
            Some(&clue) => is_hopeless(&denial, clue),
            None => is_alone(at) || board.neighbors(at).any(is_alone),
        };
        assert!(is_broken, "{step:?} on {board:?}");
    }
}

fn assert_words_fit(board: &Board, step: &Step) {
    assert!(step.text.split_whitespace().count() <= 50, "{step:?}");
    if let Some(color) = step.color {
        assert!(step.text.contains(color.name()), "{step:?}");
    }
    let [clue] = step.clues[..] else { return };
    let line = |direction| board.ray(clue, direction).map(|at| board[at].color());
    let count = |goes_on: fn(&Option<Color>) -> bool| -> usize {
        Direction::ALL.map(|direction| line(direction).take_while(goes_on).count()).iter().sum()
    };
    let seen = count(|&color| color == Some(Color::Blue));
    let room = count(|&color| color != Some(Color::Red));
    if step.text.contains("already sees") {
        assert!(step.text.contains(&format!("already sees {seen} blue")), "{step:?}");
    }
    if step.text.contains("too few") {
        assert!(step.text.contains(&format!("at most {room}, which")), "{step:?}");
    }
}

/// Follows the steps with a pencil, as a reader would.
pub fn assert_steps_hold(start: &Board, hint: &Hint) {
    let [look, reasons @ .., last] = &hint.steps[..] else { panic!("{hint:?}") };
    assert_eq!((look.kind, look.depth, look.color), (StepKind::Look, 0, None));
    assert_eq!((last.kind, last.depth, last.color), (StepKind::Move, 0, Some(hint.color)));
    assert_eq!((&last.cells, &last.clues), (&hint.cells, &hint.clues));
    assert_words_fit(start, look);
    assert_words_fit(start, last);

    let mut board = start.clone();
    // Each open supposition, with the board as it was before.
    let mut supposed: Vec<(&Step, Board)> = Vec::new();
    let mut is_refuted = false;
    for step in reasons {
        assert_eq!(is_refuted, step.kind == StepKind::Otherwise, "{hint:?}");
        assert!(step.clues.iter().all(|clue| hint.clues.contains(clue)), "{hint:?}");
        assert_words_fit(&board, step);
        match step.kind {
            StepKind::Reason => assert_eq!((reasons.len(), step.color), (1, None)),
            StepKind::Suppose => supposed.push((step, board.clone())),
            StepKind::Deduce => assert_forced(&board, step),
            StepKind::Broken => assert!(is_hopeless(&board, step.cells[0]), "{hint:?}"),
            StepKind::Otherwise => {
                let (failed, before) = supposed.pop().unwrap();
                assert_eq!(step.cells, failed.cells);
                assert_eq!(step.color, failed.color.map(Color::opposite));
                board = before;
            }
            StepKind::Searched if start.cells().len() > 81 => {
                return assert!(step.text.contains("too long to show here"), "{hint:?}");
            }
            StepKind::Searched | StepKind::Look | StepKind::Move => panic!("{hint:?}"),
        }
        is_refuted = step.kind == StepKind::Broken;
        assert_eq!(step.depth, supposed.len(), "{hint:?}");
        if let Some(color) = step.color {
            for &at in &step.cells {
                assert_eq!(std::mem::replace(&mut board[at], color.into()), Cell::Undecided);
            }
        }
    }
    assert!(hint.steps.len() >= hint.technique.difficulty().fewest_steps(), "{hint:?}");
    match &supposed[..] {
        [] => assert_forced(start, last),
        [(first, _)] => {
            assert!(is_refuted, "{hint:?}");
            assert_eq!((&first.cells, first.color), (&hint.cells, Some(hint.color.opposite())));
        }
        _ => panic!("a case is left open in {hint:?}"),
    }
}

#[test]
fn every_step_on_generated_boards_follows_from_the_rules() {
    for difficulty in Difficulty::ALL {
        for seed in 0..4 {
            for_each_hint(new_board(9, difficulty, seed), assert_steps_hold);
        }
    }
}

#[test]
fn steps_are_short_however_many_cells_they_colour() {
    let mut board = dotted_corner(60);
    board[Pos::new(59, 0)] = Cell::Red;
    for number in [117, 101, 4] {
        board[Pos::new(0, 0)] = Cell::Clue(number);
        for_each_hint(board.clone(), assert_steps_hold);
    }
}

/// Tries every sequence of so many deductions.
fn breaks_within(board: &Board, deductions: usize) -> bool {
    if deductions == 0 {
        return board.positions().any(|at| is_hopeless(board, at));
    }
    board.positions().flat_map(|source| rules::deductions(board, source)).any(|deduction| {
        let mut next = board.clone();
        for at in deduction.cells {
            next[at] = deduction.color.into();
        }
        breaks_within(&next, deductions - 1)
    })
}

#[test]
fn no_contradiction_is_shorter_than_the_hinted_one() {
    let mut compared = 0;
    for seed in 0..40 {
        for_each_hint(new_board(6, Difficulty::Hard, seed), |board, hint| {
            let deductions = hint.steps.iter().filter(|it| it.kind == StepKind::Deduce).count();
            if hint.technique != Technique::Contradiction || deductions > 5 {
                return;
            }
            for at in board.positions().filter(|&at| board[at] == Cell::Undecided) {
                for cell in [Cell::Red, Cell::Blue] {
                    let mut supposed = board.clone();
                    supposed[at] = cell;
                    let is_shorter = (0..deductions).any(|fewer| breaks_within(&supposed, fewer));
                    assert!(!is_shorter, "{at} on {board:?}");
                }
            }
            compared += usize::from(deductions > 1);
        });
    }
    assert!(compared > 10, "{compared}");
}
