//! What runs unasked never guesses, and with no flag a command answers what was meant.

use serde_json::json;

use crate::client::*;
use crate::support::*;

/// Runs a command on a copy of a fixture, and gives what the file then holds.
fn after(command: &str, name: &str) -> (Output, String) {
    let folder = folder(&[(name, &input(name))]);
    (run_in(folder.path(), &format!("{command} {name}"), ""), read(folder.path(), name))
}

fn input(name: &str) -> String {
    fixture(&format!("unasked/{name}"))
}

fn on(command: &str, name: &str) -> Output {
    run(&format!("{command} unasked/{name}"), "")
}

#[test]
fn a_file_that_needs_a_guess_is_left_alone() {
    for name in
        ["dropped-cell.chest", "spaces.chest", "cut.vox", "short-layer.vox", "merge-conflict.ohno"]
    {
        for command in ["check --fix", "fmt", "solve --write"] {
            let (output, text) = after(command, name);
            assert_eq!((output.status, text), (1, input(name)), "{command} {name}");
        }
        let piped = run(&format!("fmt --stdin-filename {name}"), &input(name));
        assert_eq!(piped.out, input(name));
    }
    let report = &json_lines(&on("check --format json", "merge-conflict.ohno").out)[0];
    assert_eq!((&report[0]["code"], &report[0]["line"]), (&json!("merge-conflict"), &json!(4)));
}

#[test]
fn another_programs_text_is_converted_only_on_request() {
    let name = "json-object.vox";
    for (command, status) in
        [("fmt", 0), ("check --fix", 0), ("solve --write", 1), ("apply trim --write", 1)]
    {
        let (output, text) = after(command, name);
        assert_eq!((output.status, text), (status, input(name)), "{command}");
    }
    let (_, imported) = after("apply import --write", name);
    assert!(imported.contains("stool"));
    assert_eq!(run("solve --lang vox -", &imported).out, on("solve", name).out);
    assert_eq!(run("check --strict --lang vox -", &imported).status, 0);
    for text in ["VOX binary", "array([[[1]]])\n"] {
        assert_eq!(run("fmt --lang vox -", text).out, text);
    }
}

#[test]
fn only_our_own_drawing_is_replaced() {
    assert_eq!(after("check --fix", "art.vox").1, input("art.vox"));
    assert!(after("solve --write", "art.vox").1.ends_with(&input("art.vox")["[[[1]]]".len()..]));
    assert_eq!(after("solve --write", "noted-drawing.vox").1, input("noted-drawing.vox"));

    let folder = folder(&[("a.vox", &input("noted-drawing.vox").replace("1,1", "1,0"))]);
    let report = &json_lines(&run_in(folder.path(), "check --format json a.vox", "").out)[0];
    assert_eq!((&report[0]["line"], &report[0]["column"]), (&json!(2), &json!(12)));
    assert_eq!(run_in(folder.path(), "check --fix --strict a.vox", "").status, 0);
    let fixed = read(folder.path(), "a.vox");
    assert!(fixed.contains("// +----+ |   <- the seat\n") && fixed.lines().count() == 7, "{fixed}");
}

#[test]
fn every_new_puzzle_is_formatted_already() {
    assert_eq!(on("fmt --check", "fresh-game.ohno").status, 0);
    for config in ["", "[format]\nspaced = true\n"] {
        let folder = folder(&[("puzzle-lsp.toml", config)]);
        let starters = [
            "new-game a.ohno",
            "new-board b.ohno",
            "generate c.ohno",
            "new-room a.chest --rules modern",
            "new-model a.vox",
        ];
        let examples = ["new-example d.ohno", "new-example b.chest", "new-example b.vox"];
        for call in starters.into_iter().chain(examples) {
            assert_eq!(
                run_in(folder.path(), &format!("apply {call} --write"), "").status,
                0,
                "{call}"
            );
        }
        let output = run_in(folder.path(), "fmt --diff", "");
        assert_eq!((output.status, &*output.out), (0, ""));
        assert_eq!(
            run_in(folder.path(), "check --strict", "").err,
            "Checked 8 files: no problems.\n"
        );
    }
}

#[test]
fn convert_never_overwrites_its_source() {
    let (output, text) = after("convert --force --to svg art.vox", "art.vox");
    assert_eq!((output.status, text), (2, input("art.vox")));
}

#[test]
fn dashes_and_arrays_part_puzzles() {
    assert_eq!(on("count", "dashes.ohno").out, "1\n1\n");
    assert_eq!(on("count", "dashes-between.ohno").out.lines().count(), 2);
    assert_eq!(on("solve", "underlined.ohno").out, run("solve --lang ohno -", DEMO).out);
    assert_eq!(after("fmt", "dashes.ohno").1, format!("{DEMO}===\n{DEMO}"));
    assert_eq!(run("count -", "-1--\n--1-\n----\n22#2\n").out, "1\n");
    let arrays = "[[[1]]]\n// Two\n[[[1,1]]]\n";
    assert_eq!(run("check --strict --lang vox -", arrays).status, 0);
    assert_eq!(
        run("check --strict --stdin-filename a.md", "> ```vox\n> [[[1]]]\n> [[[0]]]\n> ```").status,
        0
    );
    assert_eq!(json_lines(&run("info --json --lang vox -", arrays).out)[1]["title"], "Two");
}

