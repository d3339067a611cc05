//! A job in a worker of its own. Nothing can reach it while it runs, so it is stopped by ending the
//! worker.

use std::io::{self, Cursor, Read};
use std::time::Duration;

use tower_lsp::lsp_types::Url;
use wasm_bindgen::prelude::wasm_bindgen;

use super::outside;
use crate::lsp::{Job, Report, Worker};
use crate::puzzle::Budget;

/// A worker cannot wait for a file, so the one that a job checks is read before it starts. One that
/// is gone is empty.
struct Prefetched(Vec<u8>);

#[wasm_bindgen(js_name = runJob)]
pub fn run_job(job: &str, file: Option<Vec<u8>>) {
    let job: Job = serde_json::from_str(job).expect("the server is the same module");
    job.run(&Prefetched(file.unwrap_or_default()));
}

impl Worker for Prefetched {
    fn budget(&self, time: Duration) -> Budget {
        let deadline = outside::now().saturating_add(time);
        Budget::until(move || outside::now() >= deadline)
    }

    fn open(&self, _: &Url) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.0.clone())))
    }

    fn report(&self, report: Report) {
        outside::report(&serde_json::to_string(&report).expect("reports are plain data"));
    }
}
