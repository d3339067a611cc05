//! The `puzzle-lsp.toml` files that have been read, for a server that cannot wait for one.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::files::Files;
use super::location::Location;
use crate::config::{self, Config, Source};
use crate::lsp::ConfigFile;

#[derive(Default)]
pub struct Configs {
    /// `None` for a folder that is known to have none.
    by_folder: Mutex<BTreeMap<Location, Option<Source>>>,
}

impl Configs {
    pub fn in_force(&self, file: &Location) -> Arc<Config> {
        self.nearest(file).map(|(_, config)| config).unwrap_or_default()
    }

    pub fn excludes(&self, entry: &Location) -> bool {
        self.nearest(entry)
            .is_some_and(|(folder, config)| config.excludes(entry.path_from(&folder)))
    }

    fn nearest(&self, entry: &Location) -> Option<(Location, Arc<Config>)> {
        let by_folder = self.by_folder.lock();
        for folder in entry.ancestors().skip(1) {
            if let Some(Some(source)) = by_folder.get(&folder) {
                return Some((folder, Arc::clone(&source.config)));
            }
        }
        None
    }

    /// Takes in a folder whose listing says whether it has a config.
    pub async fn load(&self, folder: &Location, is_listed: bool, files: &Files) {
        let mut source = None;
        if is_listed {
            source = Some(Source::of(read(folder, files).await));
        }
        self.by_folder.lock().insert(folder.clone(), source);
    }

    /// Looks for the nearest config at or above a folder. Those above need not be ours to read.
    pub async fn load_nearest(&self, folder: &Location, files: &Files) {
        for above in folder.ancestors() {
            if !self.by_folder.lock().contains_key(&above) {
                let source = read(&above, files).await.ok().map(|bytes| Source::of(Ok(bytes)));
                self.by_folder.lock().insert(above.clone(), source);
            }
            if self.by_folder.lock()[&above].is_some() {
                break;
            }
        }
    }

    pub fn forget(&self, is_stale: impl Fn(&Location) -> bool) {
        self.by_folder.lock().retain(|folder, _| !is_stale(folder));
    }

    pub fn files(&self) -> Vec<ConfigFile> {
        let mut files = Vec::new();
        for (folder, source) in self.by_folder.lock().iter() {
            if let Some(Source { text, mistakes, .. }) = source {
                let uri = folder.child(config::FILE_NAME).uri();
                files.push(ConfigFile { uri, text: text.clone(), mistakes: mistakes.clone() });
            }
        }
        files
    }
}

async fn read(folder: &Location, files: &Files) -> std::io::Result<Vec<u8>> {
    files.read(&folder.child(config::FILE_NAME).uri(), Source::MAX_BYTES + 1).await
}
