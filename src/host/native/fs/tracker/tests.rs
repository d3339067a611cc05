use super::*;

#[test]
fn a_full_watch_table_costs_one_complaint() {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir(root.path().join("inner")).unwrap();
    std::fs::write(root.path().join("inner/a.chest"), "C").unwrap();
    let full = notify::Error::new(notify::ErrorKind::MaxFilesWatch);
    let mut tracker = Tracker { watcher: Err(full), ..Tracker::new(|_| {}) };
    let changes = tracker.set_roots(vec![root.path().to_owned()]);
    assert_eq!(Vec::from_iter(changes.changed), [root.path().join("inner/a.chest")]);
    assert_eq!(changes.problems.len(), 1);
    assert!(changes.problems[0].contains("limit"), "{:?}", changes.problems);
}

#[test]
fn away_from_linux_a_root_has_one_watch_that_sees_all_below_it() {
    let root = tempfile::tempdir().unwrap();
    let (root, file) = (root.path(), root.path().join("a/b/new.chest"));
    std::fs::create_dir_all(root.join("a/b")).unwrap();
    let (sender, touches) = std::sync::mpsc::channel();
    let tracker = Tracker::new(move |touch| _ = sender.send(touch));
    let mut tracker = Tracker { watches_each_folder: false, ..tracker };
    tracker.set_roots(vec![root.to_owned()]);
    assert_eq!(Vec::from_iter(&tracker.watched), [root]);
    std::fs::write(&file, "C").unwrap();
    // macOS may first tell of the folders that were made before the watch.
    while !tracker.files.contains_key(&file) {
        let touch = touches.recv_timeout(Duration::from_secs(40)).expect("an event for the file");
        tracker.refresh([touch]);
    }
    tracker.set_roots(Vec::new());
    assert!(tracker.watched.is_empty());
}

/// Windows refuses to rename a folder that has a watch anywhere below it.
#[test]
fn away_from_linux_an_open_file_adds_no_watch_below_a_root() {
    let root = tempfile::tempdir().unwrap();
    let (root, early, hidden) = (root.path(), root.path().join("a/b"), root.path().join(".c/d"));
    std::fs::create_dir_all(&early).unwrap();
    std::fs::create_dir_all(&hidden).unwrap();
    let mut tracker = Tracker { watches_each_folder: false, ..Tracker::new(|_| {}) };
    tracker.follow_config(early);
    tracker.set_roots(vec![root.to_owned()]);
    tracker.follow_config(hidden);
    assert_eq!(below(root, tracker.watched.range(root.to_owned()..)), [root]);
}

#[test]
fn a_roots_ignore_file_holds_for_a_new_file_deep_below_it() {
    let root = tempfile::tempdir().unwrap();
    let path = |name| root.path().join(name);
    std::fs::create_dir_all(path("a/b")).unwrap();
    std::fs::write(path(".gitignore"), "*.chest").unwrap();
    let mut tracker = Tracker::new(|_| {});
    tracker.set_roots(vec![root.path().to_owned()]);
    let new = [path("a/b/new.chest"), path("a/b/new.ohno")];
    for file in &new {
        std::fs::write(file, ".").unwrap();
    }
    let changes = tracker.refresh(new.map(Touch::Path));
    assert_eq!(Vec::from_iter(changes.changed), [path("a/b/new.ohno")]);
}

#[test]
fn a_saved_ignore_file_changes_only_the_files_that_it_uncovers() {
    let root = tempfile::tempdir().unwrap();
    let path = |name| root.path().join(name);
    for (name, text) in [("a.chest", "C"), ("b.chest", "C"), (".ignore", "b.chest")] {
        std::fs::write(path(name), text).unwrap();
    }
    let mut tracker = Tracker::new(|_| {});
    tracker.set_roots(vec![root.path().to_owned()]);
    std::fs::write(path(".ignore"), "").unwrap();
    let changes = tracker.refresh([Touch::Path(path(".ignore"))]);
    assert_eq!(Vec::from_iter(changes.changed), [path("b.chest")]);
}
