//! Finding puzzle files, as `.gitignore` and `.ignore` files allow.

use std::fs;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};
use rustc_hash::FxHashSet;

use crate::analysis::FileType;

/// An ignored folder may be a build's, with a million entries.
const MAX_COUNTED: usize = 1000;

pub enum Found {
    Folder(PathBuf),
    Puzzle(PathBuf),
    Problem(String),
}

pub fn file_type_of(path: &Path) -> Option<FileType> {
    FileType::named(path.extension()?.to_str()?)
}

/// Few Markdown files hold a puzzle, so they are not worth a mention.
fn is_puzzle_file(path: &Path) -> bool {
    matches!(file_type_of(path), Some(FileType::Puzzle(_)))
}

/// What is below a folder.
#[derive(Default)]
pub struct Listing {
    /// In order of name.
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// What could not be read.
    pub problems: Vec<String>,
}

/// What a walk left out, because it is hidden or an ignore file names it.
#[derive(Clone, Copy, Default)]
pub struct Ignored {
    pub files: usize,
    /// Those that are too large to count the puzzle files in.
    pub folders: usize,
}

pub fn puzzle_files(folder: &Path) -> Listing {
    let mut listing = Listing::default();
    for found in walk(&walker(folder)) {
        match found {
            Found::Folder(path) => listing.folders.push(path),
            Found::Puzzle(path) => listing.files.push(path),
            Found::Problem(problem) => listing.problems.push(problem),
        }
    }
    listing.files.sort();
    listing
}

impl Ignored {
    /// Counts what is in these folders and is neither one of them nor one of these files.
    pub fn count<'a>(folders: &'a [PathBuf], files: impl Iterator<Item = &'a Path>) -> Self {
        let key = |path: &'a Path| path.strip_prefix(".").unwrap_or(path).as_os_str();
        let folders: FxHashSet<_> = folders.iter().map(|folder| key(folder)).collect();
        let files: FxHashSet<_> = files.map(key).collect();
        let mut ignored = Self::default();
        for folder in &folders {
            let Ok(entries) = fs::read_dir(Path::new(".").join(folder)) else { continue };
            for entry in entries.flatten() {
                let path = Path::new(folder).join(entry.file_name());
                let Ok(kind) = entry.file_type() else { continue };
                if kind.is_dir() && !folders.contains(path.as_os_str()) && !path.ends_with(".git") {
                    ignored.add_folder(&path);
                } else if kind.is_file() && !files.contains(path.as_os_str()) {
                    ignored.files += usize::from(is_puzzle_file(&path));
                }
            }
        }
        ignored
    }

    fn add_folder(&mut self, folder: &Path) {
        let all = WalkBuilder::new(folder).standard_filters(false).build();
        let entries: Vec<_> = all.take(MAX_COUNTED).flatten().collect();
        if entries.len() == MAX_COUNTED {
            self.folders += 1;
            return;
        }
        let found = entries.into_iter().filter_map(classify);
        self.files += found
            .filter(|found| matches!(found, Found::Puzzle(path) if is_puzzle_file(path)))
            .count();
    }
}

/// It skips hidden entries, and follows no link to a folder, which could loop or lead anywhere.
pub fn walker(folder: &Path) -> WalkBuilder {
    let mut walker = WalkBuilder::new(folder);
    // Outside a repository, nothing says how far up a project reaches, so only the ignore files
    // in the folder and below it count.
    let is_in_repository =
        folder.canonicalize().is_ok_and(|folder| repository_of(&folder).is_some());
    walker.require_git(is_in_repository).parents(is_in_repository).git_global(is_in_repository);
    walker
}

/// The root of the nearest Git repository at or above an absolute path.
pub fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|above| above.join(".git").exists())
}

pub fn walk(walker: &WalkBuilder) -> impl Iterator<Item = Found> + use<> {
    walker.build().filter_map(|entry| match entry {
        Ok(entry) => classify(entry),
        Err(error) => Some(Found::Problem(error.to_string())),
    })
}

fn classify(entry: DirEntry) -> Option<Found> {
    let kind = entry.file_type()?;
    let is_root_folder = entry.depth() == 0 && entry.path().is_dir();
    let path = entry.into_path();
    if kind.is_dir() || is_root_folder {
        return Some(Found::Folder(path));
    }
    file_type_of(&path)?;
    // Reading a pipe or a device could wait for ever.
    match if kind.is_symlink() {
        fs::metadata(&path).map(|target| target.file_type())
    } else {
        Ok(kind)
    } {
        Ok(kind) => kind.is_file().then_some(Found::Puzzle(path)),
        Err(error) => Some(Found::Problem(format!("{}: {error}", path.display()))),
    }
}
