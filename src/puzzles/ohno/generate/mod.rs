//! New boards: draw a solution, write all of it down, and take away what logic can put back.

mod pattern;
mod solution;
#[cfg(test)]
mod tests;
mod thin;

pub use self::solution::{MAX_CLUE, sprinkle, written_out};
pub use self::thin::{Carved, is_unsightly};
use super::board::{Board, Color};
use super::hints::{self, Difficulty};
use super::symmetry::Symmetry;
use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No board of this size has this difficulty.
    Impossible,
    /// None turned up in a fixed number of tries. Another seed may find one.
    NotFound,
    /// All that turned up have a hint of too many steps.
    TooLong,
    /// The budget ran out.
    GaveUp,
}

/// What a new board should be like.
#[derive(Clone, Copy, Debug)]
pub struct Wanted<'a> {
    pub width: usize,
    pub height: usize,
    pub difficulty: Option<Difficulty>,
    /// The most steps that any of its hints may have.
    pub max_steps: Option<usize>,
    pub symmetry: Symmetry,
    /// Where the givens must be. It has the board's size and symmetry.
    pub pattern: Option<&'a Grid<bool>>,
}

impl Wanted<'_> {
    pub fn new(width: usize, height: usize, difficulty: Option<Difficulty>) -> Self {
        Self { width, height, difficulty, max_steps: None, symmetry: Symmetry::None, pattern: None }
    }
}

/// A board with exactly one solution. A limit on steps only passes boards over, so a seed's board
/// that is within the limit stays that seed's board.
///
/// The board depends on the arguments alone: the budget can end the work, but never steers it.
pub fn generate(wanted: Wanted, seed: u64, budget: &Budget) -> Result<Board, Failure> {
    let Wanted { width, height, difficulty, max_steps, symmetry, pattern } = wanted;
    if is_too_small(width, height, difficulty.unwrap_or(Difficulty::Easy)) {
        return Err(Failure::Impossible);
    }
    let mut generator = Generator { rng: Rng::new(seed), symmetry, budget };
    for _ in 0..tries(width, height) {
        let board = match (pattern, difficulty) {
            (Some(places), _) => pattern::fit(places, difficulty, &mut generator.rng, budget)?
                .ok_or(Failure::NotFound)?,
            (None, None) => generator.attempt(width, height, Difficulty::Medium)?.board,
            (None, Some(Difficulty::Expert)) if width * height > MAX_LUCKY_EXPERT => {
                generator.around_expert_corner(width, height)?.board
            }
            (None, Some(difficulty)) => generator.find(width, height, difficulty)?.board,
        };
        match max_steps {
            Some(most) if !hints::is_told_within(&board, most, budget)? => {}
            _ => return Ok(board),
        }
    }
    Err(Failure::TooLong)
}

fn tries(width: usize, height: usize) -> usize {
    MIN_TRIES.max(CELLS_TRIED / (width * height))
}

/// How many cells to try before giving up. Small boards are seldom difficult, but cheap.
const CELLS_TRIED: usize = 100_000;
const MIN_TRIES: usize = 8;
/// Thinning looks only nearby, so the larger a board, the more it leaves that lets hard steps get
/// round an expert one. Past this many cells, luck takes too long.
const MAX_LUCKY_EXPERT: usize = 15 * 15;
const CORNER_SIDE: usize = 9;

struct Generator<'a> {
    rng: Rng,
    symmetry: Symmetry,
    budget: &'a Budget,
}

impl Generator<'_> {
    fn find(&mut self, width: usize, height: usize, wanted: Difficulty) -> Result<Carved, Failure> {
        for _ in 0..tries(width, height) {
            let puzzle = self.attempt(width, height, wanted)?;
            if puzzle.difficulty(self.budget)? == wanted {
                return Ok(puzzle);
            }
        }
        Err(Failure::NotFound)
    }

    /// A puzzle that is no harder than `ceiling`, and may well be easier.
    fn attempt(
        &mut self,
        width: usize,
        height: usize,
        ceiling: Difficulty,
    ) -> Result<Carved, GaveUp> {
        let unfixed = Grid::filled(width, height, None);
        let solution = solution::draw(&unfixed, ceiling, &mut self.rng, self.budget)?;
        let board = written_out(&solution, self.budget)?;
        let cells: Vec<_> = board.positions().collect();
        let full = Carved { board, solution };
        full.thinned(&cells, self.symmetry, ceiling, &mut self.rng, self.budget)
    }

    /// A hard board with a small expert one in its corner, behind reds that let no help through.
    /// A symmetry repeats it in another corner.
    fn around_expert_corner(&mut self, width: usize, height: usize) -> Result<Carved, Failure> {
        let symmetry = self.symmetry;
        let (room_across, room_down) = match symmetry {
            Symmetry::None => (width, height),
            Symmetry::Rotate if height > width => (width, (height - 1) / 2),
            Symmetry::Rotate | Symmetry::Mirror => ((width - 1) / 2, height),
            Symmetry::Flip | Symmetry::All => ((width - 1) / 2, (height - 1) / 2),
        };
        if is_too_small(room_across, room_down, Difficulty::Expert) {
            return Err(Failure::NotFound);
        }
        let fit = |side: usize, across| side.min(CORNER_SIDE.max(CORNER_SIDE.pow(2) / across));
        let (cols, rows) = (fit(room_across, room_down), fit(room_down, room_across));
        self.symmetry = Symmetry::None;
        let corner = self.find(cols, rows, Difficulty::Expert)?;
        self.symmetry = symmetry;

        let whole = Grid::filled(width, height, ());
        let image_within = |at: Pos, rows: usize, cols: usize| {
            symmetry.orbit(&whole, at).into_iter().find(|it| it.row < rows && it.col < cols)
        };
        let in_corner = Grid::from_fn(width, height, |at| image_within(at, rows, cols));
        let fixed = Grid::from_fn(width, height, |at| match in_corner[at] {
            Some(image) => Some(corner.solution[image]),
            None => image_within(at, rows + 1, cols + 1).map(|_| Color::Red),
        });

        let solution = solution::draw(&fixed, Difficulty::Hard, &mut self.rng, self.budget)?;
        let board = written_out(&solution, self.budget)?
            .zip_with(&in_corner, |&cell, image| image.map_or(cell, |image| corner.board[image]));
        let rest: Vec<_> = board.positions().filter(|&at| in_corner[at].is_none()).collect();
        let full = Carved { board, solution };
        Ok(full.thinned(&rest, symmetry, Difficulty::Hard, &mut self.rng, self.budget)?)
    }
}

/// The sizes that the tests show, by trying every board, to have none of this difficulty.
fn is_too_small(width: usize, height: usize, difficulty: Difficulty) -> bool {
    let size = (width.min(height), width.max(height));
    match difficulty {
        Difficulty::Easy => matches!(size, (0, _)),
        Difficulty::Medium => matches!(size, (0, _) | (1, ..=8) | (2, ..=4) | (3, 3)),
        Difficulty::Hard => matches!(size, (0, _) | (1, ..=7) | (2, 2)),
        Difficulty::Expert => width * height <= 9,
    }
}

impl From<GaveUp> for Failure {
    fn from(GaveUp: GaveUp) -> Self {
        Self::GaveUp
    }
}
