//! Files as people save them read the same as clean ones.

use super::problems;
use crate::testing::{analysis, answer};

const BOARD: &str = ".1..\n..1.\n....\n22#2\n";
const ROOM: &str = "C..#\n....\n.CC.\n";
const MODEL: &str = "[\n [[0,0],\n  [1,0]],\n [[1,1],\n  [1,0]]\n]\n";

#[track_caller]
fn check(language: &str, clean: &str, spelled: &str) {
    assert_eq!(problems(language, spelled), [""; 0], "{spelled:?}");
    assert_eq!(answer(language, spelled), answer(language, clean), "{spelled:?}");
}

fn separated(grid: &str, between: &str, blank: &str) -> String {
    let row =
        |row: &str| Vec::from_iter(row.matches(|_| true)).join(between).replace('.', blank) + "\n";
    grid.lines().map(row).collect()
}

#[test]
fn line_endings_spaces_and_case_do_not_matter() {
    for (language, clean) in [("ohno", BOARD), ("chest", ROOM), ("vox", MODEL)] {
        for ending in [
            "\r\n",
            "\r",
            "  \n",
            "\u{a0}\n",
            "\t\n",
            "\n    ",
            "\n\t",
            " // note\n",
            "\n// note\n",
        ] {
            check(language, clean, &clean.replace('\n', ending));
        }
        check(language, clean, clean.trim_end());
        check(language, clean, &format!("\u{feff}\n \n{clean}\n\n\u{1a}"));
        check(language, clean, &clean.to_lowercase());
    }
}

#[test]
fn cells_may_be_separated() {
    for (language, clean) in [("ohno", BOARD), ("chest", ROOM)] {
        for between in [" ", "  ", "\u{a0}", "\t", ",", ", ", ";"] {
            check(language, clean, &separated(clean, between, "."));
        }
        for between in ["\t", ",", ", ", ";"] {
            check(language, clean, &separated(clean, between, ""));
        }
        check(language, clean, &separated(clean, ",", "\"\""));
        check(language, clean, &format!(",,,\n{},,,\n", separated(clean, ",", ".")));
        check(language, clean, &separated(clean, ",", ".").replace('\n', ",\n"));
        check(language, clean, &format!("\t{}", separated(clean, "\t", ".").replace('\n', "\n\t")));
    }
}

#[test]
fn a_spreadsheets_empty_rows_and_columns_count() {
    let size = |text| {
        let last = analysis("chest", text).sections[0].puzzle()?.cells()?.last().at;
        Some([last.col + 1, last.row + 1])
    };
    assert_eq!(size("\t\t\n\tC\t\n\t\t\n"), Some([3, 3]));
    assert_eq!(size(",,\n,C,\n,,\n"), Some([3, 3]));
    assert_eq!(size("\tC\t\n\t.\t\n#\t\t\n"), Some([3, 3]));
    assert_eq!(size("C\t\t// a\n\t\t// b\n\t\tC\n\tC\t\n"), Some([3, 4]));
    assert_eq!(size("\tC\t// a\nC\t\t// b\n\t\tC\n"), Some([3, 3]));
    assert_eq!(size("C,#,\n#,C,\n"), Some([3, 2]));
}

#[test]
fn other_peoples_boards_read() {
    for spelled in [
        "4 4\n? 1 ? ?\n? ? 1 ?\n? ? ? ?\n2 2 r 2\n====\n",
        "4\n_1__\n__1_\n____\n22x2\n",
        "4x4\n-1--\n--1-\n----\n22X2\n",
        "b1··\n··1·\n····\n22■2\n",
        "4,4,,\n.,1,.,.\n.,.,1,.\n.,.,.,.\n2,2,#,2\n",
        "\t1\t\t\t// a\n\t\t1\t\t// b\n\t\t\t\n2\t2\t#\t2\t// c\n",
        "\t1\t\t\n\t\t1\t\n\t\t\t // a\n2\t2\t#\t2\n",
        "\t1\t\t\t// a\n\t\t1\t\t// b\n\t\t\t\t// c\n2\t2\t#\t2\t// d\n",
        "\"// easy, 4×4\",,,\n,1,,\n,,1,\n,,,\n2,2,#,2\n",
        "4x4\n. 1 . .\n. . 1 .\n. . . .\n2 2 # 2\n",
        "4 x 4\n. 1 . .\n. . 1 .\n. . . .\n2 2 # 2\n",
        "4,4\n,1,,\n,,1,\n,,,\n2,2,R,2\n",
    ] {
        check("ohno", BOARD, spelled);
    }
}

