//! Keeps the set of puzzle files below some roots up to date.
//!
//! An event is only a hint that a path is worth another look: what is on disk then is the truth.
//! So renames, lost events and events in any order all take the same road.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use notify::event::{CreateKind, ModifyKind, RemoveKind};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::configs::Configs;
use super::walk::{Found, file_type_of, walk, walker};
use crate::config::{self, IGNORE_FILES};

/// How long to let touches gather, since one save or checkout makes many.
pub const SETTLING_TIME: Duration = Duration::from_millis(20);
/// Watches come from a table that every program of the user's shares.
const MAX_WATCHED: usize = 8192;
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
    /// It forgets what may have changed.
    pub configs: Arc<Configs>,
    /// The folders whose config is followed, though it may lie outside every root.
    followed: BTreeSet<PathBuf>,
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
        #[cfg(target_os = "macos")]
        allow_more_watches();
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
            configs: Arc::default(),
            followed: BTreeSet::new(),
        }
    }

    /// From now on, a `puzzle-lsp.toml` at or above this folder is watched too.
    pub fn follow_config(&mut self, folder: PathBuf) {
        if self.followed.insert(folder) {
            self.watch_configs();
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
                    self.configs.forget(|_| true);
                    stale.extend(self.roots.iter().cloned());
                    for stamp in self.files.values_mut() {
                        *stamp = None;
                    }
                }
                Touch::Path(mut path) if path.ends_with(config::FILE_NAME) => {
                    path.pop();
                    for (file, stamp) in &mut self.files {
                        if file.starts_with(&path) {
                            *stamp = None;
                        }
                    }
                    stale.insert(path);
                }
                Touch::Path(path) if self.followed.iter().any(|it| it.starts_with(&path)) => {
                    self.unwatch(&path);
                    stale.insert(path);
                }
                Touch::Path(path) if is_ignore_file(&path) => {
                    stale.extend(path.parent().map(Path::to_owned));
                }
                Touch::Path(path) => {
                    if let Some(stamp) = self.files.get_mut(&path) {
                        *stamp = None;
                    }
                    let is_known = self.folders.contains(&path) || self.roots.contains(&path);
                    if is_known || file_type_of(&path).is_some() || path.is_dir() {
                        stale.insert(path);
                    }
                }
            }
        }
        self.revisit(stale)
    }

    /// Forgets all that is at or below these paths, and looks again.
    fn revisit(&mut self, stale: BTreeSet<PathBuf>) -> Changes {
        if !stale.iter().all(|path| path.is_file()) {
            self.configs.forget(|folder| folder.ancestors().any(|above| stale.contains(above)));
        }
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
        self.watch_configs();
        changes
    }

    fn visit_root(&mut self, root: &Path, changes: &mut Changes) {
        if root.is_dir() {
            if !self.watches_each_folder {
                for folder in below(root, self.watched.range(root.to_owned()..)) {
                    if !self.roots.contains(&folder) {
                        self.unwatch(&folder);
                    }
                }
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
        let root = &roots.max().map_or(folder, PathBuf::as_path).to_owned();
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
                Found::Folder(path) | Found::Puzzle(path) if self.configs.excludes(&path, root) => {
                }
                Found::Folder(folder) => {
                    // Its config's mistakes are shown even before it has a puzzle.
                    self.configs.nearest(&folder);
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

    fn watch_configs(&mut self) {
        let home = std::env::home_dir().unwrap_or_default();
        for folder in self.followed.clone() {
            let nearest = self.configs.nearest(&folder);
            for above in folder.ancestors() {
                let has_config = nearest.as_ref().is_some_and(|file| file.folder() == above);
                let is_vast = above != folder && home.starts_with(above);
                if (has_config || !is_vast) && !self.is_covered(above) {
                    // A folder above the project need not be ours to read.
                    _ = self.try_watch(above, RecursiveMode::NonRecursive);
                }
                if has_config {
                    break;
                }
            }
        }
    }

    /// Whether a root's watches see into a folder already.
    fn is_covered(&self, folder: &Path) -> bool {
        let is_below_root = self.roots.iter().any(|root| folder.starts_with(root));
        self.folders.contains(folder) || (is_below_root && !self.watches_each_folder)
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
        if let Err(cause) = self.try_watch(folder, mode)
            && !std::mem::replace(&mut self.has_complained, true)
        {
            changes.problems.push(format!(
                "changes in {} and perhaps elsewhere will be missed: {cause}",
                folder.display()
            ));
        }
    }

    fn try_watch(&mut self, folder: &Path, mode: RecursiveMode) -> Result<(), String> {
        if mode == RecursiveMode::NonRecursive && self.watched.contains(folder) {
            return Ok(());
        }
        self.unwatch(folder);
        let watcher = self.watcher.as_mut().map_err(|error| error.to_string())?;
        if self.watched.len() >= MAX_WATCHED {
            return Err(format!("there are over {MAX_WATCHED} folders"));
        }
        watcher.watch(folder, mode).map_err(|error| error.to_string())?;
        self.watched.insert(folder.into());
        Ok(())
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

/// On macOS a watch counts as twelve open files, so the usual limit of 256 allows only 21.
#[cfg(target_os = "macos")]
fn allow_more_watches() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    /// The most that every version of macOS grants.
    const OPEN_MAX: u64 = 10240;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.unwrap_or(OPEN_MAX).min(OPEN_MAX);
    if current.is_some_and(|current| current < wanted) {
        _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
    }
}

fn may_matter(kind: EventKind, path: &Path) -> bool {
    let may_be_folder = match kind {
        EventKind::Access(_) => return false,
        EventKind::Create(CreateKind::File) | EventKind::Remove(RemoveKind::File) => false,
        EventKind::Modify(change) => matches!(change, ModifyKind::Name(_)),
        _ => true,
    };
    may_be_folder
        || file_type_of(path).is_some()
        || is_ignore_file(path)
        || path.ends_with(config::FILE_NAME)
}

fn is_ignore_file(path: &Path) -> bool {
    IGNORE_FILES.iter().any(|name| path.ends_with(name))
}

/// Of paths in order from `top` on, those at or below it.
fn below<'a>(top: &Path, paths: impl Iterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    paths.take_while(|path| path.starts_with(top)).cloned().collect()
}
