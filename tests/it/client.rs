//! A small editor that speaks LSP to the real binary.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

use crate::support::{binary, fixture};

/// Only a test that is failing waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(40);
pub const EDITORS: [&str; 3] = ["vscode", "neovim", "helix"];

pub struct Client {
    pub server: Child,
    incoming: Receiver<Value>,
    /// What has arrived and not been asked for yet.
    pub inbox: Vec<Value>,
    last_id: i64,
    pub capabilities: Value,
    /// The answer to `workspace/configuration`.
    pub configuration: Value,
    /// Each open document's version and text.
    pub documents: HashMap<String, (i64, String)>,
    /// The last diagnostics published for each URI.
    pub published: HashMap<String, Value>,
}

pub fn frame(body: impl AsRef<[u8]>) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat()
}

pub fn uri(folder: &Path, name: &str) -> String {
    Url::from_file_path(folder.join(name)).unwrap().into()
}

/// A real editor's `initialize` parameters, with no workspace.
pub fn params(editor: &str) -> Value {
    let mut params: Value =
        serde_json::from_str(&fixture(&format!("clients/{editor}.json"))).unwrap();
    (params["rootUri"], params["workspaceFolders"]) = (Value::Null, Value::Null);
    params
}

pub fn at(uri: &str, line: u32, character: u32) -> Value {
    json!({"textDocument": {"uri": uri}, "position": {"line": line, "character": character}})
}

