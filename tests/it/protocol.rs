//! Odd clients and broken messages, and the problems that other servers have shipped.

use serde_json::{Value, json};

use crate::client::*;

const SHUTDOWN: &str = r#"{"jsonrpc":"2.0","id":"bye","method":"shutdown"}"#;
const EXIT: &str = r#"{"jsonrpc":"2.0","method":"exit"}"#;

fn assert_alive(client: &mut Client) {
    let uri = client.open("alive.chest", "CCC");
    client.expect(&uri, &["chest-cluster"]);
}

#[test]
fn exit_ends_the_server_with_its_input_open() {
    let mut client = Client::start_with(json!({"capabilities": {}}));
    client.write(&[frame(SHUTDOWN), frame(EXIT)].concat());
    assert_eq!(client.response("bye"), json!({"jsonrpc": "2.0", "id": "bye", "result": null}));
    assert_eq!(client.exit_status(), 0);

    let mut client = Client::start("neovim");
    client.write(&frame(EXIT));
    assert_eq!(client.exit_status(), 1);
}

#[test]
fn the_end_of_input_ends_the_server_while_it_awaits_the_client() {
    let mut client = Client::start("helix");
    drop(client.server.stdin.take());
    assert_eq!(client.exit_status(), 1);
}

#[cfg(unix)]
#[test]
fn the_server_does_not_outlive_its_editor() {
    let mut editor = crate::support::binary().arg("--stdio").spawn().unwrap();
    let mut client = Client::start_with(json!({"processId": editor.id(), "capabilities": {}}));
    assert_alive(&mut client);
    editor.kill().and_then(|()| editor.wait()).unwrap();
    assert_eq!(client.exit_status(), 1);
}

#[test]
fn shutdown_takes_empty_parameters() {
    for params in [Value::Null, json!({})] {
        let mut client = Client::start_with(json!({"capabilities": {}}));
        assert_eq!(client.request("shutdown", params), Value::Null);
        let id = client.send("textDocument/hover", at("file:///a.ohno", 0, 0));
        assert_eq!(client.response(id)["error"]["code"], -32600);
    }
}

#[test]
fn a_bad_message_gets_an_error_and_the_server_goes_on() {
    let bad: [(Vec<u8>, i64); 7] = [
        (frame("{oops"), -32700),
        (frame(""), -32700),
        (frame("[".repeat(100_000)), -32700),
        (b"Content-Length: many\r\n\r\n".to_vec(), -32700),
        (frame("[1]"), -32600),
        (frame(r#"{"jsonrpc":"2.0","method":7}"#), -32600),
        (b"Content-Length: 99999999999999999999999\r\n\r\n{\"half\":".to_vec(), -32600),
    ];
    for (bytes, code) in bad {
        let mut client = Client::start_with(json!({"capabilities": {}}));
        client.write(&bytes);
        assert_eq!(client.response(Value::Null)["error"]["code"], code);
        assert_alive(&mut client);
    }
}

#[test]
fn headers_may_be_spelled_loosely() {
    let mut client = Client::start_with(json!({"capabilities": {}}));
    client.write(
        format!(
            "content-length:{}\r\nContent-Type: application/json\r\n\r\n{SHUTDOWN}",
            SHUTDOWN.len()
        )
        .as_bytes(),
    );
    assert_eq!(client.response("bye").get("result"), Some(&Value::Null));
}

#[test]
fn text_that_is_not_unicode_is_replaced() {
    for broken in [&b"\xff"[..], br"\ud800"] {
        let mut client = Client::start("vscode");
        let start = br#"{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"a:b","languageId":"chest","version":1,"text":""#;
        client.write(&frame([start, broken, br#" // \ud83d\ude00 \\ud800"}}}"#].concat()));
        client.documents.insert("a:b".into(), (1, String::new()));
        assert!(
            client.expect("a:b", &["unknown-cell"])[0]["message"]
                .as_str()
                .unwrap()
                .contains('\u{fffd}')
        );
    }
}

#[test]
fn unknown_requests_are_answered() {
    let mut client = Client::start("vscode");
    client.notify("$/unknown", json!({}));
    for (method, code) in
        [("$/unknown", -32601), ("unknown", -32601), ("textDocument/hover", -32602)]
    {
        let id = client.send(method, json!({}));
        assert_eq!(client.response(id)["error"]["code"], code);
    }
}

#[test]
fn values_from_a_newer_protocol_do_not_fail_initialize() {
    let mut params = params("vscode");
    params["trace"] = json!("compact");
    params["capabilities"]["textDocument"]["hover"]["contentFormat"] = json!(["html", "markdown"]);
    params["initializationOptions"] = Value::Null;
    let mut client = Client::start_with(params);
    let uri = client.open("a.vox", "1");
    assert!(client.hover(&uri, 0, 0).contains("```"));
}

#[test]
fn a_flood_of_edits_stays_in_order() {
    let mut client = Client::start("neovim");
    let uri = client.open("a.chest", "");
    for col in 0..2000 {
        client.edit(&uri, range((0, col), (0, col)), ["C", ".", "#"][col as usize % 3]);
    }
    client.expect(&uri, &[]);
    assert_eq!(client.hints(&uri)[0].trim().replace('*', "."), client.text(&uri));
    assert!(
        client.inbox.iter().filter_map(|message| message["params"]["version"].as_i64()).is_sorted()
    );
}

#[test]
fn edits_land_right_after_an_emoji_a_form_feed_and_a_bom() {
    for (editor, after_emoji) in [("vscode", 3), ("neovim", 5)] {
        let mut client = Client::start(editor);
        let uri = client.open("[a].chest", "\u{feff}C. // \u{c}\u{2028}\n.😀!\n");
        client.edit(&uri, range((1, after_emoji), (1, after_emoji + 1)), "");
        assert_eq!(
            client.expect(&uri, &["unknown-cell"])[0]["range"],
            range((1, 1), (1, after_emoji))
        );
        client.act(&uri, (1, 1), "Replace with `#`");
        client.act(&uri, (1, 0), "Solve");
        assert_eq!(client.text(&uri), "\u{feff}C* // \u{c}\u{2028}\n*#\n");
    }
}

#[test]
fn formatting_keeps_crlf() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.vox", "// a\r\n1\r\n");
    let edits = client.request(
        "textDocument/formatting",
        json!({"textDocument": {"uri": uri}, "options": {"tabSize": 2, "insertSpaces": true}}),
    );
    client.apply(&json!({"changes": {&uri: edits}}));
    assert_eq!(client.text(&uri), "// a\r\n[\r\n [[1]]\r\n]\r\n");
}

#[test]
fn documents_that_are_not_puzzles_or_not_open_get_null() {
    let mut client = Client::start("neovim");
    let terminal = client.open("term://~//1:/bin/sh", "CCC");
    assert_eq!(client.request("textDocument/hover", at(&terminal, 0, 0)), Value::Null);
    assert_eq!(client.request("textDocument/hover", at("file:///closed.ohno", 9, 9)), Value::Null);
    assert_alive(&mut client);
}

#[test]
fn an_oversized_document_is_too_large_until_it_shrinks() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.chest", &format!("{}\nCCC", " ".repeat(16 << 20)));
    client.expect(&uri, &["too-large"]);
    client.edit(&uri, range((0, 0), (1, 0)), "");
    client.expect(&uri, &["chest-cluster"]);
}
