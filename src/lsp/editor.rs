//! What we send the editor. Every message leaves at once, so they arrive in the order of the calls.
//!
//! tower-lsp's own `Client` is not used: it queues messages, and panics on a reply that nobody
//! waits for any longer.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use serde::Serialize;
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Id, Response, Result};
use tower_lsp::lsp_types::notification::{self, Notification};
use tower_lsp::lsp_types::request::{self, Request};
use tower_lsp::lsp_types::*;

use super::host::Host;
use super::protocol::client::Client;

pub struct Editor {
    host: Arc<dyn Host>,
    client: OnceLock<Client>,
    requests: Mutex<Requests>,
}

#[derive(Default)]
struct Requests {
    last_id: i64,
    unanswered: FxHashMap<i64, oneshot::Sender<Response>>,
}

#[derive(Serialize)]
struct Outgoing<'a, Params> {
    jsonrpc: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<i64>,
    method: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    params: Option<Params>,
}

/// A progress bar, which ends when this is dropped.
pub struct Progress<'a> {
    editor: &'a Editor,
    token: ProgressToken,
}

impl Editor {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, client: OnceLock::new(), requests: Mutex::default() }
    }

    pub fn introduce(&self, client: Client) {
        _ = self.client.set(client);
    }

    pub fn client(&self) -> &Client {
        self.client.get().expect("tower-lsp runs no handler before `initialize`")
    }

    pub fn write(&self, message: &impl Serialize) {
        self.host.send(&serde_json::to_vec(message).expect("messages are plain data"));
    }

    fn notify(&self, method: &str, params: impl Serialize) {
        self.write(&Outgoing { jsonrpc: "2.0", id: None, method, params: Some(params) });
    }

    /// Sends a request now. The future is its answer, and may be dropped.
    pub fn request<R: Request>(
        &self,
        params: R::Params,
    ) -> impl Future<Output = Result<R::Result>> + use<R> {
        let (sender, answer) = oneshot::channel();
        let mut requests = self.requests.lock();
        requests.last_id += 1;
        let id = requests.last_id;
        requests.unanswered.retain(|_, waiting| !waiting.is_closed());
        requests.unanswered.insert(id, sender);
        // A request that takes no parameters must not have `null` for them.
        let params = (size_of::<R::Params>() > 0).then_some(params);
        self.write(&Outgoing { jsonrpc: "2.0", id: Some(id), method: R::METHOD, params });
        async {
            let (_, result) = answer.await.map_err(|_| Error::internal_error())?.into_parts();
            serde_json::from_value(result?).map_err(|_| Error::parse_error())
        }
    }

    /// Sends a request whose answer does not matter.
    pub fn tell<R: Request>(&self, params: R::Params) {
        drop(self.request::<R>(params));
    }

    pub fn answered(&self, response: Response) {
        if let Id::Number(id) = response.id()
            && let Some(waiting) = self.requests.lock().unanswered.remove(id)
        {
            _ = waiting.send(response);
        }
    }

    pub fn publish(&self, uri: &Url, diagnostics: &[Diagnostic], version: Option<i32>) {
        #[derive(Serialize)]
        struct Params<'a> {
            uri: &'a Url,
            diagnostics: &'a [Diagnostic],
            #[serde(skip_serializing_if = "Option::is_none")]
            version: Option<i32>,
        }
        self.notify(notification::PublishDiagnostics::METHOD, Params { uri, diagnostics, version });
    }

    pub fn show(&self, typ: MessageType, message: &str) {
        // VS Code would make a link of `[text](command:…)` in a file's name.
        let message = message.replace("](", "]\u{2060}(");
        self.notify(notification::ShowMessage::METHOD, ShowMessageParams { typ, message });
    }

    /// Goes to our log, and to the editor's for those that do not keep ours.
    pub fn warn(&self, message: String) {
        tracing::warn!("{message}");
        let params = LogMessageParams { typ: MessageType::WARNING, message };
        self.notify(notification::LogMessage::METHOD, params);
    }

    /// Asks the editor to fetch its inlay hints and code lenses again.
    pub fn refresh(&self) {
        if self.client().refresh_inlays {
            self.tell::<request::InlayHintRefreshRequest>(());
        }
        if self.client().refresh_lenses {
            self.tell::<request::CodeLensRefresh>(());
        }
    }

    /// Asks the editor to accept a progress token of ours.
    pub async fn accepts(&self, token: &ProgressToken) -> bool {
        let params = WorkDoneProgressCreateParams { token: token.clone() };
        self.client().progress
            && self.request::<request::WorkDoneProgressCreate>(params).await.is_ok()
    }

    pub fn begin(&self, token: ProgressToken, begin: WorkDoneProgressBegin) -> Progress<'_> {
        let progress = Progress { editor: self, token };
        progress.send(WorkDoneProgress::Begin(begin));
        progress
    }
}

impl Progress<'_> {
    pub fn report(&self, done: usize, total: usize) {
        self.send(WorkDoneProgress::Report(WorkDoneProgressReport {
            cancellable: None,
            message: Some(format!("{done}/{total}")),
            percentage: Some((100 * done / total.max(1)) as u32),
        }));
    }

    fn send(&self, progress: WorkDoneProgress) {
        let (token, value) = (self.token.clone(), ProgressParamsValue::WorkDone(progress));
        self.editor.notify(notification::Progress::METHOD, ProgressParams { token, value });
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.send(WorkDoneProgress::End(WorkDoneProgressEnd::default()));
    }
}
