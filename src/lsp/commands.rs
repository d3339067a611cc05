//! `workspace/executeCommand`: the actions that search, speak or write files.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::oneshot;
use tower_lsp::jsonrpc;
use tower_lsp::lsp_types::{self as lsp, MessageType, Position, ProgressToken, Url, request};

use super::jobs::job::{Job, JobId, Performed, Report, Source, Work};
use super::protocol::ext::{ApplyEdits, Command, CommandResult, Export, Run, Set, ShowPreview};
use super::protocol::uri::{self, Key};
use super::protocol::{from_proto, to_proto};
use super::session::{Context, Session};
use super::snapshot::Snapshot;
use super::state::RunningCommand;
use crate::analysis::Analysis;
use crate::ide::cells;
use crate::ide::diagnostics::Marks;
use crate::ide::hints::OpenHint;
use crate::puzzle::{Arrangement, Error, Exporter, Outcome};
use crate::puzzles;
use crate::text::{Edit, capitalized, quoted};

/// A command that ends sooner shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(100);
/// An editor that is slower to accept a progress token gets its result without progress.
const MAX_WAIT_FOR_TOKEN: Duration = Duration::from_secs(2);

/// What to tell the user, if anything.
type Reply = Result<Option<String>, Error>;

pub async fn execute(
    session: &Session,
    mut params: lsp::ExecuteCommandParams,
) -> jsonrpc::Result<CommandResult> {
    let argument = params.arguments.pop().unwrap_or_default();
    let token = params.work_done_progress_params.work_done_token;
    let mut is_quiet = false;
    let reply = match params.command.as_str() {
        Run::NAME => {
            let argument: Run = parse(argument)?;
            is_quiet = argument.quiet;
            run(session, argument, token).await
        }
        Set::NAME => {
            is_quiet = true;
            set(session, &parse(argument)?).await
        }
        Export::NAME => {
            let argument: Export = parse(argument)?;
            if !puzzles::formats().iter().any(|it| it.eq_ignore_ascii_case(&argument.format)) {
                return Err(unknown("format", &argument.format));
            }
            is_quiet = argument.quiet;
            export(session, argument, token).await
        }
        ShowPreview::NAME => status(session, &parse(argument)?),
        ApplyEdits::NAME => apply_edits(session, parse(argument)?).await,
        other => return Err(unknown("command", other)),
    };
    let ok = reply.is_ok();
    let message = reply.unwrap_or_else(|error| Some(error.sentence()));
    if !is_quiet && let Some(message) = &message {
        session.editor.show(if ok { MessageType::INFO } else { MessageType::WARNING }, message);
    }
    Ok(CommandResult { ok, message })
}

fn parse<Argument: DeserializeOwned>(argument: Value) -> jsonrpc::Result<Argument> {
    serde_json::from_value(argument)
        .map_err(|error| jsonrpc::Error::invalid_params(error.to_string()))
}

fn unknown(kind: &str, name: &str) -> jsonrpc::Error {
    jsonrpc::Error::invalid_params(format!("there is no {kind} {}", quoted(name)))
}

