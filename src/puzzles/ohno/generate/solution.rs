//! Random solutions that make pleasant boards.

use crate::grid::Grid;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Color, Solution};
use crate::puzzles::ohno::hints::Difficulty;
use crate::puzzles::ohno::sight::true_clue;
use crate::rng::Rng;

/// Clues of one digit are easy to count, and let a board be written without spaces.
pub const MAX_CLUE: u16 = 9;
/// Views are cut down to that in stages from this length, longest first, which takes fewer reds.
const FIRST_CUT: u16 = 14;

/// A solution with the `fixed` colours, and mostly blue elsewhere.
pub fn draw(
    fixed: &Grid<Option<Color>>,
    difficulty: Difficulty,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Solution, GaveUp> {
    loop {
        let solution = sprinkle(fixed, difficulty, rng, budget)?;
        // Two in five, rounded so that a single cell may be red, as it must be.
        if reds(&solution) <= (2 * solution.cells().len() + 3) / 5 {
            return Ok(solution);
        }
    }
}

/// Random colours around the `fixed` ones, of which a blue turns red if it sees too many or none.
pub fn sprinkle(
    fixed: &Grid<Option<Color>>,
    difficulty: Difficulty,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Solution, GaveUp> {
    // Open boards make harder puzzles.
    let red_percent = match difficulty {
        Difficulty::Easy => 18,
        Difficulty::Medium => 16,
        Difficulty::Hard => 14,
        Difficulty::Expert => 8,
    };
    let mut color = || if rng.below(100) < red_percent { Color::Red } else { Color::Blue };
    let mut solution = fixed.map(|fixed| fixed.unwrap_or_else(&mut color));
    repair(&mut solution, rng, budget)?;
    Ok(solution)
}

pub fn reds(solution: &Solution) -> usize {
    solution.cells().iter().filter(|&&color| color == Color::Red).count()
}

/// Turns red the blues that see too many, and then those that see none.
fn repair(solution: &mut Solution, rng: &mut Rng, budget: &Budget) -> Result<(), GaveUp> {
    let mut cells: Vec<_> = solution.positions().collect();
    rng.shuffle(&mut cells);
    let mut keep_blue_if = |fits: &dyn Fn(u16) -> bool| {
        for chunk in cells.chunks(256) {
            budget.check()?;
            for &at in chunk {
                if true_clue(solution, at).is_some_and(|seen| !fits(seen)) {
                    solution[at] = Color::Red;
                }
            }
        }
        Ok(())
    };
    for longest in (MAX_CLUE..=FIRST_CUT).rev() {
        keep_blue_if(&|seen| seen <= longest)?;
    }
    keep_blue_if(&|seen| seen > 0)
}

/// Every red, and every blue with its number.
pub fn written_out(solution: &Solution, budget: &Budget) -> Result<Board, GaveUp> {
    let mut board = solution.map(|_| Cell::Red);
    for at in solution.positions() {
        budget.check()?;
        board[at] = true_clue(solution, at).map_or(Cell::Red, Cell::Clue);
    }
    Ok(board)
}
