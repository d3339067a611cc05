//! The files that are not open.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::client::*;
use crate::support::*;

const CLUSTER: &[&str] = &["chest-cluster"];

fn workspace_folder(folder: &Path) -> Value {
    json!({"uri": uri(folder, ""), "name": "puzzles"})
}

/// Starts on a folder, and waits for the scan to end.
fn scanned(editor: &str, folder: &Path) -> Client {
    let mut params = params(editor);
    params["workspaceFolders"] = json!([workspace_folder(folder)]);
    let mut client = Client::start_with(params);
    client.progress("end");
    client
}

#[test]
fn the_scan_reports_problems_and_honours_ignore_files() {
    let folder = folder(&[
        ("deep/er/[a].CHEST", "CCC"),
        ("clean.ohno", DEMO),
        ("binary.vox", "VOX \0\0"),
        ("build/a.chest", "CCC"),
        (".hidden/a.chest", "CCC"),
        (".gitignore", "build/\n"),
    ]);
    let mut client = scanned("vscode", folder.path());
    let escaped = uri(folder.path(), "deep/er") + "/%5Ba%5D.CHEST";
    assert_eq!(Vec::from_iter(client.published.keys()), [&escaped]);
    write(folder.path(), ".gitignore", "deep/\n");
    client.expect(&uri(folder.path(), "build/a.chest"), CLUSTER);
    client.expect(&escaped, &[]);
}

#[test]
fn no_diagnostic_outlives_its_file() {
    for editor in EDITORS {
        let folder = folder(&[]);
        let (root, mut client) = (folder.path(), scanned(editor, folder.path()));
        write(root, "new/a.chest", "CCC");
        client.expect(&uri(root, "new/a.chest"), CLUSTER);
        fs::rename(root.join("new"), root.join("moved")).unwrap();
        client.expect(&uri(root, "new/a.chest"), &[]);
        client.expect(&uri(root, "moved/a.chest"), CLUSTER);
        write(root, "moved/a.chest", "CC*");
        client.expect(&uri(root, "moved/a.chest"), &["chest-stale-mark"]);
        fs::rename(root.join("moved/a.chest"), root.join("b.chest")).unwrap();
        client.expect(&uri(root, "moved/a.chest"), &[]);
        client.expect(&uri(root, "b.chest"), &["chest-stale-mark"]);
        fs::remove_file(root.join("b.chest")).unwrap();
        client.expect(&uri(root, "b.chest"), &[]);
    }
}

#[test]
fn an_open_buffer_wins_until_it_is_closed() {
    let folder = folder(&[("a.chest", "CCC")]);
    let (root, mut client) = (folder.path(), scanned("neovim", folder.path()));
    let open = client.open(&uri(root, "a.chest").replace("a.chest", "%61.chest"), "CC");
    client.expect(&uri(root, "a.chest"), &[]);
    write(root, "a.chest", "!");
    write(root, "b.chest", "CCC");
    client.expect(&uri(root, "b.chest"), CLUSTER);
    client.expect(&open, &[]);
    client.close(&open);
    client.expect(&open, &["unknown-cell"]);

    let elsewhere = client.open("elsewhere.chest", "CCC");
    client.expect(&elsewhere, CLUSTER);
    client.close(&elsewhere);
    client.expect(&elsewhere, &[]);
}

#[test]
fn folders_come_and_go() {
    let (first, second) = (folder(&[("a.chest", "CCC")]), folder(&[("b.ohno", "1.\n..")]));
    let mut client = scanned("vscode", first.path());
    let event = json!({"added": [workspace_folder(second.path())], "removed": [workspace_folder(first.path())]});
    client.notify("workspace/didChangeWorkspaceFolders", json!({"event": event}));
    client.expect(&uri(first.path(), "a.chest"), &[]);
    client.expect(&uri(second.path(), "b.ohno"), &["ohno-ambiguous"]);
    client.configure(json!({"mode": "play"}));
    client.expect(&uri(second.path(), "b.ohno"), &[]);
}

#[test]
fn a_slow_file_holds_up_no_other() {
    let folder = folder(&[("a.ohno", &slow_board()), ("z.chest", "CCC")]);
    let mut client = scanned("helix", folder.path());
    client.expect(&uri(folder.path(), "z.chest"), CLUSTER);
    client.configure(json!({"timeout": 0.02}));
    client.expect(&uri(folder.path(), "a.ohno"), &["gave-up"]);
}

#[cfg(unix)]
#[test]
fn loops_and_unreadable_files_cost_a_log_line() {
    let folder = folder(&[("a.chest", "CCC")]);
    std::os::unix::fs::symlink(folder.path(), folder.path().join("loop")).unwrap();
    std::os::unix::fs::symlink("self.ohno", folder.path().join("self.ohno")).unwrap();
    let mut client = scanned("neovim", folder.path());
    assert_eq!(Vec::from_iter(client.published.keys()), [&uri(folder.path(), "a.chest")]);
    assert!(client.message("window/logMessage").to_string().contains("self.ohno"));
}
