//! Workspace symbols: the titles of the puzzles in all files.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::{Location, Range, SymbolInformation, SymbolKind, Url};

use crate::ide::titles::{self, Query};
use crate::lsp::protocol::to_proto;
use crate::lsp::protocol::uri::Key;
use crate::lsp::snapshot::Snapshot;

/// Of the files on disk, together.
const MAX_KEPT: usize = 200_000;
/// An editor asks again as the query grows.
const MAX_FOUND: usize = 1000;

#[derive(Serialize, Deserialize)]
pub struct Title {
    name: String,
    range: Range,
}

pub struct FileTitles {
    uri: Url,
    titles: Vec<Title>,
}

/// The titles in the workspace's files, as they are on disk.
#[derive(Default)]
pub struct Index {
    files: FxHashMap<Key, FileTitles>,
    count: usize,
}

pub fn of(snapshot: &Snapshot) -> Vec<Title> {
    let title =
        |it: titles::Title| Title { range: to_proto::range(snapshot, it.span), name: it.name };
    titles::of_file(&snapshot.analysis).into_iter().map(title).collect()
}

impl FileTitles {
    pub fn of(snapshot: &Snapshot) -> Self {
        Self { uri: snapshot.uri.clone(), titles: of(snapshot) }
    }
}

impl Index {
    pub fn set(&mut self, uri: &Url, mut titles: Vec<Title>) {
        let key = Key::of(uri);
        self.count -= self.files.remove(&key).map_or(0, |old| old.titles.len());
        titles.truncate(MAX_KEPT - self.count);
        if !titles.is_empty() {
            self.count += titles.len();
            titles.shrink_to_fit();
            self.files.insert(key, FileTitles { uri: uri.clone(), titles });
        }
    }

    /// An open file's titles come first, and in place of those on disk.
    #[expect(deprecated, reason = "the protocol's type has a `deprecated` field that must be set")]
    pub fn find(&self, query: &str, open: &FxHashMap<Key, FileTitles>) -> Vec<SymbolInformation> {
        let mut files: Vec<_> = open.values().map(|file| (false, file)).collect();
        let closed = self.files.iter().filter(|(key, _)| !open.contains_key(key));
        files.extend(closed.map(|(_, file)| (true, file)));
        files.sort_by_key(|&(is_closed, file)| (is_closed, &file.uri));
        let (query, mut found) = (Query::new(query), Vec::new());
        for (_, FileTitles { uri, titles }) in files {
            let matching = titles.iter().filter(|title| query.matches(&title.name));
            for Title { name, range } in matching.take(MAX_FOUND - found.len()) {
                found.push(SymbolInformation {
                    name: name.clone(),
                    kind: SymbolKind::STRUCT,
                    tags: None,
                    deprecated: None,
                    location: Location::new(uri.clone(), *range),
                    container_name: None,
                });
            }
        }
        found
    }
}
