//! Each problem is reported at its cell, and its fix fixes it.

use super::{fixed, problems};
use crate::puzzle::Mode;
use crate::testing::analysis;

#[track_caller]
fn check(language: &str, text: &str, expected: &[&str], fix: &str, after: &str) {
    assert_eq!(problems(language, text), expected);
    assert_eq!(fixed(language, text, fix), after);
}

#[test]
fn a_mistyped_row_is_not_a_title() {
    check(
        "ohno",
        ".l..\n..1.\n....\n22#2",
        &["1:2 unknown-cell"],
        "Replace with `1`",
        ".1..\n..1.\n....\n22#2",
    );
    assert_eq!(problems("ohno", "OOlO\n....\n...."), ["1:3 unknown-cell"]);
    assert_eq!(problems("ohno", "....\n....\n.lll").len(), 3);
    assert_eq!(problems("chest", "CCx.\n....\n...."), ["1:3 unknown-cell"]);
    assert!(
        problems("ohno", ".1.. # from the paper\n..1.\n....").contains(&"1:8 unknown-cell".into())
    );
    assert!(problems("chest", "# # north wall\n. .\n. .").contains(&"1:5 unknown-cell".into()));
    assert!(problems("vox", "11 top layer\n11").contains(&"1:4 vox-value".into()));
    assert_eq!(problems("vox", "0l0\n000"), ["1:2 vox-value"]);
    assert_eq!(problems("chest", "hello\nworld"), ["1:1 not-a-puzzle"]);
}

#[test]
fn ambiguous_cells_have_a_fix_for_each_reading() {
    let once = ["1:1 unknown-cell"];
    check("ohno", "01\n.0", &once, "Read every `0` as undecided", ".1\n..");
    check("ohno", "01\n.0", &once, "Read every `0` as red", "#1\n.#");
    check("ohno", "01\n.0", &once, "Read every `0` as blue", "O1\n.O");
    check("ohno", "1 -1\n. .", &["1:3 unknown-cell"], "Read every `-1` as red", "1 #\n. .");
    check("chest", "C…\n....", &["1:2 unknown-cell"], "Replace every", "C...\n....");
    assert_eq!(
        fixed("ohno", &"0 0 0\n".repeat(200), "Read every `0` as red"),
        "# # #\n".repeat(200)
    );
    assert_eq!(problems("ohno", ". 70000\n. ."), ["1:3 unknown-cell"]);
}

#[test]
fn ragged_rows_are_padded_or_trimmed_in_their_own_spacing() {
    check("chest", "...\n.. // a\n...", &["2:1 ragged-row"], "Pad the row", "...\n... // a\n...");
    assert_eq!(problems("chest", ".\t.\t.\n.\tC\t// a\n.\t.\t."), ["2:1 ragged-row"]);
    check("chest", ".;.\nC\n.;.", &["2:1 ragged-row"], "Pad the row", ".;.\nC;.\n.;.");
    check("chest", ". . C\n. .\n. .", &["1:5 ragged-row"], "Trim the row", ". .\n. .\n. .");
    check(
        "ohno",
        ". . .\n. 22.\n. . .",
        &["2:5 ragged-row"],
        "Trim the row",
        ". . .\n. 2 2\n. . .",
    );
    check("chest", "..C\n..\n..", &["1:3 ragged-row"], "Pad the other", "..C\n...\n...");
    check(
        "ohno",
        ". . .\n22 .\n. . .",
        &["2:1 ragged-row"],
        "Read each digit",
        ". . .\n2 2 .\n. . .",
    );
    check("ohno", "5 5\n. . .\n. . .", &["1:1 ragged-row"], "Remove the size line", ". . .\n. . .");
}

#[test]
fn a_row_that_could_be_the_size_is_pointed_out() {
    for (first, rest, as_row) in [
        ("3x3", "...\n...\n...", "3#3"),
        ("2 X 3", ". . .\n. . .", "2 # 3"),
        ("# 4x4", "....\n....\n....\n....", "# 4#4"),
        ("3,,", ",,\n,1,\n,,", "3,.,."),
    ] {
        let text = format!("{first}\n{rest}");
        assert!(problems("ohno", &text).contains(&"1:1 size-or-row".into()), "{text}");
        assert_eq!(fixed("ohno", &text, "Remove the size line"), rest);
        assert_eq!(fixed("ohno", &text, "Spell it as a row"), format!("{as_row}\n{rest}"));
    }
    assert_eq!(problems("ohno", "2 2\n2 2\n# #"), [""; 0]);
    assert_eq!(problems("ohno", "2,x\nO,#\nO,#"), [""; 0]);
}

