//! Keeps the set of puzzle files below some roots up to date.
//!
//! An event is only a hint that a path is worth another look: what is on disk then is the truth.
//! So renames, lost events and events in any order all take the same road.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use notify::event::{CreateKind, ModifyKind, RemoveKind};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::walk::{Found, IGNORE_FILES, language_of, walk, walker};

/// How long to let touches gather, since one save or checkout makes many.
pub const SETTLING_TIME: Duration = Duration::from_millis(20);
/// Watches come from a table that every program of the user's shares.
const MOST_WATCHED: usize = 8192;
/// How far to look below a home folder or the file system's root, which are not projects.
const DEPTH_BELOW_HOME: usize = 3;

pub struct Tracker {
    /// Absolute paths of folders, or of single files.
    roots: Vec<PathBuf>,
    folders: BTreeSet<PathBuf>,
    files: BTreeMap<PathBuf, Option<Stamp>>,
    watcher: notify::Result<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
    /// On Linux a recursive watch costs one for each folder, ignored ones too, so we watch the
    /// others ourselves. Elsewhere that would lock each folder (Windows) or run out of file
    /// handles (macOS), so each root has one recursive watch.
    watches_each_folder: bool,
    has_complained: bool,
}

/// Tells whether a file is as it was, when no event has named it.
#[derive(PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: SystemTime,
}

pub enum Touch {
    Path(PathBuf),
    /// Events were lost.
    Everything,
}

#[derive(Default)]
pub struct Changes {
    /// New files, and those that may have changed.
    pub changed: BTreeSet<PathBuf>,
    pub removed: BTreeSet<PathBuf>,
    pub problems: Vec<String>,
}

impl Tracker {
    /// `touched` is called on another thread, with what to pass to [`Self::refresh`].
    pub fn new(touched: impl Fn(Touch) + Send + 'static) -> Self {
        let on_event = move |event: notify::Result<Event>| match event {
            Ok(event) if event.need_rescan() => touched(Touch::Everything),
            Ok(Event { kind, paths, .. }) => {
                for path in paths {
                    if may_matter(kind, &path) {
                        touched(Touch::Path(path));
                    }
                }
            }
            Err(_) => {}
        };
        let watcher = RecommendedWatcher::new(
            on_event,
            Config::default().with_event_kinds(EventKindMask::CORE),
        );
        Self {
            roots: Vec::new(),
            folders: BTreeSet::new(),
            files: BTreeMap::new(),
            watcher,
            watched: BTreeSet::new(),
            watches_each_folder: cfg!(target_os = "linux"),
            has_complained: false,
        }
    }

    pub fn set_roots(&mut self, roots: Vec<PathBuf>) -> Changes {
        let old = BTreeSet::from_iter(std::mem::replace(&mut self.roots, roots));
        let new = BTreeSet::from_iter(self.roots.clone());
        for gone in old.difference(&new) {
            self.unwatch(gone);
        }
        self.revisit(old.symmetric_difference(&new).cloned().collect())
    }

    pub fn refresh(&mut self, touches: impl IntoIterator<Item = Touch>) -> Changes {
        let mut stale = BTreeSet::new();
        for touch in touches {
            match touch {
                Touch::Everything => {
                    stale.extend(self.roots.iter().cloned());
                    for stamp in self.files.values_mut() {
                        *stamp = None;
                    }
                }
                Touch::Path(path) if is_ignore_file(&path) => {
                    stale.extend(path.parent().map(Path::to_owned));
                }
                Touch::Path(path) => {
                    if let Some(stamp) = self.files.get_mut(&path) {
                        *stamp = None;
                    }
                    let is_known = self.folders.contains(&path) || self.roots.contains(&path);
                    if is_known || language_of(&path).is_some() || path.is_dir() {
                        stale.insert(path);
                    }
                }
            }
        }
        self.revisit(stale)
    }

    /// Forgets all that is at or below these paths, and looks again.
    fn revisit(&mut self, stale: BTreeSet<PathBuf>) -> Changes {
        let mut forgotten = BTreeMap::new();
        for top in &stale {
            for file in below(top, self.files.range(top.clone()..).map(|(file, _)| file)) {
                forgotten.extend(self.files.remove_entry(&file));
            }
            for folder in below(top, self.folders.range(top.clone()..)) {
                self.folders.remove(&folder);
                if self.watches_each_folder {
                    self.unwatch(&folder);
                }
            }
        }
        let mut changes = Changes::default();
        // Walking from the parent is what applies the ignore files to the path itself.
        let mut by_parent = BTreeMap::<&Path, BTreeSet<PathBuf>>::new();
        for path in &stale {
            if let Some(parent) = path.parent().filter(|parent| self.folders.contains(*parent)) {
                by_parent.entry(parent).or_default().insert(path.clone());
            }
        }
        for (parent, children) in by_parent {
            self.visit(parent, Some(children), &mut changes);
        }
        for root in self.roots.clone() {
            if stale.iter().any(|path| root.starts_with(path)) {
                self.visit_root(&root, &mut changes);
            }
        }
        changes.changed.retain(|file| {
            let stamp = Stamp::of(file);
            let is_same = forgotten.remove(file).is_some_and(|old| old.is_some() && old == stamp);
            self.files.insert(file.clone(), stamp);
            !is_same
        });
        changes.removed = forgotten.into_keys().collect();
        changes
    }

