//! What the searches have found out about one board.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::board::{Board, Cell, Color, Solution};
use super::logic::{self, Difficulty};
use super::setting::{self, Repair};
use super::solver::{self, Verdict};
use crate::grid::{Grid, Pos};
use crate::language::{Budget, Depth, Findings, GaveUp, Search, SearchId};

/// Solutions are counted this far.
pub const MOST_COUNTED: usize = 100;

/// Each result is filled in once: by the method of the same name, or from another's findings.
pub struct Study {
    id: SearchId,
    pub board: Board,
    /// The unfinished board that this finished one was just made from, to step through its solutions.
    pub origin: OnceLock<Board>,
    pub verdict: OnceLock<Verdict>,
    pub clash: OnceLock<Vec<Pos>>,
    pub repairs: OnceLock<Vec<Repair>>,
    pub forced: OnceLock<Grid<Option<Color>>>,
    pub count: OnceLock<usize>,
    pub difficulty: OnceLock<Difficulty>,
    pub redundant: OnceLock<Vec<Pos>>,
    gave_up: AtomicBool,
}

/// A study's results, on their way to or from a worker.
#[derive(Serialize, Deserialize)]
struct Results {
    origin: Option<Board>,
    verdict: Option<Verdict>,
    clash: Option<Vec<Pos>>,
    repairs: Option<Vec<Repair>>,
    forced: Option<Grid<Option<Color>>>,
    count: Option<usize>,
    difficulty: Option<Difficulty>,
    redundant: Option<Vec<Pos>>,
}

/// One result of the search. Which ones a board needs depends on its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Verdict,
    Clash,
    Repairs,
    Forced,
    Count,
    Difficulty,
    Redundant,
}

impl Study {
    pub fn new(board: Board) -> Self {
        Self {
            id: SearchId::unique(),
            board,
            origin: OnceLock::new(),
            verdict: OnceLock::new(),
            clash: OnceLock::new(),
            repairs: OnceLock::new(),
            forced: OnceLock::new(),
            count: OnceLock::new(),
            difficulty: OnceLock::new(),
            redundant: OnceLock::new(),
            gave_up: AtomicBool::new(false),
        }
    }

    pub fn verdict(&self, budget: &Budget) -> Result<&Verdict, GaveUp> {
        once(&self.verdict, || solver::verdict(&self.board, budget))
    }

    pub fn clash(&self, budget: &Budget) -> Result<&Vec<Pos>, GaveUp> {
        once(&self.clash, || setting::clash(&self.board, budget))
    }

    fn repairs(&self, budget: &Budget) -> Result<&Vec<Repair>, GaveUp> {
        once(&self.repairs, || {
            let repairs = setting::repairs(&self.board, self.clash(budget)?, budget);
            // An empty list from a search that was cut short does not mean that there are none.
            if repairs.is_empty() {
                budget.check()?;
            }
            Ok(repairs)
        })
    }

    pub fn forced(
        &self,
        known: [&Solution; 2],
        budget: &Budget,
    ) -> Result<&Grid<Option<Color>>, GaveUp> {
        once(&self.forced, || solver::forced(&self.board, &known.map(Solution::clone), budget))
    }

    pub fn count(&self, budget: &Budget) -> Result<&usize, GaveUp> {
        once(&self.count, || solver::count(&self.board, MOST_COUNTED, budget))
    }

    pub fn difficulty(&self, solution: &Solution, budget: &Budget) -> Result<&Difficulty, GaveUp> {
        once(&self.difficulty, || logic::difficulty(&self.board, solution, budget))
    }

    pub fn redundant(&self, solution: &Solution, budget: &Budget) -> Result<&Vec<Pos>, GaveUp> {
        once(&self.redundant, || setting::redundant(&self.board, solution, budget))
    }

    /// The redundant givens that are known and worth pointing out.
    pub fn shown_redundant(&self) -> &[Pos] {
        match self.redundant.get() {
            Some(redundant) if self.is_being_set() => redundant,
            _ => &[],
        }
    }

