//! What is said is true, whole, and only text.

use crate::support::*;

#[test]
fn check_warns_of_a_damaged_binary_file() {
    let folder = folder(&[("a.vox", "1")]);
    run_in(folder.path(), "convert a.vox b.vox --to magicavoxel", "");
    assert!(run_in(folder.path(), "check --strict", "").err.contains("2 files: no problems"));
    write(folder.path(), "b.vox", &std::fs::read(folder.path().join("b.vox")).unwrap()[..60]);
    let output = run_in(folder.path(), "check", "");
    assert!(output.out.starts_with("b.vox:1:1: warning[damaged-file]: Damaged"), "{output:?}");
    assert_eq!((output.status, run_in(folder.path(), "check --strict", "").status), (0, 1));
}

#[test]
fn outside_a_repository_no_ignore_file_above_counts() {
    let folder = folder(&[(".gitignore", "*"), (".ignore", "*"), ("a/b/c.chest", "CCC")]);
    assert_eq!(run_in(&folder.path().join("a/b"), "check", "").status, 1);
    assert_eq!(run_in(folder.path(), "check a", "").status, 1);
}

#[test]
fn check_says_what_it_did_not_check() {
    let folder = folder(&[(".gitignore", "*.chest\nout"), ("a.chest", "C"), ("out/b.vox", "1")]);
    let passed_over = "Passed over 2 files, as ignored or hidden.\n";
    for args in ["check", "check --format json", "check --format github"] {
        let Output { status, err, .. } = run_in(folder.path(), args, "");
        assert!(status == 0 && err.starts_with("warning: nothing was checked"), "{err}");
        assert!(err.ends_with(passed_over), "{err}");
    }
    assert_eq!(run_in(folder.path(), "check --strict", "").status, 1);
    write(folder.path(), "in/c.vox", "1");
    assert_eq!(
        run_in(folder.path(), "check", "").err,
        format!("Checked 1 file: no problems. {passed_over}")
    );
}

#[test]
fn annotations_start_from_the_repositorys_root_and_end_with_a_total() {
    let folder = folder(&[(".git/HEAD", ""), ("a/b.chest", "CCC"), ("c/d.chest", "CC*")]);
    let out = run_in(&folder.path().join("a"), "check --format github . ../c", "").out;
    let lines: Vec<_> = out.lines().map(|line| line.split(',').next().unwrap()).collect();
    let total = "Checked 2 files: 1 error and 1 warning.";
    assert_eq!(lines, ["::error file=a/b.chest", "::warning file=c/d.chest", total]);
}

#[cfg(unix)]
#[test]
fn no_control_character_is_printed_raw() {
    let controls = "\u{1b}[2J\u{7}\u{7f}\u{9b}";
    let name = format!("{controls}.chest");
    let folder = folder(&[(&name, &format!("Title {controls}\nC{controls} // {controls}\n"))]);
    let commands = [
        "check NAME",
        "check --format json",
        "check --format github",
        "fmt --check",
        "solve NAME",
        "solve NAME NAME",
        "solve missing/NAME",
        "apply NAME NAME",
    ];
    for command in commands {
        let Output { out, err, .. } = run_in(folder.path(), &command.replace("NAME", &name), "");
        let all = out + &err;
        assert!(all.contains("[2J"), "{command}: {all:?}");
        assert!(!all.contains(|c: char| c.is_control() && c != '\n'), "{command}: {all:?}");
    }
}

#[test]
fn a_fill_that_is_cut_short_says_so() {
    let room = format!(".#{}\n", ".".repeat(198)).repeat(200).replacen('#', ".", 50);
    assert!(run("fill --walkable --timeout 0.000001 -", &room).err.contains("time ran out"));
    assert!(!run("fill -", "...\n").err.contains("time"));
}

#[test]
fn plain_info_does_not_pass_its_limit_off_as_a_count() {
    let info = |board: &str| run("info --lang ohno -", board).out;
    assert!(info(&"....\n".repeat(4)).contains("solutions: 100 or more\n"));
    assert!(info("..2\n...").contains("solutions: 7\n"));
}

#[test]
fn a_function_that_will_not_build_its_room_says_why() {
    let folder = folder(&[]);
    let convert = |name: &str, room: &str| {
        let output =
            run_in(folder.path(), &format!("convert --lang chest - {name}.mcfunction"), room);
        assert_eq!(output.status, 0);
        output.err
    };
    let steps = convert("fine", "C");
    assert!(steps.lines().count() == 1 && steps.ends_with("/function chests:fine.\n"), "{steps}");
    assert!(read(folder.path(), "fine.mcfunction").ends_with("] keep\n"));
    assert!(convert("empty", "..").contains("no chests"));
    assert!(convert("My(Room", "C").contains("say to `my_room.mcfunction`"));
    let most = format!("{}\n{}\n", "C.".repeat(256), "..".repeat(256)).repeat(256);
    assert_eq!(convert("most", &most).lines().count(), 1);
    assert!(convert("more", &format!("{most}===\nC")).contains("65537 commands"));
}
