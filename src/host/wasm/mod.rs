//! The server as a WebAssembly module. One worker holds a [`Server`], and others run its jobs.
//! `editors/module` is the JavaScript around it.

pub mod configs;
mod files;
mod host;
mod location;
mod outside;
mod tracker;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Context;

use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::task::{ArcWake, waker_ref};
use futures_util::{FutureExt, StreamExt};
use tokio::sync::mpsc::{self, UnboundedSender};
use wasm_bindgen::prelude::wasm_bindgen;

use self::host::BrowserHost;
use self::tracker::Tracker;
use crate::lsp::{self, Event, JobId, Message, Report};

/// Prepares a worker. Without a seed from outside, every new game would be the same.
#[wasm_bindgen]
pub fn prepare(seed: u64) {
    fastrand::seed(seed);
    std::panic::set_hook(Box::new(|panic| outside::log(&panic.to_string())));
    tracing_subscriber::fmt().without_time().with_target(false).with_writer(|| outside::Log).init();
}

/// Nothing happens in it but during [`Self::run`].
#[wasm_bindgen]
pub struct Server {
    host: Arc<BrowserHost>,
    events: UnboundedSender<Event>,
    tasks: FuturesUnordered<BoxFuture<'static, ()>>,
    is_woken: Arc<Flag>,
}

#[derive(Default)]
struct Flag(AtomicBool);

#[wasm_bindgen]
impl Server {
    #[wasm_bindgen(constructor)]
    pub fn new(cores: usize) -> Self {
        let (events, received) = mpsc::unbounded_channel();
        let (watches, orders) = mpsc::unbounded_channel();
        let host = Arc::new(BrowserHost::new(cores, events.clone(), watches));
        let tracker = Tracker::new(Arc::clone(&host.files), Arc::clone(&host.configs));
        let tasks = FuturesUnordered::new();
        tasks.push(lsp::serve(host.clone(), received).map(drop).boxed());
        tasks.push(tracker.follow(orders, events.clone()).boxed());
        Self { host, events, tasks, is_woken: Arc::default() }
    }

    /// Takes one message of the editor's.
    pub fn receive(&self, message: String) {
        match lsp::read_message(message.into_bytes()) {
            Some(Message::Response(answer)) if files::is_ours(answer.id()) => {
                self.host.files.answered(answer);
            }
            Some(message) => _ = self.events.send(Event::Message(message)),
            None => {}
        }
    }

    /// Takes what a job has reported, or nothing if its worker has failed.
    pub fn reported(&self, job: u64, report: Option<String>) {
        let report = match report {
            Some(json) => serde_json::from_str(&json).expect("a worker is the same module"),
            None => Report::Panicked,
        };
        _ = self.events.send(Event::Job(JobId(job), report));
    }

    /// Does all that can be done now. Gives the milliseconds until more will be due.
    pub fn run(&mut self) -> Option<f64> {
        let waker = waker_ref(&self.is_woken);
        let mut context = Context::from_waker(&waker);
        loop {
            self.host.ring_timers();
            while self.tasks.poll_next_unpin(&mut context).is_ready() && !self.tasks.is_empty() {}
            let new_tasks = self.host.take_tasks();
            if !self.is_woken.0.swap(false, Ordering::Relaxed) && new_tasks.is_empty() {
                return self.host.next_timer().map(|time| time.as_secs_f64() * 1000.0);
            }
            self.tasks.extend(new_tasks);
        }
    }
}

impl ArcWake for Flag {
    fn wake_by_ref(flag: &Arc<Self>) {
        flag.0.store(true, Ordering::Relaxed);
    }
}
