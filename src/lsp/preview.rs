//! Our own requests, which give editors the content of their previews and dialogs.

use tower_lsp::jsonrpc::{self, Result};
use tower_lsp::lsp_types::Range;

use super::export;
use super::protocol::{ext, from_proto, to_proto, uri};
use super::session::{Context, Session, TIMEOUT};
use crate::ide::cells::{self, Description};
use crate::ide::inlays;
use crate::ide::preview::{self, Preview, Request, Subject};
use crate::puzzle::{Arrangement, Error, WrittenCell};
use crate::puzzles;

pub async fn preview(session: &Session, params: ext::PreviewParams) -> Result<Option<Preview>> {
    let uri = &params.text_document.uri;
    let subject = |Context { snapshot, .. }: &Context| match params.position {
        Some(position) if !snapshot.analysis.is_binary() => {
            Subject::At(from_proto::offset(snapshot, position))
        }
        _ => Subject::Numbered(params.index.unwrap_or(0)),
    };
    let is_pending = |context: &Context| {
        subject(context).section(&context.snapshot.analysis).is_some_and(|it| it.is_pending())
    };
    session.settle(uri, TIMEOUT, is_pending).await;
    let arrangement = if params.whole { Arrangement::Both } else { Arrangement::Parts };
    let context = session.context_or_disk(uri, arrangement).await.map_err(invalid)?;
    let Context { snapshot, settings, marks, .. } = &context;
    let with_scene = params.scene.unwrap_or(false);
    let request = Request {
        subject: subject(&context),
        side: params.side.unwrap_or_default(),
        mode: settings.mode,
        with_svg: params.svg.unwrap_or(!with_scene),
        with_scene,
        is_packed: params.whole && snapshot.analysis.is_binary(),
        marks,
    };
    let Some(mut preview) = preview::preview(&snapshot.analysis, &request) else { return Ok(None) };
    preview.version = snapshot.version;
    // Only open documents are searched and edited.
    preview.pending &= snapshot.version.is_some();
    preview.editable &= snapshot.version.is_some() && !uri::is_revision(uri);
    if snapshot.version.is_none() || uri::is_revision(uri) {
        preview.actions.clear();
    }
    Ok(Some(preview))
}

pub fn cell(session: &Session, params: &ext::CellParams) -> Option<Range> {
    let Context { snapshot, .. } = session.context(&params.text_document.uri)?;
    let span = cells::span(&snapshot.analysis, params.index, params.cell)?;
    Some(to_proto::range(&snapshot, span))
}

pub fn cells(session: &Session, params: &ext::CellsParams) -> Option<ext::Cells> {
    let Context { snapshot, .. } = session.context(&params.text_document.uri)?;
    let selection = cells::select(&snapshot.analysis, from_proto::span(&snapshot, params.range))?;
    let cell = |WrittenCell { place, span, value }| ext::Cell {
        cell: place,
        value,
        range: to_proto::range(&snapshot, span),
    };
    Some(ext::Cells {
        index: selection.index,
        version: snapshot.version,
        size: selection.last,
        cells: selection.cells.into_iter().map(cell).collect(),
    })
}

pub fn describe(session: &Session, params: &ext::CellParams) -> Option<Description> {
    let Context { snapshot, settings, .. } = session.context(&params.text_document.uri)?;
    cells::describe(&snapshot.analysis, params.index, params.cell, settings.mode)
}

pub fn overflow(session: &Session, params: &ext::OverflowParams) -> Vec<ext::Overflow> {
    let Some(context) = session.context(&params.text_document.uri) else { return Vec::new() };
    let Context { snapshot, settings, focus, .. } = context;
    let overflow = |spill: inlays::Spill| ext::Overflow {
        line: to_proto::position(&snapshot, spill.offset).line,
        rows: spill.rows,
    };
    inlays::spills(&snapshot.analysis, focus, &settings).into_iter().map(overflow).collect()
}

/// What is wrong with a starter's options, if anything.
pub fn check_options(params: ext::CheckOptionsParams) -> Result<Option<String>> {
    let starter = puzzles::language(&params.language).and_then(|it| it.starter(&params.action));
    let starter =
        starter.ok_or_else(|| jsonrpc::Error::invalid_params("there is no such starter"))?;
    let checked = (starter.check)(&from_proto::options(params.options));
    Ok(checked.err().map(|error| error.sentence()))
}

pub async fn export_name(session: &Session, params: ext::ExportNameParams) -> Result<String> {
    let uri = &params.text_document.uri;
    let context = session.context_or_disk(uri, params.what.arrangement()).await.map_err(invalid)?;
    Ok(export::Plan::new(&context.snapshot, &params.what).map_err(invalid)?.name)
}

fn invalid(error: Error) -> jsonrpc::Error {
    jsonrpc::Error::invalid_params(error.sentence())
}
