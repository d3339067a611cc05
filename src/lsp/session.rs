//! The state as requests share it, and the few things that they wait for.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use tower_lsp::lsp_types::{SymbolInformation, Url};

use super::editor::Editor;
use super::host::Host;
use super::protocol::uri::{self, Key};
use super::snapshot::Snapshot;
use super::state::State;
use super::workspace::titles::FileTitles;
use crate::analysis::{Analysis, FileType, MAX_BINARY_BYTES};
use crate::ide::diagnostics::Marks;
use crate::ide::settings::Settings;
use crate::puzzle::{Arrangement, Error, Mode};

/// How long after an edit a request waits for the search that the edit started.
pub const TIMEOUT: Duration = Duration::from_millis(30);
/// How long a search for a title waits for the workspace's files to be read, and how often it looks.
const SCAN_TIMEOUT: Duration = Duration::from_secs(2);
const SCAN_POLL: Duration = Duration::from_millis(10);

pub struct Session {
    pub host: Arc<dyn Host>,
    pub editor: Arc<Editor>,
    /// Never held across an await.
    pub state: Mutex<State>,
}

/// What a request needs to be answered without the state.
pub struct Context {
    pub snapshot: Arc<Snapshot>,
    pub settings: Settings,
    /// Where the last edit was.
    pub focus: usize,
    pub marks: Marks,
    analysed_at: Duration,
}

impl Session {
    pub fn new(host: Arc<dyn Host>) -> Self {
        let editor = Arc::new(Editor::new(Arc::clone(&host)));
        let state = Mutex::new(State::new(Arc::clone(&host), Arc::clone(&editor)));
        Self { host, editor, state }
    }

    /// An open document as it is now.
    pub fn context(&self, uri: &Url) -> Option<Context> {
        let (key, mut state) = (Key::of(uri), self.state.lock());
        let snapshot = state.snapshot(&key)?;
        let document = state.documents.get(&key)?;
        let (focus, analysed_at) = (document.focus, document.analysed_at);
        Some(Context {
            snapshot,
            settings: state.settings.clone(),
            focus,
            marks: document.marks.clone(),
            analysed_at,
        })
    }

    /// Gives a young search a moment to end, so that most answers need no refresh. It waits while
    /// `is_pending` holds and the version is current, until the snapshot is `timeout` old.
    pub async fn settle(
        &self,
        uri: &Url,
        timeout: Duration,
        is_pending: impl Fn(&Context) -> bool,
    ) -> Option<Context> {
        let configured_by = || self.state.lock().configured_by;
        while self.host.now() < configured_by() {
            self.next_change(configured_by()).await;
        }
        let context = self.context(uri)?;
        let deadline = context.analysed_at.saturating_add(timeout);
        while context.settings.mode == Mode::Author && is_pending(&context) {
            let current = self.context(uri).map(|now| now.snapshot);
            let is_current = current.is_some_and(|it| Arc::ptr_eq(&it, &context.snapshot));
            if !is_current || self.host.now() >= deadline {
                self.state.lock().has_answered_early = true;
                break;
            }
            self.next_change(deadline).await;
        }
        Some(context)
    }

    async fn next_change(&self, deadline: Duration) {
        let mut changes = self.state.lock().changes.subscribe();
        tokio::select! {
            _ = changes.changed() => {}
            () = self.host.sleep(deadline.saturating_sub(self.host.now())) => {}
        }
    }

    /// The puzzles whose titles match, in open files and on disk.
    pub async fn titles(&self, query: &str) -> Vec<SymbolInformation> {
        let deadline = self.host.now() + SCAN_TIMEOUT;
        while self.state.lock().is_scanning() && self.host.now() < deadline {
            self.host.sleep(SCAN_POLL).await;
        }
        let mut state = self.state.lock();
        let mut open = FxHashMap::default();
        for key in Vec::from_iter(state.documents.keys().cloned()) {
            if let Some(snapshot) = state.snapshot(&key)
                && !uri::is_revision(&snapshot.uri)
            {
                open.insert(key, FileTitles::of(&snapshot));
            }
        }
        state.scan.titles.find(query, &open)
    }

    /// An open text document. Editors garble binary ones, which must be read from disk.
    pub fn text_context(&self, uri: &Url) -> Option<Context> {
        self.context(uri).filter(|Context { snapshot, .. }| {
            !snapshot.analysis.sections.is_empty()
                || snapshot.analysis.file_type.language().is_none()
        })
    }

    pub async fn read(&self, uri: &Url) -> Result<(FileType, Vec<u8>), Error> {
        let (true, Some(file_type)) = (self.host.is_file(uri), FileType::of_file(uri.path()))
        else {
            return Err(Error::new("this is not a puzzle file"));
        };
        match self.host.read(uri, MAX_BINARY_BYTES + 1).await {
            Ok(bytes) => Ok((file_type, bytes)),
            Err(error) => Err(Error::new(format!("cannot read {}: {error}", uri::shown(uri)))),
        }
    }

    /// An open text document, or else the file.
    pub async fn context_or_disk(
        &self,
        uri: &Url,
        arrangement: Arrangement,
    ) -> Result<Context, Error> {
        if let Some(context) = self.text_context(uri) {
            return Ok(context);
        }
        let (file_type, bytes) = self.read(uri).await?;
        let analysis = Analysis::of_bytes(file_type, &bytes, arrangement)?;
        let snapshot = Snapshot::new(uri.clone(), None, analysis, self.editor.client().unit);
        let settings = self.state.lock().settings.clone();
        Ok(Context {
            snapshot: Arc::new(snapshot),
            settings,
            focus: 0,
            marks: Marks::default(),
            analysed_at: self.host.now(),
        })
    }
}
