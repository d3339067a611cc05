//! The content of an editor's preview.

use serde::Serialize;

use crate::analysis::{Analysis, Section};
use crate::language::{Mark, Mode, Picture, Side, View};

/// A picture of more cells would be too slow to send and draw on every keystroke.
const MOST_CELLS_PICTURED: usize = 256 * 256;

/// `docs/protocol.md` describes the fields.
#[derive(Default, Serialize)]
pub struct Preview {
    pub language: &'static str,
    pub index: usize,
    pub count: usize,
    pub title: Option<String>,
    pub status: String,
    pub lines: Vec<String>,
    pub marks: Vec<Mark>,
    pub svg: Option<String>,
    pub grid: Option<[usize; 2]>,
    pub pending: bool,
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

pub fn preview(analysis: &Analysis, subject: Subject, side: Side, mode: Mode) -> Option<Preview> {
    let section = subject.section(analysis)?;
    let mut preview = Preview {
        language: analysis.language.name,
        index: subject.index(analysis),
        count: analysis.puzzles().count(),
        title: section.title().map(String::from),
        pending: mode == Mode::Author && section.is_pending(),
        ..Preview::default()
    };
    let Some(puzzle) = section.puzzle() else {
        return Some(Preview { status: section.why_unreadable().sentence(), ..preview });
    };
    let cursor = match subject {
        Subject::At(offset) => offset.checked_sub(section.start),
        Subject::Numbered(_) => None,
    };
    let view = View { mode, cursor, side, is_cropped: false };
    if puzzle.cell_count() <= MOST_CELLS_PICTURED {
        preview.svg = Some(Picture::to_svg(&[puzzle.picture(view)]));
    }
    let text = puzzle.preview(view);
    let status = puzzle.status(mode);
    Some(Preview { status, lines: text.lines, marks: text.marks, grid: text.grid, ..preview })
}
