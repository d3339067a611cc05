//! `puzzle-lsp.toml`, `--deny`, `--allow` and `// @allow`, on the command line and in the server.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{MAIN_SEPARATOR, Path};
use std::process::Stdio;
use std::sync::mpsc;

use serde_json::{Value, json};

use crate::client::*;
use crate::support::*;

const FILE: &str = "puzzle-lsp.toml";
const AMBIGUOUS: &str = "1.\n..\n";
const UNIQUE_ONLY: &str = "[rules]\nohno-ambiguous = \"error\"\n";

/// The status, and each problem as `path severity code`.
fn check(folder: &Path, args: &str) -> (i32, Vec<String>) {
    let output = run_in(folder, format!("check --format json {args}").trim_end(), AMBIGUOUS);
    let problems: Value = serde_json::from_str(&output.out).expect(&output.err);
    let problem =
        |it: &Value| ["path", "severity", "code"].map(|key| it[key].as_str().unwrap()).join(" ");
    let problems = list(&problems).iter().map(|it| problem(it).replace(MAIN_SEPARATOR, "/"));
    (output.status, problems.collect())
}

fn scanning(folder: &Path) -> Client {
    let mut params = params("vscode");
    params["workspaceFolders"] = json!([{"uri": uri(folder, ""), "name": "puzzles"}]);
    Client::start_with(params)
}

fn expect_severity(client: &mut Client, uri: &str, severity: u8) {
    client.until(&format!("severity {severity} in {uri}"), |client| {
        client.published.get(uri).is_some_and(|it| it["diagnostics"][0]["severity"] == severity)
    });
}

#[test]
fn the_nearest_config_holds_and_flags_beat_it() {
    let folder = folder(&[
        ("top/puzzle-lsp.toml", UNIQUE_ONLY),
        ("top/a/a.ohno", AMBIGUOUS),
        ("top/b/puzzle-lsp.toml", ""),
        ("top/b/b.ohno", AMBIGUOUS),
        ("c.ohno", AMBIGUOUS),
    ]);
    let inner = &folder.path().join("top/a");
    assert_eq!(check(inner, ""), (1, vec!["a.ohno error ohno-ambiguous".into()]));
    assert_eq!(check(inner, "--lang ohno -").0, 1);
    assert_eq!(check(inner, "../b"), (0, vec!["../b/b.ohno information ohno-ambiguous".into()]));
    assert_eq!(check(inner, "../../c.ohno").0, 0);
    assert_eq!(check(inner, "../b --deny gave-up,ohno-ambiguous").0, 1);
    assert_eq!(check(inner, "--allow ohno-ambiguous"), (0, vec![]));
    assert_eq!(run_in(inner, "check --allow gave-up --deny gave-up", "").status, 2);
}

#[test]
fn a_raised_hint_is_searched_for() {
    let folder = folder(&[("a.ohno", "11\n#.\n"), (FILE, "rules.ohno-redundant = 'warning'")]);
    let (status, problems) = check(folder.path(), "--strict");
    assert_eq!((status, problems[0].as_str()), (1, "a.ohno warning ohno-redundant"));
    expect_severity(&mut scanning(folder.path()), &uri(folder.path(), "a.ohno"), 2);
}

#[test]
fn a_severity_changes_nothing_that_is_read_or_solved() {
    let config = "[rules]\nunknown-cell = 'off'\ntitle-line = 'error'";
    let titled = format!("My first puzzle\n{DEMO}");
    let folder = folder(&[("a.ohno", &titled), ("b.chest", "C!"), (FILE, config)]);
    assert_eq!(check(folder.path(), ""), (1, vec!["a.ohno error title-line".into()]));
    assert_eq!(run_in(folder.path(), "solve a.ohno --keep-clues", "").out, DEMO_SOLVED);
    assert_eq!(run_in(folder.path(), "solve b.chest", "").status, 1);
    assert_eq!(run_in(folder.path(), "fmt a.ohno", "").status, 0);
}

#[test]
fn fix_leaves_what_is_allowed() {
    let folder = folder(&[("a.chest", "My first room\nC.C\n")]);
    run_in(folder.path(), "check --fix --allow title-line", "");
    assert_eq!(read(folder.path(), "a.chest"), "My first room\nC.C\n");
    run_in(folder.path(), "check --fix", "");
    assert_eq!(read(folder.path(), "a.chest"), "// My first room\nC.C\n");
}

