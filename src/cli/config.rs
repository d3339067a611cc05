//! The config of each file that a command is given.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Failure, Result, Status, say, shown};
use crate::config::Config;
use crate::host::native::fs::{ConfigFile, Configs};
use crate::text::{ColumnUnit, LineCol, LineIndex};

/// With its folders resolved, since `..` must not be searched as a name. Standard input counts as
/// a file in the current folder.
pub fn absolute(path: &Path) -> Option<PathBuf> {
    if path.is_dir() {
        return path.canonicalize().ok();
    }
    let folder = Path::new(".").join(path.parent()?);
    // The name that standard input goes by need not exist.
    let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder)).ok()?;
    Some(folder.join(path.file_name()?))
}

pub fn of_file(path: &Path) -> Result<Arc<Config>> {
    let configs = Configs::default();
    let config = configs.in_force(&absolute(path).unwrap_or_default());
    require_sound(&configs.files()).map(|()| config)
}

/// Reports every mistake. A command that went on would apply a config that nobody wrote.
pub fn require_sound(files: &[Arc<ConfigFile>]) -> Result<()> {
    if files.iter().all(|file| file.source.mistakes.is_empty()) {
        return Ok(());
    }
    let here = Path::new(".").canonicalize().unwrap_or_default();
    for file in files {
        let path = shown(file.path.strip_prefix(&here).unwrap_or(&file.path));
        let index = LineIndex::new(&file.source.text, ColumnUnit::Char);
        for mistake in &file.source.mistakes {
            let LineCol { line, col } = index.line_col(mistake.span.start);
            say(format_args!("error: {path}:{}:{}: {}", line + 1, col + 1, mistake.message));
        }
    }
    Err(Failure { status: Status::BadCall, message: None })
}
