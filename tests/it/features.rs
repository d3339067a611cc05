//! What each editor sees of each kind of file.

mod rooms;

use std::cell::{Cell, RefCell};

use proptest::collection::vec;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::client::*;
use crate::support::*;

fn offers_solve(client: &mut Client, uri: &str) -> bool {
    client
        .actions(uri, (0, 0))
        .iter()
        .any(|action| action["title"].as_str().unwrap().starts_with("Solve"))
}

fn lens(client: &mut Client, uri: &str) -> Value {
    client.ask("textDocument/codeLens", uri)[0]["command"].clone()
}

#[test]
fn a_room_from_problem_to_solved() {
    for editor in EDITORS {
        let mut client = Client::start(editor);
        let uri = client.open("a.chest", "CCC. // 😀\r\n....\r\n");
        assert_eq!(client.expect(&uri, &["chest-cluster"])[0]["range"], range((0, 0), (0, 3)));
        assert!(!offers_solve(&mut client, &uri));
        client.act(&uri, (0, 1), "Remove the chest at row 1, column 3");
        client.expect(&uri, &[]);
        assert_eq!(client.hints(&uri), ["   CC.*", "         ..**"]);
        assert!(
            client
                .hover(&uri, 1, 0)
                .starts_with("Not placeable: it touches the double chest at row 1, column 1")
        );
        assert!(
            client
                .hover(&uri, 0, 0)
                .contains("partner is at row 1, column 2.\n\n2 chests · 1 double · 54 slots")
        );
        client.act(&uri, (1, 2), "Solve");
        assert_eq!(client.text(&uri), "CC.* // 😀\r\n..**\r\n");
        assert!(!offers_solve(&mut client, &uri));
    }
}

#[test]
fn a_board_from_problem_to_solved() {
    for editor in EDITORS {
        let mut client = Client::start(editor);
        let uri = client.open("a.OHNO", &DEMO.replace("22#2", "92#2"));
        assert_eq!(client.expect(&uri, &["ohno-too-few"])[0]["range"], range((3, 0), (3, 1)));
        assert!(!offers_solve(&mut client, &uri));
        client.edit(&uri, range((3, 0), (3, 1)), "2");
        client.expect(&uri, &[]);
        client.expect_hints(&uri, DEMO_SOLVED);
        let hover = client.hover(&uri, 3, 0);
        assert!(
            hover.contains("sees 1 (right 1), and needs 1 more") && hover.contains(DEMO_SOLVED)
        );
        client.act(&uri, (2, 2), "Solve");
        assert_eq!(client.text(&uri), DEMO_SOLVED);
        assert_eq!(lens(&mut client, &uri)["title"], "4×4 · solved");
    }
}

#[test]
fn a_model_from_problem_to_solved() {
    let (step, drawing) = (fixture("vox/step.vox"), fixture("vox/step.vox.solved"));
    for editor in EDITORS {
        let mut client = Client::start(editor);
        let uri = client.open("a.vox", &step.replacen('1', "7", 1));
        assert_eq!(client.expect(&uri, &["vox-value"])[0]["range"], range((2, 3), (2, 4)));
        client.act(&uri, (2, 3), "Replace with `1`");
        let shown: Vec<_> = step
            .lines()
            .zip(client.hints(&uri))
            .map(|(line, hint)| format!("{line}{hint}")[12..].to_owned())
            .collect();
        assert_eq!(shown[..5], Vec::from_iter(drawing.lines())[..5]);
        assert_eq!(shown[5], "+    + |    |/  … 3 more rows");
        assert!(
            client
                .hover(&uri, 2, 3)
                .contains(&format!("2×2×2 · 4 voxels\n\n```text\n{drawing}```"))
        );
        client.act(&uri, (0, 0), "Solve");
        assert_eq!(
            client.text(&uri),
            step.clone() + &String::from_iter(drawing.lines().map(|row| format!("// {row}\n")))
        );
        client.edit(&uri, range((2, 3), (2, 4)), "0");
        client.expect(&uri, &["vox-stale-drawing"]);
    }
}

