//! The actions that search, speak or write files.

use serde_json::{Value, json};

use crate::client::*;
use crate::support::*;

fn count(board: &str) -> String {
    run("count --limit 2 -", board).out
}

#[test]
fn a_clash_is_marked_and_each_fix_leaves_a_solution() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.ohno", "3..\n.1.\n...\n");
    let marked = client.expect(&uri, &["ohno-unsolvable"; 2]);
    assert_eq!(
        [&marked[0]["range"], &marked[1]["range"]],
        [&range((0, 0), (0, 1)), &range((1, 1), (1, 2))]
    );
    let with_edits = |client: &mut Client| {
        let mut fixes = client.actions(&uri, (2, 0));
        fixes.retain(|action| action["edit"].is_object());
        assert_eq!(fixes.pop().unwrap()["title"], "Allow ohno-unsolvable for this board");
        fixes
    };
    let fixes = client.eventually("fixes", with_edits, |fixes| !fixes.is_empty());
    for fix in fixes {
        client.act(&uri, (2, 0), fix["title"].as_str().unwrap());
        assert_ne!(count(client.text(&uri)), "0\n");
        client.edit(&uri, range((0, 0), (3, 0)), "3..\n.1.\n...\n");
    }
}

#[test]
fn a_setter_makes_a_board_unique_and_then_lean() {
    let mut client = Client::start("neovim");
    let uri = client.open("a.ohno", "2...\n....\n....\n");
    client.expect(&uri, &["ohno-ambiguous"]);
    assert!(client.act(&uri, (0, 0), "Make unique").contains("one solution"));
    assert_eq!(count(client.text(&uri)), "1\n");

    let uri = client.open("b.ohno", DEMO);
    client.until("a faded given", |client| {
        client
            .published
            .get(&uri)
            .is_some_and(|published| published["diagnostics"][0]["tags"] == json!([1]))
    });
    client.act(&uri, (0, 0), "Remove redundant givens");
    assert_eq!(client.text(&uri), DEMO.replace('#', "."));
}

#[test]
fn reading_a_hint_and_applying_it_are_two_steps() {
    for editor in EDITORS {
        let mut client = Client::start(editor);
        client.configure(json!({"mode": "play"}));
        let uri = client.open("a.ohno", DEMO);
        assert!(client.act(&uri, (0, 0), "Hint").starts_with("The 2 at row 4, column 1"));
        assert_eq!(
            (client.expect(&uri, &["ohno-hint"])[0]["range"].take(), client.text(&uri)),
            (range((2, 0), (2, 1)), DEMO)
        );
        client.act(&uri, (0, 0), "Apply the hint");
        assert_eq!(client.text(&uri), ".1..\n..1.\nO...\n22#2\n");
        client.expect(&uri, &[]);

        client.edit(&uri, range((1, 0), (1, 2)), ".O");
        assert_eq!(
            client.act(&uri, (0, 0), "Find my mistake"),
            "Take back the blue at row 2, column 2. A plain board cannot tell a given from a move, but a game (\"Play\") can."
        );
        client.expect(&uri, &["ohno-mistake"]);
        client.act(&uri, (0, 0), "Take back");
        assert_eq!(client.text(&uri), ".1..\n..1.\nO...\n22#2\n");
    }
}

#[test]
fn boards_are_generated_in_an_empty_file_and_after_a_separator() {
    let mut client = Client::start("helix");
    let uri = client.open("a.ohno", "");
    client.act(&uri, (0, 0), "Generate");
    client.edit(&uri, range((9, 0), (9, 0)), "===\n");
    client.act(&uri, (9, 0), "Generate a 5×5");
    assert_eq!(count(client.text(&uri)), "1\n1\n");
}

#[test]
fn a_long_action_shows_progress_and_stops_when_told() {
    let mut client = Client::start("vscode");
    client.configure(json!({"timeout": 3600}));
    let uri = client.open("a.ohno", "");
    let generate = json!({"command": "puzzleLsp.run", "arguments": [{"uri": uri, "action": "generate", "size": 256, "difficulty": "expert"}]});
    for way in ["button", "request", "edit"] {
        let id = client.send("workspace/executeCommand", generate.clone());
        let token = client.progress("begin")["params"]["token"].take();
        match way {
            "button" => client.notify("window/workDoneProgress/cancel", json!({"token": token})),
            "request" => client.notify("$/cancelRequest", json!({"id": id})),
            _ => client.edit(&uri, range((0, 0), (0, 0)), " "),
        }
        let response = client.response(id);
        assert!(
            response["result"]["ok"] == false || response["error"]["code"] == -32800,
            "{response}"
        );
        client.progress("end");
    }
    assert_eq!(client.text(&uri), " ");
}

#[test]
fn a_room_is_filled_and_exported() {
    let (folder, mut client) = (folder(&[]), Client::start("vscode"));
    let uri = client.open(&uri(folder.path(), "a.chest"), &".....\n".repeat(5));
    assert_eq!(
        client.act(&uri, (0, 0), "Fill with the most chests"),
        "14 chests (14 added): optimal."
    );
    assert!(client.act(&uri, (0, 0), "Export as a Minecraft function").starts_with("Wrote"));
    assert_eq!(read(folder.path(), "a.mcfunction").matches("setblock").count(), 14);
    assert!(
        client
            .act(&uri, (0, 0), "Export as a Minecraft function")
            .starts_with("Nothing was written")
    );
}

#[test]
fn a_binary_model_gets_a_drawing_and_no_error_or_edit() {
    let (folder, mut client) = (folder(&[("a.vox", "1")]), Client::start("neovim"));
    run_in(folder.path(), "convert a.vox b.vox --to magicavoxel", "");
    let uri = client.open(&uri(folder.path(), "b.vox"), "VOX \u{96}\0\0\0MAIN");
    client.expect(&uri, &[]);
    assert_eq!(client.actions(&uri, (0, 0)), [Value::Null; 0]);
    assert_eq!(client.ask("puzzleLsp/preview", &uri)["lines"][0], "  +----+");
}

#[cfg(unix)]
#[test]
fn a_files_name_makes_no_link_in_a_message() {
    let (folder, mut client) = (folder(&[]), Client::start("vscode"));
    let uri = client.open(&uri(folder.path(), "[a](command:b).chest"), "C");
    client.act(&uri, (0, 0), "Export as SVG");
    let shown = client.message("window/showMessage").to_string();
    assert!(shown.contains("command:b") && !shown.contains("]("), "{shown}");
}