pub fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    json!({"start": {"line": start.0, "character": start.1}, "end": {"line": end.0, "character": end.1}})
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Client {
    pub fn spawn() -> Self {
        Self::spawn_with(&mut binary())
    }

    pub fn spawn_with(command: &mut Command) -> Self {
        let mut server = command.arg("--stdio").spawn().unwrap();
        let (sender, incoming) = mpsc::channel();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let mut body =
                    vec![
                        0;
                        header["Content-Length: ".len()..].trim().parse::<usize>().unwrap() + 2
                    ];
                output.read_exact(&mut body).unwrap();
                _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let (capabilities, configuration) = (Value::Null, Value::Null);
        Self {
            server,
            incoming,
            inbox: Vec::new(),
            last_id: 0,
            capabilities,
            configuration,
            documents: HashMap::new(),
            published: HashMap::new(),
        }
    }

    pub fn start(editor: &str) -> Self {
        Self::start_with(params(editor))
    }

    pub fn start_with(params: Value) -> Self {
        let mut client = Self::spawn();
        client.capabilities = client.request("initialize", params)["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.write(&frame(
            json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string(),
        ));
    }

    pub fn send(&mut self, method: &str, params: Value) -> i64 {
        self.last_id += 1;
        self.write(&frame(
            json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params})
                .to_string(),
        ));
        self.last_id
    }

    #[track_caller]
    pub fn response(&mut self, id: impl Into<Value>) -> Value {
        let id = id.into();
        let is_it = |it: &Value| it.get("id") == Some(&id) && it.get("method").is_none();
        self.take(&format!("the answer to request {id}"), is_it)
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let mut response = self.response(id);
        assert_eq!(response["error"], Value::Null);
        response["result"].take()
    }

    /// A request whose only parameter is a document.
    pub fn ask(&mut self, method: &str, uri: &str) -> Value {
        self.request(method, json!({"textDocument": {"uri": uri}}))
    }

    #[track_caller]
    pub fn message(&mut self, method: &str) -> Value {
        self.take(method, |message| message["method"] == method)
    }

    #[track_caller]
    pub fn progress(&mut self, kind: &str) -> Value {
        let expected = format!("a progress's {kind}");
        self.take(&expected, |message| message["params"]["value"]["kind"] == kind)
    }

    #[track_caller]
    fn take(&mut self, expected: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        self.until(expected, |client| client.inbox.iter().any(&is_wanted));
        self.inbox.remove(self.inbox.iter().position(is_wanted).unwrap())
    }

    /// Plays the editor's part until the condition holds.
    #[track_caller]
    pub fn until(&mut self, expected: &str, holds: impl Fn(&Self) -> bool) {
        while !holds(self) {
            let Ok(message) = self.incoming.recv_timeout(TIMEOUT) else {
                let last = &self.inbox[self.inbox.len().saturating_sub(3)..];
                panic!(
                    "expected {expected}\nlast messages: {}\npublished: {}",
                    json!(last),
                    json!(self.published)
                );
            };
            let params = &message["params"];
            let result = match message["method"].as_str() {
                Some("textDocument/publishDiagnostics") => {
                    self.published.insert(params["uri"].as_str().unwrap().into(), params.clone());
                    Value::Null
                }
                Some("workspace/configuration") => json!([self.configuration]),
                Some("workspace/applyEdit") => {
                    self.apply(&params["edit"]);
                    json!({"applied": true})
                }
                _ => Value::Null,
            };
            if let (Some(id), Some(_)) = (message.get("id"), message.get("method")) {
                self.write(&frame(
                    json!({"jsonrpc": "2.0", "id": id, "result": result}).to_string(),
                ));
            }
            self.inbox.push(message);
        }
    }

    /// Waits until a file's current diagnostics, hints aside, have exactly these codes.
    #[track_caller]
    pub fn expect(&mut self, uri: &str, codes: &[&str]) -> Vec<Value> {
        let problems = |published: &Value| {
            Vec::from_iter(
                list(&published["diagnostics"])
                    .iter()
                    .filter(|problem| problem["severity"] != 4)
                    .cloned(),
            )
        };
        self.until(&format!("{codes:?} in {uri}"), |client| {
            client.published.get(uri).is_some_and(|published| {
                published["version"].as_i64()
                    == client.documents.get(uri).map(|&(version, _)| version)
                    && problems(published)
                        .iter()
                        .map(|problem| problem["code"].as_str().unwrap())
                        .eq(codes.iter().copied())
            })
        });
        problems(&self.published[uri])
    }

    /// Opens `file:///NAME`, or a whole URI, leaving the language to the extension.
    pub fn open(&mut self, name: &str, text: &str) -> String {
        let uri = if name.contains(':') { name.into() } else { format!("file:///{name}") };
        self.documents.insert(uri.clone(), (1, text.into()));
        self.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": uri, "languageId": "", "version": 1, "text": text}}),
        );
        uri
    }

    pub fn close(&mut self, uri: &str) {
        self.documents.remove(uri);
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
    }

    pub fn text(&self, uri: &str) -> &str {
        &self.documents[uri].1
    }

    pub fn edit(&mut self, uri: &str, range: Value, text: &str) {
        self.change(uri, &[json!({"range": range, "newText": text})]);
    }

    fn change(&mut self, uri: &str, edits: &[Value]) {
        let (mut version, mut text) = self.documents[uri].clone();
        let mut changes = Vec::new();
        for edit in edits.iter().rev() {
            let span = self.offset(&text, &edit["range"]["start"])
                ..self.offset(&text, &edit["range"]["end"]);
            text.replace_range(span, edit["newText"].as_str().unwrap());
            changes.push(json!({"range": edit["range"], "text": edit["newText"]}));
        }
        // Versions jump, as Neovim's do.
        version += 3;
        self.documents.insert(uri.into(), (version, text));
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}),
        );
    }

    /// It panics on a position that is not in the text.
    pub fn offset(&self, text: &str, position: &Value) -> usize {
        let lines = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        assert_eq!(lines.clone().filter(|line| line.ends_with('\n')).count(), position["line"]);
        let start: usize = lines.map(str::len).sum();
        let mut line = text[start..].chars().take_while(|c| !matches!(c, '\r' | '\n'));
        let (mut units, mut bytes) = (0, 0);
        while position["character"] != units {
            let c = line.next().unwrap_or_else(|| panic!("{position} is not in {text:?}"));
            bytes += c.len_utf8();
            units += match self.capabilities["positionEncoding"].as_str() {
                Some("utf-8") => c.len_utf8(),
                Some("utf-32") => 1,
                _ => c.len_utf16(),
            };
        }
        start + bytes
    }

    pub fn apply(&mut self, edit: &Value) {
        for change in list(&edit["documentChanges"]) {
            let uri = change["textDocument"]["uri"].as_str().unwrap();
            assert_eq!(change["textDocument"]["version"], self.documents[uri].0);
            self.change(uri, list(&change["edits"]));
        }
        for (uri, edits) in edit["changes"].as_object().into_iter().flatten() {
            self.change(uri, list(edits));
        }
    }

    pub fn hints(&mut self, uri: &str) -> Vec<String> {
        let hints = self.request(
            "textDocument/inlayHint",
            json!({"textDocument": {"uri": uri}, "range": range((0, 0), (9999, 0))}),
        );
        list(&hints).iter().map(|hint| hint["label"].as_str().unwrap().into()).collect()
    }

    pub fn hover(&mut self, uri: &str, line: u32, character: u32) -> String {
        self.request("textDocument/hover", at(uri, line, character))["contents"]["value"]
            .as_str()
            .unwrap_or("")
            .into()
    }

    pub fn actions(&mut self, uri: &str, cursor: (u32, u32)) -> Vec<Value> {
        let params = json!({"textDocument": {"uri": uri}, "range": range(cursor, cursor), "context": {"diagnostics": []}});
        list(&self.request("textDocument/codeAction", params)).to_vec()
    }

    /// Picks the first action whose title starts so, and gives what the server says of it.
    #[track_caller]
    pub fn act(&mut self, uri: &str, cursor: (u32, u32), title: &str) -> String {
        let is_it = |action: &Value| action["title"].as_str().unwrap().starts_with(title);
        let offered = self.eventually(
            &format!("an action {title:?}"),
            |client| client.actions(uri, cursor),
            |actions| actions.iter().any(is_it),
        );
        let action = offered.into_iter().find(is_it).unwrap();
        self.apply(&action["edit"]);
        let said = action
            .get("command")
            .map(|command| self.request("workspace/executeCommand", command.clone()));
        said.and_then(|said| said["message"].as_str().map(String::from)).unwrap_or_default()
    }

    /// Asks again until a search has got far enough for the answer to be as expected.
    #[track_caller]
    pub fn eventually<T: std::fmt::Debug>(
        &mut self,
        expected: &str,
        mut ask: impl FnMut(&mut Self) -> T,
        holds: impl Fn(&T) -> bool,
    ) -> T {
        let started = Instant::now();
        loop {
            let answer = ask(self);
            if holds(&answer) {
                return answer;
            }
            assert!(started.elapsed() < TIMEOUT, "expected {expected}, and last saw {answer:?}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits until the inlay hints, without the space before them, are these lines.
    #[track_caller]
    pub fn expect_hints(&mut self, uri: &str, lines: &str) {
        let trimmed = |client: &mut Self| -> String {
            client.hints(uri).iter().map(|hint| format!("{}\n", hint.trim_start())).collect()
        };
        self.eventually(&format!("the hints {lines:?}"), trimmed, |hints| hints == lines);
    }

    pub fn configure(&mut self, settings: Value) {
        self.notify(
            "workspace/didChangeConfiguration",
            json!({"settings": {"puzzleLsp": settings}}),
        );
    }

    pub fn exit_status(&mut self) -> i32 {
        let status = |client: &mut Self| client.server.try_wait().unwrap();
        self.eventually("an exit", status, Option::is_some).unwrap().code().unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
