//! The content of an editor's preview.

use serde::Serialize;

use super::cells;
use super::diagnostics::{self, Marks};
use super::hints::{OpenHint, ShownHint};
use super::scene::{self, Scene};
use crate::analysis::{self, Analysis, Section};
use crate::puzzle::{
    Budget, Contents, Entry, Group, IMPORT, Language, Mark, Mode, Place, Progress, Puzzle,
    Severity, Side, View,
};
use crate::render::svg;
use crate::text::Span;

const MAX_CELLS_OF_A_PROBLEM: usize = 256;
/// A picture of more cells would be too slow to send and draw on every keystroke.
const MAX_CELLS_PICTURED: usize = 256 * 256;

/// `docs/protocol.md` describes the fields.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SentPreview"))]
pub struct Preview {
    pub language: &'static str,
    pub index: usize,
    pub count: usize,
    pub whole: bool,
    pub title: Option<String>,
    pub status: String,
    pub lines: Vec<String>,
    pub marks: Vec<Mark>,
    pub svg: Option<String>,
    pub grid: Option<[usize; 2]>,
    pub pending: bool,
    pub version: Option<i32>,
    pub editable: bool,
    pub stale: bool,
    pub cursor: Option<Place>,
    #[serde(rename = "offers")]
    pub actions: Vec<Action>,
    #[serde(rename = "faults")]
    pub problems: Vec<Problem>,
    pub scene: Option<Scene>,
    pub game: Option<Progress>,
    pub hint: Option<ShownHint>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AvailableAction"))]
pub struct Action {
    action: &'static str,
    title: &'static str,
    group: Group,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Diagnostic"))]
pub struct Problem {
    cells: Vec<Place>,
    severity: Severity,
    code: &'static str,
    message: String,
}

pub struct Request<'a> {
    pub subject: Subject,
    pub side: Side,
    pub mode: Mode,
    pub with_svg: bool,
    pub with_scene: bool,
    pub is_packed: bool,
    pub marks: &'a Marks,
}

/// Which puzzle to show.
#[derive(Clone, Copy)]
pub enum Subject {
    /// The one at a cursor. Below the last puzzle, that one stays.
    At(usize),
    Numbered(usize),
}

impl Subject {
    pub fn index(self, analysis: &Analysis) -> usize {
        match self {
            Self::At(offset) => analysis.puzzles_up_to(offset).saturating_sub(1),
            Self::Numbered(index) => index,
        }
    }

    pub fn section(self, analysis: &Analysis) -> Option<&Section> {
        analysis.puzzles().nth(self.index(analysis))
    }
}

pub fn preview(analysis: &Analysis, request: &Request) -> Option<Preview> {
    let Request { subject, side, mode, .. } = *request;
    let section = subject.section(analysis)?;
    let mut preview = Preview {
        language: section.language().name,
        index: subject.index(analysis),
        count: analysis.puzzles().count(),
        whole: analysis.starts_with_scene() && subject.index(analysis) == 0,
        title: section.title().map(String::from),
        pending: section.is_pending() && (mode == Mode::Author || section.is_game()),
        stale: section.stale().is_some(),
        ..Preview::default()
    };
    preview.status = section.status(mode).unwrap_or_else(|error| error.sentence());
    let recovery = section.recovery().map(|recovery| recovery.action);
    if let Some(only) = recovery.or(section.is_imported().then_some(IMPORT)) {
        preview.actions.push(Action { action: only.id, title: only.title, group: only.group });
    } else if !analysis.is_binary()
        && let Ok(puzzle) = section.readable()
    {
        preview.editable = true;
        for it in puzzle.available_actions(mode) {
            preview.actions.push(Action {
                action: it.action.id,
                title: it.title,
                group: it.action.group,
            });
        }
    }
    preview.problems =
        analysis.problems(section, mode).iter().map(|it| problem(section, it)).collect();
    if request.marks.start == section.start {
        let marks = diagnostics::of_marks(analysis, request.marks);
        preview.problems.extend(marks.into_iter().map(|it| problem(section, it)));
        preview.hint = request.marks.hint.as_ref().map(OpenHint::shown);
    }
    let Some(shown) = section.stale().or(section.draft()) else { return Some(preview) };
    preview.game = shown.game();

    // A stale puzzle's offsets are those of another text.
    let cursor = match subject {
        Subject::At(offset) if !preview.stale && !section.is_imported() => {
            offset.checked_sub(section.start)
        }
        _ => None,
    };
    preview.cursor = cursor.and_then(|offset| cell_at(shown, offset));
    let view = View { mode, cursor, side, ..View::default() };
    let last = shown.cells().map(|cells| cells.last());
    let is_small = shown.cell_count() <= MAX_CELLS_PICTURED;
    if request.with_svg && is_small {
        preview.svg = Some(svg::draw(&shown.scene(view)).into_svg());
    }
    // A model's scene has a limit of its own, since only its surface is drawn.
    if request.with_scene && (is_small || last.is_some_and(|last| last.layer.is_some())) {
        preview.scene = scene::of(shown.scene(View::of(mode)), request.is_packed);
    }
    let grid =
        last.filter(|last| last.layer.is_none()).map(|last| [last.at.col + 1, last.at.row + 1]);
    let text = shown.ascii(view);
    Some(Preview { lines: text.lines, marks: text.marks, grid, ..preview })
}

/// A text's puzzles as SVG, as they are written and with no answer.
pub fn picture(language: &'static Language, text: &str) -> Option<String> {
    let analysis = Analysis::new(language, text.into(), None);
    let mut entries = Vec::new();
    for section in analysis.puzzles() {
        entries.push(Entry { puzzle: section.puzzle()?, title: section.title() });
    }
    if !(1..=MAX_CELLS_PICTURED)
        .contains(&entries.iter().map(|it| it.puzzle.cell_count().max(1)).sum())
    {
        return None;
    }
    let view = View { mode: Mode::Play, is_question: true, ..View::default() };
    let contents =
        Contents { guide: &language.guide, title: None, entries, view, budget: &Budget::spent };
    String::from_utf8(svg::write(&contents).ok()?.bytes).ok()
}

fn cell_at(puzzle: &dyn Puzzle, offset: usize) -> Option<Place> {
    let cells = puzzle.cells()?;
    if cells.written(Span::at(offset)).is_empty() { None } else { cells.nearest(offset) }
}

fn problem(section: &Section, problem: analysis::Problem) -> Problem {
    let analysis::Problem { diagnostic, severity, start } = problem;
    let mut spans = vec![diagnostic.span];
    if diagnostic.shared {
        spans.extend(diagnostic.related.iter().map(|label| label.span));
    }
    let in_section = |span: Span| {
        Span::new(start + span.start - section.start, start + span.end - section.start)
    };
    let cells =
        spans.into_iter().map(in_section).flat_map(|span| cells::overlapping(section, span));
    Problem {
        cells: cells.map(|cell| cell.place).take(MAX_CELLS_OF_A_PROBLEM).collect(),
        severity,
        code: diagnostic.rule.code,
        message: diagnostic.message.clone(),
    }
}
