//! Editing a grid as a grid, and previews that stay whole meanwhile.

use serde_json::{Value, json};

use crate::client::*;
use crate::support::*;

fn set(client: &mut Client, uri: &str, index: usize, cells: Value) -> Value {
    let version = client.documents[uri].0;
    let cells = list(&cells).iter().map(|cell| json!({"cell": cell[0], "value": cell[1]}));
    let cells = Vec::from_iter(cells);
    let argument = json!({"uri": uri, "version": version, "index": index, "cells": cells});
    client.request(
        "workspace/executeCommand",
        json!({"command": "puzzleLsp.set", "arguments": [argument]}),
    )
}

fn scene(client: &mut Client, uri: &str) -> Value {
    client.request("puzzleLsp/preview", json!({"textDocument": {"uri": uri}, "scene": true}))
}

fn type_at(client: &mut Client, uri: &str, at: (u32, u32), text: &str) {
    client.edit(uri, range(at, at), text);
}

#[test]
fn set_writes_cells_in_the_files_own_style() {
    let mut client = Client::start("vscode");
    for (name, before, cells, after) in [
        ("a.chest", " c . . // a\r\n . # .", json!([[[2, 3], "C"]]), " c . . // a\r\n . # c"),
        ("b.ohno", "?r?\n?1?\n", json!([[[1, 1], "#"], [[2, 2], "."]]), "rr?\n???\n"),
        ("c.ohno", "..\n..\n", json!([[[1, 2], "12"]]), " . 12\n .  .\n"),
        ("d.ohno", ",1,\n,,\n", json!([[[2, 1], "O"]]), ",1,\nO,,\n"),
        ("e.vox", "{{{True, False}}}", json!([[[1, 1, 2], "1"]]), "{{{True, True}}}"),
        ("f.vox", "10\n\n00\n", json!([[[2, 1, 1], "1"], [[1, 1, 1], "0"]]), "00\n\n10\n"),
    ] {
        let uri = client.open(name, before);
        assert_eq!(set(&mut client, &uri, 0, cells)["ok"], true, "{name}");
        assert_eq!(client.text(&uri), after);
    }
    let edits = client.inbox.iter().filter(|it| it["method"] == "workspace/applyEdit");
    assert_eq!(edits.count(), 6);
}

#[test]
fn set_changes_all_of_its_cells_or_none() {
    let mut client = Client::start("neovim");
    let uri = client.open("a.chest", "..\n===\n..\n");
    for (index, bad, cause) in [
        (1, json!([[2, 1], "C"]), "no cell at row 2, column 1"),
        (1, json!([[0, 1], "C"]), "no cell at row 0, column 1"),
        (1, json!([[1, 1, 1], "C"]), "no cell at layer 1"),
        (1, json!([[1, 2], "O"]), "not a cell of a room"),
        (1, json!([[1, 2], ""]), "not a cell of a room"),
        (2, json!([[1, 2], "C"]), "no such puzzle"),
    ] {
        let answer = set(&mut client, &uri, index, json!([[[1, 1], "#"], bad]));
        assert!(answer["ok"] == false && answer.to_string().contains(cause), "{answer}");
    }
    let cells = json!([{"cell": [1, 1], "value": "C"}]);
    let stale = json!({"uri": uri, "version": 0, "index": 0, "cells": cells});
    let command = json!({"command": "puzzleLsp.set", "arguments": [stale]});
    assert_eq!(client.request("workspace/executeCommand", command)["ok"], false);
    set(&mut client, &uri, 1, json!([[[1, 2], "C"]]));
    assert_eq!(client.text(&uri), "..\n===\n.C\n");
}

