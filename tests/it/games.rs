//! Playing 0h n0, on the command line and in an editor.

use serde_json::{Value, json};

use crate::client::*;
use crate::support::*;

const LINE: &str = "// @game .1../..1./..../22#2\n";
/// Its first hint is a contradiction of one deduction.
const HARD: &str = "// @game ..2/1../.2.\n..2\n1..\n.2.\n";

fn game() -> String {
    format!("{LINE}{DEMO}")
}

fn apply(action: &str, text: &str) -> Output {
    run(&format!("apply {action} --lang ohno -"), text)
}

fn codes(text: &str) -> Vec<String> {
    let problems = run("check --hints --format json --lang ohno -", text).out;
    let problems: Vec<Value> = serde_json::from_str(&problems).unwrap();
    problems.iter().map(|problem| problem["code"].as_str().unwrap().into()).collect()
}

fn command(client: &mut Client, name: &str, argument: Value) -> Value {
    client.request("workspace/executeCommand", json!({"command": name, "arguments": [argument]}))
}

fn ask(client: &mut Client, uri: &str, action: &str, step: Option<usize>) -> Value {
    command(client, "puzzleLsp.run", json!({"uri": uri, "action": action, "step": step}))
}

fn preview(client: &mut Client, uri: &str) -> Value {
    let params = json!({"textDocument": {"uri": uri}, "scene": true, "svg": true});
    client.request("puzzleLsp/preview", params)
}

#[test]
fn a_game_is_started_started_over_and_stopped() {
    assert_eq!(apply("play", DEMO).out, game());
    let moved = game().replace("\n.1..", "\nO1#.");
    assert_eq!(apply("play", &moved).out, moved);
    assert_eq!(apply("start-over", &moved.replace("\n22", "\n.2")).out, game());
    assert_eq!(apply("stop-playing", &moved).out, DEMO);
    assert_eq!(apply("start-over", DEMO).status, 1);
    for (board, reason) in [("3..\n.1.\n...\n", "no solution"), ("1OO\n...\n", "already sees")] {
        let refused = apply("play", board);
        assert!(refused.status == 1 && refused.err.contains(reason), "{refused:?}");
    }
}

#[test]
fn the_line_suits_any_style_of_its_board() {
    let wide = "10 . . . . . . . . . . .\n";
    for board in ["\u{feff}// A title\r\n1,.\r\n.,.\r\n", "2x3\n1.\n..\n..", "```\n1.\n```\n", wide]
    {
        let game = apply("play", board).out;
        assert!(!codes(&game).contains(&"bad-directive".into()), "{game:?}");
        assert_eq!(game.contains("@game 10,.,."), board == wide);
        assert_eq!(apply("stop-playing", &apply("solve", &game).out).out, board);
    }
    assert_eq!(codes("\"// @game 1,./.,.\",\n1,.\n.,.\n"), ["ohno-ambiguous"]);
}

#[test]
fn every_action_keeps_the_line_true_or_refuses() {
    let start = "// @game 2../.#./.../..1\n2 O .\n. # .\n. . .\n. . 1\n";
    let client = Client::start("vscode");
    let languages = list(&client.capabilities["experimental"]["puzzleLsp"]["languages"]);
    let ohno = languages.iter().find(|language| language["name"] == "ohno").unwrap();
    let mut refused = Vec::new();
    for action in list(&ohno["actions"]).iter().map(|action| action["id"].as_str().unwrap()) {
        let Output { status, out, .. } = apply(action, start);
        if status != 0 {
            refused.push(action);
        } else if action != "stop-playing" {
            let problems = codes(&out);
            assert!(
                problems
                    .iter()
                    .all(|code| code.starts_with("ohno-too") || code == "ohno-ambiguous"),
                "{action}: {out}"
            );
            assert!(!apply("start-over", &out).out.contains('O'), "{action}: {out}");
        }
    }
    let setting =
        ["make-unique", "remove-redundant", "make-solvable", "make-puzzle", "fill-pattern"];
    assert_eq!(refused, setting);
    assert!(apply("rotate-right", start).out.starts_with("// @game ...2/..#./1...\n"));
    assert_eq!(run("fmt --lang ohno -", start).out, start);
}

