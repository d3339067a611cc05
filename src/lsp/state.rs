//! All that the server knows, and how each event changes it. Nothing here waits.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use tokio::sync::{oneshot, watch};
use tower_lsp::lsp_types::{MessageType, ProgressToken, TextDocumentItem, Url};

use super::document::Document;
use super::editor::Editor;
use super::host::{FileChanges, Host, Watch};
use super::jobs::job::{JobId, Report};
use super::jobs::scheduler::{Owner, Running, Scheduler, Task, Turn};
use super::protocol::uri::{self, Key};
use super::snapshot::Snapshot;
use super::workspace::configs::ConfigFile;
use super::workspace::scan::Scan;
use crate::analysis::{FileType, Section};
use crate::ide::settings::{Given, Settings};
use crate::puzzle::{Budget, Depth, Mode};
use crate::text::line_ending;

/// A small board's verdict takes less time than waking a thread, so it is tried on the spot.
const ON_THE_SPOT: Duration = Duration::from_micros(500);
/// A longer search is worth a line in the log.
const SLOW: Duration = Duration::from_secs(1);

pub struct State {
    host: Arc<dyn Host>,
    editor: Arc<Editor>,
    pub settings: Settings,
    /// From the initialization options. Workspace configuration overrides them.
    pub initial_settings: Settings,
    /// Nothing can be shown until `initialize` is answered.
    pub unshown_complaints: Vec<String>,
    /// Until then the editor may yet say that someone is playing, so nothing is revealed.
    pub configured_by: Duration,
    pub documents: FxHashMap<Key, Document>,
    pub scheduler: Scheduler,
    pub scan: Scan,
    pub commands: FxHashMap<JobId, RunningCommand>,
    /// A hint or lens was answered before its search ended, so the editor should ask again.
    pub has_answered_early: bool,
    /// Wakes the requests that wait, whenever their answers may have changed.
    pub changes: watch::Sender<()>,
}

/// Dropping this ends the command's wait for its job, which then stops the job.
pub struct RunningCommand {
    pub document: Key,
    pub token: ProgressToken,
    pub result: oneshot::Sender<Report>,
}

impl State {
    pub fn new(host: Arc<dyn Host>, editor: Arc<Editor>) -> Self {
        Self {
            scheduler: Scheduler::new(Arc::clone(&host)),
            host,
            editor,
            settings: Settings::default(),
            initial_settings: Settings::default(),
            unshown_complaints: Vec::new(),
            configured_by: Duration::MAX,
            documents: FxHashMap::default(),
            scan: Scan::default(),
            commands: FxHashMap::default(),
            has_answered_early: false,
            changes: watch::Sender::default(),
        }
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        let by_extension = || FileType::of_file(item.uri.path());
        let Some(file_type) = FileType::named(&item.language_id).or_else(by_extension) else {
            return tracing::info!("skipped {}: it is not a puzzle file", item.uri);
        };
        if self.editor.client().misses_lone_cr
            && file_type.language().is_some()
            && line_ending(&item.text) == "\r"
        {
            let warning = "This editor does not end lines at CR, so problems and edits will land in the \
                           wrong places. Save the file with LF or CRLF line endings first.";
            self.editor.show(MessageType::WARNING, warning);
        }
        let key = Key::of(&item.uri);
        self.scan.opened(&self.editor, &item.uri);
        // The document's own search does the same work.
        self.scheduler.cancel_checks(|file, turn| turn == Turn::Long && Key::of(file) == key);
        self.host.watch(Watch::Config(item.uri.clone()));
        let mut document = Document::new(item, file_type);
        document.set_config(self.host.config(&document.uri));
        self.documents.insert(key.clone(), document);
        self.edited(key);
    }

    /// Ends the commands that were at work on the version before.
    pub fn edited(&mut self, key: Key) {
        self.commands.retain(|_, command| command.document != key);
        self.scheduler.focus = Some(key);
    }

    pub fn close(&mut self, key: &Key) {
        let Some(Document { uri, .. }) = self.documents.remove(key) else { return };
        self.commands.retain(|_, command| command.document != *key);
        self.scheduler.set_searches(key, Vec::new());
        self.changes.send_replace(());
        if !uri::is_revision(&uri) {
            self.scan.closed(&self.editor, &uri);
            self.host.watch(Watch::File(uri));
        }
    }