    /// Setters give numbers and reds, so a plain blue shows that someone is playing.
    fn is_being_set(&self) -> bool {
        let cells = self.board.cells();
        cells.contains(&Cell::Undecided) && !cells.contains(&Cell::Blue)
    }

    /// The step that time ran out on.
    pub fn abandoned_step(&self) -> Option<Step> {
        if self.gave_up.load(Ordering::Relaxed) { self.next_step() } else { None }
    }

    fn next_step(&self) -> Option<Step> {
        let Some(verdict) = self.verdict.get() else { return Some(Step::Verdict) };
        match verdict {
            Verdict::None if self.clash.get().is_none() => Some(Step::Clash),
            Verdict::None if self.repairs.get().is_none() => Some(Step::Repairs),
            Verdict::Multiple(..) if self.forced.get().is_none() => Some(Step::Forced),
            Verdict::Multiple(..) if self.count.get().is_none() => Some(Step::Count),
            Verdict::Unique(_) if self.difficulty.get().is_none() => Some(Step::Difficulty),
            Verdict::Unique(_) if self.redundant.get().is_none() && self.is_being_set() => {
                Some(Step::Redundant)
            }
            _ => None,
        }
    }

    fn take(&self, step: Step, budget: &Budget) -> Result<(), GaveUp> {
        match (step, self.verdict(budget)?) {
            (Step::Clash, _) => self.clash(budget).map(drop),
            (Step::Repairs, _) => self.repairs(budget).map(drop),
            (Step::Count, _) => self.count(budget).map(drop),
            (Step::Forced, Verdict::Multiple(a, b)) => self.forced([a, b], budget).map(drop),
            (Step::Difficulty, Verdict::Unique(solution)) => {
                self.difficulty(solution, budget).map(drop)
            }
            (Step::Redundant, Verdict::Unique(solution)) => {
                self.redundant(solution, budget).map(drop)
            }
            _ => Ok(()),
        }
    }
}

impl Search for Study {
    fn id(&self) -> SearchId {
        self.id
    }

    fn run(&self, depth: Depth, budget: &Budget, found: &dyn Fn()) -> Result<(), GaveUp> {
        while let Some(step) = self.next_step().filter(|step| step.depth() <= depth) {
            self.take(step, budget)?;
            found();
        }
        Ok(())
    }

    fn findings(&self) -> Findings {
        Findings::new(&Results {
            origin: self.origin.get().cloned(),
            verdict: self.verdict.get().cloned(),
            clash: self.clash.get().cloned(),
            repairs: self.repairs.get().cloned(),
            forced: self.forced.get().cloned(),
            count: self.count.get().copied(),
            difficulty: self.difficulty.get().copied(),
            redundant: self.redundant.get().cloned(),
        })
    }

    fn learn(&self, findings: &Findings) {
        let results: Results = findings.read();
        fill(&self.origin, results.origin);
        fill(&self.verdict, results.verdict);
        fill(&self.clash, results.clash);
        fill(&self.repairs, results.repairs);
        fill(&self.forced, results.forced);
        fill(&self.count, results.count);
        fill(&self.difficulty, results.difficulty);
        fill(&self.redundant, results.redundant);
    }

    fn give_up(&self) {
        self.gave_up.store(true, Ordering::Relaxed);
    }

    fn is_pending(&self) -> bool {
        !self.gave_up.load(Ordering::Relaxed) && self.next_step().is_some()
    }
}

impl Step {
    fn depth(self) -> Depth {
        match self {
            Self::Verdict => Depth::Verdict,
            Self::Clash => Depth::Cause,
            Self::Forced | Self::Count => Depth::Details,
            Self::Repairs | Self::Difficulty | Self::Redundant => Depth::Everything,
        }
    }
}

fn once<T>(slot: &OnceLock<T>, search: impl FnOnce() -> Result<T, GaveUp>) -> Result<&T, GaveUp> {
    match slot.get() {
        Some(known) => Ok(known),
        None => search().map(|found| slot.get_or_init(|| found)),
    }
}

fn fill<T>(slot: &OnceLock<T>, result: Option<T>) {
    if let Some(result) = result {
        _ = slot.set(result);
    }
}
