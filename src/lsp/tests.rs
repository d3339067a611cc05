//! The server on a host whose clock and jobs the test drives, so that nothing races a timer.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, LocalBoxFuture};
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};
use tower_lsp::lsp_types::Url;

use super::jobs::job::Work;
use super::{Event, FileChanges, Host, Job, JobId, Report, Watch, Worker, read_messages, serve};
use crate::config::Config;
use crate::puzzle::Budget;

const DEMO: &str = ".1..\n..1.\n....\n22#2\n";
const AMBIGUOUS: &str = "1.\n..\n";
const TIMEOUT: Duration = Duration::from_secs(5);

/// As it would go from one of a browser's workers to another.
fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[derive(Default)]
struct FakeHost {
    clock: watch::Sender<Duration>,
    sent: Mutex<Vec<Value>>,
    running: Mutex<Vec<(JobId, Job)>>,
}

impl Host for FakeHost {
    /// It ticks, so that no search ends on the spot.
    fn now(&self) -> Duration {
        self.clock.send_modify(|now| *now += Duration::from_micros(501));
        *self.clock.borrow()
    }

    fn sleep(&self, time: Duration) -> BoxFuture<'static, ()> {
        let (end, mut clock) = (self.clock.borrow().saturating_add(time), self.clock.subscribe());
        async move { _ = clock.wait_for(|&now| now >= end).await }.boxed()
    }

    fn send(&self, message: &[u8]) {
        self.sent.lock().push(serde_json::from_slice(message).unwrap());
    }

    fn workers(&self) -> usize {
        2
    }

    fn start(&self, id: JobId, job: Job) {
        self.running.lock().push((id, through_json(&job)));
    }

    fn stop(&self, id: JobId) {
        self.running.lock().retain(|&(running, _)| running != id);
    }

    fn is_file(&self, uri: &Url) -> bool {
        uri.scheme() == "file"
    }

    fn read(&self, _: &Url, _: usize) -> BoxFuture<'static, io::Result<Vec<u8>>> {
        panic!("this host has no files")
    }

    fn write(&self, _: &Url, _: Vec<u8>, _: bool) -> BoxFuture<'static, io::Result<()>> {
        panic!("no test writes a file")
    }

    fn is_same_file(&self, a: &Url, b: &Url) -> bool {
        a == b
    }

    fn config(&self, _: &Url) -> Arc<Config> {
        Arc::default()
    }

    fn is_excluded(&self, _: &Url) -> bool {
        false
    }

    fn exit_with(&self, _: u32) {}
    fn watch(&self, _: Watch) {}
}

/// Every file that it opens is an ambiguous board.
struct FakeWorker<'a> {
    id: JobId,
    budget: Budget,
    events: &'a mpsc::UnboundedSender<Event>,
}

impl Worker for FakeWorker<'_> {
    fn budget(&self, _: Duration) -> Budget {
        self.budget.clone()
    }

    fn open(&self, _: &Url) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(AMBIGUOUS.as_bytes()))
    }

    fn report(&self, report: Report) {
        _ = self.events.send(Event::Job(self.id, through_json(&report)));
    }
}

struct Harness {
    host: Arc<FakeHost>,
    events: mpsc::UnboundedSender<Event>,
    server: LocalBoxFuture<'static, bool>,
}

impl Harness {
    fn start(mut capabilities: Value) -> Self {
        capabilities["workspace"]["applyEdit"] = json!(true);
        let (host, (events, received)) = (Arc::new(FakeHost::default()), mpsc::unbounded_channel());
        let mut harness =
            Self { server: serve(host.clone(), received).boxed_local(), host, events };
        harness.request("init", "initialize", json!({"capabilities": capabilities}));
        harness.notify("initialized", json!({}));
        harness
    }

    fn deliver(&mut self, event: Event) {
        _ = self.events.send(event);
        self.wait(Duration::ZERO);
    }

