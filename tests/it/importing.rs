//! Files that other programs wrote.

use serde_json::{Value, json};

use crate::client::Client;
use crate::support::{fixture, fixtures, folder, read, run, run_in};

/// Each diagnostic of a fixture, as `line code: message`.
fn checked(name: &str) -> Vec<String> {
    let found: Vec<Value> =
        serde_json::from_str(&run(&format!("check --format json foreign/{name}"), "").out).unwrap();
    let shown =
        |it: &Value| format!("{} {}: {}", it["line"], it["code"].as_str().unwrap(), it["message"]);
    found.iter().map(shown).collect()
}

#[test]
fn each_gives_the_clean_files_answer_before_and_after_it_is_rewritten() {
    let mut solved = 0;
    for entry in std::fs::read_dir(fixtures().join("foreign")).unwrap() {
        let expected = entry.unwrap().file_name().into_string().unwrap();
        let Some(name) = expected.strip_suffix(".solved") else { continue };
        let (copies, expected) = (folder(&[]), fixture(&format!("foreign/{expected}")));
        let is_foreign = checked(name).iter().any(|it| it.contains("foreign-format"));
        for command in ["info", "fmt", "check --fix", "solve --write", "apply import --write"] {
            std::fs::copy(fixtures().join("foreign").join(name), copies.path().join(name)).unwrap();
            run_in(copies.path(), &format!("{command} {name}"), "");
            assert_eq!(
                run_in(copies.path(), &format!("solve --parts {name}"), "").out,
                expected,
                "{command} {name}"
            );
            let status = run_in(copies.path(), &format!("check --strict {name}"), "").status;
            assert!(
                command != "apply import --write" || status == 0 || !is_foreign,
                "{command} {name}"
            );
        }
        solved += 1;
    }
    assert!(solved >= 13);
}

#[test]
fn each_doubt_and_problem_is_named_once() {
    for (name, count, expected) in [
        ("comment-between-layers.vox", 1, "3 other-reading"),
        ("one-line.ohno", 2, "1 other-reading"),
        ("appended.ohno", 1, "put `===` between them"),
        ("title-then-empty-row.ohno", 3, "2 other-reading"),
        ("nan-first-row.vox", 1, "1 vox-value: \"`NaN`"),
        ("input-output.ohno", 1, "foreign-format"),
        ("numbered.chest", 1, "These 3 numbers"),
        ("drawing.vox", 1, "This is a drawing, and the model is missing"),
        ("triples.ohno", 1, "This lists cells"),
    ] {
        let found = checked(name);
        assert!(
            found.len() == count && found.iter().any(|it| it.contains(expected)),
            "{name}: {found:?}"
        );
    }
}

#[test]
fn a_file_that_is_not_ours_is_passed_over_or_named_in_a_line() {
    for (name, said) in [
        ("slab6.vox", "binary data"),
        ("adpcm-audio.vox", "binary data"),
        ("lfs-pointer.vox", "Git LFS"),
        ("empty-scene.vox", "empty scene"),
    ] {
        assert_eq!(checked(name), [""; 0]);
        let err = run(&format!("solve foreign/{name}"), "").err;
        assert!(err.lines().count() == 1 && err.contains(said), "{err}");
    }
    let err = run("solve foreign/compressed-chunk.vox", "").err;
    assert!(err.contains("TDCZ") && !err.contains("damaged"), "{err}");
}

#[test]
fn check_fixes_what_is_safe_and_reports_the_rest() {
    let files = folder(&[("a.chest", "Hall\r\nC*C\r\n"), ("b.ohno", "01\n.0\n")]);
    let output = run_in(files.path(), "check --fix", "");
    assert_eq!(read(files.path(), "a.chest"), "// Hall\r\nC.C\r\n");
    assert_eq!(read(files.path(), "b.ohno"), "01\n.0\n");
    assert!(output.status == 1 && output.out.contains("b.ohno") && !output.out.contains("a.chest"));
    assert_eq!(run("check --fix --lang chest -", "1.2").status, 2);
}

#[test]
fn editors_show_a_foreign_puzzle_and_edit_it_once_it_is_imported() {
    let mut client = Client::start("vscode");
    let uri =
        client.open("a.ohno", "é = [[null, 2.0, null],\n [null, 2, null],\n [null, \"r\", 1]]\n");
    client.expect(&uri, &["foreign-format"]);
    client.expect_hints(&uri, "O2#\n#2O\n##1\n");
    let preview = client.ask("puzzleLsp/preview", &uri);
    assert_eq!(
        (&preview["editable"], &preview["offers"][0]["action"]),
        (&json!(false), &json!("import"))
    );
    client.act(&uri, (1, 3), "Rewrite it");
    client.act(&uri, (1, 3), "Solve");
    assert_eq!(client.text(&uri), "// é\nO2#\n#2O\n##1\n");
}

#[test]
fn editors_rewrite_a_list_and_fix_a_mistake_everywhere() {
    let mut client = Client::start("neovim");
    let uri = client.open("a.vox", "[[[[1]]], [[[0, 1]]]]\n");
    client.expect(&uri, &["foreign-format"]);
    assert_eq!(client.ask("puzzleLsp/preview", &uri)["count"], 2);
    client.act(&uri, (0, 0), "Rewrite it as puzzle text");
    assert_eq!(client.text(&uri), "[\n [[1]]\n]\n===\n[\n [[0,1]]\n]\n");
    client.expect(&uri, &[]);

    let uri = client.open("b.chest", "Cellar\nC.\n===\nAttic\n..\n");
    client.act(&uri, (0, 0), "Make the title a comment, in all 2 places");
    assert_eq!(client.text(&uri), "// Cellar\nC.\n===\n// Attic\n..\n");
}
