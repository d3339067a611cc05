//! Other programs' text reads as the clean file does, and what is no puzzle gets one message.

use super::{fixed, investigated, performed, problems};
use crate::analysis::Analysis;
use crate::puzzle::{Budget, Mode};
use crate::testing::analysis;
use crate::text;

const BOARD: &str = "1.1.\n....\n.4.4\n2...\n";
const BOARDS: &str = ".2.\n.2.\n.#1\n===\n1.1.\n....\n.4.4\n2...\n";
const MODEL: &str = "[\n [[1,0],\n  [0,0]],\n [[1,1],\n  [1,0]]\n]\n";

fn formatted(language: &str, text: &str) -> String {
    text::apply(text, &analysis(language, text).formatting())
}

fn imported(language: &str, text: &str) -> String {
    performed(&analysis(language, text), "import")
}

fn answers(analysis: &Analysis) -> Vec<Vec<String>> {
    let puzzles = analysis.puzzles().map(|section| section.readable().unwrap());
    puzzles.map(|puzzle| puzzle.answer(false, &Budget::unlimited()).unwrap().lines).collect()
}

fn codes(language: &str, text: &str) -> Vec<String> {
    problems(language, text).iter().map(|it| it.split_once(' ').unwrap().1.into()).collect()
}

/// It has one warning, and only its fix or the action rewrites it: as the clean text, with comments.
#[track_caller]
fn check(language: &str, clean: &str, foreign: &str) {
    for ending in ["\n", "\r\n"] {
        let text = foreign.replace('\n', ending);
        assert_eq!(codes(language, &text), ["foreign-format"], "{text}");
        assert_eq!(
            answers(&analysis(language, &text)),
            answers(&analysis(language, clean)),
            "{text}"
        );
        let rewritten = fixed(language, &text, "Rewrite");
        assert_eq!(rewritten, imported(language, &text));
        assert_eq!(formatted(language, &text), text);
        assert_eq!(rewritten, formatted(language, &rewritten));
        let code = rewritten.lines().map(|line| line.split("//").next().unwrap().trim_end());
        assert_eq!(
            Vec::from_iter(code.filter(|it| !it.is_empty())),
            Vec::from_iter(clean.lines()),
            "{text}"
        );
    }
}

#[test]
fn models_in_a_programs_wrapping_are_read() {
    for text in [
        "cube = [[[1,0],[0,0]],[[1,1],[1,0]]]",
        "import numpy as np\n\n# it's a step\nm = np.array([\n  [[1, 0], [0, 0]],  # top\n  [[1, 1], [1, 0]],\n], dtype=np.uint8)\nprint(m[0])\n",
        "tensor([[[1., 0.],\n  [0., 0.]],\n\n [[1., 1.],\n  [1., 0.]]], device='cuda:0', grad_fn=<AddBackward0>)",
        "torch.tensor([[[[True, False], [False, False]], [[True, True], [True, False]]]])",
        "<tf.Tensor: shape=(2, 2, 2), dtype=int32, numpy=\narray([[[1, 0], [0, 0]], [[1, 1], [1, 0]]], dtype=int32)>",
        "[[[np.int64(1), np.int64(0)], [np.False_, np.float32(0.0)]], [[np.True_, tensor(1)], [1, 0]]]",
        "[array([[1, 0], [0, 0]], dtype=uint8), array([[1, 1], [1, 0]], dtype=uint8)]",
        "{\n \"name\": \"step [1]\",\n \"url\": \"a://b\",\n \"size\": [2, 2, 2],\n \"voxels\": [[[1,0],[0,0]],[[1,1],[1,0]]]\n}\n",
        "/* a\n b */\nexport const m: number[][][] = [[[1,0],[0,0]],/* c */[[1,1],[1,0]]] as const;",
        "int m[2][2][2] = {{{1,0},{0,0}},{{1,1},{1,0}}};",
        "let m = vec![vec![vec![1,0],vec![0,0]],vec![vec![1,1],vec![1,0]]];",
        "% facts\nmodel(step, [[[1,0],[0,0]],[[1,1],[1,0]]]).",
        "[[[\"1\",\"0\"],[\"0\",\"0\"]],[[\"1\",\"1\"],[\"1\",\"0\"]]]",
        "[[\"10\",\"00\"],[\"11\",\"10\"]]",
        "[[[1,0],[0,0]], # top\n[[1,1],[1,0]]]",
        "# Array shape: (2, 2, 2)\n1.00 0.00\n0.00 0.00\n# New slice\n1.000e+00 1.000e+00\n1.00 0.00\n# New slice\n",
        "10\n00\n#\n11 # front\n10\n",
        "Layer 1:\n1 0\n0 0\n\nLayer 2:\n1 1\n1 0\n",
        "\"1\",\"0\"\n\"0\",\"0\"\n\"\",\"\"\n\"1\",\"1\"\n\"1\",\"0\"\n",
    ] {
        check("vox", MODEL, text);
    }
    let two = "[\n [[1]]\n]\n===\n[\n [[0,1]]\n]\n";
    for text in ["a = [[[1]]]\nb = [[[0,1]]]\n", "{\"all\": [[[[1]]], [[[0,1]]]]}"] {
        check("vox", two, text);
    }
}

