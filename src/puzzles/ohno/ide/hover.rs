//! What a cell sees and still needs, and the solved board.

use super::info;
use crate::grid::{Direction, Pos};
use crate::puzzle::{Drawing, Hover, Mode};
use crate::puzzles::ohno::board::{Board, Cell};
use crate::puzzles::ohno::{Ohno, revealed_rows, sight};
use crate::syntax::grid::cell_mark;

pub fn hover(ohno: &Ohno, at: Option<Pos>, mode: Mode) -> Hover {
    let revealed = ohno.revealed(mode).filter(|_| !ohno.is_finished());
    let mut hover = Hover { cell: at.map(|at| ohno.text.span(at)), ..Hover::default() };
    if let Some(at) = at {
        hover.paragraphs.push(describe(ohno.board(), at, revealed.as_ref()));
        if ohno.is_given(at) {
            hover.paragraphs.push("A given: it is part of the puzzle.".into());
        }
    }
    // Beside the solved board, the status would only push it out of a small hover.
    if ohno.is_sound() && (at.is_none() || revealed.is_none()) {
        hover.paragraphs.push(info::status(ohno, mode));
    }
    let rows = match &revealed {
        Some(revealed) => revealed_rows(revealed),
        None if ohno.text.is_draft && mode == Mode::Author => ohno.written_rows(),
        None => Vec::new(),
    };
    hover.drawing = Drawing::around(rows, at.map(|at| cell_mark(ohno.board(), at)));
    hover
}

fn describe(board: &Board, at: Pos, revealed: Option<&Board>) -> String {
    let seen = Direction::ALL.map(|direction| sight::seen_toward(board, at, direction).count());
    let reach =
        Direction::ALL.map(|direction| sight::reachable_toward(board, at, direction).count());
    let (sees, room) = (by_direction(seen), by_direction(reach));
    let total: usize = seen.iter().sum();
    match board[at] {
        Cell::Red => "A red: it ends every line of sight that reaches it.".into(),
        Cell::Blue if total == 0 => "This blue sees no other yet, and needs at least 1.".into(),
        Cell::Blue => format!("This blue sees {sees}."),
        Cell::Undecided => {
            let fate = match revealed.map(|revealed| revealed[at].color()) {
                Some(Some(color)) => format!("This must be {}.", color.name()),
                Some(None) => "This is red in some solutions and blue in others.".into(),
                None => "Undecided.".into(),
            };
            match total {
                0 => fate,
                _ => format!("{fate} A blue here would see {sees}."),
            }
        }
        Cell::Clue(clue) => match usize::from(clue).checked_sub(total) {
            Some(0) => format!("This {clue} sees {sees}, and needs no more."),
            Some(more) => {
                format!("This {clue} sees {sees}, and needs {more} more. It has room for {room}.")
            }
            None => format!("This {clue} sees {sees}, which is too many."),
        },
    }
}

/// "3 (up 1, right 2)", or "none".
fn by_direction(counts: [usize; 4]) -> String {
    let mut parts = Vec::new();
    for (name, count) in ["up", "down", "left", "right"].into_iter().zip(counts) {
        if count > 0 {
            parts.push(format!("{name} {count}"));
        }
    }
    match counts.iter().sum::<usize>() {
        0 => "none".into(),
        total => format!("{total} ({})", parts.join(", ")),
    }
}
