//! What the module imports from its worker.

use std::io;
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../src/outside")]
extern "C" {
    fn milliseconds() -> f64;
    pub fn log(line: &str);
    /// Sends the editor a message.
    pub fn send(message: &str);
    /// Has another worker run a job, with the content of the file that it checks.
    pub fn start(id: u64, job: &str, file: Option<Vec<u8>>);
    pub fn stop(id: u64);
    /// Sends the server a report of this worker's job.
    pub fn report(report: &str);
}

pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// Takes whole lines, as `tracing` writes them.
pub struct Log;

impl io::Write for Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        log(String::from_utf8_lossy(line).trim());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