#[test]
fn appended_boards_are_offered_a_separator() {
    let board =
        |size: &str, seed: usize| run(&format!("generate --size {size} --seed {seed}"), "").out;
    for seed in 0..4 {
        for [first, second] in [["5", "5"], ["4", "6"], ["6", "4"], ["6x4", "6x5"]] {
            let text = board(first, seed) + &board(second, seed + 9);
            assert!(run("check --lang ohno -", &text).out.contains("`===`"), "{text}");
        }
        assert!(!run("check --lang ohno -", &board("5x10", seed)).out.contains("`===`"));
    }
}

#[test]
fn a_directive_may_have_a_note_and_must_be_readable() {
    assert_eq!(after("apply play --write", "game-note.ohno").1, input("game-note.ohno"));
    for command in ["solve", "fill"] {
        assert!(on(command, "rules-note.chest").out.starts_with("// @rules modern\n"));
        for room in [
            "// @rules modrn\n...",
            "// @Rule modern\n...",
            "// @rules=modern\n...",
            "...\n// @rules modern",
        ] {
            let refused = run(&format!("{command} --lang chest -"), room);
            assert_eq!((refused.status, &*refused.out), (1, ""), "{room}");
        }
    }
    for command in ["apply play", "count", "info", "hint"] {
        for (line, status) in
            [("@game 1./.", 1), ("@gmae 1./..", 1), ("@game1./..", 1), ("@name Ann", 0)]
        {
            let output = run(&format!("{command} --lang ohno -"), &format!("// {line}\n1O\n..\n"));
            assert_eq!(output.status, status, "{command} {line}");
        }
    }
}

#[test]
fn a_game_is_judged_by_its_givens() {
    let info = &json_lines(&on("info --json", "game-finished.ohno").out)[0];
    assert_eq!((&info["difficulty"], &info["score"]), (&json!("expert"), &json!(40374)));
    assert_eq!(on("count", "game-wrong-move.ohno").out, "1\n");
    let unsolvable = on("check", "game-unsolvable.ohno");
    assert!(unsolvable.status == 1 && unsolvable.out.contains("ohno-unsolvable"));
    assert!(run("check --lang ohno -", "// @game 1./..\n1O\n##\n").out.contains("ohno-ambiguous"));
}

#[test]
fn a_magicavoxel_file_is_its_scene() {
    assert_eq!(json_lines(&on("info --json", "instances.vox").out)[0]["voxels"], 3);
    let parts = json_lines(&on("info --json --parts", "named-parts.vox").out);
    assert_eq!(Vec::from_iter(parts.iter().map(|part| &part["title"])), ["seat", "leg"]);
    assert!(run("convert --to vox unasked/glass.vox -", "").err.contains("the materials"));
}

#[test]
fn a_call_that_cannot_be_meant_says_so() {
    assert_eq!(run("solve --lang ohno -", "// Nothing yet\n").status, 1);
    let made = run("generate --size 4", "");
    let seed = made.err.trim_end().trim_end_matches('.').rsplit(' ').next().unwrap();
    assert_eq!(run(&format!("generate --size 4 --seed {seed}"), "").out, made.out);
    assert!(run("count --limit 0 -", "").err.contains("give a whole number from 1 up"));
    assert!(run("serve", DEMO).err.contains("expects an editor's messages"));
}

#[test]
fn fix_all_applies_the_safe_fixes_but_not_to_an_excluded_file() {
    let folder = folder(&[("puzzle-lsp.toml", "exclude = [\"drafts\"]\n")]);
    let mut client = Client::start("neovim");
    for (name, is_excluded) in [("a.chest", false), ("drafts/a.chest", true)] {
        let uri = uri(folder.path(), name);
        client.open(&uri, &input("fix-all.chest"));
        assert_eq!(list(&client.request("textDocument/formatting", json!({"textDocument": {"uri": uri}, "options": {"tabSize": 2, "insertSpaces": true}}))).is_empty(), is_excluded);
        let context = json!({"diagnostics": [], "only": ["source.fixAll"]});
        let params = json!({"textDocument": {"uri": uri}, "range": range((0, 0), (0, 0)), "context": context});
        for action in list(&client.request("textDocument/codeAction", params)) {
            client.apply(&action["edit"]);
        }
        assert_eq!(client.text(&uri) == "// Cellar plan\nCC.\n...\n", !is_excluded);
    }
}
