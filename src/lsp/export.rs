//! `puzzleLsp.export`: writing a puzzle or a file in another format.

use std::io::ErrorKind;

use tower_lsp::lsp_types::ProgressToken;

use super::jobs::job::{Job, Report, Source, Work};
use super::jobs::progress::{await_job, failed};
use super::protocol::ext::{Export, Exported};
use super::protocol::from_proto;
use super::protocol::uri::{self, Key};
use super::session::{Context, Session};
use super::snapshot::Snapshot;
use crate::puzzle::{Error, Format};

pub struct Plan {
    format: &'static Format,
    /// Of the puzzle, unless it is of the whole file.
    index: Option<usize>,
    /// A pack `a` exports as `a.svg`, and its second puzzle as `a-2.svg`.
    pub name: String,
}

impl Plan {
    pub fn new(snapshot: &Snapshot, what: &Exported) -> Result<Self, Error> {
        let analysis = &snapshot.analysis;
        let position = if analysis.is_binary() { None } else { what.position };
        let at =
            position.map(|position| analysis.puzzles_up_to(from_proto::offset(snapshot, position)));
        let index = what.index.or(at.map(|number| number.saturating_sub(1)));
        let language = analysis.language_of(index)?;
        let plain = language.format(&what.format)?;
        let mut formats = language.tables.formats().into_iter();
        let format = formats
            .find(|it| (it.name, it.solution) == (plain.name, what.solution))
            .unwrap_or(plain);
        let mut name = (format.valid_name)(&uri::stem(&snapshot.uri));
        // The scene is the file itself, so its first part is number 1.
        let number = index.map_or(0, |index| index + 1 - usize::from(analysis.starts_with_scene()));
        if number > 0 && !format.is_for_packs && analysis.puzzles().nth(1).is_some() {
            name += &format!("-{number}");
        }
        Ok(Self { format, index, name: name + format.suffix })
    }
}

/// Says what was written.
pub async fn export(
    session: &Session,
    export: Export,
    token: Option<ProgressToken>,
) -> Result<String, Error> {
    let Export { uri, what, target, force, .. } = export;
    let Context { snapshot, settings, .. } =
        session.context_or_disk(&uri, what.arrangement()).await?;
    let (analysis, Plan { format, index, name }) =
        (&snapshot.analysis, Plan::new(&snapshot, &what)?);
    let target = target.unwrap_or_else(|| uri::beside(&uri, &name));
    if !session.host.is_file(&target) {
        return Err(Error::new("there is no folder to export to: save the file first"));
    }
    let path = uri::shown(&target);
    if Key::of(&target) == Key::of(&uri) || session.host.is_same_file(&target, &uri) {
        return Err(Error::new(format!("nothing was written, since {path} is the source itself")));
    }
    let source = match snapshot.version {
        Some(_) => analysis.check_text().map(|()| Source::Text(analysis.text.clone()))?,
        None => Source::Bytes(session.read(&uri).await?.1, what.arrangement()),
    };
    let (side, solution) = (what.side.unwrap_or_default(), what.solution);
    let work = Work::Export { source, index, side, format: what.format, solution };
    let job = Job { file_type: analysis.file_type.name().into(), time: settings.timeout, work };
    let Report::Exported(done) = await_job(session, &uri, job, "Export".into(), token).await?
    else {
        return Err(failed());
    };
    let export = done?;
    let mut sentences = vec![format!("Wrote {path}.")];
    sentences.extend(export.remarks(format, path.rsplit('/').next()));
    match session.host.write(&target, export.bytes, force).await {
        Ok(()) => Ok(sentences.join(" ")),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err(Error::new(format!("nothing was written, since {path} exists")))
        }
        Err(error) => Err(Error::new(format!("cannot write {path}: {error}"))),
    }
}
