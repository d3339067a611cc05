//! `workspace/executeCommand`: the actions that search, speak or write files.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;
use tower_lsp::jsonrpc;
use tower_lsp::lsp_types::{self as lsp, MessageType, Position, ProgressToken, Url, request};

use super::export::export;
use super::jobs::job::{Job, Performed, Report, Work};
use super::jobs::progress::{await_job, failed, stopped};
use super::protocol::ext::{ApplyEdits, Command, CommandResult, Export, Run, Set, ShowPreview};
use super::protocol::uri::{self, Key};
use super::protocol::{from_proto, to_proto};
use super::session::{Context, Session};
use super::snapshot::Snapshot;
use crate::analysis::Analysis;
use crate::ide::cells;
use crate::ide::diagnostics::Marks;
use crate::ide::hints::OpenHint;
use crate::puzzle::{Annotations, Error, Outcome, Place};
use crate::puzzles;
use crate::text::{Edit, capitalized, quoted};

/// What to tell the user, if anything.
type Reply = Result<Option<String>, Error>;

pub async fn execute(
    session: &Session,
    mut params: lsp::ExecuteCommandParams,
) -> jsonrpc::Result<CommandResult> {
    let argument = params.arguments.pop().unwrap_or_default();
    let token = params.work_done_progress_params.work_done_token;
    let (mut is_quiet, mut index) = (false, None);
    let reply = match params.command.as_str() {
        Run::NAME => {
            let argument: Run = parse(argument)?;
            is_quiet = argument.quiet;
            run(session, argument, token, &mut index).await
        }
        Set::NAME => {
            is_quiet = true;
            set(session, &parse(argument)?).await
        }
        Export::NAME => {
            let argument: Export = parse(argument)?;
            if !puzzles::formats().iter().any(|it| it.eq_ignore_ascii_case(&argument.what.format)) {
                return Err(unknown("format", &argument.what.format));
            }
            is_quiet = argument.quiet;
            export(session, argument, token).await.map(Some)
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
    Ok(CommandResult { ok, message, index })
}

fn parse<Argument: DeserializeOwned>(argument: Value) -> jsonrpc::Result<Argument> {
    serde_json::from_value(argument)
        .map_err(|error| jsonrpc::Error::invalid_params(error.to_string()))
}

fn unknown(kind: &str, name: &str) -> jsonrpc::Error {
    jsonrpc::Error::invalid_params(format!("there is no {kind} {}", quoted(name)))
}

/// `started` gets the index of the puzzle that a starter wrote.
async fn run(
    session: &Session,
    run: Run,
    token: Option<ProgressToken>,
    started: &mut Option<usize>,
) -> Reply {
    let Context { snapshot, settings, marks, .. } = editable(session, &run.uri)?;
    let analysis = &snapshot.analysis;
    let offset = match run.index {
        Some(index) => offset_of(analysis, index, run.cell)?,
        None => from_proto::offset(&snapshot, run.position.unwrap_or_default()),
    };
    if let Some(hint) = marks.hint
        && hint.action == run.action
        && marks.start == analysis.editable_at(offset)?.start
    {
        return Ok(Some(show_step(session, &run.uri, marks.start, hint, run.step)));
    }
    let work = Work::Perform {
        text: analysis.text.clone(),
        config: Arc::clone(&analysis.config),
        offset,
        known: analysis.editable_at(offset)?.search().map(|search| search.findings()),
        action: run.action.clone(),
        options: from_proto::options(run.options),
    };
    let job = Job { file_type: analysis.file_type.name().into(), time: settings.timeout, work };
    let title = capitalized(&run.action.replace('-', " "));
    let Report::Performed(done) = await_job(session, &run.uri, job, title, token).await? else {
        return Err(failed());
    };
    let Performed { start, outcome: Outcome { edits, message, annotations, walkthrough } } = done?;
    // An edit may have come between the job's end and this.
    if session.context(&run.uri).is_none_or(|now| now.snapshot.version != snapshot.version) {
        return Err(stopped());
    }
    if let Some(walkthrough) = walkthrough {
        let hint = OpenHint::new(run.action, walkthrough);
        return Ok(Some(show_step(session, &run.uri, start, hint, run.step)));
    }
    set_marks(session, &run.uri, start, &annotations, None);
    let Some(first) = edits.first() else { return Ok(message) };
    let section = analysis.editable_at(start)?;
    let placed = to_proto::text_edits(&snapshot, analysis.place(section, &edits));
    apply(session, &snapshot, placed).await?;
    if section.language().starter(&run.action).is_some() {
        *started = Some(analysis.puzzles_up_to(start));
        // Whoever names a puzzle by its index is showing a picture, and needs no text opened.
        if section.extent().is_some() && run.index.is_none() {
            reveal(session, run.uri, start_of_new_puzzle(&snapshot, start, first));
        }
    }
    Ok(message)
}

/// The first of a file with no puzzle is where one would start.
fn offset_of(analysis: &Analysis, index: usize, cell: Option<Place>) -> Result<usize, Error> {
    let Some(section) = analysis.puzzles().nth(index) else {
        return if index == 0 {
            Ok(analysis.text.len())
        } else {
            Err(Error::new("there is no such puzzle"))
        };
    };
    match cell {
        Some(cell) => {
            Ok(cells::span(analysis, index, cell).ok_or_else(|| cell.is_missing())?.start)
        }
        None => Ok(section.start + section.extent().map_or(0, |extent| extent.start)),
    }
}

fn show_step(
    session: &Session,
    uri: &Url,
    start: usize,
    mut hint: OpenHint,
    step: Option<usize>,
) -> String {
    let message = hint.ask(step);
    set_marks(session, uri, start, hint.annotations(), Some(hint.clone()));
    message
}

fn set_marks(
    session: &Session,
    uri: &Url,
    start: usize,
    annotations: &Annotations,
    hint: Option<OpenHint>,
) {
    let (key, mut state) = (Key::of(uri), session.state.lock());
    let language =
        state.snapshot(&key).and_then(|it| Some(it.analysis.section_at(start)?.language()));
    if let (Some(document), Some(language)) = (state.documents.get_mut(&key), language) {
        document.marks = Marks { start, diagnostics: annotations.diagnostics(language), hint };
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
    if !session.editor.client().apply_edit {
        return Err(Error::new("this editor lets no server edit its text, so nothing was changed"));
    }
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

fn status(session: &Session, ShowPreview { uri, position }: &ShowPreview) -> Reply {
    let Context { snapshot, settings, .. } = session.context(uri).ok_or_else(not_open)?;
    let offset = from_proto::offset(&snapshot, position.unwrap_or_default());
    let section = snapshot.analysis.section_at(offset).ok_or_else(not_open)?;
    Ok(Some(section.status(settings.mode)?))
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
