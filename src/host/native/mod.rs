//! The server as a process: on standard input and output, with threads, a clock and files.

pub mod fs;
mod host;
mod interrupt;
mod lifetime;
pub mod program;
mod watcher;
mod worker;

use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use tokio::sync::mpsc;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
pub use worker::budget;

use self::host::NativeHost;
use crate::lsp::{self, Event, Host};

const NOT_AN_EDITOR: &str = "with no command, puzzle-lsp expects an editor's messages on standard input. \
    To solve a puzzle from there, run `puzzle-lsp solve --lang ohno -`, or see `puzzle-lsp --help`";

/// Serves one editor, whose process this may be.
pub fn serve(editor: Option<u32>) -> ExitCode {
    start_log();
    // Unbounded, so that the editor can always finish writing while we wait for it to read.
    let (sender, events) = mpsc::unbounded_channel();
    let host = Arc::new(NativeHost::new(sender.clone()));
    if let Some(editor) = editor {
        host.exit_with(editor);
    }
    // A burst of edits starts searches faster than stopped ones end, and each thread keeps memory.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(8 + 2 * host.workers())
        .enable_time()
        .build()
        .expect("a runtime without I/O always builds");
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        let mut is_other_input = input.fill_buf().is_ok_and(|start| !start.is_empty());
        for message in lsp::read_messages(input) {
            is_other_input &= !matches!(message, lsp::Message::Request(_));
            _ = sender.send(Event::Message(message));
        }
        if is_other_input {
            _ = writeln!(io::stderr(), "error: {NOT_AN_EDITOR}");
        }
        _ = sender.send(Event::EndOfInput);
        lifetime::exit_soon();
    });
    let has_shut_down = runtime.block_on(lsp::serve(host, events));
    // Dropping the runtime would wait for the searches that are still running.
    runtime.shutdown_background();
    ExitCode::from(u8::from(!has_shut_down))
}

/// By default it says only what is slow or skipped. `PUZZLE_LSP_LOG` names another level, or
/// levels by module, such as `debug` or `ignore=debug`.
fn start_log() {
    let chosen = std::env::var("PUZZLE_LSP_LOG").ok().and_then(|levels| levels.parse().ok());
    let quiet = || Targets::new().with_target(env!("CARGO_CRATE_NAME"), LevelFilter::INFO);
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false);
    let lines = lines.log_internal_errors(false);
    tracing_subscriber::registry().with(lines).with(chosen.unwrap_or_else(quiet)).init();
}
