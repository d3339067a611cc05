//! What takes a whole pack or workspace: duplicates and titles.

use serde_json::{Value, json};

use crate::client::*;
use crate::support::*;

const MIRRORED: &str = ". . 1 .\n. 1 . .\n. . . .\n2 # 2 2\n";

#[test]
fn a_repeated_board_is_related_to_its_first() {
    let pack = format!("// Notes\n===\n11\n##\n===\n{DEMO}===\n// Again\n{MIRRORED}===\n{DEMO}");
    let output = run("check --format json --lang ohno -", &pack);
    let problems: Value = serde_json::from_str(&output.out).unwrap();
    let brief = |it: &Value| json!([it["line"], it["related"][0]["line"], it["message"]]);
    let expected = [
        json!([12, 6, "This board repeats board 2, turned or mirrored"]),
        json!([17, 6, "This board repeats board 2"]),
    ];
    assert_eq!(Vec::from_iter(list(&problems).iter().map(brief)), expected);
    assert_eq!(output.status, 0);
    assert_eq!(run("check --strict --lang chest -", "C\n===\nC").status, 0);
}

#[test]
fn a_duplicate_follows_edits_of_its_original() {
    let mut client = Client::start("vscode");
    let open = client.open("a.ohno", &format!("{DEMO}===\n{MIRRORED}"));
    let problems = client.expect(&open, &["duplicate-puzzle"]);
    assert_eq!(problems[0]["range"], range((5, 0), (5, 7)));
    assert_eq!(problems[0]["relatedInformation"][0]["location"]["range"], range((0, 0), (0, 4)));
    client.edit(&open, range((0, 0), (0, 1)), "O");
    client.expect(&open, &[]);
    client.edit(&open, range((0, 0), (0, 1)), ".");
    client.expect(&open, &["duplicate-puzzle"]);
    client.act(&open, (5, 0), "Allow duplicate-puzzle for this board");
    client.expect(&open, &[]);
}

#[test]
fn titles_are_found_on_disk_and_in_buffers() {
    let pack = format!("// Warm-up\n11\n##\n===\n// @allow gave-up\n// A red Heart\n{DEMO}");
    let folder = folder(&[("a.ohno", &pack), ("b.chest", "// Old heart\nC")]);
    let (root, mut params) = (folder.path(), params("vscode"));
    params["workspaceFolders"] = json!([{"uri": uri(root, ""), "name": "puzzles"}]);
    let mut client = Client::start_with(params);
    client.progress("end");
    let find = |client: &mut Client, query: &str| {
        let found = client.request("workspace/symbol", json!({"query": query}));
        let brief = |it: &Value| json!([it["name"], it["location"]["range"]["start"]["line"]]);
        Value::from_iter(list(&found).iter().map(brief))
    };
    assert_eq!(find(&mut client, "heart"), json!([["A red Heart", 6], ["Old heart", 1]]));
    assert_eq!(find(&mut client, "HEART red"), json!([["A red Heart", 6]]));
    client.open(&uri(root, "b.chest"), "\n// New heart\nC");
    assert_eq!(find(&mut client, "heart"), json!([["New heart", 2], ["A red Heart", 6]]));
    client.open("many.chest", &"// Room\nC\n===\n".repeat(1500));
    assert_eq!(list(&find(&mut client, "")).len(), 1000);
}

#[test]
fn far_from_an_edit_only_the_hints_are_left_out() {
    // Nearly every one of its reds is redundant.
    let first = format!("{}\n", "#".repeat(14)).repeat(14).replacen('#', ".", 1);
    let pack = format!("{first}===\n{DEMO}===\n{DEMO}");
    let last_line = pack.lines().count() - 1;
    for (config, code) in
        [("", "duplicate-puzzle"), ("[rules]\nohno-redundant = \"warning\"", "ohno-redundant")]
    {
        let (folder, mut client) =
            (folder(&[("puzzle-lsp.toml", config)]), Client::start("vscode"));
        let uri = client.open(&uri(folder.path(), "a.ohno"), &pack);
        let lines_with = |client: &Client, code: &str| {
            let all = client.published.get(&uri).map_or(&[][..], |it| list(&it["diagnostics"]));
            let found = all.iter().filter(|it| it["code"] == code);
            Vec::from_iter(found.map(|it| it["range"]["start"]["line"].as_u64().unwrap() as usize))
        };
        client.until("the first board's hints", |it| lines_with(it, "ohno-redundant").len() > 150);
        // With the cursor in the last board, its hints and its neighbour's show too.
        client.edit(&uri, range((last_line as u32, 0), (last_line as u32, 0)), "");
        client.until("the other boards' hints", |it| {
            [last_line - 5, last_line]
                .iter()
                .all(|line| lines_with(it, "ohno-redundant").contains(line))
        });
        // The second time, nothing that was known has to be worked out again.
        for version in [7, 10] {
            client.edit(&uri, range((0, 0), (0, 0)), "");
            client.until("its diagnostics", |it| it.published[&uri]["version"] == version);
        }
        client.until(code, |it| lines_with(it, code).last() > Some(&(last_line - 4)));
        let has_middle_board = lines_with(&client, "ohno-redundant").contains(&(last_line - 5));
        assert_eq!(has_middle_board, !config.is_empty());
    }
}
