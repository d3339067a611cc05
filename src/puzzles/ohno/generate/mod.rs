//! New boards: draw a solution, write all of it down, and take away what logic can put back.

mod dice;
mod solution;
#[cfg(test)]
mod tests;
mod thin;

use self::dice::Dice;
use super::board::{Board, Color, Solution};
use super::logic::{self, Difficulty};
use crate::grid::{Grid, Pos};
use crate::language::{Budget, GaveUp};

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
pub struct Wanted {
    pub width: usize,
    pub height: usize,
    pub difficulty: Option<Difficulty>,
    /// The most steps that any of its hints may have.
    pub max_steps: Option<usize>,
}

impl Wanted {
    pub fn new(width: usize, height: usize, difficulty: Option<Difficulty>) -> Self {
        Self { width, height, difficulty, max_steps: None }
    }
}

/// A board with exactly one solution. A limit on steps only passes boards over, so a seed's board
/// that is within the limit stays that seed's board.
///
/// The board depends on the arguments alone: the budget can end the work, but never steers it.
pub fn generate(wanted: Wanted, seed: u64, budget: &Budget) -> Result<Board, Failure> {
    let Wanted { width, height, difficulty, max_steps } = wanted;
    if is_too_small(width, height, difficulty.unwrap_or(Difficulty::Easy)) {
        return Err(Failure::Impossible);
    }
    let mut generator = Generator { dice: Dice::new(seed), budget };
    for _ in 0..tries(width, height) {
        let Puzzle { board, .. } = match difficulty {
            None => generator.attempt(width, height, Difficulty::Medium)?,
            Some(Difficulty::Expert) if width * height > LARGEST_LUCKY_EXPERT => {
                generator.around_expert_corner(width, height)?
            }
            Some(difficulty) => generator.find(width, height, difficulty)?,
        };
        match max_steps {
            Some(most) if !logic::is_told_within(&board, most, budget)? => {}
            _ => return Ok(board),
        }
    }
    Err(Failure::TooLong)
}

fn tries(width: usize, height: usize) -> usize {
    FEWEST_TRIES.max(CELLS_TRIED / (width * height))
}

/// How many cells to try before giving up. Small boards are seldom difficult, but cheap.
const CELLS_TRIED: usize = 100_000;
const FEWEST_TRIES: usize = 8;
/// Thinning looks only nearby, so the larger a board, the more it leaves that lets hard steps get
/// round an expert one. Past this many cells, luck takes too long.
const LARGEST_LUCKY_EXPERT: usize = 15 * 15;
const CORNER_SIDE: usize = 9;

/// A board and its only solution.
struct Puzzle {
    board: Board,
    solution: Solution,
}

struct Generator<'a> {
    dice: Dice,
    budget: &'a Budget,
}

impl Generator<'_> {
    fn find(&mut self, width: usize, height: usize, wanted: Difficulty) -> Result<Puzzle, Failure> {
        for _ in 0..tries(width, height) {
            let puzzle = self.attempt(width, height, wanted)?;
            if logic::difficulty(&puzzle.board, &puzzle.solution, self.budget)? == wanted {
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
    ) -> Result<Puzzle, GaveUp> {
        let unfixed = Grid::filled(width, height, None);
        let solution = solution::draw(&unfixed, ceiling, &mut self.dice, self.budget)?;
        let board = solution::written_out(&solution, self.budget)?;
        let mut order: Vec<_> = board.positions().collect();
        self.dice.shuffle(&mut order);
        if ceiling == Difficulty::Expert {
            thin::put_telling_givens_first(&board, &mut order, &mut self.dice);
        }
        thin::thin(Puzzle { board, solution }, &order, ceiling, self.budget)
    }

    /// A hard board with a small expert one in its corner, behind reds that let no help through.
    fn around_expert_corner(&mut self, width: usize, height: usize) -> Result<Puzzle, Failure> {
        let fit = |side: usize, across| side.min(CORNER_SIDE.max(CORNER_SIDE.pow(2) / across));
        let (cols, rows) = (fit(width, height), fit(height, width));
        let corner = self.find(cols, rows, Difficulty::Expert)?;
        let inside = |at: Pos| at.row < rows && at.col < cols;
        let fixed = Grid::from_fn(width, height, |at| match inside(at) {
            true => Some(corner.solution[at]),
            false => (at.row <= rows && at.col <= cols).then_some(Color::Red),
        });

        let solution = solution::draw(&fixed, Difficulty::Hard, &mut self.dice, self.budget)?;
        let mut board = solution::written_out(&solution, self.budget)?;
        for (at, &cell) in corner.board.iter() {
            board[at] = cell;
        }
        let mut order: Vec<_> = board.positions().filter(|&at| !inside(at)).collect();
        self.dice.shuffle(&mut order);
        Ok(thin::thin(Puzzle { board, solution }, &order, Difficulty::Hard, self.budget)?)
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
