//! Work that may be long. A job is data in and reports out, and shares nothing with the server.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::{self as lsp, Url};

use crate::analysis::{Analysis, Content, FileType, Section};
use crate::config::Config;
use crate::ide::diagnostics;
use crate::lsp::protocol::to_proto;
use crate::lsp::snapshot::Snapshot;
use crate::lsp::workspace::titles::{self, Title};
use crate::puzzle::{
    Arrangement, Budget, Depth, Error, Export, Findings, Mode, Options, Outcome, Side, View,
};
use crate::text::{ColumnUnit, base64};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JobId(pub u64);

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// Its name, since a worker may share no memory.
    pub file_type: String,
    /// How long the searches on one puzzle may take.
    pub time: Duration,
    pub work: Work,
}

#[derive(Serialize, Deserialize)]
pub enum Work {
    /// Goes on with the search of the puzzle in a section's text.
    Search {
        text: Arc<str>,
        known: Findings,
    },
    /// Finds the diagnostics of a file on disk. On its first turn, the time is for all of it.
    Check {
        file: Url,
        config: Arc<Config>,
        mode: Mode,
        unit: ColumnUnit,
        is_first_turn: bool,
    },
    Perform {
        text: String,
        config: Arc<Config>,
        offset: usize,
        known: Option<Findings>,
        action: String,
        options: Options,
    },
    Export {
        source: Source,
        index: Option<usize>,
        side: Side,
        format: String,
        solution: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Source {
    Text(String),
    Bytes(#[serde(with = "base64")] Vec<u8>, Arrangement),
}

/// Each but `Found` is its job's last.
#[derive(Serialize, Deserialize)]
pub enum Report {
    Found(Findings),
    Searched { is_complete: bool },
    Checked { diagnostics: Vec<lsp::Diagnostic>, titles: Vec<Title>, is_complete: bool },
    Unreadable(String),
    Performed(Result<Performed, Error>),
    Exported(Result<Export, Error>),
    Panicked,
}

#[derive(Serialize, Deserialize)]
pub struct Performed {
    /// Where the section starts that the outcome's spans count from.
    pub start: usize,
    pub outcome: Outcome,
}

/// The host's side of a running job.
pub trait Worker {
    /// It is spent after that time, or once the job is stopped.
    fn budget(&self, time: Duration) -> Budget;
    fn open(&self, file: &Url) -> io::Result<Box<dyn Read>>;
    fn report(&self, report: Report);
}

impl Job {
    pub fn run(self, worker: &dyn Worker) {
        let Self { file_type, time, work } = self;
        let file_type = FileType::named(&file_type).expect("the server is the same program");
        let budget = || worker.budget(time);
        worker.report(match work {
            Work::Search { text, known } => {
                let section =
                    Section::alone(file_type.language().expect("a search is of one puzzle"), text);
                let search = section.search().expect("the same text has the same search");
                search.learn(&known);
                let found = || worker.report(Report::Found(search.findings()));
                let is_complete = search.run(Depth::Everything, &budget(), &found).is_ok();
                Report::Searched { is_complete }
            }
            Work::Check { file, config, mode, unit, is_first_turn } => {
                match read(&file, file_type, worker) {
                    Ok(mut analysis) => {
                        analysis.config = config;
                        let is_complete = mode == Mode::Play
                            || search_file(&analysis, time, is_first_turn, worker);
                        let found = diagnostics::of_file(&analysis, mode, None);
                        let snapshot = Snapshot::new(file, None, analysis, unit);
                        let diagnostics = to_proto::diagnostics(&snapshot, found);
                        Report::Checked { diagnostics, titles: titles::of(&snapshot), is_complete }
                    }
                    Err(error) => Report::Unreadable(error.to_string()),
                }
            }
            Work::Perform { text, config, offset, known, action, options } => {
                let mut analysis = Analysis::new(file_type, text, None);
                analysis.config = config;
                let search = analysis.section_at(offset).and_then(Section::search);
                if let (Some(search), Some(known)) = (search, known) {
                    search.learn(&known);
                }
                let is_starter = analysis
                    .section_at(offset)
                    .is_some_and(|it| it.language().starter(&action).is_some());
                let options = if is_starter { options.or_any_seed() } else { options };
                let done = analysis.perform(offset, &action, &options, &budget);
                Report::Performed(
                    done.map(|(section, outcome)| Performed { start: section.start, outcome }),
                )
            }
            Work::Export { source, index, side, format, solution } => {
                let analysis = match source {
                    Source::Text(text) => Ok(Analysis::new(file_type, text, None)),
                    Source::Bytes(bytes, arrangement) => {
                        Analysis::of_bytes(file_type, &bytes, arrangement)
                    }
                };
                Report::Exported(analysis.and_then(|analysis| {
                    let view = View { side, wants_answer: solution, ..View::default() };
                    analysis.export(
                        index,
                        analysis.language_of(index)?.format(&format)?,
                        view,
                        &budget,
                    )
                }))
            }
        });
    }
}

/// A file that is binary, or gone already, has nothing to check.
fn read(file: &Url, file_type: FileType, worker: &dyn Worker) -> io::Result<Analysis> {
    match worker.open(file).and_then(|source| Content::read(source, file_type)) {
        Ok(Content::Text(analysis, _)) if !analysis.is_other_file() => Ok(analysis),
        Ok(_) => {
            tracing::debug!("skipped {file}: it is no puzzle text");
            Ok(Analysis::passed_over(file_type))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Analysis::passed_over(file_type)),
        Err(error) => Err(error),
    }
}

/// Says whether every search came to its end.
fn search_file(
    analysis: &Analysis,
    time: Duration,
    is_first_turn: bool,
    worker: &dyn Worker,
) -> bool {
    let whole_file = worker.budget(if is_first_turn { time } else { Duration::MAX });
    let raises_a_hint = analysis.config.raises_a_hint();
    let depth = if raises_a_hint { Depth::Everything } else { Depth::Cause };
    let mut is_complete = true;
    for search in analysis.sections.iter().filter_map(Section::search) {
        let budget = if is_first_turn { whole_file.clone() } else { worker.budget(time) };
        if search.run(depth, &budget, &|| {}).is_err() {
            if whole_file.check().is_err() {
                return false;
            }
            search.give_up();
            is_complete = false;
        }
    }
    is_complete
}