#[test]
fn a_note_without_its_slashes_becomes_a_comment() {
    for (language, text, after) in [
        ("ohno", "..\n.1 easy\n..", "..\n.1 // easy\n.."),
        ("chest", ". .\nC . # the door\n. .", ". .\nC . // the door\n. ."),
        ("vox", "[[[1]]] top", "[[[1]]] // top"),
        ("vox", "[[[1], back\n[0]]]", "[[[1], // back\n[0]]]"),
    ] {
        assert_eq!(fixed(language, text, "Make the rest of the line"), after);
    }
}

#[test]
fn unicodes_line_breaks_do_not_join_rows() {
    check("chest", "C.\u{2028}..", &["1:3 unknown-cell"], "Replace every", "C.\n..");
    assert_eq!(problems("vox", "10\u{85}01"), ["1:3 vox-value"]);
}

#[test]
fn a_models_empty_field_is_one_problem() {
    check("vox", "1,,1\n0,1,0", &["1:3 vox-value"], "Write `0`", "1,0,1\n0,1,0");
    check("vox", "1\t\t1\n0\t1\t0", &["1:3 vox-value"], "Write `0`", "1\t0\t1\n0\t1\t0");
    assert_eq!(problems("vox", "1\t1\t\n\t1\t1"), ["2:1 vox-value", "2:1 vox-shape"]);
    check("vox", "1\t1\n\t1", &["2:1 vox-value"], "Write `0`", "1\t1\n0\t1");
}

#[test]
fn blank_rows_and_titles_are_fixed() {
    check("chest", "C.\r\n\r\n \r\n..", &["2:1 blank-row"], "Remove", "C.\r\n..");
    check("chest", "C.\r\n\r\n..", &["2:1 blank-row"], "Split", "C.\r\n===\r\n..");
    check("chest", "C,.\n,\n.,.", &["2:1 blank-row"], "Split", "C,.\n===\n.,.");
    assert_eq!(fixed("chest", "C.\n== 2 ==\n..", "Make this line a separator"), "C.\n=== // 2\n..");
    check("chest", "Cellar\nC.", &["1:1 title-line"], "Make the title", "// Cellar\nC.");
    check("chest", "\u{feff}```\nC.", &["1:2 title-line"], "Remove", "\u{feff}C.");
}

#[test]
fn chests_break_their_rules() {
    check("chest", ".CCC", &["1:2 chest-cluster"], "Remove the chest at row 1, column 4", ".CC.");
    check("chest", "CC\nCC", &["1:1 chest-cluster"], "Remove 2 chests", "CC\n..");
    check("chest", "CC*\n#.#", &["1:3 chest-stale-mark"], "Remove", "CC.\n#.#");
    assert_eq!(problems("chest", "C.C\n.C.\nC#C"), [""; 0]);
}

#[test]
fn boards_break_their_rules() {
    check("ohno", "1OO", &["1:1 ohno-too-many"], "Change the clue", "2OO");
    check("ohno", "1OO", &["1:1 ohno-too-many"], "Blank", "1O.");
    check("ohno", "3.#.", &["1:1 ohno-too-few"], "Blank", "3...");
    check("ohno", "O#\n##", &["1:1 ohno-isolated"], "Make it red", "##\n##");
    assert_eq!(problems("ohno", "3..\n.1.\n..4"), ["1:1 ohno-unsolvable"]);
    assert_eq!(problems("ohno", "1.\n.."), ["1:2 ohno-ambiguous"]);
}

#[test]
fn a_two_digit_clue_separates_a_compact_board() {
    assert_eq!(
        fixed("ohno", "1OOOOOOOOOO // a", "Change the clue"),
        "10  O  O  O  O  O  O  O  O  O  O // a"
    );
}

