//! Our own requests, which give editors the content of their previews and dialogs.

use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::Range;

use super::session::{Context, PATIENCE, Session};
use super::{commands, ext, from_proto, to_proto};
use crate::features::inlays;
use crate::features::preview::{self, Preview, Subject};
use crate::grid::Pos;
use crate::language::Refusal;
use crate::puzzles;

pub async fn preview(session: &Session, params: ext::PreviewParams) -> Result<Option<Preview>> {
    let uri = &params.text_document.uri;
    let subject = |Context { snapshot, .. }: &Context| match params.position {
        Some(position) if !snapshot.analysis.is_imported() => {
            Subject::At(from_proto::offset(snapshot, position))
        }
        _ => Subject::Numbered(params.index.unwrap_or(0)),
    };
    let is_pending = |context: &Context| {
        subject(context).section(&context.snapshot.analysis).is_some_and(|it| it.is_pending())
    };
    session.settle(uri, PATIENCE, is_pending).await;
    let context = session.context_or_disk(uri).await.map_err(invalid)?;
    let Context { snapshot, settings, .. } = &context;
    let side = params.side.unwrap_or_default();
    let mut preview = preview::preview(&snapshot.analysis, subject(&context), side, settings.mode);
    // Only open documents are searched.
    if let (Some(preview), None) = (&mut preview, snapshot.version) {
        preview.pending = false;
    }
    Ok(preview)
}

pub fn cell(session: &Session, params: &ext::CellParams) -> Option<Range> {
    let Context { snapshot, .. } = session.context(&params.text_document.uri)?;
    let section = snapshot.analysis.puzzles().nth(params.index)?;
    let [row, col] = params.cell;
    let span = section.draft()?.cell_span(Pos::new(row.checked_sub(1)?, col.checked_sub(1)?))?;
    Some(to_proto::range(&snapshot, span.shifted(section.start)))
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
    let starter = starter.ok_or_else(|| Error::invalid_params("there is no such starter"))?;
    let checked = (starter.check)(&from_proto::options(params.options));
    Ok(checked.err().map(|refusal| refusal.sentence()))
}

pub async fn export_name(session: &Session, params: ext::ExportNameParams) -> Result<String> {
    let uri = &params.text_document.uri;
    let Context { snapshot, .. } = session.context_or_disk(uri).await.map_err(invalid)?;
    let language = snapshot.analysis.language;
    let plain = language.exporter(&params.format).map_err(invalid)?;
    let mut exporters = language.exporters.iter();
    let exporter = exporters.find(|it| (it.format, it.solution) == (plain.format, params.solution));
    let offset = params.position.map(|position| from_proto::offset(&snapshot, position));
    Ok(commands::export_name(uri, &snapshot.analysis, offset, exporter.unwrap_or(plain)))
}

fn invalid(refusal: Refusal) -> Error {
    Error::invalid_params(refusal.sentence())
}