#[test]
fn a_mistake_stops_a_command_before_it_writes() {
    let folder = folder(&[("a.ohno", "1 .\n. .\n"), (FILE, "[rules]\nohno-ambigous = 'error'")]);
    for command in ["check", "check --watch", "fmt", "check --deny ohno-ambigous"] {
        let Output { status, out, err } = run_in(folder.path(), command, "");
        assert_eq!((status, out.as_str()), (2, ""), "{command}");
        assert!(err.contains("the nearest is `ohno-ambiguous`"), "{command}: {err}");
    }
    assert!(run_in(folder.path(), "check", "").err.contains("puzzle-lsp.toml:2:1"));
    assert_eq!(read(folder.path(), "a.ohno"), "1 .\n. .\n");
}

#[test]
fn what_is_excluded_counts_only_when_it_is_named() {
    let folder = folder(&[
        (FILE, "exclude = ['drafts', 'vendor']"),
        ("a.chest", "C\n"),
        ("drafts/deep/b.chest", "C C C"),
        ("vendor/c.chest", "CCC"),
        ("vendor/puzzle-lsp.toml", "broken"),
    ]);
    assert_eq!(check(folder.path(), ""), (0, vec![]));
    assert_eq!(run_in(folder.path(), "fmt --check", "").status, 0);
    assert_eq!(check(folder.path(), "drafts").0, 1);
    assert_eq!(check(folder.path(), "drafts/deep/b.chest").0, 1);
    assert_eq!(check(folder.path(), "--strict --force-exclude drafts/deep/b.chest"), (0, vec![]));
}

#[test]
fn spaced_boards_keep_their_reading() {
    let folder = folder(&[(FILE, "[format]\nspaced = true"), ("a.chest", "C . C\n")]);
    for before in ["12\n", "22\n..\n..\n", "2\n.\n.\n", "11\n##\n", "1 10 .\n. . .\n", DEMO] {
        write(folder.path(), "a.ohno", before);
        assert_eq!(run_in(folder.path(), "fmt", "").status, 0);
        assert_eq!(run_in(folder.path(), "fmt --check", "").status, 0, "{before}");
        let compact = |text: &str| run("fmt --lang ohno -", text).out;
        assert_eq!(compact(&read(folder.path(), "a.ohno")), compact(before));
    }
    let spaced = ". 1 . .\n. . 1 .\n. . . .\n2 2 # 2\n";
    assert_eq!(read(folder.path(), "a.ohno"), spaced);
    assert_eq!(read(folder.path(), "a.chest"), "C.C\n");
    let mut client = Client::start("neovim");
    let open = client.open(&uri(folder.path(), "new.ohno"), DEMO);
    let options = json!({"tabSize": 2, "insertSpaces": true});
    let params = json!({"textDocument": {"uri": open}, "options": options});
    assert_eq!(client.request("textDocument/formatting", params)[0]["newText"], spaced);
}

#[test]
fn allow_holds_for_the_one_puzzle_below_it() {
    let pack = "// @allow gave-up, ohno-ambiguous // a study\n1.\n..\n===\n2..\n...\n===\n\
                // @allow ohno-ambigous\n.1..\n..1.\n....\n22#2\n";
    let folder = folder(&[("a.ohno", pack)]);
    let problems = check(folder.path(), "--deny ohno-ambiguous").1;
    assert_eq!(problems, ["a.ohno error ohno-ambiguous", "a.ohno warning bad-directive"]);
    assert!(run_in(folder.path(), "check", "").out.contains("the nearest is `ohno-ambiguous`"));
}

#[test]
fn the_last_action_writes_allow_unless_the_puzzle_is_unreadable() {
    let mut client = Client::start("vscode");
    let open = client.open("a.ohno", "// Mine\r\n1.\r\n..\r\n");
    client.expect(&open, &["ohno-ambiguous"]);
    let title = "Allow ohno-ambiguous for this board";
    assert_eq!(client.actions(&open, (1, 1)).last().unwrap()["title"], title);
    client.act(&open, (1, 1), title);
    assert_eq!(client.text(&open), "// Mine\r\n// @allow ohno-ambiguous\r\n1.\r\n..\r\n");
    client.expect(&open, &[]);

    let broken = client.open("b.chest", "C!");
    assert!(!json!(client.actions(&broken, (0, 1))).to_string().contains("Allow"));
}

