//! The server's host in a worker.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{AbortHandle, BoxFuture, abortable};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::oneshot;
use tower_lsp::lsp_types::Url;

use super::configs::Configs;
use super::files::Files;
use super::location::Location;
use super::outside;
use crate::config::Config;
use crate::lsp::{Event, Host, Job, JobId, Report, Watch, Work};
use crate::text::MAX_TEXT_BYTES;

/// Each worker has a copy of the module's memory, and takes a moment to start.
const MAX_WORKERS: usize = 4;

pub struct BrowserHost {
    pub files: Arc<Files>,
    pub configs: Arc<Configs>,
    cores: usize,
    events: UnboundedSender<Event>,
    watches: UnboundedSender<Watch>,
    timers: Mutex<Vec<Timer>>,
    new_tasks: Mutex<Vec<BoxFuture<'static, ()>>>,
    /// For the jobs that start by waiting for a file.
    reads: Mutex<FxHashMap<JobId, AbortHandle>>,
}

struct Timer {
    due: Duration,
    ring: oneshot::Sender<()>,
}

impl BrowserHost {
    pub fn new(
        cores: usize,
        events: UnboundedSender<Event>,
        watches: UnboundedSender<Watch>,
    ) -> Self {
        Self {
            files: Arc::default(),
            configs: Arc::default(),
            cores,
            events,
            watches,
            timers: Mutex::default(),
            new_tasks: Mutex::default(),
            reads: Mutex::default(),
        }
    }

    pub fn ring_timers(&self) {
        let now = self.now();
        for timer in self.timers.lock().extract_if(.., |timer| timer.due <= now) {
            _ = timer.ring.send(());
        }
    }

    /// How long it is until a sleep ends that somebody still waits for.
    pub fn next_timer(&self) -> Option<Duration> {
        let mut timers = self.timers.lock();
        timers.retain(|timer| !timer.ring.is_closed());
        Some(timers.iter().map(|timer| timer.due).min()?.saturating_sub(self.now()))
    }

    pub fn take_tasks(&self) -> Vec<BoxFuture<'static, ()>> {
        std::mem::take(&mut self.new_tasks.lock())
    }
}

impl Host for BrowserHost {
    fn now(&self) -> Duration {
        outside::now()
    }

    fn sleep(&self, time: Duration) -> BoxFuture<'static, ()> {
        let (ring, rung) = oneshot::channel();
        self.timers.lock().push(Timer { due: self.now().saturating_add(time), ring });
        rung.map(drop).boxed()
    }

    fn send(&self, message: &[u8]) {
        outside::send(str::from_utf8(message).expect("JSON is text"));
    }

    /// A worker ends with whatever started it.
    fn exit_with(&self, _: u32) {}

    fn workers(&self) -> usize {
        self.cores.clamp(2, MAX_WORKERS)
    }

    fn start(&self, id: JobId, job: Job) {
        let json = serde_json::to_string(&job).expect("jobs are plain data");
        let Work::Check { file, .. } = &job.work else { return outside::start(id.0, &json, None) };
        let (content, events) = (self.files.read(file, MAX_TEXT_BYTES + 1), self.events.clone());
        let (task, handle) = abortable(async move {
            match content.await {
                Ok(bytes) => outside::start(id.0, &json, Some(bytes)),
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    outside::start(id.0, &json, None)
                }
                Err(error) => {
                    _ = events.send(Event::Job(id, Report::Unreadable(error.to_string())))
                }
            }
        });
        self.reads.lock().insert(id, handle);
        self.new_tasks.lock().push(task.map(drop).boxed());
    }

    fn stop(&self, id: JobId) {
        if let Some(read) = self.reads.lock().remove(&id) {
            read.abort();
        }
        outside::stop(id.0);
    }

    fn is_file(&self, uri: &Url) -> bool {
        Location::of(uri).is_some()
    }

    fn read(&self, file: &Url, limit: usize) -> BoxFuture<'static, io::Result<Vec<u8>>> {
        self.files.read(file, limit).boxed()
    }

    fn write(&self, file: &Url, bytes: Vec<u8>, force: bool) -> BoxFuture<'static, io::Result<()>> {
        self.files.write(file, bytes, force).boxed()
    }

    /// The editor does not say whether letter case matters, so it is safest to suppose not.
    fn is_same_file(&self, a: &Url, b: &Url) -> bool {
        let folded = |uri| Location::of(uri).map(|it| it.path.to_string_lossy().to_lowercase());
        a.scheme() == b.scheme() && a.authority() == b.authority() && folded(a) == folded(b)
    }

    fn config(&self, file: &Url) -> Arc<Config> {
        Location::of(file).map(|file| self.configs.in_force(&file)).unwrap_or_default()
    }

    fn is_excluded(&self, file: &Url) -> bool {
        Location::of(file).is_some_and(|file| file.ancestors().any(|it| self.configs.excludes(&it)))
    }

    fn watch(&self, watch: Watch) {
        _ = self.watches.send(watch);
    }
}
