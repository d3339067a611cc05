//! Puzzles in Markdown's fences, and what else a language server's users expect.

use serde_json::{Value, json};

use crate::client::*;
use crate::support::*;

const POST: &str = "# Notes  \n\n> ~~~Chest my room\n> C . .\n> ~~~\n\n1. A model:\n\n   ```vox\n   [[[1]]]\n   ```\n\n````text\n```ohno\nbad\n```\n````\n\n    ```ohno\n    bad\n";

#[test]
fn check_and_fmt_cover_the_fences_and_nothing_else() {
    let broken = "- > ```ohno\r\n  > 1OO\r\n  > ```\r\n";
    let folder = folder(&[("post.md", POST), ("broken.md", broken), ("README.md", "# Plain\n")]);
    let checked = run_in(folder.path(), "check", "");
    assert_eq!(checked.err, "Checked 2 files: 1 error.\n");
    assert!(checked.out.contains("broken.md:2:5"), "{}", checked.out);

    let diff = run_in(folder.path(), "fmt --diff", "");
    assert!(diff.status == 1 && diff.out.contains("-> C . .\n+> C..\n"), "{diff:?}");
    assert_eq!(run_in(folder.path(), "fmt", "").status, 0);
    let formatted = POST.replace("C . .", "C..").replace("   [[[1]]]", "   [\n    [[1]]\n   ]");
    assert_eq!(read(folder.path(), "post.md"), formatted);
    assert_eq!(read(folder.path(), "broken.md"), broken);
    assert_eq!(run("fmt --stdin-filename new/post.md", POST).out, formatted);
}

#[test]
fn an_editor_solves_in_a_quotation_and_in_a_list_and_hears_nothing_of_prose() {
    let mut client = Client::start("helix");
    let uri = client.open("post.md", POST);
    assert_eq!(client.hints(&uri).len(), 2);
    for line in [0, 2, 4, 6, 14] {
        assert_eq!(client.actions(&uri, (line, 0)), [] as [Value; 0], "line {line}");
        assert_eq!(client.request("textDocument/hover", at(&uri, line, 0)), Value::Null);
    }
    assert_ne!(client.request("textDocument/hover", at(&uri, 3, 2)), Value::Null);
    for line in [9, 3] {
        let solve = &client.actions(&uri, (line, 3))[0];
        client.apply(&solve["edit"]);
    }
    let drawn = "   [[[1]]]\n   //   +----+\n   //  /    /|\n   // +----+ |\n   // |    | +\n   // |    |/\n   // +----+\n";
    assert_eq!(client.text(&uri), POST.replace("C . .", "C * *").replace("   [[[1]]]\n", drawn));
}

#[test]
fn an_empty_fence_takes_a_new_puzzle() {
    let mut client = Client::start("neovim");
    let uri = client.open("post.md", "> ```ohno\n> ```\n");
    let run = json!({"uri": uri, "action": "new-board", "size": 2, "position": {"line": 1, "character": 0}});
    client.request(
        "workspace/executeCommand",
        json!({"command": "puzzleLsp.run", "arguments": [run]}),
    );
    assert_eq!(client.text(&uri), "> ```ohno\n> ..\n> ..\n> ```\n");
}

#[test]
fn a_fences_picture_shows_no_answer() {
    let mut client = Client::start("vscode");
    for (language, text, answer) in [("ohno", DEMO, "deduced"), ("chest", "C.\n..\n", "placeable")]
    {
        let svg = client.request("puzzleLsp/picture", json!({"language": language, "text": text}));
        assert!(svg.as_str().is_some_and(|svg| svg.starts_with("<svg") && !svg.contains(answer)));
    }
}

#[test]
fn directives_and_codes_are_completed_and_explained() {
    let mut client = Client::start("neovim");
    let uri = client.open("a.chest", "// @\n// @rules mo\n// @allow title-line, ch\n...\n");
    let mut labels = |line, column| {
        let items = client.request("textDocument/completion", at(&uri, line, column));
        Vec::from_iter(list(&items).iter().map(|item| item["label"].as_str().unwrap().to_owned()))
    };
    assert_eq!(labels(0, 4), ["allow", "rules"]);
    assert_eq!(labels(1, 12), ["classic", "modern"]);
    let codes = labels(2, 24);
    assert!(codes.contains(&"chest-cluster".into()) && !codes.contains(&"ohno-too-few".into()));
    assert_eq!(labels(3, 1), [""; 0]);
    let hover = client.request("textDocument/hover", at(&uri, 2, 12));
    assert!(hover["contents"]["value"].as_str().unwrap().starts_with("A title"));
}

#[test]
fn an_editor_with_our_commands_gets_a_short_menu_with_solve_first() {
    let mut params = params("neovim");
    params["capabilities"]["experimental"] = json!({"puzzleLspCommands": true});
    let (mut ours, mut helix) = (Client::start_with(params), Client::start("helix"));
    for (name, text) in [("a.ohno", DEMO), ("a.chest", "C..\n...\n"), ("a.vox", "[[[1,0]]]\n")] {
        let uri = ours.open(name, text);
        let menu = ours.actions(&uri, (0, 0));
        assert!(
            menu.len() <= 6 && menu[0]["title"].as_str().unwrap().starts_with("Solve"),
            "{menu:?}"
        );
        helix.open(name, text);
        assert!(helix.actions(&uri, (0, 0)).len() > 12);
    }
}

#[test]
fn a_row_that_is_being_typed_is_no_error_in_the_status() {
    let mut client = Client::start("neovim");
    let uri = client.open("a.chest", "C..\n...\n");
    assert_eq!(client.hints(&uri).len(), 2);
    client.edit(&uri, range((0, 0), (0, 0)), "#\n");
    assert_eq!(
        client.request("puzzleLsp/preview", at(&uri, 0, 0))["status"],
        "row 1 is not finished"
    );
    assert!(client.hints(&uri).iter().all(|hint| !hint.contains("stale")));
}

#[test]
fn an_editor_that_takes_no_edits_is_sent_none() {
    let mut client = Client::start_with(json!({"capabilities": {}}));
    let uri = client.open("a.ohno", DEMO);
    let run = json!({"command": "puzzleLsp.run", "arguments": [{"uri": uri, "action": "solve"}]});
    assert_eq!(client.request("workspace/executeCommand", run)["ok"], false);
    assert_eq!(client.text(&uri), DEMO);
}