#[test]
fn models_break_their_rules() {
    check("vox", "[[[0,2]]]", &["1:6 vox-value"], "Replace with `1`", "[[[0,1]]]");
    check("vox", "[[[01]]]", &["1:4 vox-value"], "Read each digit", "[[[0,1]]]");
    check("vox", "[[[1, 1],[1]]]", &["1:10 vox-shape"], "Pad", "[[[1, 1],[1, 0]]]");
    check("vox", "1\n1\n11", &["3:1 vox-shape"], "Trim", "1\n1\n1");
    check("vox", "1\n1\n\n1", &["4:1 vox-shape"], "Pad the layer", "1\n1\n\n1\n0");
    check("vox", "[[[1]] // a", &["1:1 vox-syntax"], "Close", "[[[1]]] // a");
    check("vox", "[[[1,0,\n[0,1]]]", &["1:3 vox-syntax"], "Close", "[[[1,0],\n[0,1]]]");
    check("vox", "[[[1],\n[[0]]]", &["1:2 vox-syntax"], "Close", "[[[1]],\n[[0]]]");
    check("vox", "[[[1)]]", &["1:5 vox-syntax"], "Replace", "[[[1]]]");
    check("vox", "[[[1]]]]]", &["1:8 vox-syntax"], "Remove", "[[[1]]]");
    check("vox", "[[[1,,0]]]", &["1:6 vox-syntax"], "Remove", "[[[1,0]]]");
    check("vox", "x[[[1]]]", &["1:1 vox-syntax"], "Remove", "[[[1]]]");
    check("vox", "[[[1]]]\n[[[0]]", &["2:1 vox-syntax"], "Close", "[[[1]]]\n[[[0]]]");
    check("vox", "[[1,0]]", &["1:3 vox-syntax"], "Add the outer", "[[[1,0]]]");
    check(
        "vox",
        "array([1], dtype=f)",
        &["1:8 vox-syntax"],
        "Add the outer",
        "array([[[1]]], dtype=f)",
    );
    check(
        "vox",
        "[[[1]],\n[[1], // a\n[0]]]",
        &["2:1 vox-shape"],
        "Trim",
        "[[[1]],\n[[1] // a\n]]",
    );
    assert_eq!(problems("vox", "[[[[1]]]]"), ["1:4 vox-syntax"]);
    assert_eq!(problems("vox", "[[[]]]"), ["1:1 vox-shape"]);
}

#[test]
fn each_limit_is_named() {
    let cases = [
        ("chest", ".".repeat(2049), "2048 columns"),
        ("chest", ".\n".repeat(2049), "2048 rows"),
        ("ohno", ". ".repeat(257), "256 columns"),
        ("ohno", "?\n".repeat(9999), "256 rows"),
        ("vox", "1".repeat(257), "256 voxels in a row"),
        ("vox", "1\n".repeat(257), "256 rows in a layer"),
        ("vox", format!("[{}]", "[[1]]".repeat(257)), "256 layers"),
        ("vox", " ".repeat((16 << 20) + 1), "16 MiB"),
        ("ohno", "===\n".repeat(250_001), "250000 puzzles"),
    ];
    for (language, text, limit) in cases {
        let analysis = analysis(language, &text);
        let found = analysis.sections[0].diagnostics(Mode::Author);
        assert!(
            found.len() == 1
                && found[0].rule.code == "too-large"
                && found[0].message.contains(limit),
            "{found:?}"
        );
    }
    assert_eq!(problems("chest", &".".repeat(2048)), [""; 0]);
    assert_eq!(problems("vox", &"1\n".repeat(256)), [""; 0]);
    assert_eq!(problems("vox", &"[".repeat(1_000_000)), ["1:4 vox-syntax"]);
}

#[test]
fn a_puzzle_shows_200_diagnostics_and_keeps_its_errors() {
    let analysis = analysis("chest", &format!("{}CCC", "C*".repeat(300)));
    let found = analysis.sections[0].diagnostics(Mode::Author);
    assert_eq!(found.len(), 200);
    assert!(
        found[199].message.ends_with("(101 more in this puzzle not shown)"),
        "{:?}",
        found[199]
    );
    assert_eq!(
        problems("chest", &format!("{}!", ".\n\n".repeat(300))).last().unwrap(),
        "601:1 unknown-cell"
    );
}