async fn run(session: &Session, run: Run, token: Option<ProgressToken>) -> Reply {
    let Context { snapshot, settings, marks, .. } = editable(session, &run.uri)?;
    let analysis = &snapshot.analysis;
    let offset = from_proto::offset(&snapshot, run.position.unwrap_or_default());
    if let Some(hint) = marks.hint
        && hint.action == run.action
        && marks.start == analysis.editable_at(offset)?.start
    {
        return Ok(Some(show_step(session, &run.uri, marks.start, hint, run.step)));
    }
    let work = Work::Perform {
        text: analysis.text.clone(),
        offset,
        known: analysis.editable_at(offset)?.search().map(|search| search.findings()),
        action: run.action.clone(),
        options: from_proto::options(run.options),
    };
    let job = Job { language: analysis.language, time: settings.timeout, work };
    let title = capitalized(&run.action.replace('-', " "));
    let Report::Performed(done) = await_job(session, &run.uri, job, title, token).await? else {
        return Err(failed());
    };
    let Performed { start, outcome: Outcome { edits, message, marks, walkthrough } } = done?;
    // An edit may have come between the job's end and this.
    if session.context(&run.uri).is_none_or(|now| now.snapshot.version != snapshot.version) {
        return Err(stopped());
    }
    if let Some(walkthrough) = walkthrough {
        let hint = OpenHint::new(run.action, walkthrough);
        return Ok(Some(show_step(session, &run.uri, start, hint, run.step)));
    }
    set_marks(session, &run.uri, Marks { start, diagnostics: marks, hint: None });
    let Some(first) = edits.first() else { return Ok(message) };
    let section = analysis.editable_at(start)?;
    let placed = to_proto::text_edits(&snapshot, analysis.place(section, &edits));
    apply(session, &snapshot, placed).await?;
    if analysis.language.starter(&run.action).is_some() && section.extent().is_some() {
        reveal(session, run.uri, start_of_new_puzzle(&snapshot, start, first));
    }
    Ok(message)
}

fn show_step(
    session: &Session,
    uri: &Url,
    start: usize,
    mut hint: OpenHint,
    step: Option<usize>,
) -> String {
    let message = hint.ask(step);
    set_marks(session, uri, Marks::of_hint(start, hint));
    message
}

fn set_marks(session: &Session, uri: &Url, marks: Marks) {
    let (key, mut state) = (Key::of(uri), session.state.lock());
    if let Some(document) = state.documents.get_mut(&key) {
        document.marks = marks;
        state.publish(&key);
    }
}

async fn set(session: &Session, set: &Set) -> Reply {
    let snapshot = editable_version(session, &set.uri, Some(set.version))?;
    let changes: Vec<_> = set.cells.iter().map(|it| (it.cell, it.value.as_str())).collect();
    let edits = cells::set(&snapshot.analysis, set.index, &changes)?;
    if !edits.is_empty() {
        apply(session, &snapshot, to_proto::text_edits(&snapshot, edits)).await?;
    }
    Ok(None)
}

async fn apply_edits(session: &Session, ApplyEdits { uri, version, edits }: ApplyEdits) -> Reply {
    let snapshot = editable_version(session, &uri, version)?;
    apply(session, &snapshot, edits).await?;
    Ok(None)
}

fn editable_version(
    session: &Session,
    uri: &Url,
    version: Option<i32>,
) -> Result<Arc<Snapshot>, Error> {
    let Context { snapshot, .. } = editable(session, uri)?;
    if snapshot.version != version {
        return Err(Error::new("the text has changed meanwhile, so nothing was done"));
    }
    Ok(snapshot)
}

/// Succeeds only once the editor says that it has made the edit.
async fn apply(
    session: &Session,
    snapshot: &Snapshot,
    edits: Vec<lsp::TextEdit>,
) -> Result<(), Error> {
    let edit = to_proto::workspace_edit(snapshot, edits, session.editor.client());
    let params = lsp::ApplyWorkspaceEditParams { label: None, edit };
    let cause = match session.editor.request::<request::ApplyWorkspaceEdit>(params).await {
        Ok(answer) if answer.applied => return Ok(()),
        Ok(answer) => answer.failure_reason.unwrap_or_default(),
        Err(error) => error.message.into(),
    };
    tracing::warn!("the editor refused an edit to {}: {cause:?}", snapshot.uri);
    Err(Error::new("the editor did not apply the change. Try again"))
}

/// Where the puzzle will start that `edit` adds below the section at `start`.
fn start_of_new_puzzle(snapshot: &Snapshot, start: usize, edit: &Edit) -> Position {
    let separator = edit.text.lines().position(|line| line == "===");
    let line = to_proto::position(snapshot, start + edit.span.start).line;
    Position::new(line + separator.map_or(0, |at| at as u32 + 1), 0)
}

