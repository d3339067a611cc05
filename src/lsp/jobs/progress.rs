//! Waiting for a command's job, with a progress bar that can stop it.

use std::time::Duration;

use tokio::sync::oneshot;
use tower_lsp::lsp_types::{self as lsp, ProgressToken, Url};

use super::job::{Job, JobId, Report};
use crate::lsp::protocol::uri::Key;
use crate::lsp::session::Session;
use crate::lsp::state::RunningCommand;
use crate::puzzle::Error;

/// A command that ends sooner shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(100);
/// An editor that is slower to accept a progress token gets its result without progress.
const MAX_WAIT_FOR_TOKEN: Duration = Duration::from_secs(2);

pub fn stopped() -> Error {
    Error::new("the action was stopped, and changed nothing")
}

pub fn failed() -> Error {
    Error::new("puzzle-lsp failed, and changed nothing; its log may say why")
}

/// Runs a job, with progress if it takes a while. An edit to the document stops it, as do the
/// progress bar's button and `$/cancelRequest`, which drops this future.
pub async fn await_job(
    session: &Session,
    document: &Url,
    job: Job,
    title: String,
    editors_token: Option<ProgressToken>,
) -> Result<Report, Error> {
    let (result, mut report) = oneshot::channel();
    let id = session.state.lock().scheduler.start(job);
    let _stop = StopOnDrop { session, id };
    let is_accepted = editors_token.is_some();
    let token =
        editors_token.unwrap_or_else(|| ProgressToken::String(format!("puzzleLsp/run/{}", id.0)));
    let command = RunningCommand { document: Key::of(document), token: token.clone(), result };
    session.state.lock().commands.insert(id, command);
    tokio::select! {
        biased;
        report = &mut report => return report.map_err(|_| stopped()),
        () = session.host.sleep(PROGRESS_DELAY) => {}
    }
    // Helix spins from the token's creation to its end, so even a job that is over gets both.
    let is_accepted = is_accepted
        || tokio::select! {
            biased;
            is_accepted = session.editor.accepts(&token) => is_accepted,
            () = session.host.sleep(MAX_WAIT_FOR_TOKEN) => false,
        };
    let cancellable = Some(true);
    let begin = lsp::WorkDoneProgressBegin { title, cancellable, ..Default::default() };
    let _progress = is_accepted.then(|| session.editor.begin(token, begin));
    report.await.map_err(|_| stopped())
}

struct StopOnDrop<'a> {
    session: &'a Session,
    id: JobId,
}

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.session.state.lock().commands.remove(&self.id);
        self.session.host.stop(self.id);
    }
}
