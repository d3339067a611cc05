//! The content of an editor's preview.

use serde::Serialize;

use super::cells;
use super::diagnostics::{self, Marks};
use super::hints::{OpenHint, ShownHint};
use crate::analysis::{self, Analysis, Section};
use crate::puzzle::{Group, Mark, Mode, Place, Progress, Scene, SceneShown, Severity, Side, View};
use crate::text::Span;

const MAX_CELLS_OF_A_PROBLEM: usize = 256;
/// A picture of more cells would be too slow to send and draw on every keystroke.
const MAX_CELLS_PICTURED: usize = 256 * 256;

/// `docs/protocol.md` describes the fields.
#[derive(Default, Serialize)]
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
    pub offers: Vec<Offered>,
    #[serde(rename = "faults")]
    pub problems: Vec<Problem>,
    pub scene: Option<Scene>,
    pub game: Option<Progress>,
    pub hint: Option<ShownHint>,
}

#[derive(Serialize)]
pub struct Offered {
    action: &'static str,
    title: &'static str,
    group: Group,
}

#[derive(Serialize)]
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
        language: analysis.language.name,
        index: subject.index(analysis),
        count: analysis.puzzles().count(),
        whole: analysis.scene() == Some(SceneShown::First) && subject.index(analysis) == 0,
        title: section.title().map(String::from),
        pending: mode == Mode::Author && section.is_pending(),
        stale: section.stale().is_some(),
        ..Preview::default()
    };
    match section.readable() {
        Ok(puzzle) => {
            preview.status = puzzle.status(mode);
            preview.editable = !analysis.is_imported();
            for offer in puzzle.offers(mode) {
                let (action, group) = (offer.action.id, offer.action.group);
                preview.offers.push(Offered { action, title: offer.title, group });
            }
        }
        Err(error) => preview.status = error.sentence(),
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
        Subject::At(offset) if !preview.stale => {
            offset.checked_sub(section.start).map(|offset| section.puzzle_offset(offset))
        }
        _ => None,
    };
    let is_on_cell = |&offset: &usize| !shown.cells().written(Span::at(offset)).is_empty();
    preview.cursor = cursor.filter(is_on_cell).and_then(|offset| shown.cells().nearest(offset));
    let view = View { mode, cursor, side, is_cropped: false };
    let is_small = shown.cell_count() <= MAX_CELLS_PICTURED;
    if request.with_svg && is_small {
        preview.svg = Some(shown.picture(view).into_svg());
    }
    // A model's scene has a limit of its own, since only its surface is drawn.
    if request.with_scene && (is_small || shown.cells().last().layer.is_some()) {
        preview.scene = if request.is_packed { shown.packed_scene() } else { shown.scene(mode) };
    }
    let text = shown.preview(view);
    Some(Preview { lines: text.lines, marks: text.marks, grid: text.grid, ..preview })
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
