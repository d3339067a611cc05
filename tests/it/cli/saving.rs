//! Writing a file loses nothing of the user's.

use std::io::{self, BufRead, BufReader};
use std::process::Stdio;

use crate::support::*;

#[test]
fn a_save_made_meanwhile_is_not_overwritten() {
    // Its notes overfill the pipe, so the command waits for this test between reading and writing.
    let pack = "...\n===\n".repeat(5000);
    let folder = folder(&[("a.ohno", &pack)]);
    let mut command = binary();
    command.args(["solve", "--write", "a.ohno"]).current_dir(&folder).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap());
    messages.fill_buf().unwrap();
    let saved = pack.replacen('.', "1", 1);
    write(folder.path(), "a.ohno", &saved);
    assert!(io::read_to_string(messages).unwrap().contains("changed while this ran"));
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert_eq!(read(folder.path(), "a.ohno"), saved);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn hard_links_still_share_the_file() {
    for (command, before, after) in [("fmt", " c . \n", "C.\n"), ("solve --write", "C,,", "C,*,*")]
    {
        let folder = folder(&[("a.chest", before)]);
        std::fs::hard_link(folder.path().join("a.chest"), folder.path().join("link")).unwrap();
        assert_eq!(run_in(folder.path(), &format!("{command} a.chest"), "").status, 0);
        assert_eq!([read(folder.path(), "a.chest"), read(folder.path(), "link")], [after; 2]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_every_file_whole_and_no_other() {
    use rustix::process::{Pid, Signal, kill_process};
    let names: Vec<_> = (0..300).map(|number| format!("{number}.chest")).collect();
    let folder = folder(&Vec::from_iter(names.iter().map(|name| (name.as_str(), "c"))));
    let entries = || folder.path().read_dir().unwrap().count();
    let mut child = binary().arg("fmt").current_dir(&folder).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        if entries() > names.len() {
            kill_process(Pid::from_child(&child), Signal::INT).unwrap();
            child.wait().unwrap();
        }
    }
    assert_eq!(entries(), names.len());
    assert!(names.iter().all(|name| ["c", "C\n"].contains(&&*read(folder.path(), name))));
}

#[test]
fn a_shift_jis_comment_keeps_its_last_byte() {
    let folder = folder(&[]);
    write(folder.path(), "a.chest", b"// \x82\xa0\n c // \x82\xa0\n");
    assert_eq!(run_in(folder.path(), "fmt", "").status, 0);
    let formatted = std::fs::read(folder.path().join("a.chest")).unwrap();
    assert_eq!(formatted, b"// \x82\xa0\nC // \x82\xa0\n");
}
