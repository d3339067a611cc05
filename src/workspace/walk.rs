//! Finding puzzle files, as `.gitignore` and `.ignore` files allow.

use std::fs;
use std::path::{self, Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use crate::language::Language;
use crate::puzzles;

pub const IGNORE_FILES: [&str; 2] = [".gitignore", ".ignore"];

pub enum Found {
    Folder(PathBuf),
    Puzzle(PathBuf),
    Problem(String),
}

pub fn language_of(path: &Path) -> Option<&'static Language> {
    puzzles::language(path.extension()?.to_str()?)
}

/// The puzzle files below a folder in order of name, and what could not be read.
pub fn puzzle_files(folder: &Path) -> (Vec<PathBuf>, Vec<String>) {
    let (mut files, mut problems) = (Vec::new(), Vec::new());
    for found in walk(&walker(folder)) {
        match found {
            Found::Folder(_) => {}
            Found::Puzzle(path) => files.push(path),
            Found::Problem(problem) => problems.push(problem),
        }
    }
    files.sort();
    (files, problems)
}

/// It skips hidden entries, and follows no link to a folder, which could loop or lead anywhere.
pub fn walker(folder: &Path) -> WalkBuilder {
    let mut walker = WalkBuilder::new(folder);
    // Outside a repository `.gitignore` still counts. Inside one, those above it must not.
    let is_in_repository = path::absolute(folder)
        .is_ok_and(|folder| folder.ancestors().any(|above| above.join(".git").exists()));
    walker.require_git(is_in_repository);
    walker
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
    language_of(&path)?;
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