#[test]
fn the_server_follows_a_config_in_or_above_its_folder() {
    for place in [FILE, "project/puzzle-lsp.toml", "project/sub/puzzle-lsp.toml"] {
        let folder = folder(&[("project/sub/closed.ohno", AMBIGUOUS)]);
        let root = folder.path();
        let mut client = scanning(&root.join("project"));
        let (closed, config) = (uri(root, "project/sub/closed.ohno"), uri(root, place));
        let open = client.open(&uri(root, "project/sub/open.ohno"), AMBIGUOUS);
        let expect = |client: &mut Client, severity| {
            expect_severity(client, &closed, severity);
            expect_severity(client, &open, severity);
        };
        expect(&mut client, 3);
        write(root, place, format!("{UNIQUE_ONLY}gave-upp = 'off'"));
        expect(&mut client, 1);
        let mistakes = client.expect(&config, &["bad-configuration"]);
        assert_eq!(mistakes[0]["range"], range((2, 0), (2, 8)));
        write(root, place, "exclude = ['closed.ohno']");
        client.expect(&config, &[]);
        client.expect(&closed, &[]);
        fs::remove_file(root.join(place)).unwrap();
        expect(&mut client, 3);
    }
}

#[test]
fn a_file_outside_any_workspace_has_its_config_from_the_first() {
    let folder = folder(&[(FILE, "x = 1\nrules.chest-cluster = 'warning'"), ("sub/a.chest", "")]);
    let mut client = Client::start("helix");
    let open = client.open(&uri(folder.path(), "sub/a.chest"), "CCC");
    assert_eq!(client.expect(&open, &["chest-cluster"])[0]["severity"], 2);
    client.expect(&uri(folder.path(), FILE), &["bad-configuration"]);
    write(folder.path(), FILE, "rules.chest-cluster = 'off'");
    client.expect(&open, &[]);
}

#[test]
fn watching_follows_the_config_through_a_mistake() {
    let folder = folder(&[("sub/a.ohno", AMBIGUOUS)]);
    let mut command = binary();
    command.args(["check", "--watch", "sub"]).current_dir(folder.path()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (errors, (sender, lines)) = (child.stderr.take().unwrap(), mpsc::channel());
    std::thread::spawn(move || BufReader::new(errors).lines().try_for_each(|it| sender.send(it)));
    let says = |words: &str| {
        std::iter::from_fn(|| lines.recv_timeout(TIMEOUT).ok())
            .any(|it| it.unwrap().contains(words))
    };
    let mut heard = vec![says("no problems")];
    write(folder.path(), FILE, "[rule]");
    heard.push(says("the nearest is `rules`"));
    write(folder.path(), FILE, UNIQUE_ONLY);
    heard.push(says("1 error"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(heard, [true; 3]);
}

#[test]
fn stdio_is_taken_everywhere_and_shown_only_at_the_top() {
    assert!(run("--help", "").out.contains("--stdio"));
    assert!(!run("solve --help", "").out.contains("--stdio"));
    for args in ["--stdio count -", "count - --stdio"] {
        assert_eq!(run(args, DEMO).out, "1\n");
    }
}

#[test]
fn completions_know_the_subcommands_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}"), "").out.contains("keep-clues"), "{shell}");
    }
}

#[test]
fn each_pre_commit_hook_runs_a_command_that_exists() {
    let hooks = include_str!("../../.pre-commit-hooks.yaml");
    let entries = hooks.lines().filter_map(|line| line.strip_prefix("  entry: puzzle-lsp "));
    let folder = folder(&[("a.chest", "C C C")]);
    let statuses =
        entries.map(|entry| run_in(folder.path(), &format!("{entry} a.chest"), "").status);
    assert_eq!(Vec::from_iter(statuses), [1, 0]);
    assert_eq!(read(folder.path(), "a.chest"), "CCC\n");
}
