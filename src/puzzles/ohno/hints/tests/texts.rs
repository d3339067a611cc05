//! The exact words of hints. Each technique's plainest hint is on the page that teaches it.

use super::first_hint;
use crate::grid::Pos;
use crate::puzzle::Budget;
use crate::puzzles::ohno::board::{Color, board};
use crate::puzzles::ohno::hints::{StepKind, expert, wording};

#[track_caller]
fn check(rows: &str, expected: &str) {
    assert_eq!(first_hint(&board(rows)).text, expected);
}

#[test]
fn the_page_of_techniques_shows_real_hints() {
    let page = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/techniques.md"));
    let mut taught = Vec::new();
    for section in page.split("\n## ").skip(1) {
        let hint =
            first_hint(&board(section.split("```").nth(1).unwrap().trim_start_matches("ohno")));
        let quote: Vec<_> = section.lines().filter_map(|line| line.strip_prefix("> ")).collect();
        assert_eq!(quote.join(" "), hint.text);

        let name = serde_json::to_string(&hint.technique).unwrap().replace('"', "`");
        assert!(section.starts_with(&name), "{name}");
        let row = format!("| `{}` |", hint.technique.difficulty().name());
        assert!(page.lines().any(|line| line.starts_with(&row) && line.contains(&name)), "{name}");
        taught.push(hint.technique as usize);
    }
    assert_eq!(taught, Vec::from_iter(0..=super::Technique::Cases as usize));
}

#[test]
fn cells_are_named_by_side_by_line_or_one_by_one() {
    check(
        ".1./.O./.#.",
        "The 1 at row 1, column 2 already sees 1 blue, so the cells to its left and to its \
         right are red.",
    );
    check(
        "3/././.",
        "The 3 at row 1, column 1 must find 3 blues and has room only below it, so the cells \
         at rows 2 to 4 of column 1 are blue.",
    );
    check(
        "4.O../#....",
        "The 4 at row 1, column 1 must find 4 blues and has room only to its right, so the \
         cells at row 1, columns 2, 4 and 5 are blue.",
    );
    check(
        ".2O./.O../....",
        "The 2 at row 1, column 2 already sees 2 blues, so the cells at row 1, columns 1 and 4, \
         and at row 3, column 2 are red.",
    );
}

#[test]
fn one_way_counts_what_is_missing() {
    check(
        "1./#.",
        "The 1 at row 1, column 1 must find 1 blue and has room only to its right, so the \
         cell to its right is blue.",
    );
    check(
        "2O../#...",
        "The 2 at row 1, column 1 sees 1 blue, needs 1 more and has room only to its right, \
         so the cell at row 1, column 3 is blue.",
    );
}

#[test]
fn all_ways_says_what_the_ways_share() {
    check(
        "..2./.2../2..2",
        "The 2 at row 3, column 1 could see 0 to 2 above it and 0, 1 or 3 to its right; every \
         way to make 2 takes at least 1 above it, so the cell above it is blue.",
    );
    check(
        ".1../..2./...3/3.2.",
        "The 2 at row 4, column 3 could see 0, 2 or 3 above it, 0 or 2 to its left and 0 or 1 \
         to its right; every way to make 2 takes none to its right, so the cell to its right \
         is red.",
    );
}

#[test]
fn a_walk_shortens_a_clue_with_one_direction_left() {
    check(
        "..4./.5OO/4OO./.O.2",
        "Suppose the cell at row 1, column 1 is red. Now suppose also that the cell at row 3, \
         column 4 is blue. Then the 2 at row 4, column 4 already sees 2 blues, so the cells \
         at row 1, column 4 and at row 4, column 3 are red. But then the 4 at row 1, column 3 \
         can see at most 3, which is too few. That leaves red for the cell at row 3, column \
         4. Then the 2 at row 4, column 4 has room only to its left and must see exactly 2 \
         there, so the cell at row 4, column 1 is red. But then the 4 at row 3, column 1 can \
         see at most 3, which is too few. So the cell at row 1, column 1 is blue.",
    );
}

#[test]
fn a_long_proof_by_cases_is_told_whole_on_a_small_board() {
    let hint = first_hint(&board(".5..1\n.O.4.\n.O5..\nOO..#\n5O..."));
    let cases = hint.steps.iter().filter(|step| step.kind == StepKind::Broken);
    assert_eq!(cases.count(), 3);
    assert!(hint.steps.len() > 20 && !hint.text.contains("searched"), "{}", hint.text);
}

#[test]
fn the_steps_say_where_to_look_then_why_then_the_move() {
    let steps = |rows: &str| {
        let hint = first_hint(&board(rows));
        Vec::from_iter(hint.steps.into_iter().map(|step| step.text))
    };
    assert_eq!(
        steps(".2O#/.O../.#.."),
        [
            "Look at the 2 at row 1, column 2. How many blues does it see already?",
            "The 2 at row 1, column 2 already sees 2 blues, and may see no more.",
            "So the cell at row 1, column 1 is red.",
        ]
    );
    assert_eq!(
        steps("..2/1../.2.")[0],
        "Look at the cell at row 1, column 1. Try each colour there, and follow it through the 1 \
         at row 2, column 1 and the 2 at row 3, column 2."
    );
}

#[test]
fn what_only_the_solver_shows_names_the_clues_that_it_needs() {
    let board = board("1...#1\n..3.#O\n.3..##\n...3##");
    let hint = expert::by_solver(&board, Pos::new(2, 2), Color::Red, &Budget::unlimited()).unwrap();
    assert_eq!(
        hint.text,
        "Suppose the cell at row 3, column 3 is red. No rule breaks at once, but a search through \
         all the cases, too long to show here, finds no way to meet the 1 at row 1, column 1, the 3 \
         at row 2, column 3 and the 3 at row 3, column 2 together. So the cell at row 3, column 3 is \
         blue."
    );
}

#[test]
fn a_broken_rule_says_how() {
    let violation = |row| wording::violation(&board(row), Pos::new(0, 0), wording::Detail::Full);
    assert_eq!(violation("1OO"), "the 1 at row 1, column 1 sees 2, which is too many");
    assert_eq!(violation("3.O"), "the 3 at row 1, column 1 can see at most 2, which is too few");
    assert_eq!(violation("1#."), "the 1 at row 1, column 1 is shut in and sees nothing");
    assert_eq!(violation("O#."), "the blue at row 1, column 1 is shut in and sees no other blue");
    assert_eq!(
        violation("1.O"),
        "the 1 at row 1, column 1 could see 0 or 2 to its right, and no choice among these makes 1"
    );
}
