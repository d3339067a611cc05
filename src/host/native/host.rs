//! The server's host on an operating system.

use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use tokio::sync::mpsc::UnboundedSender;
use tower_lsp::lsp_types::Url;

use super::fs::{self, Configs, Touch};
use super::lifetime;
use super::watcher::{self, Order};
use super::worker::{Thread, path};
use crate::config::Config;
use crate::lsp::{Event, Host, Job, JobId, Watch};

pub struct NativeHost {
    started: Instant,
    cores: usize,
    events: UnboundedSender<Event>,
    stop_flags: Mutex<FxHashMap<JobId, Arc<AtomicBool>>>,
    configs: Arc<Configs>,
    /// Started by the first folder or open file.
    watcher: OnceLock<mpsc::Sender<Order>>,
}

impl NativeHost {
    pub fn new(events: UnboundedSender<Event>) -> Self {
        Self {
            started: Instant::now(),
            cores: std::thread::available_parallelism().map_or(1, NonZero::get),
            events,
            stop_flags: Mutex::default(),
            configs: Arc::default(),
            watcher: OnceLock::new(),
        }
    }

    fn start_watcher(&self) {
        self.watcher.get_or_init(|| watcher::start(self.events.clone(), Arc::clone(&self.configs)));
    }
}

impl Host for NativeHost {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn sleep(&self, time: Duration) -> BoxFuture<'static, ()> {
        tokio::time::sleep(time).boxed()
    }

    fn send(&self, message: &[u8]) {
        let header = format!("Content-Length: {}\r\n\r\n", message.len());
        let mut out = io::stdout().lock();
        if out.write_all(&[header.as_bytes(), message].concat()).and_then(|()| out.flush()).is_err()
        {
            _ = self.events.send(Event::EndOfInput);
        }
    }

    fn exit_with(&self, process_id: u32) {
        lifetime::exit_with(process_id);
    }

    /// With one, the document being edited would keep the scan from ever ending.
    fn workers(&self) -> usize {
        self.cores.max(2)
    }

    fn start(&self, id: JobId, job: Job) {
        let thread = Thread { id, is_stopped: Arc::default(), events: self.events.clone() };
        self.stop_flags.lock().insert(id, Arc::clone(&thread.is_stopped));
        tokio::task::spawn_blocking(move || thread.run(job));
    }

    fn stop(&self, id: JobId) {
        if let Some(is_stopped) = self.stop_flags.lock().remove(&id) {
            is_stopped.store(true, Ordering::Relaxed);
        }
    }

    fn is_file(&self, uri: &Url) -> bool {
        uri.scheme() == "file"
    }

    fn read(&self, file: &Url, limit: usize) -> BoxFuture<'static, io::Result<Vec<u8>>> {
        let path = path(file);
        off_the_loop(move || {
            let path = path?;
            // Reading a pipe or a device could wait for ever.
            if !path.metadata()?.is_file() {
                return Err(io::Error::other("it is not a regular file"));
            }
            let mut bytes = Vec::new();
            File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
            Ok(bytes)
        })
    }

    fn write(&self, file: &Url, bytes: Vec<u8>, force: bool) -> BoxFuture<'static, io::Result<()>> {
        let path = path(file);
        off_the_loop(move || fs::create(&path?, &bytes, force))
    }

    fn is_same_file(&self, a: &Url, b: &Url) -> bool {
        let (Ok(a), Ok(b)) = (path(a), path(b)) else { return false };
        a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
    }

    fn config(&self, file: &Url) -> Arc<Config> {
        path(file).map(|path| self.configs.in_force(&path)).unwrap_or_default()
    }

    fn is_excluded(&self, file: &Url) -> bool {
        path(file).is_ok_and(|path| self.configs.is_excluded(&path))
    }

    fn watch(&self, watch: Watch) {
        let order = match watch {
            Watch::Folders(folders) => {
                if !folders.is_empty() {
                    self.start_watcher();
                }
                Order::Folders(folders.iter().filter_map(|folder| path(folder).ok()).collect())
            }
            Watch::File(file) => match path(&file) {
                Ok(path) => Order::Touched(Touch::Path(path)),
                Err(_) => return,
            },
            Watch::Config(file) => {
                let Ok(mut folder) = path(&file) else { return };
                folder.pop();
                self.start_watcher();
                Order::Config(folder)
            }
            Watch::Everything => Order::Touched(Touch::Everything),
        };
        if let Some(watcher) = self.watcher.get() {
            _ = watcher.send(order);
        }
    }
}

fn off_the_loop<T: Send + 'static>(
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> BoxFuture<'static, io::Result<T>> {
    tokio::task::spawn_blocking(work).map(|done| done?).boxed()
}