    pub fn configure(&mut self, given: &Given) {
        let old = std::mem::replace(&mut self.settings, self.initial_settings.clone());
        for complaint in self.settings.apply(given, &old) {
            self.editor.show(MessageType::WARNING, &complaint);
        }
        if (old.mode, old.timeout) != (self.settings.mode, self.settings.timeout) {
            for document in self.documents.values_mut() {
                document.start_over();
            }
            self.host.watch(Watch::Everything);
        }
        if old != self.settings {
            self.editor.refresh();
        }
        self.end_wait_for_settings();
    }

    pub fn end_wait_for_settings(&mut self) {
        self.configured_by = Duration::ZERO;
        self.changes.send_replace(());
    }

    /// Analyses a document's version if nobody has yet, so a burst of edits is analysed once.
    pub fn snapshot(&mut self, key: &Key) -> Option<Arc<Snapshot>> {
        let document = self.documents.get_mut(key)?;
        if let Some(current) = document.current() {
            return Some(current);
        }
        let snapshot = document.analyse(self.editor.client().unit, self.host.now());
        let analysis = &snapshot.analysis;
        let (above, from_focus) = analysis.sections.split_at(analysis.index_at(document.focus));
        // A game's search tells only of its givens, which spoils nothing.
        let is_wanted =
            |it: &&Section| it.is_pending() && (self.settings.mode == Mode::Author || it.is_game());
        let pending = Vec::from_iter(from_focus.iter().chain(above).filter(is_wanted).cloned());
        let (host, deadline) = (Arc::clone(&self.host), self.host.now() + ON_THE_SPOT);
        let budget = Budget::until(move || host.now() >= deadline);
        for search in pending.iter().filter_map(Section::search) {
            if budget.check().is_err() || search.run(Depth::Verdict, &budget, &|| {}).is_err() {
                break;
            }
        }
        self.scheduler.set_searches(key, pending);
        Some(snapshot)
    }

    pub fn files_changed(&mut self, changes: FileChanges) {
        for problem in changes.problems {
            self.editor.warn(problem);
        }
        let changed: Vec<_> = changes.changed.into_iter().map(uri::escaped).collect();
        let removed: Vec<_> = changes.removed.into_iter().map(uri::escaped).collect();
        let outdated: FxHashSet<_> = changed.iter().chain(&removed).collect();
        self.scheduler.cancel_checks(|file, _| outdated.contains(file));
        self.scan.has_looked |= changes.is_first_look;
        for file in removed {
            self.scan.titles.set(&file, Vec::new());
            self.found_on_disk(file, Vec::new());
        }
        for file in changed {
            if FileType::of_file(file.path()).is_some() {
                self.scheduler.add(Owner::Scan, Turn::Short, Task::Check(file));
            }
        }
        self.scan.begin(self.scheduler.unchecked_files(), changes.is_first_look);
    }

    pub fn configs_changed(&mut self, files: Vec<ConfigFile>) {
        self.scan.found_configs(&self.editor, files);
        for document in self.documents.values_mut() {
            document.set_config(self.host.config(&document.uri));
        }
    }

    /// Whether some of the workspace's files have not been read yet.
    pub fn is_scanning(&self) -> bool {
        !self.scan.folders.is_empty() && !self.scan.has_looked
            || self.scheduler.unchecked_files() > 0
    }

    pub fn job_reported(&mut self, id: JobId, report: Report) {
        if let Some(command) = self.commands.remove(&id) {
            _ = command.result.send(report);
        } else if let Report::Found(findings) = report {
            if let Some(Running { owner, task: Task::Search(_, section), .. }) =
                self.scheduler.running(id)
                && let Some(search) = section.search()
            {
                search.learn(&findings);
                self.has_news(&owner.clone());
            }
        } else if let Some(job) = self.scheduler.stop(id) {
            self.job_ended(job, report);
        }
    }

