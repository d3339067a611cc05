//! Files that have more than one path.

use std::hash::Hash;
use std::io;
use std::path::Path;

use rustc_hash::FxHashSet;

/// Whether a file that was found below a folder is a link to somewhere else.
pub fn leads_out_of(folder: &Path, file: &Path) -> bool {
    let is_inside = || io::Result::Ok(file.canonicalize()?.starts_with(folder.canonicalize()?));
    file.is_symlink() && !is_inside().unwrap_or(false)
}

/// Keeps the first path to each file. A path that leads to none is only the same as itself.
pub fn retain_distinct<T>(items: &mut Vec<T>, path: impl Fn(&T) -> &Path) {
    let mut seen = FxHashSet::default();
    items.retain(|item| seen.insert(identity(path(item)).map_err(|_| path(item).to_owned())));
}

#[cfg(unix)]
fn identity(path: &Path) -> io::Result<impl Eq + Hash + use<>> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().map(|metadata| (metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> io::Result<impl Eq + Hash + use<>> {
    path.canonicalize()
}
