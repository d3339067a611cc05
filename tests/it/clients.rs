//! Editors that can do less than the three that we know, or that ask in other ways.

use serde_json::{Value, json};

use crate::client::*;
use crate::support::*;

#[test]
fn a_read_only_revision_has_a_preview_and_no_diagnostics() {
    let mut client = Client::start("vscode");
    let old = client.open("git:/a.chest?ref=HEAD", "CCC\n===\nC.");
    assert_eq!(client.hints(&old), ["   C*"]);
    assert_eq!(client.actions(&old, (0, 0)), [Value::Null; 0]);
    client.close(&old);
    let current = client.open("a.chest", "CCC");
    client.expect(&current, &["chest-cluster"]);
    assert_eq!(Vec::from_iter(client.published.keys()), [&current]);
}

#[cfg(unix)]
#[test]
fn the_editors_process_may_be_given_as_a_flag() {
    let mut editor = binary().arg("--stdio").spawn().unwrap();
    let mut client = Client::spawn_with(binary().arg(format!("--clientProcessId={}", editor.id())));
    client.request("initialize", json!({"capabilities": {}}));
    editor.kill().and_then(|()| editor.wait()).unwrap();
    assert_eq!(client.exit_status(), 1);
}

#[test]
fn an_editor_that_knows_only_the_standard_tokens_gets_those() {
    let mut params = params("neovim");
    params["clientInfo"]["name"] = json!("Eglot");
    let declared = params["capabilities"]["textDocument"]["semanticTokens"]["tokenTypes"].clone();
    let mut client = Client::start_with(params);
    let legend = client.capabilities["semanticTokensProvider"]["legend"].clone();
    assert!(list(&legend["tokenTypes"]).iter().all(|name| list(&declared).contains(name)));
    assert!(list(&legend["tokenModifiers"]).contains(&json!("readonly")));
    let uri = client.open("a.ohno", "1O#.");
    let data = client.ask("textDocument/semanticTokens/full", &uri)["data"].take();
    let name = |token: &[Value]| legend["tokenTypes"][token[3].as_u64().unwrap() as usize].clone();
    assert_eq!(
        Vec::from_iter(list(&data).chunks(5).map(name)),
        ["number", "type", "keyword", "comment"]
    );
}

#[test]
fn an_editor_without_action_literals_gets_commands() {
    let mut client =
        Client::start_with(json!({"capabilities": {"workspace": {"applyEdit": true}}}));
    assert_eq!(client.capabilities["codeActionProvider"], true);
    let uri = client.open("a.chest", "CCC");
    let commands = client.actions(&uri, (0, 0));
    assert!(commands.iter().all(|command| command["command"].is_string()), "{commands:?}");
    assert_eq!(client.request("workspace/executeCommand", commands[0].clone())["ok"], true);
    assert_eq!(client.text(&uri), "CC.");
    // It was offered for a version that is gone.
    assert_eq!(client.request("workspace/executeCommand", commands[1].clone())["ok"], false);
    assert_eq!(client.text(&uri), "CC.");
}

#[test]
fn the_log_is_quiet_but_for_what_is_slow_or_skipped() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut client = Client::spawn_with(binary().stderr(log.reopen().unwrap()));
    client.request("initialize", json!({"capabilities": {}}));
    let uri = client.open("a.chest", "CCC");
    client.expect(&uri, &["chest-cluster"]);
    assert_eq!(std::fs::read_to_string(&log).unwrap(), "");
    client.configure(json!({"timeout": 0.01}));
    let slow = client.open("slow.ohno", &slow_board());
    client.expect(&slow, &["gave-up"]);
    let log = std::fs::read_to_string(&log).unwrap();
    assert!(log.contains("slow.ohno gave up"), "{log}");
}

#[test]
fn editors_can_check_options_and_ask_for_a_name() {
    let mut client = Client::start("vscode");
    let mut check = |size| {
        let params = json!({"language": "ohno", "action": "generate", "size": size});
        client.request("puzzleLsp/checkOptions", params)
    };
    assert_eq!(check("6 × 4"), Value::Null);
    assert!(check("6x").as_str().unwrap().contains("not a size"));
    let uri = client.open("a.ohno", "1.\n===\n1.");
    let mut params = at(&uri, 2, 0);
    (params["format"], params["solution"]) = (json!("svg"), json!(true));
    assert_eq!(client.request("puzzleLsp/exportName", params), "a-2.solved.svg");
}

#[test]
fn every_list_of_a_long_pack_is_bounded_and_follows_the_edits() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.chest", &"C.\n===\n".repeat(30_000));
    client.edit(&uri, range((59_998, 0), (59_998, 1)), "#");
    let lenses = client.ask("textDocument/codeLens", &uri);
    assert_eq!(list(&lenses).last().unwrap()["range"]["start"]["line"], 59_998);
    let symbols = client.ask("textDocument/documentSymbol", &uri);
    assert_eq!(list(&symbols).last().unwrap()["name"], "room 30000");
    let whole = json!({"textDocument": {"uri": uri}, "range": range((0, 0), (60_000, 0))});
    let hints = client.request("textDocument/inlayHint", whole);
    for reply in [lenses, symbols, hints] {
        assert!((4000..=10_000).contains(&list(&reply).len()));
    }
}

#[test]
fn an_export_never_replaces_its_source_or_writes_a_broken_puzzle() {
    let (folder, mut client) = (folder(&[("a.vox", "1\n")]), Client::start("vscode"));
    std::fs::hard_link(folder.path().join("a.vox"), folder.path().join("link.vox")).unwrap();
    let export = |client: &mut Client, source: &str, format, target| {
        let target = uri(folder.path(), target);
        let argument = json!({"uri": source, "format": format, "target": target, "force": true});
        let command = json!({"command": "puzzleLsp.export", "arguments": [argument]});
        client.request("workspace/executeCommand", command)["ok"].take()
    };
    let model = client.open(&uri(folder.path(), "a.vox"), "1\n");
    for target in ["a.vox", "link.vox"] {
        assert_eq!(export(&mut client, &model, "magicavoxel", target), false);
        assert_eq!(read(folder.path(), target), "1\n");
    }
    assert_eq!(export(&mut client, &model, "magicavoxel", "b.vox"), true);
    let room = client.open(&uri(folder.path(), "a.chest"), "CCC");
    assert_eq!(export(&mut client, &room, "svg", "a.svg"), false);
    assert!(!json!(client.actions(&room, (0, 0))).to_string().contains("Export"));
}
