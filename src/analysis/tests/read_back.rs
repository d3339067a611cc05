//! An edit's text reads back as the puzzle that was meant, and its comments stay.

use super::{fixed, performed};
use crate::puzzle::{Budget, Mode};
use crate::testing::analysis;
use crate::text;

fn status(text: &str) -> String {
    let analysis = analysis("ohno", text);
    let puzzle = analysis.sections[0].readable().unwrap();
    puzzle.answer(true, &Budget::unlimited()).unwrap();
    puzzle.status(Mode::Author)
}

#[test]
fn a_two_digit_clue_leaves_a_sized_board_whole() {
    let wide = performed(&analysis("ohno", "13x1\nOOOOOOOOOOOOO\n"), "make-puzzle");
    assert!(wide.starts_with("13 1\n"), "{wide}");
    assert_eq!(status(&wide), "13×1 · one solution");
    let tall = performed(&analysis("ohno", &format!("12 2\n{}", "OO\n".repeat(12))), "make-puzzle");
    assert!(tall.starts_with("12x2\n"), "{tall}");
    assert_eq!(status(&tall), "2×12 · one solution");
}

#[test]
fn a_fix_leaves_a_sized_board_whole() {
    let text = fixed("ohno", "13x1\n1OOOOOOOOOOOO\n", "Change the clue");
    assert_eq!(text, "13 1\n12  O  O  O  O  O  O  O  O  O  O  O  O\n");
}

#[test]
fn tidying_the_text_keeps_a_sheets_rows() {
    assert_eq!(fixed("ohno", "2,\n,\n.,.\n", "Spell it"), "..\n".repeat(3).replacen('.', "2", 1));
    let text = fixed("chest", "C\t\n\t#\nA title\n\t\n", "Make the title");
    assert_eq!(text, "C.\n.#\n// A title\n\n");
}

#[test]
fn formatting_keeps_the_end_of_every_comment() {
    let end = "// \u{201a}\u{a0}\u{3000} \t";
    for (language, row, formatted) in [("chest", "c", "C"), ("vox", "1", "[\n [[1]]\n]")] {
        let before = format!("Title\u{a0}\n {end}\n{row}{end}\n===={end}\n");
        let after = format!("// Title\u{a0}\n{end}\n{formatted} {end}\n=== {end}\n");
        assert_eq!(text::apply(&before, &analysis(language, &before).formatting()), after);
    }
}

#[test]
fn a_clues_first_fix_leaves_a_solution() {
    let board = ".9..\n..1.\n....\n22#2\n";
    assert_eq!(fixed("ohno", board, ""), board.replace('9', "1"));
    let analysis = analysis("ohno", board);
    assert!(analysis.sections[0].diagnostics(Mode::Play)[0].find_fixes().is_empty());
}

#[test]
fn an_action_that_cannot_work_is_not_offered() {
    let is_offered = |language, text: &str, action| {
        let analysis = super::investigated(language, text);
        let offers = analysis.sections[0].puzzle().unwrap().available_actions(Mode::Author);
        offers.iter().any(|offer| offer.action.id == action)
    };
    let long_row = format!("[[[{}]]]", "1, ".repeat(200));
    for (language, action, works, fails) in [
        ("chest", "fill-walkable", ".C..", "#C#."),
        ("ohno", "find-mistake", "2#.", "9#."),
        ("ohno", "find-mistake", "..2\n#.#\n1#.", "3..\n.1.\n..4\n###"),
        ("vox", "pad-to-cube", "11", long_row.as_str()),
    ] {
        assert!(is_offered(language, works, action), "{works}");
        assert!(!is_offered(language, fails, action), "{fails}");
    }
}