fn reveal(session: &Session, uri: Url, position: Position) {
    if session.editor.client().show_document {
        session.editor.tell::<request::ShowDocument>(lsp::ShowDocumentParams {
            uri,
            external: None,
            take_focus: Some(true),
            selection: Some(lsp::Range::new(position, position)),
        });
    }
}

async fn export(session: &Session, export: Export, token: Option<ProgressToken>) -> Reply {
    let Export { uri, position, format, target, force, solution, scene, .. } = export;
    let arrangement = Arrangement::of_flag(scene);
    let Context { snapshot, settings, .. } = session.context_or_disk(&uri, arrangement).await?;
    let analysis = &snapshot.analysis;
    let exporter = analysis.language.exporter(&format)?;
    let offset = position.map(|position| from_proto::offset(&snapshot, position));
    let target =
        target.unwrap_or_else(|| uri::beside(&uri, &export_name(&uri, analysis, offset, exporter)));
    if !session.host.is_file(&target) {
        return Err(Error::new("there is no folder to export to: save the file first"));
    }
    let path = uri::shown(&target);
    if Key::of(&target) == Key::of(&uri) || session.host.is_same_file(&target, &uri) {
        return Err(Error::new(format!("nothing was written, since {path} is the source itself")));
    }
    let source = match snapshot.version {
        Some(_) => analysis.editable_at(0).map(|_| Source::Text(analysis.text.clone()))?,
        None => Source::Bytes(session.read(&uri).await?.1, arrangement),
    };
    let work = Work::Export { source, offset, format, solution };
    let job = Job { language: analysis.language, time: settings.timeout, work };
    let Report::Exported(done) = await_job(session, &uri, job, "Export".into(), token).await?
    else {
        return Err(failed());
    };
    let export = done?;
    let mut sentences = vec![format!("Wrote {path}.")];
    sentences.extend(export.remarks(exporter, path.rsplit('/').next()));
    match session.host.write(&target, export.bytes, force).await {
        Ok(()) => Ok(Some(sentences.join(" "))),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err(Error::new(format!("nothing was written, since {path} exists")))
        }
        Err(error) => Err(Error::new(format!("cannot write {path}: {error}"))),
    }
}

/// A pack `a` exports as `a.svg`, and its second puzzle as `a-2.svg`.
pub fn export_name(
    source: &Url,
    analysis: &Analysis,
    offset: Option<usize>,
    exporter: &Exporter,
) -> String {
    let mut name = (exporter.valid_name)(&uri::stem(source));
    if let Some(offset) = offset
        && !exporter.is_for_packs
        && !analysis.is_imported()
        && analysis.puzzles().nth(1).is_some()
    {
        name += &format!("-{}", analysis.puzzles_up_to(offset));
    }
    name + exporter.suffix
}

fn status(session: &Session, ShowPreview { uri, position }: &ShowPreview) -> Reply {
    let Context { snapshot, settings, .. } = session.context(uri).ok_or_else(not_open)?;
    let offset = from_proto::offset(&snapshot, position.unwrap_or_default());
    let section = snapshot.analysis.section_at(offset).ok_or_else(not_open)?;
    Ok(Some(section.readable()?.status(settings.mode)))
}

fn editable(session: &Session, uri: &Url) -> Result<Context, Error> {
    if uri::is_revision(uri) {
        return Err(Error::new("this revision is read-only"));
    }
    session.context(uri).ok_or_else(not_open)
}

fn not_open() -> Error {
    Error::new("this is not an open puzzle file")
}

fn stopped() -> Error {
    Error::new("the action was stopped, and changed nothing")
}

fn failed() -> Error {
    Error::new("puzzle-lsp failed, and changed nothing; its log may say why")
}

/// Runs a job, with progress if it takes a while. An edit to the document stops it, as do the
/// progress bar's button and `$/cancelRequest`, which drops this future.
async fn await_job(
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
