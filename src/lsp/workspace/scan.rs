//! The diagnostics of the workspace's files as they are on disk.

use rustc_hash::FxHashMap;
use tokio::sync::watch;
use tower_lsp::lsp_types::{self as lsp, ProgressToken, Url, WorkDoneProgressBegin};

use super::configs::ConfigFile;
use super::titles;
use crate::lsp::editor::Editor;
use crate::lsp::protocol::uri::{self, Key};

/// A smaller batch of changed files shows no progress.
const FILES_BETWEEN_REPORTS: usize = 500;

#[derive(Default)]
pub struct Scan {
    pub folders: Vec<Url>,
    /// The files that have diagnostics on disk, open or not.
    invalid: FxHashMap<Key, Published>,
    /// The `puzzle-lsp.toml` files that have diagnostics.
    invalid_configs: FxHashMap<Url, Vec<lsp::Diagnostic>>,
    pub titles: titles::Index,
    /// The files of the first folders are known.
    pub has_looked: bool,
    progress: watch::Sender<Count>,
}

struct Published {
    uri: Url,
    diagnostics: Vec<lsp::Diagnostic>,
}

#[derive(Clone, Copy, Default)]
pub struct Count {
    done: usize,
    total: usize,
}

impl Scan {
    /// Takes in what a check found. An open file keeps showing its buffer's diagnostics.
    pub fn found(
        &mut self,
        editor: &Editor,
        file: Url,
        found: Vec<lsp::Diagnostic>,
        is_open: bool,
    ) {
        let key = Key::of(&file);
        let before = self.invalid.remove(&key);
        let before = before.unwrap_or(Published { uri: file, diagnostics: Vec::new() });
        if found != before.diagnostics && !is_open {
            editor.publish(&before.uri, &found, None);
        }
        if !found.is_empty() {
            self.invalid.insert(key, Published { uri: before.uri, diagnostics: found });
        }
    }

    /// Shows the mistakes of these files, and of no others.
    pub fn found_configs(&mut self, editor: &Editor, files: Vec<ConfigFile>) {
        let mut before = std::mem::take(&mut self.invalid_configs);
        for file in files.into_iter().filter(|file| !file.mistakes.is_empty()) {
            let found = file.diagnostics(editor.client().unit);
            let uri = uri::escaped(file.uri);
            if before.remove(&uri).as_ref() != Some(&found) {
                editor.publish(&uri, &found, None);
            }
            self.invalid_configs.insert(uri, found);
        }
        for fixed in before.keys() {
            editor.publish(fixed, &[], None);
        }
    }

    /// An editor that spells the URI its own way would keep both sets of diagnostics.
    pub fn opened(&mut self, editor: &Editor, uri: &Url) {
        if let Some(published) = self.invalid.get_mut(&Key::of(uri))
            && published.uri != *uri
        {
            editor.publish(&published.uri, &[], None);
            published.uri = uri.clone();
        }
    }

    /// The disk's diagnostics take the buffer's place.
    pub fn closed(&mut self, editor: &Editor, uri: &Url) {
        match self.invalid.get_mut(&Key::of(uri)) {
            Some(published) => {
                published.uri = uri.clone();
                editor.publish(uri, &published.diagnostics, None);
            }
            None => editor.publish(uri, &[], None),
        }
    }

    pub fn progress(&self) -> watch::Receiver<Count> {
        self.progress.subscribe()
    }

    pub fn begin(&self, unchecked: usize, is_first_look: bool) {
        if is_first_look || unchecked > FILES_BETWEEN_REPORTS {
            self.progress.send_replace(Count { done: 0, total: unchecked });
        }
    }

    pub fn count(&self, unchecked: usize) {
        self.progress.send_if_modified(|count| {
            let done = count.total.saturating_sub(unchecked);
            let is_due = done >= count.total.min(count.done + FILES_BETWEEN_REPORTS);
            let is_news = is_due && done > count.done;
            if is_news {
                count.done = done;
            }
            is_news
        });
    }
}

/// Shows a progress bar for each scan, for as long as the server runs.
pub async fn show_progress(editor: &Editor, mut counts: watch::Receiver<Count>) {
    let mut scans = 0;
    while counts.changed().await.is_ok() {
        scans += 1;
        let token = ProgressToken::String(format!("puzzleLsp/scan/{scans}"));
        if !editor.accepts(&token).await {
            continue;
        }
        let begin = WorkDoneProgressBegin {
            title: "Checking puzzle files".into(),
            cancellable: Some(false),
            message: None,
            percentage: Some(0),
        };
        let progress = editor.begin(token, begin);
        loop {
            let Count { done, total } = *counts.borrow_and_update();
            progress.report(done, total);
            if done == total || counts.changed().await.is_err() {
                break;
            }
        }
    }
}
