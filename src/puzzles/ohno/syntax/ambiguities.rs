//! Boards that make more sense read another way: flattened to a line, or appended to another.

use crate::grid::Grid;
use crate::puzzle::rules::OTHER_READING;
use crate::puzzle::{Budget, Diagnostic, Error, Fix, Report};
use crate::puzzles::ohno::board::Board;
use crate::puzzles::ohno::solver::{self, Verdict};
use crate::puzzles::ohno::{Ohno, sight};

/// A board of fewer rows is not taken for one of its own.
const MIN_ROWS: usize = 3;
/// The search for appended boards runs while an editor waits.
const CHECKS_FOR_SEAMS: usize = 200;
const MAX_CELLS_SEARCHED: usize = 4096;

/// What a board may be meant as.
struct Suggestion {
    /// A sentence without its full stop.
    advice: String,
    fix: Fix,
}

/// Warns of a likelier reading, unless the verdict's own diagnostic does.
pub fn report(ohno: &Ohno, report: &mut Report) {
    if ohno.text.is_draft || ohno.game.is_some() {
        return;
    }
    let suggestion = match ohno.analysis.verdict.get() {
        _ if !ohno.is_sound() => flattened(ohno).or_else(|| appended(ohno)),
        Some(Verdict::None) => flattened(ohno),
        Some(Verdict::Multiple(..)) if ohno.board().height() == 1 && ohno.board().width() > 9 => {
            flattened(ohno)
        }
        Some(Verdict::Unique(_)) => appended(ohno),
        _ => None,
    };
    if let Some(Suggestion { advice, fix }) = suggestion {
        report.push(Diagnostic::new(OTHER_READING, ohno.text.first_row(), advice).fixes([fix]));
    }
}

/// A verdict's diagnostic, with advice if the board may be several.
pub fn advised(ohno: &Ohno, mut problem: Diagnostic) -> Diagnostic {
    if let Some(Suggestion { advice, fix }) = appended(ohno) {
        problem.message += &format!(". {advice}");
        problem.fixes.insert(0, fix);
    }
    problem
}

/// The same advice, for an error.
pub fn explained(ohno: &Ohno, error: Error) -> Error {
    match appended(ohno) {
        Some(Suggestion { advice, .. }) => Error::new(format!("{error}. {advice}")),
        None => error,
    }
}

fn appended(ohno: &Ohno) -> Option<Suggestion> {
    let (width, height) = (ohno.board().width(), ohno.board().height());
    if width == height || ohno.game.is_some() || ohno.text.has_size_line() {
        return None;
    }
    let seams = ohno.seams.get_or_init(|| seams(ohno));
    let (count, rows) = (seams.len() + 1, *seams.first()?);
    let size = if rows * count == height { format!(" of {width}×{rows}") } else { String::new() };
    let edits = Vec::from_iter(seams.iter().map(|&row| ohno.text.separator_above(row)));
    Some(Suggestion {
        advice: format!("If this is {count} boards{size}, put `===` between them"),
        fix: Fix::new(format!("Split into {count} boards with `===`"), edits),
    })
}

/// The first rows of all boards but the first. Squares need only be plausible, unless the whole has
/// one solution. Other shapes must each have one.
fn seams(ohno: &Ohno) -> Vec<usize> {
    let (board, budget) = (ohno.board(), Budget::of_checks(CHECKS_FOR_SEAMS));
    let (width, height) = (board.width(), board.height());
    let part = |top: usize, end: usize| {
        Grid::from_cells(width, end - top, board.cells()[top * width..end * width].into())
    };
    let is_unique = |part: &Board| {
        part.cells().len() <= MAX_CELLS_SEARCHED
            && is_plausible(part)
            && matches!(solver::verdict(part, &budget), Ok(Verdict::Unique(_)))
    };
    let is_whole_unique = matches!(ohno.analysis.verdict.get(), Some(Verdict::Unique(_)));
    if width >= MIN_ROWS && height % width == 0 {
        let mut squares = (0..height).step_by(width).map(|top| part(top, top + width));
        if squares.all(|it| if is_whole_unique { is_unique(&it) } else { is_plausible(&it) }) {
            return (width..height).step_by(width).collect();
        }
    }
    let (mut seams, mut top) = (Vec::new(), 0);
    if is_whole_unique || board.cells().len() > MAX_CELLS_SEARCHED {
        return seams;
    }
    for end in MIN_ROWS..=height.saturating_sub(MIN_ROWS) {
        if end - top >= MIN_ROWS && is_unique(&part(top, end)) {
            seams.push(end);
            top = end;
            if is_unique(&part(top, height)) {
                return seams;
            }
        }
    }
    Vec::new()
}

fn flattened(ohno: &Ohno) -> Option<Suggestion> {
    let grids = ohno.text.folded().filter(|grids| grids.iter().all(is_plausible))?;
    let edits = ohno.text.unfold(&grids);
    let side = grids[0].width();
    let (advice, title) = match grids.len() {
        1 => ("This line is read as one row, but it could be", "Make it"),
        _ => ("These lines are read as one board, but each could be", "Make each line"),
    };
    let fix = Fix::new(format!("{title} a {side}×{side} board"), edits);
    Some(Suggestion { advice: format!("{advice} a {side}×{side} board"), fix })
}

/// It has a clue, and breaks no rule.
fn is_plausible(board: &Board) -> bool {
    board.cells().iter().any(|cell| cell.is_clue()) && sight::violations(board).next().is_none()
}
