//! The command line's output, statuses and files.

#[cfg(target_os = "linux")]
mod memory;
mod reporting;
mod saving;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::*;

#[track_caller]
fn fails(args: &str, input: &str, status: i32, cause: &str) {
    let output = run(args, input);
    assert_eq!(output.status, status, "{output:?}");
    assert!(output.err.contains(cause) && output.out.is_empty(), "{output:?}");
}

#[test]
fn help_and_version_are_there() {
    assert!(run("--help", "").out.contains("Examples:"));
    assert_eq!(run("--version", "").out, format!("puzzle-lsp {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_bad_call_is_status_2() {
    fails("solve missing.ohno", "", 2, "cannot read missing.ohno");
    fails("check missing", "", 2, "cannot read missing");
    fails("solve released.jsonl", "", 2, "--lang");
    fails("solve -", DEMO, 2, "--lang");
    fails("solve --write --lang ohno -", DEMO, 2, "needs a file");
    fails("count chest/storage.chest", "", 2, "works on .ohno files");
    fails("generate --size 0", "", 2, "1 to 256");
    fails("generate --difficulty cruel", "", 2, "not a choice of difficulty");
    fails("apply trim ohno/demo.ohno", "", 2, "no action");
    fails("convert ohno/demo.ohno - --to mcfunction", "", 2, "only as svg");
    fails("solve --timeout=-1 ohno/demo.ohno", "", 2, "seconds");
}

#[test]
fn a_puzzle_in_error_is_status_1() {
    fails("solve ohno/typos.ohno", "", 1, "typos.ohno:2:2: error[unknown-cell]");
    fails("solve ohno/unsolvable.ohno", "", 1, "no solution");
    fails("convert chest/cluster.chest - --to svg", "", 1, "chest-cluster");
    fails("fill chest/cluster.chest", "", 1, "chest-cluster");
    fails("fill --walkable -", "#C#.\n", 1, "row 1, column 2");
    fails("hint -", "##..\n..1.\n..O#\n22#2\n", 1, "take back");
    fails("generate --size 2 --difficulty expert", "", 1, "there is no expert 2×2 board");
    fails("count --timeout 0.01 -", &slow_board(), 1, "gave up");
}

#[test]
fn a_search_that_gives_up_is_no_verdict() {
    let check = run("check --format json --timeout 0.01 --lang ohno -", &slow_board());
    assert_eq!((check.status, &json_lines(&check.out)[0][0]["code"]), (0, &json!("gave-up")));
    assert_eq!(run("check --strict --timeout 0.01 --lang ohno -", &slow_board()).status, 1);
    let info = run("info --json --timeout 0.01 --lang ohno -", &slow_board());
    let facts = &json_lines(&info.out)[0];
    assert_eq!((info.status, &facts["verdict"], &facts["gaveUp"]), (1, &Value::Null, &json!(true)));
}

#[test]
fn a_packs_results_stay_in_step() {
    let pack = format!("{DEMO}===\n!\n===\n1OO\n===\n...\n");
    let count = run("count --limit 3 -", &pack);
    assert_eq!((count.status, count.out.as_str()), (1, "1\n?\n0\n3+\n"));
    assert!(
        run("solve --keep-clues --lang ohno -", &pack)
            .out
            .starts_with(&format!("{DEMO_SOLVED}===\n===\n===\n"))
    );
}

#[test]
fn a_long_pack_is_numbered_past_its_empty_sections() {
    let pack = format!("{DEMO}===\n// none\n===\n").repeat(1500);
    let hints = json_lines(&run("hint --json -", &pack).out);
    assert!(hints.iter().map(|hint| hint["puzzle"].as_u64().unwrap()).eq(1..=1500));
}

#[test]
fn lang_overrides_the_extensions_in_a_folder() {
    let folder = folder(&[("a.ohno", "CCC")]);
    assert!(run_in(folder.path(), "check --lang chest .", "").out.contains("chest-cluster"));
}

#[test]
fn check_speaks_json_and_github() {
    // Windows allows no line break in a name.
    let (name, escaped) =
        if cfg!(windows) { ("a,b%.CHEST", "a%2Cb%25") } else { ("a,b%\n.CHEST", "a%2Cb%25%0A") };
    let folder = folder(&[
        (name, "\u{feff}é // é\r\n"),
        ("ok.ohno", DEMO),
        ("skip/x.vox", "2"),
        (".gitignore", "skip"),
    ]);
    let output = run_in(folder.path(), "check --format json", "");
    let mut found = json_lines(&output.out).remove(0);
    assert!(found[0]["message"].take().as_str().unwrap().contains("`é`"));
    let expected = json!([{
        "path": name, "line": 1, "column": 1, "endLine": 1, "endColumn": 2,
        "severity": "error", "code": "unknown-cell", "message": null, "related": [],
    }]);
    assert_eq!((output.status, found), (1, expected));
    let github = run_in(folder.path(), "check --format github", "").out;
    assert!(github.starts_with(&format!(
        "::error file={escaped}.CHEST,line=1,col=1,endColumn=2,endLine=1,title=unknown-cell::"
    )));
    assert_eq!(
        Vec::from_iter(github.lines().skip(1)),
        ["Checked 2 files: 1 error. Passed over 1 file, as ignored or hidden."]
    );
}

#[test]
fn warnings_and_hints_count_only_when_asked() {
    assert_eq!(run("check chest/stale-mark.chest", "").status, 0);
    assert_eq!(run("check --strict chest/stale-mark.chest", "").status, 1);
    assert_eq!(run("check --format json ohno/demo.ohno", "").out, "[]\n");
    assert!(run("check --hints ohno/demo.ohno", "").out.contains("ohno-redundant"));
}

#[test]
fn a_files_control_characters_never_reach_the_terminal() {
    let output = run("check --lang chest -", "C\u{1b}[2J // \u{1b}]0;title\u{7}\n");
    assert!(
        output.out.contains("colour code") && !output.out.contains(['\u{1b}', '\u{7}']),
        "{output:?}"
    );
}

#[test]
fn write_keeps_the_encoding() {
    let utf16 = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    let files = [
        (utf16("c;;\r\nc;;"), utf16("c;;*\r\nc;;*")),
        (b"C. // caf\xe9\r..".to_vec(), b"C* // caf\xe9\r**".to_vec()),
    ];
    let folder = folder(&[]);
    for (before, after) in files {
        write(folder.path(), "a.chest", before);
        assert_eq!(run_in(folder.path(), "solve --write a.chest", "").status, 0);
        assert_eq!(std::fs::read(folder.path().join("a.chest")).unwrap(), after);
    }
}

#[cfg(unix)]
#[test]
fn write_keeps_permissions_and_links() {
    use std::os::unix::fs::PermissionsExt;
    let folder = folder(&[("a.ohno", DEMO)]);
    let (file, link) = (folder.path().join("a.ohno"), folder.path().join("link.ohno"));
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    run_in(folder.path(), "solve --write link.ohno", "");
    assert_eq!(read(folder.path(), "a.ohno"), DEMO_SOLVED);
    assert!(link.is_symlink() && file.metadata().unwrap().permissions().mode() & 0o777 == 0o640);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn write_changes_all_of_a_pack_or_none() {
    let pack = format!("{DEMO}===\n1OO\n");
    let folder = folder(&[("a.ohno", &pack)]);
    assert_eq!(run_in(folder.path(), "solve --write a.ohno", "").status, 1);
    assert_eq!(read(folder.path(), "a.ohno"), pack);
}

#[test]
fn fmt_checks_and_rewrites() {
    let folder = folder(&[("a.chest", " c .\n"), ("b.chest", "C.\n"), ("c.vox", "VOX \0\0")]);
    let check = run_in(folder.path(), "fmt --check", "");
    assert_eq!(
        (check.status, check.out.as_str(), read(folder.path(), "a.chest").as_str()),
        (1, "a.chest\n", " c .\n")
    );
    assert_eq!(run_in(folder.path(), "fmt", "").status, 0);
    assert_eq!(
        (read(folder.path(), "a.chest"), read(folder.path(), "c.vox")),
        ("C.\n".into(), "VOX \0\0".into())
    );
    assert_eq!(run_in(folder.path(), "fmt --check", "").status, 0);
}

#[test]
fn generated_boards_repeat_and_are_as_asked() {
    let boards = run("generate --size 7x5 --difficulty hard --seed 3 --count 4", "").out;
    assert_eq!(run("generate --size 7x5 --difficulty hard --seed 3 --count 4", "").out, boards);
    let infos = json_lines(&run("info --json --lang ohno -", &boards).out);
    assert_eq!(infos.len(), 4);
    for info in infos {
        assert_eq!(
            json!([info["size"], info["verdict"], info["difficulty"]]),
            json!([[7, 5], "unique", "hard"])
        );
    }
}

#[test]
fn hints_come_as_json_lines() {
    let hints = json_lines(&run("hint --all --json ohno/demo.ohno", "").out);
    assert_eq!(
        json!([hints[0]["cells"], hints[0]["color"], hints[0]["clues"]]),
        json!([[[3, 1]], "blue", [[4, 1]]])
    );
    assert_eq!(
        hints.iter().map(|hint| hint["cells"].as_array().unwrap().len()).sum::<usize>(),
        DEMO.matches('.').count()
    );
}

#[test]
fn models_go_to_binary_and_back() {
    let text = run("fmt --lang vox -", &fixture("vox/step.vox")).out + "===\n[\n [[1,0,0]]\n]\n";
    let folder = folder(&[("a.vox", &text)]);
    let convert = |args: &str| run_in(folder.path(), &format!("convert {args}"), "");
    assert_eq!(convert("a.vox b.vox --to magicavoxel").status, 0);
    assert!(convert("b.vox c.vox --parts").err.contains("places in the scene"));
    assert_eq!(read(folder.path(), "c.vox"), text);
    assert_eq!(
        run_in(folder.path(), "solve --parts b.vox", "").out,
        run_in(folder.path(), "solve a.vox", "").out
    );
    assert_eq!(run_in(folder.path(), "solve --write b.vox", "").status, 2);
    assert_eq!((convert("a.vox c.vox").status, read(folder.path(), "c.vox")), (2, text));
    assert_eq!(convert("a.vox c.vox --to magicavoxel --force").status, 0);
    write(folder.path(), "cut.vox", &std::fs::read(folder.path().join("c.vox")).unwrap()[..60]);
    let cut = convert("cut.vox d.vox");
    assert!(cut.status == 1 && cut.err.contains("cut short"), "{cut:?}");
    assert_eq!(run_in(folder.path(), "check", "").status, 0);
}

#[test]
fn a_picture_shows_the_solution_only_when_asked() {
    let discs = |args: &str| run(args, "").out.matches("deduced").count();
    assert_eq!(discs("convert ohno/demo.ohno - --to svg"), 0);
    assert_eq!(discs("convert ohno/demo.ohno - --to svg --solution"), DEMO.matches('.').count());
    assert!(!run("convert --lang chest - - --to svg", "// <script>\nCC").out.contains("script"));
    assert_eq!(
        run("convert chest/storage.chest - --to mcfunction", "").out.matches("setblock").count(),
        8
    );
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let mut child =
        binary().args(["solve", "--lang", "chest", "-"]).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all("....\n".repeat(2000).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn watch_reports_each_change() {
    let folder = folder(&[("a.chest", "CC")]);
    let mut child = binary()
        .args(["check", "--watch", "--format", "json"])
        .current_dir(&folder)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (sender, reports) = std::sync::mpsc::channel();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let sees = |wanted: &str| {
        std::iter::from_fn(|| reports.recv_timeout(crate::client::TIMEOUT).ok())
            .any(|line| line.contains(wanted))
    };
    let at_start = sees("[]");
    write(folder.path(), "new/b.chest", "CCC");
    let after_creation = sees("chest-cluster");
    std::fs::remove_dir_all(folder.path().join("new")).unwrap();
    let after_removal = sees("[]");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!([at_start, after_creation, after_removal], [true; 3]);
}

#[test]
fn an_ignore_file_above_a_repository_hides_nothing_in_it() {
    let folder =
        folder(&[(".gitignore", "*"), ("project/.git/HEAD", ""), ("project/a.chest", "CCC")]);
    assert_eq!(run_in(&folder.path().join("project"), "check", "").status, 1);
}

#[cfg(unix)]
#[test]
fn watching_a_home_folder_stays_near_its_top() {
    let home = folder(&[("a/b/near.chest", "CCC"), ("a/b/c/far.chest", "CCC")]);
    let mut child = binary()
        .args(["check", "--watch", "--format", "json"])
        .current_dir(&home)
        .env("HOME", home.path().canonicalize().unwrap())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let report = BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    let report = report.unwrap().unwrap();
    assert!(report.contains("near.chest") && !report.contains("far.chest"), "{report}");
}
