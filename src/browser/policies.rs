//! The `puzzle-lsp.toml` files that have been read, for a server that cannot wait for one.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::files::Files;
use super::location::Location;
use crate::lsp::PolicyFile;
use crate::policy::{self, Policy, Source};

#[derive(Default)]
pub struct Policies {
    /// `None` for a folder that is known to have none.
    by_folder: Mutex<BTreeMap<Location, Option<Source>>>,
}

impl Policies {
    pub fn in_force(&self, file: &Location) -> Arc<Policy> {
        self.nearest(file).map(|(_, policy)| policy).unwrap_or_default()
    }

    pub fn excludes(&self, entry: &Location) -> bool {
        self.nearest(entry)
            .is_some_and(|(folder, policy)| policy.excludes(entry.path_from(&folder)))
    }

    fn nearest(&self, entry: &Location) -> Option<(Location, Arc<Policy>)> {
        let by_folder = self.by_folder.lock();
        for folder in entry.ancestors().skip(1) {
            if let Some(Some(source)) = by_folder.get(&folder) {
                return Some((folder, Arc::clone(&source.policy)));
            }
        }
        None
    }

    /// Takes in a folder whose listing says whether it has a policy.
    pub async fn load(&self, folder: &Location, is_listed: bool, files: &Files) {
        let mut source = None;
        if is_listed {
            source = Some(Source::of(read(folder, files).await));
        }
        self.by_folder.lock().insert(folder.clone(), source);
    }

    /// Looks for the nearest policy at or above a folder. Those above need not be ours to read.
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

    pub fn files(&self) -> Vec<PolicyFile> {
        let mut files = Vec::new();
        for (folder, source) in self.by_folder.lock().iter() {
            if let Some(Source { text, mistakes, .. }) = source {
                let uri = folder.child(policy::FILE_NAME).uri();
                files.push(PolicyFile { uri, text: text.clone(), mistakes: mistakes.clone() });
            }
        }
        files
    }
}

async fn read(folder: &Location, files: &Files) -> std::io::Result<Vec<u8>> {
    files.read(&folder.child(policy::FILE_NAME).uri(), Source::MOST_BYTES + 1).await
}