#[test]
fn a_first_line_that_could_be_a_row_is_one() {
    assert_eq!(answer("ohno", "2 2\n. .\n. .\n").len(), 3);
    assert_eq!(answer("ohno", "3x3\n2 ? ?\n? r ?\n? ? 1\n").len(), 3);
    assert_eq!(answer("ohno", "3 x 3\n. . .\n. . .\n. . .\n").len(), 4);
}

#[test]
fn a_size_line_shows_that_empty_edge_fields_are_cells() {
    assert_eq!(answer("ohno", "3,2\n2,O,\n#,#,\n")[0], "OOO");
}

#[test]
fn a_stray_space_makes_no_two_digit_clue() {
    check("ohno", BOARD, ".1..\n..1.\n....\n22 #2\n");
    check("ohno", BOARD, ".1..\n..1.\n....\n22 # 2\n");
    check("ohno", "22\n22\n", "2 2\n22\n");
    check("ohno", "22\n22\n", "\t\t\t22\n\t\t\t22\n");
    assert_eq!(problems("ohno", ". 1 . .\n. . 1 .\n. . . .\n22 # 2\n"), ["4:1 ragged-row"]);
}

#[test]
fn a_single_column_can_hold_a_two_digit_clue() {
    assert_eq!(answer("ohno", &format!("11\n{}", ".\n".repeat(11))), ["O"; 12]);
}

#[test]
fn other_styles_of_models_read() {
    for spelled in [
        "{{{0,0},{1,0}},{{1,1},{1,0}}};",
        "(((0, 0), (1, 0),), ((1, 1), (1, 0),),)",
        "[[[false,False],[TRUE,false]],[[true,true],[true,false]]]",
        "[[[0 0]\n  [1 0]]\n\n [[1 1]\n  [1 0]]]",
        "[[[0. 0.]\n  [1. 0.]]\n\n [[1. 1.]\n  [1. 0.]]]",
        "array([[[0, 0],\n        [1, 0]],\n\n       [[1, 1],\n        [1, 0]]],\n      shape=(2, 2, 2), dtype=uint8)",
        "[[[0,0], \"// a, b\"\n[1,0]],[[1,1],[1,0]]]",
        "00\n10\n\n11\n10\n",
        "0 0\n1 0\n\n\n// below\n1 1\n1 0\n",
        "0,0\n1,0\n,\n1,1\n1,0\n",
        "\t0\t0\t\n\t1\t0\t// a\n\t\t\n\t1\t1\n\t1\t0\n",
        "0\t0\n1\t0\n\n\t1\t1\n\t1\t0\n",
        "\t00\t\n10\n\n\t\t11\n10\n",
    ] {
        check("vox", MODEL, spelled);
    }
}

#[test]
fn titles_and_fences_are_read_with_a_warning() {
    for (language, clean) in [("ohno", BOARD), ("chest", ROOM), ("vox", MODEL)] {
        for title in
            ["Puzzle 12", "Easy", "# Level 1 (hard)", "Storage room, floor 2", "Rätsel", "```text"]
        {
            let text = format!("{title}\n\n{clean}");
            assert_eq!(problems(language, &text), ["1:1 title-line"], "{text}");
            assert_eq!(answer(language, &text), answer(language, clean));
        }
        assert_eq!(problems(language, &format!("My pack\n===\n{clean}")), ["1:1 title-line"]);
        if language != "vox" {
            assert_eq!(
                problems(language, &format!("Easy\n----\n{clean}")),
                ["1:1 title-line", "2:1 title-line"]
            );
        }
        assert_eq!(problems(language, &format!("~~~\n{clean}~~~\n")).len(), 2);
    }
}

#[test]
fn indenting_a_single_column_changes_no_title() {
    for text in ["µµ\n.", "µµ\n\t."] {
        assert_eq!(problems("chest", text)[0], "1:1 unknown-cell");
    }
}

#[test]
fn an_empty_file_has_no_diagnostics() {
    for language in ["ohno", "chest", "vox"] {
        for text in ["", "\n \n", "\u{feff}", "// soon\n", "===\n===\n"] {
            assert_eq!(problems(language, text), [""; 0]);
        }
    }
}
