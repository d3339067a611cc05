//! A job on a thread.

use std::fs::File;
use std::io::{self, Read};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::mpsc::UnboundedSender;
use tower_lsp::lsp_types::Url;

use crate::lsp::{Event, Job, JobId, Report, Worker};
use crate::puzzle::Budget;

pub struct Thread {
    pub id: JobId,
    pub is_stopped: Arc<AtomicBool>,
    pub events: UnboundedSender<Event>,
}

/// A budget that only the clock ends.
pub fn budget(time: Duration) -> Budget {
    let deadline = Instant::now().checked_add(time);
    Budget::until(move || deadline.is_some_and(|deadline| Instant::now() >= deadline))
}

impl Thread {
    pub fn run(self, job: Job) {
        if !self.is_stopped.load(Ordering::Relaxed)
            && panic::catch_unwind(AssertUnwindSafe(|| job.run(&self))).is_err()
        {
            self.report(Report::Panicked);
        }
    }
}

impl Worker for Thread {
    fn budget(&self, time: Duration) -> Budget {
        let (clock, is_stopped) = (budget(time), Arc::clone(&self.is_stopped));
        Budget::until(move || is_stopped.load(Ordering::Relaxed) || clock.check().is_err())
    }

    fn open(&self, file: &Url) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path(file)?)?))
    }

    fn report(&self, report: Report) {
        _ = self.events.send(Event::Job(self.id, report));
    }
}

pub fn path(file: &Url) -> io::Result<PathBuf> {
    match file.to_file_path() {
        Ok(path) if file.scheme() == "file" => Ok(path),
        _ => Err(io::Error::other("it is not a file on this machine")),
    }
}