#[test]
fn a_bad_directive_is_a_warning_and_never_a_title() {
    for line in ["@game", "@game .1../..1.", "@game .1../..1./..!./22#2", "@game .1/..1./..../22#2"]
    {
        assert_eq!(codes(&format!("// {line}\n{DEMO}")), ["bad-directive"]);
    }
    for text in [format!("{DEMO}{LINE}"), format!("{LINE}{LINE}{DEMO}"), LINE.into()] {
        assert_eq!(codes(&text), ["bad-directive"], "{text}");
    }
    assert_eq!(apply("play", &format!("// @game 1\n{DEMO}")).status, 1);

    let mut client = Client::start("vscode");
    for (name, puzzle) in [("a.ohno", "1.\n"), ("a.chest", "C.\n"), ("a.vox", "[[[1]]]\n")] {
        let uri = client.open(name, &format!("// @gmae 1\n// Title\n{puzzle}"));
        client.expect(&uri, &["bad-directive"]);
        assert_eq!(preview(&mut client, &uri)["title"], "Title");
    }
}

#[test]
fn a_new_game_is_spaced_and_its_hints_are_short() {
    for seed in 0..4 {
        let game = apply(&format!("new-game --size 6 --difficulty hard --seed {seed}"), "").out;
        let (line, board) = game.split_once('\n').unwrap();
        assert_eq!(
            format!("{line}/"),
            format!("// @game {}", board.replace(' ', "").replace('\n', "/"))
        );
        assert_eq!(board.len(), 6 * 12);
        let hints = json_lines(&run("hint --all --json --lang ohno -", &game).out);
        let longest = hints.iter().map(|hint| list(&hint["steps"]).len()).max().unwrap();
        assert!((5..=7).contains(&longest), "{longest}");
    }
    let too_few = run("generate --difficulty hard --max-steps 4", "");
    assert!(too_few.status == 2 && too_few.err.contains("has 5 steps"), "{too_few:?}");
}

#[test]
fn a_plain_board_says_that_it_cannot_tell_a_given_from_a_move() {
    let board = DEMO.replace(".1..", "#1..");
    for args in ["apply find-mistake", "apply hint", "hint"] {
        let said = |text: &str| run(&format!("{args} --lang ohno -"), text).err;
        assert!(said(&board).contains("cannot tell a given from a move"), "{}", said(&board));
        let in_game = said(&format!("{LINE}{board}"));
        assert!(in_game.ends_with("back the red at row 1, column 1.\n") || args == "hint");
        assert!(in_game.contains("the red at row 1, column 1") && !in_game.contains("cannot tell"));
    }
}

/// The games differ only in the colour of one move, which breaks no rule yet.
#[test]
fn nothing_tells_a_wrong_move_from_a_right_one_unasked() {
    let board = run("generate --size 6 --difficulty hard --seed 1", "").out;
    let game = apply("play", &board).out;
    let mut client = Client::start("vscode");
    let plain = client.open("plain.ohno", &board);
    client.eventually("the plain board's solution", |it| it.hints(&plain), |rows| rows.len() == 6);

    let open =
        game.match_indices('.').map(|(at, _)| at).filter(|&at| at >= game.len() - board.len());
    let mut pairs =
        open.map(|at| ["O", "#"].map(|to| format!("{}{to}{}", &game[..at], &game[at + 1..])));
    let pair = pairs.find(|pair| pair.iter().all(|text| codes(text).is_empty())).unwrap();
    let [blue, red] = pair.map(|text| {
        let uri = client.open("game.ohno", &text);
        let shown = preview(&mut client, &uri);
        assert_eq!(shown["pending"], false);
        assert_eq!(list(&shown["lines"]), Vec::from_iter(text.lines().skip(1)));
        assert!(!shown.to_string().contains("answer") && !shown.to_string().contains("deduced"));
        assert!(!run("convert --lang ohno --to svg - -", &text).out.contains("deduced"));
        assert_eq!(client.hints(&uri), [""; 0]);
        assert!(!client.hover(&uri, 1, 0).contains("```"));
        let lenses = client.ask("textDocument/codeLens", &uri);
        assert_eq!(list(&lenses).len(), 1);
        let outline = client.ask("textDocument/documentSymbol", &uri);
        let seen = json!([shown["status"], shown["offers"], shown["faults"], lenses, outline]);
        client.close(&uri);
        seen
    });
    assert_eq!(blue, red);
    assert!(blue[0].as_str().unwrap().ends_with("to go"), "{blue}");
    assert!(run("convert --lang ohno --to svg --solution - -", &game).out.contains("deduced"));
}

