//! One search that answers many questions about a board, and keeps what it learns between them.

use fastrand::Rng;

use super::layout::{Layout, blue};
use crate::cdcl::{Engine, Lit};
use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Color, Solution, blanked};

/// A board's fixed givens, and a stack of assumed ones on top of them.
pub struct Solver<'a> {
    engine: Engine<'a, Layout>,
    /// For each assumed given, how many of the engine's assumptions come before its own.
    starts: Vec<usize>,
}

/// More than any cell can see, yet small enough for a literal.
const TOO_MANY: u16 = 511;

impl<'a> Solver<'a> {
    pub fn new(board: &Board, budget: &'a Budget) -> Result<Self, GaveUp> {
        Self::without(board, &[], budget)
    }

    /// A search in which the givens at `loose` hold only while they are assumed.
    pub fn without(board: &Board, loose: &[Pos], budget: &'a Budget) -> Result<Self, GaveUp> {
        let layout = Layout::new(board, budget)?;
        let mut engine = Engine::new(&layout.maxima(), layout, budget)?;
        let fixed = blanked(board, loose);
        for (at, &given) in fixed.iter().filter(|(_, given)| **given != Cell::Undecided) {
            for lit in literals(engine.rules(), at, given) {
                engine.require(lit)?;
            }
        }
        engine.start()?;
        Ok(Self { engine, starts: Vec::new() })
    }

    /// Assumes a colour anywhere, or a number where the board has a clue.
    pub fn assume(&mut self, at: Pos, given: Cell) {
        self.starts.push(self.engine.assumptions().len());
        for lit in literals(self.engine.rules(), at, given) {
            self.engine.assume(lit);
        }
    }

    /// How many givens are assumed.
    pub fn depth(&self) -> usize {
        self.starts.len()
    }

    /// Keeps only the first `depth` assumed givens.
    pub fn retract_to(&mut self, depth: usize) {
        if let Some(&start) = self.starts.get(depth) {
            self.engine.retract_to(start);
            self.starts.truncate(depth);
        }
    }

    pub fn is_solvable(&mut self) -> Result<bool, GaveUp> {
        self.engine.solve()
    }

    /// The solution that [`Self::is_solvable`] has just found.
    pub fn solution(&self) -> Solution {
        let layout = self.engine.rules();
        Grid::from_fn(layout.width(), layout.height(), |at| self.color(at))
    }

    /// A cell of that solution.
    pub fn color(&self, at: Pos) -> Color {
        let is_blue = self.engine.holds(blue(self.engine.rules().cell(at)));
        if is_blue { Color::Blue } else { Color::Red }
    }

    /// When [`Self::is_solvable`] has just said no: the depths, in order, of the assumed givens
    /// that it needed for that.
    pub fn culprits(&mut self) -> Vec<usize> {
        let core = self.engine.core().into_iter();
        let mut depths: Vec<usize> =
            core.map(|index| self.starts.partition_point(|&start| start <= index) - 1).collect();
        depths.dedup();
        depths
    }

    /// Whether some solution contradicts a given that is loose and not assumed.
    pub fn can_break(&mut self, at: Pos, given: Cell) -> Result<bool, GaveUp> {
        let start = self.engine.assumptions().len();
        for lit in literals(self.engine.rules(), at, given) {
            self.engine.assume(!lit);
            let is_solvable = self.engine.solve()?;
            self.engine.retract_to(start);
            if is_solvable {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Makes the next search try this colour first.
    pub fn prefer(&mut self, at: Pos, color: Color) {
        for lit in literals(self.engine.rules(), at, color.into()) {
            self.engine.prefer(lit);
        }
    }

    /// Makes the next search start from somewhere else.
    pub fn scatter(&mut self, rng: &mut Rng) {
        // The greater of two draws leans to blue, as boards do.
        self.engine.prefer_each(|values| rng.i32(values.clone()).max(rng.i32(values)));
    }

    /// The work done so far. Unlike time, it is the same on every run.
    pub fn effort(&self) -> usize {
        self.engine.steps()
    }

    /// Shows `visit` each solution once, for as long as it returns true.
    ///
    /// It walks the tree of the engine's own decisions, so no solution needs to be remembered.
    pub fn enumerate(mut self, mut visit: impl FnMut(&Self) -> bool) -> Result<(), GaveUp> {
        // The assumptions whose other side is still to be searched.
        let mut forks = Vec::new();
        loop {
            if self.engine.solve()? {
                if !visit(&self) {
                    return Ok(());
                }
                forks.extend(self.engine.assume_decisions());
            }
            let Some(fork) = forks.pop() else { return Ok(()) };
            let searched = self.engine.assumptions()[fork];
            self.engine.retract_to(fork);
            self.engine.assume(!searched);
        }
    }
}

/// All that a given states.
fn literals(layout: &Layout, at: Pos, given: Cell) -> impl Iterator<Item = Lit> + use<> {
    let blue = blue(layout.cell(at));
    let lits = match given {
        Cell::Undecided => [None; 3],
        Cell::Red => [Some(!blue), None, None],
        Cell::Blue => [Some(blue), None, None],
        Cell::Clue(number) => {
            let (total, number) = (layout.sight_at(at).total(), number.min(TOO_MANY).into());
            [blue, total.at_most(number), total.at_least(number)].map(Some)
        }
    };
    lits.into_iter().flatten()
}
