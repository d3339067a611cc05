//! Actions and formatting change what they must, and nothing else.

use proptest::collection::vec;
use proptest::strategy::Strategy;

use super::{investigated, performed, problems};
use crate::analysis::Analysis;
use crate::puzzle::{Budget, Mode};
use crate::testing::{analysis, answer, check_property};
use crate::text;

const CUBE: &str = "//   +----+\n//  /    /|\n// +----+ |\n// |    | +\n// |    |/\n// +----+";

#[track_caller]
fn check(language: &str, action: &str, before: &str, after: &str) {
    assert_eq!(performed(&analysis(language, before), action), after);
}

#[track_caller]
fn check_format(language: &str, before: &str, after: &str) {
    assert_eq!(text::apply(before, &analysis(language, before).formatting()), after);
}

fn available_actions(text: &str, mode: Mode) -> Vec<&'static str> {
    let analysis = investigated("ohno", text);
    analysis.sections[0]
        .puzzle()
        .unwrap()
        .available_actions(mode)
        .iter()
        .map(|it| it.action.id)
        .collect()
}

#[test]
fn solve_keeps_style_and_comments() {
    check("chest", "solve", "  c c * . // a.*\r\n  . # . .", "  c c . * // a.*\r\n  . # * *");
    check("ohno", "solve", ",1,,\n,,1,\n,,,\n2,2,r,2", "O,1,#,#\n#,#,1,O\nO,O,#,O\n2,2,r,2");
    check("ohno", "solve", "3\t\t\n\t#\t#\n", "3\tO\tO\nO\t#\t#\n");
}

#[test]
fn an_edit_never_changes_which_fields_are_cells() {
    check("ohno", "solve", ".;1;\n#;1;\n", "#;1\n#;1\n");
    check("ohno", "apply-hint", ",\n2,\n3,\n", "O,.\n2,.\n3,.\n");
    check("chest", "solve", "#\t// a\n\t.\n", "#\t*// a\n*\t*\n");
    check("chest", "fill", "C\t// a\n\t.\n", "C\t.// a\nC\t.\n");
    check("vox", "rotate-left", "\t1\t0\t", "0\n1\t");
}

#[test]
fn solve_draws_below_a_model_and_leaves_other_comments() {
    let ruler = "// +------+\n// | note |\n// ------";
    check(
        "vox",
        "solve",
        &format!("[[[1]]] // a\n{ruler}"),
        &format!("[[[1]]] // a\n{CUBE}\n\n{ruler}"),
    );
    check("vox", "solve", &format!("[[[0]]]\n// a\n{CUBE}\n// ----\n"), "[[[0]]]\n// a\n// ----\n");
    check("vox", "solve", "1\r\n", &format!("1\n{CUBE}\n").replace('\n', "\r\n"));
    assert_eq!(problems("vox", &format!("[[[1,1]]]\n{CUBE}")), ["2:12 vox-stale-drawing"]);
    assert_eq!(problems("vox", &format!("[[[1,0]]]\n{CUBE}\n{ruler}")), [""; 0]);
}

#[test]
fn reshaping_keeps_the_models_style() {
    check("vox", "mirror-left-right", "{{{True,  False}}}", "{{{False,  True}}}");
    check("vox", "rotate-right", "10 // a\n00\n00", "001 // a\n000");
    check("vox", "rotate-left", "1 // a\n0 // b", "10 // a\n // b");
    check("vox", "trim", "[[[0, 1], // a\n[0, 1]]]", "[\n [[1], // a\n  [1]]\n]");
    check(
        "vox",
        "pad-to-cube",
        "array([[[1 0]]])",
        "array([\n [[0 0]\n  [0 0]]\n [[1 0]\n  [0 0]]\n])",
    );
    let drawn = performed(&analysis("vox", "11"), "solve");
    assert_eq!(problems("vox", &performed(&analysis("vox", &drawn), "tip-forward")), [""; 0]);
    assert_eq!(problems("vox", &performed(&analysis("vox", &drawn), "roll-right")), [""; 0]);
}