#[test]
fn rows_columns_and_layers_come_and_go_at_the_cursor() {
    let mut client = Client::start("helix");
    let uri = client.open("a.chest", "");
    assert_eq!(client.actions(&uri, (0, 0))[0]["command"]["arguments"][0]["ask"], true);
    client.act(&uri, (0, 0), "New room");
    assert!(client.text(&uri).ends_with("#.......#\n####.####\n"));

    let uri = client.open("b.chest", "C\n===\n### // a\n#C#\n#.#\n");
    client.act(&uri, (3, 1), "Insert a row below");
    client.act(&uri, (3, 1), "Insert a column to the left");
    assert_eq!(client.text(&uri), "C\n===\n#### // a\n#.C#\n#..#\n#..#\n");
    client.act(&uri, (2, 0), "Delete this row");
    client.act(&uri, (3, 3), "Delete this column");
    assert_eq!(client.text(&uri), "C\n===\n// a\n#.C\n#..\n#..\n");

    let uri = client.open("a.vox", "10\n\n11\n");
    client.act(&uri, (2, 0), "Insert a layer above");
    client.act(&uri, (0, 0), "Delete this column");
    assert_eq!(client.text(&uri), "0\n\n0\n\n1\n");
    assert!(!json!(client.actions(&uri, (0, 0))).to_string().contains("Delete this row"));
}

#[test]
fn a_typed_character_is_the_problem_and_its_first_fix_overtypes() {
    let mut client = Client::start("vscode");
    for (name, before, at, typed, after) in [
        ("a.ohno", DEMO, (3, 0), "O", ".1..\n..1.\n....\nO2#2\n"),
        ("b.ohno", DEMO, (3, 4), "O", ".1..\n..1.\n....\n22#O\n"),
        ("c.ohno", "1..2\n....\n....\n", (0, 3), ".", "1...\n....\n....\n"),
        ("d.ohno", "1..2\n....\n....\n", (0, 1), ".", "1..2\n....\n....\n"),
        ("e.ohno", ". 1 .\n. . .\n", (0, 3), "#", ". # .\n. . .\n"),
        ("f.chest", "...\n...\n", (0, 0), "CC", "CC.\n...\n"),
        ("g.vox", "000\n111\n000\n", (1, 1), "0", "000\n101\n000\n"),
        ("h.vox", "[[[0,0],[0,0]]]", (0, 5), "1", "[[[0,1],[0,0]]]"),
    ] {
        let uri = client.open(name, before);
        client.hints(&uri);
        type_at(&mut client, &uri, at, typed);
        let first = client.actions(&uri, at).remove(0);
        let problem = &first["diagnostics"][0];
        assert_eq!(problem["range"]["start"], range(at, at)["start"], "{name}: {problem}");
        assert_eq!(list(&scene(&mut client, &uri)["faults"]).len(), 1, "{name}");
        client.apply(&first["edit"]);
        assert_eq!(client.text(&uri), after, "{name}");
    }
}

#[test]
fn a_character_typed_before_its_like_is_removed_rather_than_replaced() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.ohno", DEMO);
    client.hints(&uri);
    type_at(&mut client, &uri, (0, 1), "1");
    let actions = client.actions(&uri, (0, 1));
    assert_eq!(actions[0]["title"], "Remove `1`");
    assert_eq!(actions.iter().filter(|it| it["title"] == "Remove `1`").count(), 1);
}

#[test]
fn a_typo_leaves_the_last_good_preview_marked_as_stale() {
    let mut client = Client::start("helix");
    let uri = client.open("a.ohno", DEMO);
    assert_eq!(client.hints(&uri)[0], "   O1##");
    type_at(&mut client, &uri, (1, 0), "O");
    assert_eq!(client.hints(&uri), ["    O1##  (stale)", "   ##1O", "    OO#O", "    22#2"]);
    type_at(&mut client, &uri, (2, 0), "!");
    assert_eq!(client.hints(&uri)[0], "    .1..  (draft)");
    let hover = client.hover(&uri, 3, 0);
    assert!(hover.contains("Stale") && hover.ends_with(&format!("{DEMO_SOLVED}```")), "{hover}");
    let preview = scene(&mut client, &uri);
    assert_eq!([&preview["stale"], &preview["editable"]], [true, false]);
    assert_eq!(preview["scene"]["cells"][0], json!({"value": ".", "answer": "O", "look": 0}));

    client.configure(json!({"mode": "play"}));
    assert_eq!(client.hints(&uri), [""; 0]);
    assert!(!scene(&mut client, &uri).to_string().contains("answer"));
}