#[test]
fn a_preview_is_spaced_as_its_grid_is() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.chest", "C,C,,\n.,#,.,.");
    assert_eq!(client.hints(&uri), ["     C C . *", "   . # * *"]);
}

#[test]
fn one_very_long_line_moves_only_its_own_preview() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.chest", &format!(". //{}\n.\n.", "x".repeat(9999)));
    assert_eq!(client.hints(&uri), ["   *"; 3]);
}

#[test]
fn a_tall_drawing_goes_where_the_editor_wants_it() {
    let mut client = Client::start("helix");
    let uri = client.open("a.vox", "1\n");
    client.configure(json!({"preview": {"overflow": "newlines"}}));
    assert_eq!(
        client.hints(&uri),
        ["     +----+\n     /    /|\n    +----+ |\n    |    | +\n    |    |/\n    +----+"]
    );
    client.configure(json!({"preview.overflow": "client"}));
    assert_eq!(client.hints(&uri), ["     +----+"]);
    assert_eq!(client.ask("puzzleLsp/overflow", &uri)[0]["rows"][4], "    +----+");
    let large = client.open("b.vox", &"1\n\n".repeat(12));
    assert!(client.hover(&large, 0, 0).contains("Cropped: open the preview"));
}

#[test]
fn each_puzzle_of_a_pack_stands_alone() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.ohno", &format!("// First\n..2\n...\n===\n!\n===\n{DEMO}"));
    client.expect(&uri, &["ohno-ambiguous", "unknown-cell"]);
    client.expect_hints(&uri, &format!("?O2\n???\n?  (draft)\n{DEMO_SOLVED}"));
    client.act(&uri, (7, 0), "Solve");
    assert_eq!(client.text(&uri), format!("// First\n..2\n...\n===\n!\n===\n{DEMO_SOLVED}"));
    let symbols = client.ask("textDocument/documentSymbol", &uri);
    assert_eq!(
        Vec::from_iter(list(&symbols).iter().map(|symbol| &symbol["name"])),
        ["First", "board 2", "board 3"]
    );
    assert_eq!(
        client.ask("textDocument/foldingRange", &uri),
        json!([{"startLine": 1, "endLine": 2}, {"startLine": 6, "endLine": 9}])
    );
}

#[test]
fn layers_are_symbols_in_a_flat_list_too() {
    let mut client = Client::start("helix");
    let uri = client.open("a.vox", &fixture("vox/step.vox"));
    let symbols = client.ask("textDocument/documentSymbol", &uri);
    assert_eq!(
        json!([symbols[2]["name"], symbols[2]["location"]["range"]]),
        json!(["Layer 2", range((3, 1), (4, 8))])
    );
}

#[test]
fn cells_are_told_apart_by_tokens_and_highlights() {
    let mut client = Client::start("vscode");
    let legend = client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"].clone();
    for (name, text, expected) in [
        ("a.ohno", "1O#.2", "clue! blue red undecided clue"),
        ("a.chest", "CC.C*#", "doubleChest doubleChest floor chest placeable wall"),
        ("a.vox", "[[[1, false]]]", "solid empty"),
    ] {
        let uri = client.open(name, text);
        let data = client.ask("textDocument/semanticTokens/full", &uri)["data"].take();
        let name = |token: &[Value]| {
            format!(
                "{}{}",
                legend[token[3].as_u64().unwrap() as usize].as_str().unwrap(),
                if token[4] == 1 { "!" } else { "" }
            )
        };
        assert_eq!(Vec::from_iter(list(&data).chunks(5).map(name)).join(" "), expected);
    }
    for uri in ["file:///a.ohno", "file:///a.chest"] {
        let highlights = client.request("textDocument/documentHighlight", at(uri, 0, 0));
        assert_eq!(
            Vec::from_iter(list(&highlights).iter().map(|one| one["range"].clone())),
            [range((0, 1), (0, 2)), range((0, 0), (0, 1))]
        );
    }
}