#[test]
fn givens_look_different_and_cannot_be_changed() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.ohno", &game().replace("\n.1..", "\n.1#."));
    let cells = preview(&mut client, &uri)["scene"]["cells"].take();
    let is_given = |cell: &Value| list(&cell["traits"]).contains(&json!("given"));
    let givens = Vec::from_iter((0..16).filter(|&index| is_given(&cells[index])));
    assert_eq!(givens, [1, 6, 12, 13, 14, 15]);
    let legend = &client.capabilities["semanticTokensProvider"]["legend"]["tokenModifiers"];
    let bit = 1 << list(legend).iter().position(|name| name == "given").unwrap();
    let tokens = client.ask("textDocument/semanticTokens/full", &uri)["data"].take();
    let has_bit = |&index: &usize| tokens[index * 5 + 4].as_u64().unwrap() & bit != 0;
    assert_eq!(Vec::from_iter((0..16).filter(has_bit)), givens);

    for (cell, value, ok) in [([4, 3], ".", false), ([1, 1], "1", false), ([1, 3], "O", true)] {
        let cells = json!([{"cell": cell, "value": value}]);
        let argument = json!({"uri": uri, "version": 1, "index": 0, "cells": cells});
        assert_eq!(command(&mut client, "puzzleLsp.set", argument)["ok"], ok);
    }
}

#[test]
fn a_changed_given_is_an_error_until_it_is_restored() {
    let mut client = Client::start("helix");
    let solved = format!("{LINE}{DEMO_SOLVED}");
    let uri = client.open("a.ohno", &solved.replace("\n22#2", "\n22#O"));
    let marked = client.expect(&uri, &["ohno-given-changed"]);
    assert_eq!(marked[0]["range"], range((4, 3), (4, 4)));
    let game = preview(&mut client, &uri)["game"].take();
    assert_eq!((&game["solved"], &game["left"]), (&json!(false), &json!(0)));
    assert_eq!(ask(&mut client, &uri, "find-mistake", None)["ok"], false);
    assert_eq!(client.actions(&uri, (4, 3))[0]["title"], "Restore the 2");
    client.act(&uri, (4, 3), "Restore");
    assert_eq!(client.text(&uri), solved);
    assert_eq!(preview(&mut client, &uri)["game"]["solved"], true);
}

#[test]
fn no_fix_changes_a_given() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.ohno", "// @game 2#./.../...\n2#.\n#..\n...\n");
    client.expect(&uri, &["ohno-too-few"]);
    let fixes = client.actions(&uri, (1, 0)).into_iter().filter(|it| it["edit"].is_object());
    let titles = Vec::from_iter(fixes.map(|mut fix| fix["title"].take()));
    assert_eq!(titles, ["Blank the red at row 2, column 1"]);
}

