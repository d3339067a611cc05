//! Finds the workspace's puzzle files through the editor, and follows them.
//!
//! As on disk, an event is only a hint that a place is worth another look.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::sync::Arc;

use futures_util::future::join_all;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};

use super::configs::Configs;
use super::files::{Entry, Files};
use super::location::Location;
use crate::analysis::FileType;
use crate::config::{self, IGNORE_FILES, Source};
use crate::lsp::{Event, FileChanges, Watch};
use crate::text::decode;

/// Each is a request to the editor, and a workspace may be a whole home folder.
const MAX_FOLDERS: usize = 8192;

pub struct Tracker {
    files: Arc<Files>,
    configs: Arc<Configs>,
    roots: BTreeSet<Location>,
    /// With what each one's ignore files say.
    folders: BTreeMap<Location, Gitignore>,
    puzzles: BTreeSet<Location>,
    /// The folders of open files, whose config counts though it may lie outside every root.
    followed: BTreeSet<Location>,
}

#[derive(Default)]
struct Walk {
    unlisted: Vec<Location>,
    puzzles: BTreeSet<Location>,
    problems: Vec<String>,
}

impl Tracker {
    pub fn new(files: Arc<Files>, configs: Arc<Configs>) -> Self {
        Self {
            files,
            configs,
            roots: BTreeSet::new(),
            folders: BTreeMap::new(),
            puzzles: BTreeSet::new(),
            followed: BTreeSet::new(),
        }
    }

    pub async fn follow(
        mut self,
        mut orders: UnboundedReceiver<Watch>,
        events: UnboundedSender<Event>,
    ) {
        let mut batch = Vec::new();
        while orders.recv_many(&mut batch, usize::MAX).await > 0 {
            let is_first_look = batch.iter().any(|order| matches!(order, Watch::Folders(_)));
            let mut stale = BTreeSet::new();
            for order in batch.drain(..) {
                self.take(order, &mut stale);
            }
            let changes = self.revisit(&stale).await;
            _ = events.send(Event::Configs(self.configs.files()));
            _ = events.send(Event::Files(FileChanges { is_first_look, ..changes }));
        }
    }

    fn take(&mut self, order: Watch, stale: &mut BTreeSet<Location>) {
        match order {
            Watch::Folders(folders) => {
                let roots = folders.iter().filter_map(Location::of).collect();
                stale.extend(self.roots.symmetric_difference(&roots).cloned());
                self.roots = roots;
            }
            Watch::File(uri) => match Location::of(&uri) {
                Some(file)
                    if file.name() == config::FILE_NAME || IGNORE_FILES.contains(&file.name()) =>
                {
                    stale.extend(file.parent());
                }
                file => stale.extend(file),
            },
            Watch::Config(uri) => {
                self.followed.extend(Location::of(&uri).and_then(|file| file.parent()));
            }
            Watch::Everything => stale.extend(self.roots.iter().cloned()),
        }
    }

    /// Forgets all that is at or below these places, and looks again.
    async fn revisit(&mut self, stale: &BTreeSet<Location>) -> FileChanges {
        let is_stale = |place: &Location| place.ancestors().any(|above| stale.contains(&above));
        self.configs.forget(is_stale);
        self.folders.retain(|folder, _| !is_stale(folder));
        let forgotten: BTreeSet<_> = self.puzzles.extract_if(.., is_stale).collect();
        for folder in self.followed.iter().chain(&self.roots) {
            self.configs.load_nearest(folder, &self.files).await;
        }

        let mut walk = Walk::default();
        walk.unlisted.extend(self.roots.iter().filter(|root| is_stale(root)).cloned());
        // Only the parent's listing says what a place is now.
        for parent in BTreeSet::from_iter(stale.iter().filter_map(Location::parent)) {
            if self.folders.contains_key(&parent) {
                let mut entries = self.files.list(&parent.uri()).await.unwrap_or_default();
                entries.retain(|entry| stale.contains(&parent.child(&entry.name)));
                self.sift(&parent, entries, &mut walk);
            }
        }
        while !walk.unlisted.is_empty() {
            self.descend(&mut walk).await;
        }

        let changed = walk.puzzles.iter().map(Location::uri).collect();
        let removed = forgotten.difference(&walk.puzzles).map(Location::uri).collect();
        self.puzzles.extend(walk.puzzles);
        FileChanges { changed, removed, problems: walk.problems, is_first_look: false }
    }

    /// Lists one level of folders, all at once.
    async fn descend(&mut self, walk: &mut Walk) {
        let mut level = std::mem::take(&mut walk.unlisted);
        level.retain(|folder| !self.folders.contains_key(folder));
        let room = MAX_FOLDERS - self.folders.len();
        if let Some(first) = level.get(room) {
            let first = first.path.display();
            walk.problems
                .push(format!("skipped {first} and others: there are over {MAX_FOLDERS} folders"));
            level.truncate(room);
        }
        let uris: Vec<_> = level.iter().map(Location::uri).collect();
        let listings = join_all(uris.iter().map(|uri| self.files.list(uri))).await;
        for (folder, listing) in level.into_iter().zip(listings) {
            match listing {
                Ok(entries) => self.enter(folder, entries, walk).await,
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => walk.problems.push(format!("{}: {error}", folder.path.display())),
            }
        }
    }

    async fn enter(&mut self, folder: Location, entries: Vec<Entry>, walk: &mut Walk) {
        let has = |name: &str| entries.iter().any(|entry| entry.name == name);
        self.configs.load(&folder, has(config::FILE_NAME), &self.files).await;
        let mut ignores = GitignoreBuilder::new(".");
        for name in IGNORE_FILES {
            if has(name)
                && let Ok(bytes) =
                    self.files.read(&folder.child(name).uri(), Source::MAX_BYTES).await
            {
                for line in decode(&bytes).text.trim_start_matches('\u{feff}').lines() {
                    // Git too passes over a line that is no pattern.
                    _ = ignores.add_line(None, line);
                }
            }
        }
        self.folders.insert(folder.clone(), ignores.build().unwrap_or_else(|_| Gitignore::empty()));
        self.sift(&folder, entries, walk);
    }

    fn sift(&self, folder: &Location, entries: Vec<Entry>, walk: &mut Walk) {
        for Entry { name, is_folder } in entries {
            let place = folder.child(&name);
            let may_matter = is_folder || FileType::of_file(&name).is_some();
            if !may_matter || self.is_ignored(&place, is_folder) || self.configs.excludes(&place) {
                continue;
            }
            if is_folder {
                walk.unlisted.push(place);
            } else {
                walk.puzzles.insert(place);
            }
        }
    }

    /// The nearest ignore file that names a place decides. If none does, hidden ones are ignored.
    fn is_ignored(&self, place: &Location, is_folder: bool) -> bool {
        for above in place.ancestors().skip(1) {
            let Some(ignores) = self.folders.get(&above) else { break };
            let found = ignores.matched(place.path_from(&above), is_folder);
            if !found.is_none() {
                return found.is_ignore();
            }
        }
        place.name().starts_with('.')
    }
}