    fn wait(&mut self, time: Duration) {
        self.host.clock.send_modify(|now| *now += time);
        for _ in 0..8 {
            assert_eq!((&mut self.server).now_or_never(), None, "the server has ended");
        }
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        let body = message.to_string();
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.deliver(Event::Message(read_messages(frame.as_bytes()).next().unwrap()));
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    fn request(&mut self, id: &str, method: &str, params: Value) {
        self.send(json!({"id": id, "method": method, "params": params}));
    }

    fn open(&mut self, name: &str, text: &str) {
        let document = json!({"uri": uri(name), "languageId": "", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    fn run(&mut self, name: &str, action: &str) {
        let argument = json!({"uri": uri(name), "action": action});
        let params = json!({"command": "puzzleLsp.run", "arguments": [argument]});
        self.request("run", "workspace/executeCommand", params);
    }

    fn save(&mut self, name: &str) {
        let changed = vec![Url::parse(&uri(name)).unwrap()];
        self.deliver(Event::Files(FileChanges { changed, ..FileChanges::default() }));
    }

    /// Answers the last request with this method.
    #[track_caller]
    fn reply(&mut self, method: &str, mut reply: Value) {
        reply["id"] = self.sent(|it| it["method"] == method).pop().expect(method)["id"].take();
        self.send(reply);
    }

    fn sent(&self, is_wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
        self.host.sent.lock().iter().filter(|message| is_wanted(message)).cloned().collect()
    }

    fn answer(&self, id: &str) -> Option<Value> {
        Some(self.sent(|message| message["id"] == id).pop()?["result"].take())
    }

    fn codes(&self, name: &str) -> Vec<String> {
        let Some(last) = self.sent(|it| it["params"]["uri"] == uri(name)).pop() else {
            return Vec::new();
        };
        let diagnostics = last["params"]["diagnostics"].as_array().unwrap();
        diagnostics.iter().map(|it| it["code"].as_str().unwrap().into()).collect()
    }

    /// Ends the running jobs that match, and those that take their places, and counts them.
    fn end_jobs(&mut self, budget: &Budget, is_it: impl Fn(&Job) -> bool) -> usize {
        for ended in 0.. {
            let mut running = self.host.running.lock();
            let Some(index) = running.iter().position(|(_, job)| is_it(job)) else { return ended };
            let (id, job) = running.remove(index);
            drop(running);
            job.run(&FakeWorker { id, budget: budget.clone(), events: &self.events });
            self.wait(Duration::from_millis(20));
        }
        unreachable!()
    }

    fn finish(&mut self, is_it: impl Fn(&Job) -> bool) -> usize {
        self.end_jobs(&Budget::unlimited(), is_it)
    }

    /// Lets the short turns pass without a result, as a slow board's do.
    fn outlast_short_turns(&mut self) {
        self.end_jobs(&Budget::spent(), is_short);
    }

    fn with_slow_boards(count: usize) -> Self {
        let mut harness = Self::start(json!({}));
        for number in 0..count {
            harness.open(&format!("slow-{number}.ohno"), DEMO);
            harness.outlast_short_turns();
        }
        harness
    }
}

fn uri(name: &str) -> String {
    format!("file:///{name}")
}

fn is_short(job: &Job) -> bool {
    job.time < TIMEOUT
}

fn is_command(job: &Job) -> bool {
    matches!(job.work, Work::Perform { .. })
}

fn is_check(job: &Job) -> bool {
    matches!(job.work, Work::Check { .. })
}

#[test]
fn slow_boards_hold_up_no_command_and_no_quick_board() {
    let mut harness = Harness::with_slow_boards(36);
    assert_eq!(harness.host.running.lock().len(), 2);
    harness.open("small.ohno", AMBIGUOUS);
    harness.run("small.ohno", "solve");
    assert_eq!(harness.finish(is_command), 1);
    assert_eq!(harness.sent(|it| it["method"] == "workspace/applyEdit").len(), 1);
    assert_eq!(harness.finish(is_short), 1);
    assert_eq!(harness.codes("small.ohno"), ["ohno-ambiguous"]);
}

#[test]
fn the_board_being_edited_takes_a_busy_worker_and_the_others_still_get_theirs() {
    let mut harness = Harness::with_slow_boards(4);
    harness.open("edited.ohno", AMBIGUOUS);
    harness.outlast_short_turns();
    let is_edited =
        |job: &Job| matches!(&job.work, Work::Search { text, .. } if **text == *AMBIGUOUS);
    assert_eq!(harness.finish(is_edited), 1);
    assert_eq!(harness.finish(|_| true), 4);
}

#[test]
fn a_save_never_restarts_another_files_check() {
    let mut harness = Harness::start(json!({}));
    harness.save("slow.ohno");
    harness.outlast_short_turns();
    let running =
        |harness: &Harness| Vec::from_iter(harness.host.running.lock().iter().map(|it| it.0));
    let slow = running(&harness);
    for _ in 0..3 {
        harness.save("other.ohno");
        assert_eq!(harness.finish(is_short), 1);
        assert_eq!(running(&harness), slow);
    }
    assert_eq!(harness.codes("other.ohno"), ["ohno-ambiguous"]);
    assert_eq!(harness.finish(is_check), 1);
    assert_eq!(harness.codes("slow.ohno"), ["ohno-ambiguous"]);
}

#[test]
fn an_edit_stops_the_search_of_the_board_that_it_changes_and_no_other() {
    let mut harness = Harness::start(json!({}));
    harness.open("a.ohno", &format!("{DEMO}===\n{AMBIGUOUS}"));
    harness.outlast_short_turns();
    let before = Vec::from_iter(harness.host.running.lock().iter().map(|it| it.0));
    let change = json!({"text": format!("// Title\n{DEMO}===\n!")});
    let document = json!({"uri": uri("a.ohno"), "version": 2});
    let params = json!({"textDocument": document, "contentChanges": [change]});
    harness.notify("textDocument/didChange", params);
    assert_eq!(Vec::from_iter(harness.host.running.lock().iter().map(|it| it.0)), before[..1]);
}

#[test]
fn success_is_said_only_once_the_editor_has_applied_the_edit() {
    for (reply, is_applied) in [
        (json!({"result": {"applied": true}}), true),
        (json!({"result": {"applied": false}}), false),
        (json!({"error": {"code": -32603, "message": "stale"}}), false),
    ] {
        let mut harness = Harness::start(json!({}));
        harness.open("a.chest", ".....\n");
        harness.run("a.chest", "fill");
        harness.finish(is_command);
        let shown = |harness: &Harness| harness.sent(|it| it["method"] == "window/showMessage");
        assert_eq!((harness.answer("run"), shown(&harness)), (None, vec![]));
        harness.reply("workspace/applyEdit", reply);
        assert_eq!(harness.answer("run").unwrap()["ok"], is_applied);
        assert_eq!(shown(&harness).len(), 1);
        assert_eq!(shown(&harness)[0].to_string().contains("added"), is_applied);
    }
}

#[test]
fn a_progress_ends_before_its_requests_answer() {
    for is_cancelled in [false, true] {
        let mut harness = Harness::start(json!({"window": {"workDoneProgress": true}}));
        harness.open("a.ohno", DEMO);
        harness.run("a.ohno", "hint");
        harness.wait(Duration::from_secs(1));
        harness.reply("window/workDoneProgress/create", json!({"result": null}));
        if is_cancelled {
            harness.notify("$/cancelRequest", json!({"id": "run"}));
        }
        assert_eq!(harness.finish(is_command), usize::from(!is_cancelled));
        let sent = harness.sent(|it| it["method"] == "$/progress" || it["id"] == "run");
        let kinds: Vec<_> = sent.iter().map(|it| it["params"]["value"]["kind"].as_str()).collect();
        assert_eq!(kinds, [Some("begin"), Some("end"), None]);
    }
}

#[test]
fn a_progress_that_the_editor_accepts_after_the_job_is_still_ended() {
    let mut harness = Harness::start(json!({"window": {"workDoneProgress": true}}));
    harness.open("a.ohno", DEMO);
    harness.run("a.ohno", "hint");
    harness.wait(Duration::from_secs(1));
    assert_eq!(harness.finish(is_command), 1);
    harness.reply("window/workDoneProgress/create", json!({"result": null}));
    let sent = harness.sent(|it| it["method"] == "$/progress" || it["id"] == "run");
    let kinds: Vec<_> = sent.iter().map(|it| it["params"]["value"]["kind"].as_str()).collect();
    assert_eq!(kinds, [Some("begin"), Some("end"), None]);
}

#[test]
fn a_lens_waits_for_the_search_only_if_the_editor_cannot_ask_again() {
    for (can_refresh, title) in [(true, "4×4 · searching…"), (false, "4×4 · one solution · easy")]
    {
        let capabilities = json!({"workspace": {"codeLens": {"refreshSupport": can_refresh}}});
        let mut harness = Harness::start(capabilities);
        harness.open("a.ohno", DEMO);
        let params = json!({"textDocument": {"uri": uri("a.ohno")}});
        harness.request("lens", "textDocument/codeLens", params);
        harness.wait(Duration::from_secs(1));
        harness.finish(|_| true);
        assert_eq!(harness.answer("lens").unwrap()[0]["command"]["title"], title);
        let refreshes = harness.sent(|it| it["method"] == "workspace/codeLens/refresh");
        assert_eq!(refreshes.len(), usize::from(can_refresh));
    }
}

#[test]
fn nothing_is_revealed_until_the_editor_has_said_whether_someone_is_playing() {
    for answers in [true, false] {
        let mut harness = Harness::start(json!({"workspace": {"configuration": true}}));
        harness.open("a.ohno", DEMO);
        let range =
            json!({"start": {"line": 0, "character": 0}, "end": {"line": 9, "character": 0}});
        let params = json!({"textDocument": {"uri": uri("a.ohno")}, "range": range});
        harness.request("hints", "textDocument/inlayHint", params);
        assert_eq!(harness.answer("hints"), None);
        if answers {
            harness.reply("workspace/configuration", json!({"result": [{"mode": "play"}]}));
        }
        harness.wait(Duration::from_secs(1));
        harness.finish(|_| true);
        let hints = harness.answer("hints").unwrap();
        assert_eq!(hints.as_array().unwrap().len(), if answers { 0 } else { 4 });
    }
}

#[test]
fn a_new_puzzle_gets_checks_hover_solve_and_pictures() {
    let mut harness = Harness::start(json!({}));
    harness.open("bad.toy", "LL\n.?\n");
    assert_eq!(harness.codes("bad.toy"), ["toy-crowded", "unknown-cell"]);

    harness.open("a.toy", ".L\n..\n");
    let start = json!({"line": 0, "character": 0});
    let at = json!({"textDocument": {"uri": uri("a.toy")}, "position": start, "scene": true, "svg": true});
    harness.request("hover", "textDocument/hover", at.clone());
    assert_eq!(harness.answer("hover").unwrap()["contents"]["value"], "lamps");
    harness.request("preview", "puzzleLsp/preview", at);
    let preview = harness.answer("preview").unwrap();
    assert!(preview["svg"].as_str().unwrap().contains(r#"class="lamp""#));
    assert_eq!(preview["scene"]["looks"][1]["svg"], r#"<circle class="lamp" r="9"/>"#);

    harness.run("a.toy", "solve");
    harness.finish(is_command);
    let solved = &harness.sent(|it| it["method"] == "workspace/applyEdit")[0];
    assert!(
        solved["params"]["edit"]["changes"][uri("a.toy")][0]["newText"]
            .as_str()
            .unwrap()
            .starts_with('L')
    );

    let analysis = crate::testing::analysis("toy", "L.\n===\n.L\n");
    let format = analysis.language().unwrap().format("svg").unwrap();
    let svg = analysis.export(None, format, Default::default(), &Budget::spent).unwrap().bytes;
    assert_eq!(String::from_utf8(svg).unwrap().matches("lamp").count(), 2);
}

#[test]
fn a_panic_is_an_internal_error_and_the_server_goes_on() {
    let mut harness = Harness::start(json!({}));
    let document = json!({"textDocument": {"uri": uri("a.ohno")}});
    harness.request("closed", "puzzleLsp/preview", document.clone());
    assert_eq!(harness.sent(|it| it["id"] == "closed")[0]["error"]["code"], -32603);
    harness.open("a.ohno", DEMO);
    harness.finish(is_short);
    harness.request("open", "puzzleLsp/preview", document);
    assert_eq!(harness.answer("open").unwrap()["language"], "ohno");
}
