//! The module has no file system, so it asks the editor. `docs/protocol.md` describes the requests.

use std::io::{self, ErrorKind};

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Id, Request, Response};
use tower_lsp::lsp_types::Url;

use super::outside;
use crate::text::base64;

#[derive(Default)]
pub struct Files {
    requests: Mutex<Requests>,
}

#[derive(Default)]
struct Requests {
    last_id: u64,
    unanswered: FxHashMap<Id, oneshot::Sender<Response>>,
}

#[derive(Serialize)]
struct ReadFile<'a> {
    uri: &'a Url,
    limit: usize,
}

#[derive(Deserialize)]
struct Content {
    #[serde(with = "base64")]
    base64: Vec<u8>,
}

#[derive(Serialize)]
struct WriteFile<'a> {
    uri: &'a Url,
    #[serde(with = "base64")]
    base64: Vec<u8>,
    overwrite: bool,
}

#[derive(Default, Deserialize)]
struct Written {
    exists: bool,
}

#[derive(Serialize)]
struct ReadFolder<'a> {
    uri: &'a Url,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub name: String,
    pub is_folder: bool,
}

/// The server's own requests have numbers.
pub fn is_ours(id: &Id) -> bool {
    matches!(id, Id::String(_))
}

impl Files {
    pub fn read(
        &self,
        uri: &Url,
        limit: usize,
    ) -> impl Future<Output = io::Result<Vec<u8>>> + use<> {
        let answer = self.ask("puzzleLsp/readFile", ReadFile { uri, limit });
        async move {
            let Content { base64: mut bytes } = answer.await?.ok_or(ErrorKind::NotFound)?;
            bytes.truncate(limit);
            Ok(bytes)
        }
    }

    pub fn write(
        &self,
        uri: &Url,
        bytes: Vec<u8>,
        overwrite: bool,
    ) -> impl Future<Output = io::Result<()>> + use<> {
        let answer = self.ask("puzzleLsp/writeFile", WriteFile { uri, base64: bytes, overwrite });
        async {
            let Written { exists } = answer.await?.unwrap_or_default();
            if exists { Err(ErrorKind::AlreadyExists.into()) } else { Ok(()) }
        }
    }

    pub async fn list(&self, uri: &Url) -> io::Result<Vec<Entry>> {
        Ok(self
            .ask("puzzleLsp/readFolder", ReadFolder { uri })
            .await?
            .ok_or(ErrorKind::NotFound)?)
    }

    pub fn answered(&self, answer: Response) {
        if let Some(waiting) = self.requests.lock().unanswered.remove(answer.id()) {
            _ = waiting.send(answer);
        }
    }

    fn ask<T: DeserializeOwned, Params: Serialize>(
        &self,
        method: &'static str,
        params: Params,
    ) -> BoxFuture<'static, io::Result<Option<T>>> {
        let (sender, answer) = oneshot::channel();
        let mut requests = self.requests.lock();
        requests.last_id += 1;
        let id = Id::String(format!("file-{}", requests.last_id));
        requests.unanswered.insert(id.clone(), sender);
        let params = serde_json::to_value(params).expect("requests are plain data");
        outside::send(&Request::build(method).id(id).params(params).finish().to_string());
        Box::pin(async {
            let (_, result) = answer.await.map_err(io::Error::other)?.into_parts();
            let result = result.map_err(|error| io::Error::other(error.message))?;
            Ok(serde_json::from_value(result)?)
        })
    }
}