#[test]
fn a_typed_colour_replaces_its_cell_but_not_a_given() {
    let spaced = format!("{LINE}. 1 . .\n. . 1 .\n. . . .\n2 2 # 2\n");
    for (text, column, row) in [
        (game(), 0, "O1.."),
        (game(), 1, ".1.."),
        (game(), 2, ".1O."),
        (game(), 4, ".1.O"),
        (spaced.clone(), 4, ". 1 O ."),
        (spaced.clone(), 5, ". 1 O ."),
        (spaced, 2, ". 1 . ."),
        ("// @game 1..\n1..\n".into(), 1, "1O."),
    ] {
        let mut client = Client::start("vscode");
        let uri = client.open("a.ohno", &text);
        client.edit(&uri, range((1, column), (1, column)), "O");
        let mut params = at(&uri, 1, column + 1);
        params["ch"] = json!("O");
        params["options"] = json!({"tabSize": 4, "insertSpaces": true});
        let edits = client.request("textDocument/onTypeFormatting", params);
        client.apply(&json!({"changes": {&uri: edits}}));
        assert_eq!(client.text(&uri).lines().nth(1), Some(row));
    }
}

#[test]
fn without_formatting_on_typing_the_first_fix_replaces_the_cell() {
    let mut client = Client::start("helix");
    let uri = client.open("a.ohno", &game());
    client.expect(&uri, &[]);
    client.edit(&uri, range((1, 2), (1, 2)), "#");
    client.expect(&uri, &["ragged-row"]);
    let first = client.actions(&uri, (1, 3)).remove(0);
    client.apply(&first["edit"]);
    assert_eq!(client.text(&uri), game().replace("\n.1..", "\n.1#."));
}

#[test]
fn a_game_that_loses_a_row_stays_unspoilt_and_can_be_restored() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.ohno", &game().replace("\n....\n", "\n"));
    client.expect(&uri, &["bad-directive"]);
    assert_eq!(client.hints(&uri), [""; 0]);
    assert_eq!(ask(&mut client, &uri, "start-over", None)["ok"], false);
    client.act(&uri, (0, 5), "Start over from these givens");
    assert_eq!(client.text(&uri), game());
}

#[test]
fn asking_again_says_more() {
    for editor in EDITORS {
        let mut client = Client::start(editor);
        let uri = client.open("a.ohno", HARD);
        for (start, index) in
            [("Look at", 0), ("Suppose", 1), ("So the cell", 4), ("So the cell", 4)]
        {
            let said = client.act(&uri, (1, 0), "Hint");
            assert!(said.starts_with(start), "{said}");
            let hint = preview(&mut client, &uri)["hint"].take();
            assert_eq!((&hint["index"], &hint["count"]), (&json!(index), &json!(5)));
            let message = client.expect(&uri, &["ohno-hint"])[0]["message"].to_string();
            assert_eq!(message.contains("too few"), index > 0, "{message}");
            assert_eq!(message.contains("column 1 is red"), index == 4, "{message}");
        }
        client.act(&uri, (1, 0), "Apply the hint");
        assert_eq!(client.text(&uri), HARD.replace("\n..2", "\n#.2"));
        assert_eq!(preview(&mut client, &uri)["hint"], Value::Null);
    }
}

#[test]
fn next_and_back_show_what_is_supposed_so_far() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.ohno", HARD.split_once('\n').unwrap().1);
    let whole = ask(&mut client, &uri, "hint", None)["message"].to_string();
    assert!(whole.contains("Suppose") && whole.contains("So the cell"), "{whole}");
    let mut step = |index| {
        ask(&mut client, &uri, "hint", Some(index));
        preview(&mut client, &uri)["hint"]["step"].take()
    };
    let ghost = |cell: [u8; 2], color| json!({"cell": cell, "color": color});
    let broken = step(3);
    let ghosts = json!([ghost([1, 1], "blue"), ghost([2, 2], "red"), ghost([3, 1], "red")]);
    assert_eq!((&broken["ghosts"], &broken["broken"]), (&ghosts, &json!([[3, 2]])));
    assert_eq!((&step(2)["clues"], &step(2)["sees"]), (&json!([[2, 1]]), &json!([[1, 1]])));
    assert_eq!(step(1)["ghosts"], json!([ghost([1, 1], "blue")]));
    assert_eq!((&step(99)["kind"], &step(99)["ghosts"]), (&json!("move"), &json!([])));
}
