//! Finding the `puzzle-lsp.toml` that holds for a file: the nearest one at or above its folder.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::config::{Config, FILE_NAME, Source};

pub struct ConfigFile {
    pub path: PathBuf,
    pub source: Source,
}

/// It looks in each folder once, until it is told to forget. All paths are absolute.
#[derive(Default)]
pub struct Configs {
    by_folder: Mutex<FxHashMap<PathBuf, Option<Arc<ConfigFile>>>>,
}

impl Configs {
    pub fn nearest(&self, folder: &Path) -> Option<Arc<ConfigFile>> {
        let mut by_folder = self.by_folder.lock();
        let (mut found, mut searched) = (None, Vec::new());
        for above in folder.ancestors() {
            if let Some(known) = by_folder.get(above) {
                found = known.clone();
                break;
            }
            searched.push(above.to_owned());
            found = ConfigFile::in_folder(above).map(Arc::new);
            if found.is_some() {
                break;
            }
        }
        by_folder.extend(searched.into_iter().map(|folder| (folder, found.clone())));
        found
    }

    fn of_file(&self, file: &Path) -> Option<Arc<ConfigFile>> {
        self.nearest(file.parent()?)
    }

    pub fn in_force(&self, file: &Path) -> Arc<Config> {
        self.of_file(file).map(|found| Arc::clone(&found.source.config)).unwrap_or_default()
    }

    /// Whether a walk down from `root` meets an excluded folder or file on its way to `path`.
    pub fn excludes(&self, path: &Path, root: &Path) -> bool {
        let steps: Vec<_> = path.ancestors().take_while(|&step| step != root).collect();
        // From the top, so that no config in an excluded folder is read.
        steps.into_iter().rev().any(|step| self.of_file(step).is_some_and(|it| it.excludes(step)))
    }

    pub fn is_excluded(&self, path: &Path) -> bool {
        self.excludes(path, path.ancestors().last().unwrap_or(path))
    }

    /// Those that have been read, in order of path.
    pub fn files(&self) -> Vec<Arc<ConfigFile>> {
        let mut files = Vec::new();
        for (folder, nearest) in self.by_folder.lock().iter() {
            if let Some(file) = nearest
                && file.folder() == folder
            {
                files.push(Arc::clone(file));
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files
    }

    pub fn forget(&self, is_stale: impl Fn(&Path) -> bool) {
        self.by_folder.lock().retain(|folder, _| !is_stale(folder));
    }
}

impl ConfigFile {
    fn in_folder(folder: &Path) -> Option<Self> {
        let path = folder.join(FILE_NAME);
        // A link that leads nowhere is a mistake to report.
        path.symlink_metadata().ok()?;
        Some(Self { source: Source::of(read(&path)), path })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().expect("it was found in a folder")
    }

    fn excludes(&self, path: &Path) -> bool {
        path.strip_prefix(self.folder()).is_ok_and(|below| self.source.config.excludes(below))
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    // Reading a pipe or a device could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(Source::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
