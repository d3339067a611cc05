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
fn a_walk_does_not_write_through_a_link_that_leaves_the_folder() {
    for (command, before, after) in [("fmt", "c", "C\n"), ("check --fix", "CC*\n", "CC.\n")] {
        let folder = folder(&[("theirs.chest", before), ("ours/a.chest", before)]);
        let root = folder.path();
        std::os::unix::fs::symlink("../theirs.chest", root.join("ours/link.chest")).unwrap();
        let output = run_in(root, &format!("{command} ours"), "");
        assert!(output.status == 1 && output.err.contains("leads out of the folder"), "{output:?}");
        assert_eq!([read(root, "theirs.chest"), read(root, "ours/a.chest")], [before, after]);
        assert_eq!(run_in(root, &format!("{command} ours ours/link.chest"), "").status, 0);
        assert_eq!(read(root, "theirs.chest"), after);
    }
}

#[cfg(unix)]
#[test]
fn a_file_with_several_paths_is_handled_once() {
    let folder = folder(&[("b.chest", "c")]);
    let root = folder.path();
    std::os::unix::fs::symlink("b.chest", root.join("a.chest")).unwrap();
    std::fs::hard_link(root.join("b.chest"), root.join("c.chest")).unwrap();
    assert_eq!(run_in(root, "fmt --check", "").out, "b.chest\n");
    assert_eq!(run_in(root, "fmt", "").status, 0);
    assert_eq!(["a.chest", "b.chest", "c.chest"].map(|name| read(root, name)), ["C\n"; 3]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_keeps_its_acl_and_attributes_and_gains_none() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    const ACL: &str = "system.posix_acl_access";
    // user::rw-, user:1234:rw-, group::---, mask::rw- and other::---, as the kernel stores them.
    let mut acl = 2u32.to_le_bytes().to_vec();
    for (tag, permissions, id) in [(1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)] {
        acl.extend([tag, 0, permissions, 0].into_iter().chain(i32::to_le_bytes(id)));
    }
    let files = ["acl.chest", "noted.chest", "shared/plain.chest"];
    let folder = folder(&files.map(|name| (name, "c")));
    let set = |file, name, value: &[u8]| {
        setxattr(folder.path().join(file), name, value, XattrFlags::empty()).unwrap();
    };
    let get = |file, name| {
        let mut value = [0; 100];
        let length = getxattr(folder.path().join(file), name, &mut value).ok()?;
        Some(value[..length].to_vec())
    };
    set("acl.chest", ACL, &acl);
    set("noted.chest", "user.note", b"mine");
    set("shared", "system.posix_acl_default", &acl);
    assert_eq!(run_in(folder.path(), "fmt", "").status, 0);
    assert_eq!(files.map(|name| read(folder.path(), name)), ["C\n"; 3]);
    assert_eq!(get("acl.chest", ACL), Some(acl));
    assert_eq!(get("noted.chest", "user.note").unwrap(), b"mine");
    assert_eq!(get("shared/plain.chest", ACL), None);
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