#[test]
fn a_new_puzzle_goes_where_there_is_room() {
    let blank = "[\n [[0,0],\n  [0,0]],\n [[0,0],\n  [0,0]]\n]\n";
    check("vox", "new-model", "", blank);
    check("vox", "new-model", "\n", blank);
    check("vox", "new-model", "// a", &format!("// a\n{blank}"));
    check("vox", "new-model", "1\n===", &format!("1\n===\n{blank}"));
    check("vox", "new-model", "1\n", &format!("1\n===\n{blank}"));
}

#[test]
fn filling_drops_only_the_marks_that_go_stale() {
    check("chest", "fill", "C * * # *", "C C . # C");
}

#[test]
fn setters_actions_do_what_they_say() {
    let count = |text: &str| {
        let analysis = analysis("ohno", text);
        let puzzle = analysis.sections[0].puzzle().unwrap();
        crate::puzzles::ohno::count(puzzle, 9, &Budget::unlimited())
    };
    let after = |text: &str, action| performed(&analysis("ohno", text), action);
    assert_eq!(count(&after("2...\n....\n....", "make-unique")), Ok(1));
    assert_ne!(count(&after("3..\n.1.\n..4", "make-solvable")), Ok(0));
    check("ohno", "fill-forced", "..2\n...", ".O2\n...");
    check("ohno", "remove-redundant", ".1..\n..1.\n....\n22#2", ".1..\n..1.\n....\n22.2");
    check("ohno", "apply-hint", "1.#", "1O#");
}

#[test]
fn the_next_solution_goes_round_them_all() {
    let mut current = investigated("ohno", "..2\n...");
    let mut seen = Vec::new();
    for _ in 0..8 {
        seen.push(performed(&current, "next-solution"));
        current = Analysis::new(current.file_type, seen.last().unwrap().clone(), Some(&current));
    }
    assert_eq!(seen.pop().unwrap(), seen[0]);
    seen.sort();
    seen.dedup();
    assert_eq!(seen.len(), 7);
    assert!(seen.iter().all(|board| answer("ohno", board).len() == 2));
}

#[test]
fn solve_is_offered_only_where_it_works() {
    assert!(available_actions(".1..\n..1.\n....\n22#2", Mode::Author).contains(&"solve"));
    for text in ["1OO", "3..\n.1.\n..4", "1O#"] {
        assert!(!available_actions(text, Mode::Author).contains(&"solve"), "{text}");
    }
    assert_eq!(
        available_actions("3..\n.1.\n#.3", Mode::Play),
        available_actions(".1..\n..1.\n....\n22#2", Mode::Play)
    );
}

#[test]
fn formatting_gives_one_style() {
    check_format(
        "ohno",
        "\n 2 3 // size\n ? r  b  // a\n 1 _ x\n\n==== // b\n// c",
        "// size\n.#O // a\n1.#\n=== // b\n// c\n",
    );
    check_format("ohno", "Big one\n12,,\n,3,\r\n", "// Big one\n12  .  .\n .  3  .\n");
    check_format("chest", "\u{feff}c .\r\n. #", "\u{feff}C.\r\n.#\r\n");
    check_format(
        "vox",
        "// a\n10 // b\n// c\n01\n\n11\n00 // d\n",
        "// a\n[\n [[1,0], // b\n // c\n  [0,1]],\n [[1,1],\n  [0,0]]\n] // d\n",
    );
    check_format("chest", "\r===\n\r\t.", "===\n.\n");
    check_format("chest", " c !\n===\n c .", " c !\n===\nC.\n");
}

#[test]
fn every_drawing_is_found_again_below_its_model() {
    let models = (1..6usize, 1..6usize, 0.0..0.6).prop_flat_map(|(width, depth, density)| {
        vec(vec(vec(proptest::bool::weighted(density), width), depth), 1..6)
    });
    check_property(3000, models, |layers| {
        let model = format!("{layers:?}");
        let drawn = performed(&analysis("vox", &model), "solve");
        assert_eq!(problems("vox", &drawn), [""; 0], "{drawn}");
        check("vox", "solve", &drawn, &drawn);
    });
}

#[test]
fn no_action_takes_a_file_past_its_limit() {
    let long = analysis("vox", &format!("[[[{}]]]", "1, ".repeat(200)));
    let padded = long.perform(0, "pad-to-cube", &Default::default(), &Budget::unlimited);
    assert!(padded.err().unwrap().to_string().contains("16 MiB"));
}
