//! Where tower-lsp 0.20 alone would quit, hang or refuse, and what we do instead.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_lsp::{LanguageServer, LspService};
use tower_service::Service;

use super::frames::Frame;

pub enum Message {
    Request(Request),
    Response(Response),
    /// The error that answers a message that could not be read.
    Rejected(Response),
}

/// A message that cannot be read gets an error, where tower-lsp would quit.
pub fn decode(frame: Frame) -> Option<Message> {
    let reject = |id, error| Some(Message::Rejected(Response::from_error(id, error)));
    let body = match frame {
        Frame::Body(body) => body,
        Frame::NoLength => return reject(Id::Null, Error::parse_error()),
        Frame::TooLong => {
            return reject(
                Id::Null,
                Error { message: "Message too large".into(), ..Error::invalid_request() },
            );
        }
    };
    // Neovim sends a file's bytes as they are, valid UTF-8 or not.
    let body = String::from_utf8_lossy(&body);
    let parsed = serde_json::from_str(&body)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(&body)));
    let Ok::<Value, _>(mut message) = parsed else { return reject(Id::Null, Error::parse_error()) };
    if message.get("method").is_none()
        && (message.get("result").is_some() || message.get("error").is_some())
    {
        return serde_json::from_value(message).ok().map(Message::Response);
    }
    let id = message.get("id").and_then(|id| Id::deserialize(id).ok()).unwrap_or(Id::Null);
    match message["method"].as_str() {
        None => return reject(id, Error::invalid_request()),
        // Clients send `null` or `{}` where tower-lsp wants no parameters at all.
        Some("shutdown") => _ = message.as_object_mut()?.remove("params"),
        Some("initialized") => message["params"] = json!({}),
        // One value from a newer protocol would fail it all, so the handler reads them itself.
        Some("initialize") => {
            let params = message["params"].take();
            message["params"] = json!({"capabilities": {}, "initializationOptions": params});
        }
        Some(_) => {}
    }
    serde_json::from_value(message)
        .map(Message::Request)
        .ok()
        .or_else(|| reject(id, Error::invalid_request()))
}

/// JavaScript strings may hold half a surrogate pair, which Rust's cannot. U+FFFD is as wide.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut fixed, mut rest) = (String::new(), json);
    while let Some(at) = rest.find('\\') {
        let escape = &rest[at..];
        let (length, is_lone) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (12, false),
            (Some(0xd800..0xe000), _) => (6, true),
            _ => (if escape.starts_with("\\\\") { 2 } else { 1 }, false),
        };
        fixed.extend([&rest[..at], if is_lone { "\\ufffd" } else { &escape[..length] }]);
        rest = &escape[length..];
    }
    fixed + rest
}

/// Calls the service. Every request gets an answer, even one that panics or that nobody knows.
pub fn call<S: LanguageServer>(
    service: &mut LspService<S>,
    request: Request,
) -> impl Future<Output = Option<Response>> + use<S> {
    let id = request.id().cloned();
    let handled = AssertUnwindSafe(service.call(request)).catch_unwind();
    handled.map(|handled| {
        let error = match handled {
            Ok(Ok(Some(response))) => return Some(response),
            // tower-lsp drops its own answer to an unknown `$/` request.
            Ok(Ok(None)) => Error::method_not_found(),
            Ok(Err(_)) | Err(_) => Error::internal_error(),
        };
        Some(Response::from_error(id?, error))
    })
}