#[test]
fn boards_in_lists_and_tables_are_read() {
    for text in [
        "[[1,null,1,null],[null,null,null,null],[null,4,null,4],[2,null,null,null]]",
        "board = [\n  [1, None, 1, None],  # first\n  [None, None, None, None],\n  [None, 4, None, 4],\n  [2, None, None, None],\n]\n",
        "{\"size\": [4, 4], \"tags\": [\"easy\"], \"grid\": [\"1.1.\", \"....\", \".4.4\", \"2...\"]}",
        "[['1' '.' '1' '.']\n ['.' '.' '.' '.']\n ['.' '4' '.' '4']\n ['2' '.' '.' '.']]",
        "array([[ 1., nan,  1., nan],\n [nan, nan, nan, nan],\n [nan,  4., nan,  4.],\n [ 2., nan, nan, nan]])",
        "puzzle(1, [[1,_,1,_],[_,_,_,_],[_,4,_,4],[2,_,_,_]]). % easy",
        "[1,\"\",1,\"\",\"\",\"\",\"\",\"\",\"\",4,\"\",4,2,\"\",\"\",\"\"]",
        "{\"puzzle\": \"1-1------4-42---\"}",
        "{\"puzzle\": \"1.1.\\n....\\n.4.4\\n2...\\n\"}",
        "[1, '.', 1, '.']\n['.', '.', '.', '.']\n['.', 4, '.', 4]\n[2, '.', '.', '.']\n",
        "\"1.1.\",\n\"....\",\n\".4.4\",\n\"2...\",\n",
        "board = \"\"\"\n1.1.\n....\n.4.4\n2...\n\"\"\"\n",
        "1.0\t\t1.0\t\n\t\t\t\n\t4.0\t\t4.0\n2.0\t\t\t\n",
        "1,0;;1,0;\n;;;\n;4,0;;4,0\n2,0;;;\n",
        "Sheet 1,,,\n1.0,,1.0,\n,,,\n,4.0,,4.0\n2.0,,,\n",
        ",0,1,2,3\n0,1.0,,1.0,\n1,,,,\n2,,4.0,,4.0\n3,2.0,,,\n",
        "1.0e+00 nan 1.0e+00 nan\nnan nan nan nan\nnan 4.0e+00 nan 4.0e+00\n2.0e+00 nan nan nan\n",
        "1\n4 4\n1.1.\n....\n.4.4\n2...\n",
    ] {
        check("ohno", BOARD, text);
    }
    for text in [
        "// both\n.2..2..#1\n\n1.1......4.42... // second\n",
        "2\n3x3\n.2.\n.2.\n.#1\n\n4x4\n1.1.\n....\n.4.4\n2...\n",
        "3\n.2.\n.2.\n.#1\n4\n1.1.\n....\n.4.4\n2...\n0\n",
        "2\n\n.2.\n.2.\n.#1\n\n1.1.\n....\n.4.4\n2...\n",
        "Easy:\n3 3\n.2.\n.2.\n.#1\n\nHard:\n1.1.\n....\n.4.4\n2...\n",
        "Grid 01\n.2.\n.2.\n.#1\nGrid 02\n1.1.\n....\n.4.4\n2...\n",
        "[\".2..2..#1\", \"1.1......4.42...\"]",
        "[[\".2.\",\".2.\",\".#1\"],[\"1.1.\",\"....\",\".4.4\",\"2...\"]]",
        "p([[_,2,_],[_,2,_],[_,x,1]]).\np([[1,_,1,_],[_,_,_,_],[_,4,_,4],[2,_,_,_]]).\n",
    ] {
        check("ohno", BOARDS, text);
    }
    check("chest", "C.#\n...\n", "room = [[\"C\", \".\", \"#\"], [\".\", \".\", \".\"]]");
}