#[test]
fn the_status_lens_opens_the_preview_and_another_solves() {
    let mut client = Client::start("neovim");
    let uri = client.open("a.chest", &fixture("chest/storage.chest"));
    let lenses = client.ask("textDocument/codeLens", &uri);
    let (status, solve) = (&lenses[0]["command"], &lenses[1]["command"]);
    assert_eq!(
        [&status["title"], &status["command"], &solve["title"]],
        ["8 chests · 28 placeable · classic rules", "puzzleLsp.showPreview", "Solve"]
    );
    client.request("workspace/executeCommand", solve.clone());
    assert_eq!(client.text(&uri), fixture("chest/storage.chest.solved"));
    assert_eq!(list(&client.ask("textDocument/codeLens", &uri)).len(), 1);
    client.edit(&uri, range((0, 0), (0, 0)), "!");
    assert_eq!(lens(&mut client, &uri)["title"], "cannot be read");
}

#[test]
fn the_preview_follows_the_cursor() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.chest", "C\n===\n// <b>Hall</b>\n. c c\n");
    let preview = client.request("puzzleLsp/preview", at(&uri, 3, 2));
    assert_eq!(
        json!([preview["index"], preview["title"], preview["lines"], preview["grid"]]),
        json!([1, "<b>Hall</b>", [".CC"], [3, 1]])
    );
    assert_eq!(preview["marks"], json!([{"line": 0, "start": 1, "end": 2}]));
    assert!(
        preview["svg"].as_str().is_some_and(|svg| svg.contains("double") && !svg.contains("Hall"))
    );
    assert_eq!(
        client.request(
            "puzzleLsp/cell",
            json!({"textDocument": {"uri": uri}, "index": 1, "cell": [1, 3]})
        ),
        range((3, 4), (3, 5))
    );
    let uri = client.open("a.vox", "11");
    let side =
        client.request("puzzleLsp/preview", json!({"textDocument": {"uri": uri}, "side": "right"}));
    assert_eq!(side["lines"], json!(Vec::from_iter(run("solve --lang vox -", "1\n1").out.lines())));
}

#[test]
fn play_mode_gives_nothing_away() {
    let mut params = params("vscode");
    params["initializationOptions"] = json!({"mode": "play"});
    let mut client = Client::start_with(params);
    let wrong = client.open("wrong.ohno", "3..\n.1.\n..4");
    let uri = client.open("a.ohno", DEMO);
    client.expect(&wrong, &[]);
    assert_eq!(
        (client.hints(&uri), lens(&mut client, &uri)["title"].take()),
        (vec![], json!("4×4 · 10 cells to go"))
    );
    assert!(
        !client.hover(&uri, 0, 0).contains(['#', '`'])
            && !client.hover(&uri, 0, 0).contains("must")
    );
    assert!(client.actions(&uri, (0, 0)).iter().all(|action| action["edit"].is_null()));
    assert!(!client.ask("puzzleLsp/preview", &uri).to_string().contains("deduced"));
    assert_eq!(client.published[&uri]["diagnostics"], json!([]));
    client.act(&uri, (0, 0), "Solve");
    assert_eq!(client.hints(&uri), ["   ✓ solved"]);
    client.configure(json!({"mode": "author"}));
    client.expect(&wrong, &["ohno-unsolvable"; 2]);
}

#[test]
fn settings_apply_live_and_bad_ones_are_named() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.chest", "C.");
    client.configuration = json!({"preview": {"chest": false}, "codeLens": false, "mode": 7});
    client.notify("workspace/didChangeConfiguration", json!({"settings": null}));
    client.message("workspace/inlayHint/refresh");
    assert!(client.hints(&uri).is_empty() && lens(&mut client, &uri).is_null());
    assert!(client.message("window/showMessage").to_string().contains("puzzleLsp.mode"));
    client.configure(json!({"timeout": 0.01}));
    let slow = client.open("slow.ohno", &slow_board());
    client.expect(&slow, &["gave-up"]);
}

