//! The invariants of `fuzzing`, on samples with slips in them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::fuzzing::{check_file, check_frames, check_safe_rewrites};
use crate::puzzles;
use crate::testing::{analysis, check_property};

const SLIPS: &[&str] = &[
    "",
    "",
    " ",
    "\t",
    ",",
    ";",
    "\n",
    "\r\n",
    "\n\n",
    "// a\n",
    "===\n",
    "Title\n",
    "```\n",
    ".",
    "#",
    "O",
    "C",
    "*",
    "0",
    "1",
    "2",
    "12",
    "-1",
    "l",
    "…",
    "é",
    "😀",
    "\u{feff}",
    "[",
    "]",
    ")",
    "true",
    "\"",
    "// a\u{a0}",
];

fn mistyped(samples: &[&str]) -> impl Strategy<Value = String> + use<> {
    let samples = select(Vec::from_iter(samples.iter().map(ToString::to_string)));
    let slips = vec((any::<Index>(), 0..3usize, select(SLIPS)), 0..4);
    (samples, slips).prop_map(|(mut text, slips)| {
        for (place, replaced, slip) in slips {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + replaced), slip);
        }
        text
    })
}

/// It fails if some action was never reached.
fn check(language: &str, samples: &[&str]) {
    let actions = puzzles::language(language).unwrap().actions();
    let of_a_puzzle = actions.iter().filter(|action| !action.is_for_file);
    let mut left = BTreeSet::from_iter(of_a_puzzle.map(|action| action.id));
    // On a flat grid, this is another name for a mirror that is offered.
    left.retain(|&action| action != "mirror-front-back" || language == "vox");
    let left = RefCell::new(left);
    check_property(5000, mistyped(samples), |text| {
        for action in check_file(language, text.as_bytes()).checked {
            left.borrow_mut().remove(action);
        }
    });
    assert_eq!(Vec::from_iter(left.take()), [""; 0], "these actions were never checked");
}

#[test]
fn rooms_keep_the_invariants() {
    let samples = [
        "// a\nC..#\n.*.. // b\n.CC.\n",
        "C . .\r\n. . #\r\n===\r\n*C",
        "C,,\n,,#\n",
        "#,#,#,\n#,.,.,\n,,,\n",
        "\tC\t\n\t\t\n#\t\t\n",
        "C\t\t// a\n\t\t// b\n\t\tC\t// c\n",
        "room = [\"C.#\", \"...\"] # a\n",
        "Cellar,\n,\nC,\n,C\n",
        ".1C\n2..\n",
    ];
    check("chest", &samples);
}

#[test]
fn boards_keep_the_invariants() {
    let samples = [
        ".1.. // a\n..1.\n....\n22#2\n",
        "3 3\n2 ? ?\n? r ?\n? ? 1\n====\n",
        ",2,\r\n,,\r\n",
        ".;1;\n#;1;\n",
        "\t.\t1\n\t#\t1\n",
        ",\n2,\n3,\n",
        "2,\n1,\n.,.\n",
        "\t1\t// a\n\t\t// b\n2\t\t\n",
        "13x1\n.............\n",
        "12 2\n..\n..\n..\n..\n..\n..\n..\n..\n..\n..\n..\n..\n",
        "3..#3..\n.1.#.1.\n...#...\n",
        "10  .  .  .  .  .  .  .  .  .  .\n",
        "p([[1,_], % a\n [_,0]]).\n",
        "{\"a\": [\"1.\", \"..\"]}",
        ".2..2..#1 // a\r\n1.1......4.42...\r\n",
        "2\n2\n1 .\n. .\n1 2\n1 .\n",
        "Input:\n1.\n..\nOutput:\nOO\n##\n",
        "1.0,\n,12.0\n",
        "OO#\n#O#\n===\nO.O\n.O.\n",
        "// @game .1/..\nO 1\n. .\n",
    ];
    check("ohno", &samples);
}

#[test]
fn models_keep_the_invariants() {
    let drawn = "[[[1]]]\n//   +----+\n//  /    /|\n// +----+ |\n// |    | +\n// |    |/\n// +----+\n// end\n";
    let samples = [
        "[ // a\n [[0,0],\n  [1,0]] // b\n [[1,1],\n  [1,0]],\n]\n",
        "10\r\n01 // a\r\n\r\n11\r\n00",
        "\t1\t0\t\n\t0\t1\t\n",
        "array([[[1., 0.]]], dtype=f)",
        "m = tensor([[[1, 0], # a\n [0, np.True_]]], dtype=f) // b\nn = [[\"10\"]]",
        "# a\n1 0\n# b\n\"1\",\"1\"\n",
        "10\n00\n// a\n11\n10\n",
        drawn,
    ];
    check("vox", &samples);
}

#[test]
fn any_input_splits_into_frames() {
    let frame =
        "Content-Length: 40\r\n\r\n{\"jsonrpc\":\"2.0\",\"method\":\"a\\ud800\\\\\"}  ".repeat(2);
    check_property(5000, mistyped(&[&frame]), |text| check_frames(text.as_bytes()));
}

#[test]
fn markdown_keeps_the_invariants() {
    let samples = [
        "a\n```ohno\n.1..\n..1.\n....\n22#2\n```\nb\n",
        "> ~~~chest x\r\n> Title\r\n> C .\r\n>\r\n> ===\r\n> *C*C\r\n> ~~~\r\n",
        "- a\n\n  1. ```vox\n     [[[1,0]]]\n     ```\n",
        ">```ohno\n>1.\n>..",
    ];
    check_property(2000, mistyped(&samples), |text| _ = check_file("md", text.as_bytes()));
}

/// A character or a line is dropped or doubled, or the file is cut short.
#[test]
fn no_slip_lets_an_unasked_rewrite_change_what_a_file_says() {
    let drawn = "// Seat\n[\n [[1,1]]\n]\n//   +----+\n//  /    /|\n// +----+ |   <- a\n// |    | +\n// |    |/\n// +----+\n";
    let samples = [
        ("chest", "Cellar\n// @rules modern // a\n#####\n#C.*#\n#..C#\n##.##\n===\nC*C\n"),
        ("ohno", "Easy\n----\n.1..\n..1.\n....\n22#2\n----\n// @game 1./..\n1 O\n. .\n"),
        ("ohno", "2 3\n1,,\n,,2 // a\n"),
        ("vox", drawn),
        ("vox", "Stool\n11\n11\n\n10\n01\n===\n[[[1]]]\n[[[1,0]]]\n"),
        ("md", "# A\n\n> ```chest\n> Cellar\n> C * C\n> ```\n\n```ohno\n1 .\n. .\n```\n"),
    ];
    let mut rewritten = 0;
    for (file_type, text) in samples {
        let characters = text.char_indices().map(|(at, c)| at..at + c.len_utf8());
        let lines = crate::text::lines(text, 0).map(|line| line.span.start..line.next);
        for slip in characters.chain(lines) {
            let (before, here, after) =
                (&text[..slip.start], &text[slip.clone()], &text[slip.end..]);
            for slipped in
                [[before, after].concat(), [before, here, here, after].concat(), before.into()]
            {
                rewritten += check_safe_rewrites(&analysis(file_type, &slipped));
            }
        }
    }
    assert!(rewritten > 1000, "only {rewritten} rewrites were checked");
}