    fn visit_root(&mut self, root: &Path, changes: &mut Changes) {
        if root.is_dir() {
            if !self.watches_each_folder {
                self.watch(root, RecursiveMode::Recursive, changes);
            }
            return self.visit(root, None, changes);
        }
        // Editors save by renaming, which ends a watch on the file itself.
        if let Some(folder) = root.parent() {
            self.watch(folder, RecursiveMode::NonRecursive, changes);
        }
        if root.is_file() {
            changes.changed.insert(root.into());
        }
    }

    fn visit(&mut self, folder: &Path, only: Option<BTreeSet<PathBuf>>, changes: &mut Changes) {
        // Walking down from the root is what applies the ignore files between the two.
        let roots = self.roots.iter().filter(|root| folder.starts_with(root));
        let root = roots.max().map_or(folder, PathBuf::as_path);
        let depth = folder.components().count() - root.components().count();
        let mut walker = walker(root);
        walker.max_depth(self.depth_left(folder).map(|left| left.saturating_add(depth)));
        if let Some(children) = only {
            let folder = folder.to_owned();
            walker.filter_entry(move |entry| match entry.depth().checked_sub(depth + 1) {
                None => folder.starts_with(entry.path()),
                Some(0) => children.contains(entry.path()),
                Some(_) => true,
            });
        }
        for found in walk(&walker) {
            match found {
                Found::Folder(folder) => {
                    if self.watches_each_folder {
                        self.watch(&folder, RecursiveMode::NonRecursive, changes);
                    }
                    self.folders.insert(folder);
                }
                Found::Puzzle(path) => _ = changes.changed.insert(path),
                Found::Problem(problem) => changes.problems.push(problem),
            }
        }
    }

    fn depth_left(&self, folder: &Path) -> Option<usize> {
        let home = std::env::home_dir();
        let left = self.roots.iter().filter_map(|root| {
            let depth = folder.strip_prefix(root).ok()?.components().count();
            let is_vast = home.as_ref().is_some_and(|home| home.starts_with(root));
            Some(if is_vast { DEPTH_BELOW_HOME.saturating_sub(depth) } else { usize::MAX })
        });
        left.max()
    }

    fn watch(&mut self, folder: &Path, mode: RecursiveMode, changes: &mut Changes) {
        if mode == RecursiveMode::NonRecursive && self.watched.contains(folder) {
            return;
        }
        self.unwatch(folder);
        let watched = match &mut self.watcher {
            Ok(_) if self.watched.len() >= MOST_WATCHED => {
                Err(format!("there are over {MOST_WATCHED} folders"))
            }
            Ok(watcher) => watcher.watch(folder, mode).map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        };
        match watched {
            Ok(()) => _ = self.watched.insert(folder.into()),
            Err(_) if self.has_complained => {}
            Err(cause) => {
                self.has_complained = true;
                changes.problems.push(format!(
                    "changes in {} and perhaps elsewhere will be missed: {cause}",
                    folder.display()
                ));
            }
        }
    }

    fn unwatch(&mut self, folder: &Path) {
        if self.watched.remove(folder)
            && let Ok(watcher) = &mut self.watcher
        {
            // The watch on a deleted folder is gone already.
            _ = watcher.unwatch(folder);
        }
    }
}

impl Stamp {
    fn of(file: &Path) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        Some(Self { length: metadata.len(), modified: metadata.modified().ok()? })
    }
}

fn may_matter(kind: EventKind, path: &Path) -> bool {
    let may_be_folder = match kind {
        EventKind::Access(_) => return false,
        EventKind::Create(CreateKind::File) | EventKind::Remove(RemoveKind::File) => false,
        EventKind::Modify(change) => matches!(change, ModifyKind::Name(_)),
        _ => true,
    };
    may_be_folder || language_of(path).is_some() || is_ignore_file(path)
}

fn is_ignore_file(path: &Path) -> bool {
    IGNORE_FILES.iter().any(|name| path.ends_with(name))
}

/// Of paths in order from `top` on, those at or below it.
fn below<'a>(top: &Path, paths: impl Iterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    paths.take_while(|path| path.starts_with(top)).cloned().collect()
}

#[cfg(test)]
mod tests {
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
        let touch = touches.recv_timeout(Duration::from_secs(40)).expect("an event for the file");
        assert_eq!(Vec::from_iter(tracker.refresh([touch]).changed), [file]);
        tracker.set_roots(Vec::new());
        assert!(tracker.watched.is_empty());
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
}