#[test]
fn all_else_that_a_file_says_becomes_comments() {
    assert_eq!(
        imported(
            "vox",
            "\u{feff}# a\nm = array([[[1], # b\n # c\n [0]]], dtype=f) // d\nshow(m)\n==== // e\n1"
        ),
        "\u{feff}// a\n// m = array\n[\n [[1], // b\n // c\n  [0]]\n]\n// dtype=f) // d\n// show(m)\n=== // e\n1"
    );
    assert_eq!(
        imported("ohno", "Input:\n1.\n..\n\nOutput:\nOO\n##\n"),
        "// Input:\n1.\n..\n===\n// Output:\nOO\n##\n"
    );
}

#[test]
fn a_slip_is_not_taken_for_a_wrapper() {
    for (language, text) in [
        ("vox", "[[[1]]] top"),
        ("vox", "x[[[1]]]"),
        ("vox", "[[[1]]], [[0]]"),
        ("vox", "[[[1]]]\n1 0\n"),
        ("vox", "m = [[[1,0]],[[0,1]]"),
        ("vox", "// a\n[[[1,2]]]"),
        ("ohno", "2.0\n...\n..."),
        ("ohno", "[[1,_],[_,_]"),
        ("ohno", "[[0,0,1],[0,2,1],[2,1,4],[2,3,4]]"),
        ("ohno", "....\n.1..\n..qwe\n....\n....\n"),
        ("ohno", ".1.\n...\n...\n\n..\n...\n"),
    ] {
        assert!(analysis(language, text).puzzles().all(|it| it.puzzle().is_none()), "{text}");
        assert_eq!(formatted(language, text), text);
    }
}

#[test]
fn problems_of_a_foreign_puzzle_are_on_its_first_line_and_name_their_cells() {
    assert_eq!(problems("vox", "m = [[[1, 2]]]"), ["1:8 foreign-format", "1:8 vox-value"]);
    assert_eq!(imported("vox", "m = [[[1, 2]]]"), "// m\n[\n [[1,2]]\n]\n");
    let list = ".2..2..#1\n....1OO.........\n";
    assert_eq!(problems("ohno", list), ["1:1 foreign-format", "2:1 ohno-too-many"]);
    let second = &analysis("ohno", list).sections[1];
    assert!(second.diagnostics(Mode::Author)[0].message.starts_with("At row 2, column 1"));
}

#[test]
fn no_other_action_edits_a_list() {
    let list = investigated("ohno", "// a\r\n.2..2..#1\r\n1.1......4.42...");
    for action in ["solve", "play", "rotate-left", "sort-pack", "new-game"] {
        assert!(
            list.perform(20, action, &Default::default(), &Budget::unlimited).is_err(),
            "{action}"
        );
    }
}

#[test]
fn a_part_of_a_list_is_not_reused_alone() {
    let list = analysis("ohno", ".2..2..#1\n1.1......4.42...\n");
    let alone = Analysis::new(list.file_type, "1.1......4.42...\n".into(), Some(&list));
    assert_eq!(alone.sections[0].puzzle().unwrap().cell_count(), 16);
}