#[test]
fn a_file_that_opens_with_a_typo_shows_its_draft() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.chest", "C!.\n..\n...\n");
    assert_eq!(client.hints(&uri), ["   C?*  (draft)", "    **?", "   ***"]);
    assert!(client.hover(&uri, 0, 0).ends_with("C?*\n**?\n***\n```"));
    assert_eq!(scene(&mut client, &uri)["scene"]["cells"][1], json!({"value": null, "look": 1}));
    let svg = client.ask("puzzleLsp/preview", &uri)["svg"].take();
    assert_eq!(svg.as_str().unwrap().matches("\"gap\"").count(), 2);

    let uri = client.open("a.vox", "[[[1,7],\n[0]]");
    let preview = scene(&mut client, &uri);
    assert_eq!(
        preview["scene"],
        json!({"kind": "voxels", "size": [2, 2, 1], "voxels": [0], "gaps": [1, 3]})
    );
    assert!(preview["lines"].to_string().contains('?'), "{preview}");
    assert!(client.hints(&uri)[0].contains("(draft)"));
}

#[test]
fn no_inlay_only_repeats_the_text() {
    let mut client = Client::start("helix");
    for (name, text) in [("a.chest", "C*\n"), ("a.ohno", DEMO_SOLVED), ("b.ohno", "..\n..\n")] {
        let uri = client.open(name, text);
        assert_eq!(client.hints(&uri), [""; 0], "{name}");
    }
}

#[test]
fn a_tall_model_has_labels_and_a_preview_that_follows_the_edits() {
    let mut client = Client::start("vscode");
    let layer = format!("{}\n", "111111111111\n".repeat(12));
    let uri = client.open("a.vox", &layer.repeat(12));
    let beside = |client: &mut Client, line| {
        let params = json!({"textDocument": {"uri": uri}, "range": range((line, 0), (line, 12))});
        client.request("textDocument/inlayHint", params)[0]["label"].to_string()
    };
    assert_eq!(beside(&mut client, 130), "\"   Layer 11\"");
    assert!(beside(&mut client, 0).contains("+---"));
    client.edit(&uri, range((131, 0), (131, 1)), "0");
    assert!(beside(&mut client, 131).contains('|'));

    let hover = client.hover(&uri, 154, 11);
    let drawing: Vec<_> = hover.lines().skip_while(|line| !line.starts_with("```")).collect();
    assert_eq!(drawing.len(), 13, "{hover}");
    assert!(drawing[11].contains("----+"), "{hover}");
}

#[test]
fn the_preview_says_all_that_a_view_needs() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.chest", "CCC.\n...#\nCC..\n");
    let mut params = at(&uri, 2, 1);
    params["scene"] = json!(true);
    let preview = client.request("puzzleLsp/preview", params);
    assert_eq!(
        json!([
            preview["svg"],
            preview["version"],
            preview["cursor"],
            preview["faults"][0]["cells"]
        ]),
        json!([null, 1, [3, 2], [[1, 1], [1, 2], [1, 3]]])
    );
    let cells = &preview["scene"]["cells"];
    assert_eq!(cells[0], json!({"value": "C", "traits": ["cluster"], "look": 0}));
    assert_eq!(cells[8]["partner"], "right");

    let cell = json!({"textDocument": {"uri": uri}, "index": 0, "cell": [3, 1]});
    assert_eq!(client.request("puzzleLsp/describe", cell)["related"], json!([[3, 2]]));
    let uri = client.open("a.vox", &fixture("vox/step.vox"));
    let cursor = json!({"textDocument": {"uri": uri}, "range": range((3, 0), (3, 0))});
    assert_eq!(
        client.request("puzzleLsp/cells", cursor)["cells"],
        json!([{"cell": [2, 1, 1], "value": "1", "range": range((3, 3), (3, 4))}])
    );
}
