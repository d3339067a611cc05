//! The message loop.
//!
//! It stands in for tower-lsp's `Server`, which has four slots that slow requests can fill, and
//! which ends at the first message that it cannot decode.

use std::future::ready;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use tokio::sync::mpsc::UnboundedReceiver;

use super::host::{Event, Host};
use super::server;
use super::session::Session;
use super::transport::{self, Message};
use super::workspace::scan;

/// How long requests may still finish after the input has ended.
const GRACE_PERIOD: Duration = Duration::from_millis(300);

/// Serves one editor. Says whether it asked for a shutdown before it left.
pub async fn serve(host: Arc<dyn Host>, mut events: UnboundedReceiver<Event>) -> bool {
    let session = Arc::new(Session::new(Arc::clone(&host)));
    let Session { editor, state, .. } = &*session;
    let mut service = server::service(Arc::clone(&session));
    let scan_counts = state.lock().scan.progress();
    let mut scan_progress = pin!(scan::show_progress(editor, scan_counts));
    let mut in_flight = FuturesUnordered::new();
    let mut has_shut_down = false;
    let mut is_behind = false;
    let mut next_due: Option<Duration> = None;
    let mut grace_ends: Option<Duration> = None;
    let sleep_until = async |time: Option<Duration>| match time {
        Some(time) => host.sleep(time.saturating_sub(host.now())).await,
        None => std::future::pending().await,
    };
    while grace_ends.is_none() || !in_flight.is_empty() {
        let mut response = None;
        tokio::select! {
            biased;
            Some(answer) = in_flight.next() => {
                response = answer;
                is_behind = true;
            }
            () = &mut scan_progress => break,
            Some(event) = events.recv() => {
                is_behind = true;
                match event {
                    Event::Job(id, report) => state.lock().job_reported(id, report),
                    Event::Files(changes) => state.lock().files_changed(changes),
                    Event::Configs(files) => state.lock().configs_changed(files),
                    Event::EndOfInput => grace_ends = Some(host.now() + GRACE_PERIOD),
                    Event::Message(Message::Rejected(error)) => response = Some(error),
                    Event::Message(Message::Response(answer)) => editor.answered(answer),
                    Event::Message(Message::Request(request)) => {
                        match request.method() {
                            "exit" => break,
                            "shutdown" => has_shut_down = true,
                            _ => {}
                        }
                        // Running each handler up to its first await, now, keeps edits in order.
                        let mut call = transport::call(&mut service, request).boxed();
                        match (&mut call).now_or_never() {
                            Some(answer) => response = answer,
                            None => in_flight.push(call),
                        }
                    }
                }
            }
            () = ready(()), if is_behind => {
                next_due = state.lock().catch_up();
                is_behind = false;
            }
            () = sleep_until(next_due) => is_behind = true,
            () = sleep_until(grace_ends) => break,
        }
        if let Some(response) = response {
            editor.write(&response);
        }
    }
    has_shut_down
}