#[test]
fn a_likelier_reading_is_offered() {
    let line = "1-1------4-42---\n";
    assert!(codes("ohno", line).contains(&"other-reading".into()));
    assert_eq!(fixed("ohno", line, "Make it a 4×4"), BOARD);
    assert_eq!(fixed("ohno", &line.repeat(2), "Make each line"), format!("{BOARD}===\n{BOARD}"));
    assert_eq!(problems("ohno", "8OOOOOOOO"), [""; 0]);

    let layers = "10\n00\n// below\n11\n10\n";
    assert_eq!(problems("vox", layers), ["3:1 other-reading"]);
    assert_eq!(fixed("vox", layers, "Make 2 layers"), "10\n00\n\n// below\n11\n10\n");
    assert_eq!(problems("vox", "10\n// front\n00\n"), [""; 0]);

    let sheet = "Report,\n,\nC,\n,C\n";
    assert_eq!(problems("chest", sheet), ["1:1 title-line", "2:1 other-reading"]);
    assert_eq!(fixed("chest", sheet, "Remove the empty row"), "Report,\nC,\n,C\n");
    assert_eq!(problems("chest", "Report,\n,\nC,\n"), ["1:1 title-line"]);
}

#[test]
fn what_is_no_puzzle_gets_one_message() {
    let prose =
        "Dear reader, this is a letter.\nIt holds no puzzle at all,\nbut it is named like one.\n";
    let xml = "<?xml version=\"1.0\"?>\n<form>\n  <block>Hello</block>\n</form>\n";
    let json = "{\n \"type\": \"chest\",\n \"pools\": [{\"rolls\": 1}]\n}\n";
    for language in ["chest", "ohno", "vox"] {
        for (text, kind) in [
            (prose, "another kind"),
            (xml, "another kind"),
            (json, "is found in it"),
            ("\u{3}\0\0\0\u{1}\0\0\0ÿÿ", "binary"),
        ] {
            let analysis = analysis(language, text);
            let found = analysis.sections[0].diagnostics(Mode::Author);
            assert!(found.len() == 1 && found[0].message.contains(kind), "{language}: {found:?}");
            assert_eq!(analysis.is_other_file(), kind == "binary");
        }
    }
    assert_eq!(problems("vox", "0 0 0\n2 0 0\n2 1 0\n2 1 3\n"), ["1:1 not-a-puzzle"]);
    assert_eq!(problems("chest", "// \u{1}\u{2}\u{3}\u{4}\nC.\n"), [""; 0]);
    let unmarked = analysis("chest", "C\0.\0\n\0.\0.\0\n\0");
    assert!(!unmarked.is_other_file() && problems("chest", &unmarked.text).len() == 1);
}

#[test]
fn one_fix_fixes_a_repeated_mistake() {
    let room = "x.".repeat(150) + "\n";
    assert_eq!(problems("chest", &room.repeat(4)), ["1:1 unknown-cell"]);
    assert_eq!(
        fixed("chest", &room.repeat(4), "Replace every `x` with `#`"),
        room.repeat(4).replace('x', "#")
    );
    let colors = "[[[0, 7, 255], [12, 0, 10], [3, 3, 3], [9, 9, 1]]]";
    assert_eq!(
        fixed("vox", colors, "Make every"),
        "[[[0, 1, 1], [1, 0, 1], [1, 1, 1], [1, 1, 1]]]"
    );

    let pack = analysis("chest", "x.y\n..x\n===\n.x\n");
    let problem = &pack.sections[0].diagnostics(Mode::Author)[0];
    let repeated = pack.repeated(&pack.sections[0], problem, &problem.fixes[0]).unwrap();
    assert_eq!(text::apply(&pack.text, &repeated.edits), "..y\n...\n===\n..\n");
}

#[test]
fn only_fixes_that_keep_the_meaning_are_safe() {
    let fixed = |language, text| analysis(language, text).fixed().map(|it| it.text);
    assert_eq!(fixed("chest", "Cellar\n.C*\n.C.\n").unwrap(), "// Cellar\n.C.\n.C.\n");
    for (language, text) in [
        ("vox", "m = [[[1]]]"),
        ("chest", "1C.\n.C2"),
        ("ohno", "01\n.0"),
        ("ohno", "1-1------4-42---"),
        ("ohno", "1OO"),
        ("chest", "01\n10"),
        ("chest", "CCC"),
        ("chest", "C.\n\n.."),
        ("vox", "1\n1\n11"),
        ("vox", "[[[1], x [0]]]"),
        ("vox", "x[[[1]]]"),
        ("vox", "10\n00\n// below\n11\n10\n"),
    ] {
        assert_eq!(fixed(language, text), None, "{text}");
    }
}