    fn job_ended(&mut self, job: Running, report: Report) {
        let is_complete = matches!(
            report,
            Report::Searched { is_complete: true } | Report::Checked { is_complete: true, .. }
        );
        if job.turn == Turn::Long {
            self.log_if_slow(&job, is_complete);
        }
        let Running { owner, turn, task, .. } = job;
        let needs_more = turn == Turn::Short && !is_complete;
        match (task, report) {
            (task @ Task::Search(..), Report::Searched { .. }) if needs_more => {
                self.scheduler.add(owner, Turn::Long, task);
            }
            (Task::Search(_, section), _) => {
                if !is_complete && let Some(search) = section.search() {
                    search.give_up();
                    self.has_news(&owner);
                }
            }
            (Task::Check(file), Report::Checked { diagnostics, titles, .. }) => {
                self.scan.titles.set(&file, titles);
                if needs_more && !self.documents.contains_key(&Key::of(&file)) {
                    self.scheduler.add(owner, Turn::Long, Task::Check(file.clone()));
                }
                self.found_on_disk(file, diagnostics);
            }
            (Task::Check(file), report) => {
                let cause = match &report {
                    Report::Unreadable(cause) => cause,
                    _ => "puzzle-lsp failed to analyse it",
                };
                self.editor.warn(format!("skipped {}: {cause}", uri::shown(&file)));
                self.scan.titles.set(&file, Vec::new());
                self.found_on_disk(file, Vec::new());
            }
        }
    }

    fn log_if_slow(&self, job: &Running, is_complete: bool) {
        let uri = match (&job.task, &job.owner) {
            (Task::Check(file), _) => Some(file),
            (_, Owner::Document(key)) => self.documents.get(key).map(|document| &document.uri),
            (_, Owner::Scan) => None,
        };
        let (Some(uri), time) = (uri, self.host.now() - job.started) else { return };
        if !is_complete {
            tracing::warn!("a search in {uri} gave up after {time:.1?}; see puzzleLsp.timeout");
        } else if time >= SLOW {
            tracing::info!("a search in {uri} took {time:.1?}");
        }
    }

    fn has_news(&mut self, owner: &Owner) {
        if let Owner::Document(key) = owner
            && let Some(document) = self.documents.get_mut(key)
        {
            document.has_news = true;
        }
    }

    fn found_on_disk(&mut self, file: Url, diagnostics: Vec<tower_lsp::lsp_types::Diagnostic>) {
        let is_open = self.documents.contains_key(&Key::of(&file));
        self.scan.found(&self.editor, file, diagnostics, is_open);
    }

    /// Publishes what is due and starts jobs, once no more input is waiting. Gives the time at
    /// which more will be due.
    pub fn catch_up(&mut self) -> Option<Duration> {
        let now = self.host.now();
        if now < self.configured_by {
            return (self.configured_by < Duration::MAX).then_some(self.configured_by);
        }
        let is_due = |document: &Document| document.due().is_some_and(|due| due <= now);
        let due = self.documents.iter().filter(|(_, document)| is_due(document));
        let due: Vec<_> = due.map(|(key, document)| (key.clone(), document.has_news)).collect();
        for (key, _) in &due {
            self.publish(key);
        }
        if due.iter().any(|&(_, has_news)| has_news) && std::mem::take(&mut self.has_answered_early)
        {
            self.editor.refresh();
        }
        self.scheduler.dispatch(&self.settings, self.editor.client().unit);
        self.scan.count(self.scheduler.unchecked_files());
        self.documents.values().filter_map(Document::due).min()
    }

    pub fn publish(&mut self, key: &Key) {
        let started = self.host.now();
        // One puzzle that makes us panic must not end every file's diagnostics.
        let found = panic::catch_unwind(AssertUnwindSafe(|| {
            let snapshot = self.snapshot(key)?;
            Some(self.documents.get(key)?.diagnostics(&snapshot, self.settings.mode))
        }));
        let Some(document) = self.documents.get_mut(key) else { return };
        let found = found.ok().flatten().unwrap_or_else(|| {
            self.editor.warn(format!("puzzle-lsp failed to analyse {}", document.uri));
            Vec::new()
        });
        document.publish(&self.editor, found);
        document.rest(started, self.host.now());
        self.changes.send_replace(());
    }
}