#[test]
fn a_bad_mode_does_not_end_play_mode() {
    let mut client = Client::start("vscode");
    client.configuration = json!({"mode": "play"});
    let uri = client.open("a.ohno", DEMO);
    client.expect_hints(&uri, "");
    client.configure(json!({"mode": "Play"}));
    assert_eq!(client.hints(&uri), [""; 0]);
    client.configure(json!({}));
    client.expect_hints(&uri, DEMO_SOLVED);
}

#[test]
fn helix_is_warned_of_lines_that_end_in_cr() {
    let mut client = Client::start("helix");
    client.open("a.chest", "C.\r..\r");
    let shown = client.message("window/showMessage");
    assert!(shown.to_string().contains("LF or CRLF"), "{shown}");
}

#[test]
fn a_slow_search_delays_nothing_and_an_edit_stops_it() {
    let mut params = params("helix");
    params["initializationOptions"] = json!({"puzzleLsp": {"timeout": 3600}});
    let mut client = Client::start_with(params);
    let slow = client.open("slow.ohno", &slow_board());
    let everything = json!({"textDocument": {"uri": slow}, "range": range((0, 0), (999, 0))});
    let waiting: Vec<_> =
        (0..20).map(|_| client.send("textDocument/inlayHint", everything.clone())).collect();
    assert!(client.hover(&slow, 0, 1).contains("searching…"));
    let other = client.open("other.ohno", "1.\n..");
    client.expect(&other, &["ohno-ambiguous"]);
    client.notify("$/cancelRequest", json!({"id": waiting[19]}));
    assert_eq!(client.response(waiting[19])["error"]["code"], -32800);
    client.edit(&slow, range((0, 0), (0, 0)), "!");
    assert_eq!(client.response(waiting[0])["result"], json!([]));
}

#[test]
fn every_range_lies_inside_the_document() {
    fn check(client: &Client, text: &str, value: &Value) -> usize {
        match value {
            Value::Object(fields) if fields.contains_key("character") => {
                usize::from(client.offset(text, value) <= text.len())
            }
            Value::Object(fields) => fields.values().map(|value| check(client, text, value)).sum(),
            value => list(value).iter().map(|value| check(client, text, value)).sum(),
        }
    }
    let pieces = [
        "1",
        "0",
        "C",
        "*",
        ".",
        "O",
        "#",
        "[",
        "]",
        ",",
        " ",
        "😀",
        "é",
        "\n",
        "\r\n",
        "\n===\n",
        "// é😀\n",
    ];
    let cases = (vec(select(pieces.to_vec()), 0..16), 0..3usize, 0..3u32, 0..5u32);
    let methods = "hover inlayHint codeAction codeLens documentHighlight documentSymbol formatting"
        .split(' ');
    for encoding in ["utf-8", "utf-16", "utf-32"] {
        let mut params = params("vscode");
        params["capabilities"]["general"]["positionEncodings"] = json!([encoding]);
        let client = RefCell::new(Client::start_with(params));
        assert_eq!(client.borrow().capabilities["positionEncoding"], encoding);
        let positions = Cell::new(0);
        let rng_seed = RngSeed::Fixed(0);
        let config =
            Config { cases: 150, rng_seed, failure_persistence: None, ..Config::default() };
        proptest::proptest!(config, |((pieces, language, line, character) in cases.clone())| {
            let (client, text) = (&mut *client.borrow_mut(), pieces.concat());
            let name = format!("{}.{}", client.documents.len(), ["chest", "ohno", "vox"][language]);
            let uri = client.open(&name, &text);
            let mut params = at(&uri, line, character);
            params["range"] = range((0, 0), (99, 99));
            params["context"] = json!({"diagnostics": []});
            params["options"] = json!({"tabSize": 4, "insertSpaces": true});
            for method in methods.clone() {
                let answer = client.request(&format!("textDocument/{method}"), params.clone());
                positions.set(positions.get() + check(client, &text, &answer));
            }
            client.until("diagnostics", |client| client.published.contains_key(&uri));
            positions.set(positions.get() + check(client, &text, &client.published[&uri]));
        });
        assert!(positions.get() > 1000);
    }
}
