//! What the searches have found out about one board.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::authoring::{self, Cause, Repair};
use super::board::{Board, Cell, Color, Solution};
use super::hints::{self, Difficulty};
use super::solver::{self, Verdict, Version};
use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, Depth, Findings, GaveUp, Search, SearchId};

/// Solutions are counted this far.
pub const MAX_COUNTED: usize = 100;
/// A board of fewer cells is solved afresh sooner than a keystroke is drawn.
const MIN_CELLS_REVISED: usize = 16 * 16;
/// Enough to undo a slip or two.
const VERSIONS_KEPT: usize = 3;

/// Each result is filled in once: by the method of the same name, or from another's findings.
pub struct BoardAnalysis {
    id: SearchId,
    pub board: Board,
    /// A player is told only the verdict and the difficulty.
    is_game: bool,
    /// The unfinished board that this finished one was just made from, to step through its solutions.
    pub origin: OnceLock<Board>,
    /// What is known of the board before its last edits, latest first.
    earlier: OnceLock<Vec<Version>>,
    /// The one given in which it differs from an earlier board that had a solution.
    edited: OnceLock<Pos>,
    pub verdict: OnceLock<Verdict>,
    /// Of several solutions, the one that Solve writes. A revised verdict may name others.
    pub first: OnceLock<Solution>,
    pub cause: OnceLock<Cause>,
    pub repairs: OnceLock<Vec<Repair>>,
    pub forced: OnceLock<Grid<Option<Color>>>,
    pub count: OnceLock<usize>,
    pub difficulty: OnceLock<Difficulty>,
    pub redundant: OnceLock<Vec<Pos>>,
    gave_up: AtomicBool,
}

/// An analysis's results, on their way to or from a worker.
#[derive(Serialize, Deserialize)]
struct Results {
    origin: Option<Board>,
    earlier: Option<Vec<Version>>,
    edited: Option<Pos>,
    verdict: Option<Verdict>,
    first: Option<Solution>,
    cause: Option<Cause>,
    repairs: Option<Vec<Repair>>,
    forced: Option<Grid<Option<Color>>>,
    count: Option<usize>,
    difficulty: Option<Difficulty>,
    redundant: Option<Vec<Pos>>,
}

/// One result of the search. Which ones a board needs depends on its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Verdict,
    Cause,
    Repairs,
    Forced,
    Count,
    Difficulty,
    Redundant,
}

impl BoardAnalysis {
    pub fn new(board: Board) -> Self {
        Self {
            id: SearchId::unique(),
            board,
            is_game: false,
            origin: OnceLock::new(),
            earlier: OnceLock::new(),
            edited: OnceLock::new(),
            verdict: OnceLock::new(),
            first: OnceLock::new(),
            cause: OnceLock::new(),
            repairs: OnceLock::new(),
            forced: OnceLock::new(),
            count: OnceLock::new(),
            difficulty: OnceLock::new(),
            redundant: OnceLock::new(),
            gave_up: AtomicBool::new(false),
        }
    }

    pub fn of_game(givens: Board) -> Self {
        Self { is_game: true, ..Self::new(givens) }
    }

    /// Lets the search start from what is known of the board before an edit.
    pub fn follow(&self, older: &Self) {
        let size = |board: &Board| (board.width(), board.height());
        if size(&older.board) != size(&self.board) || self.board.cells().len() < MIN_CELLS_REVISED {
            return;
        }
        let last = older
            .verdict
            .get()
            .cloned()
            .map(|verdict| Version { board: older.board.clone(), verdict });
        let before = older.earlier.get().into_iter().flatten().cloned();
        let earlier = Vec::from_iter(last.into_iter().chain(before).take(VERSIONS_KEPT));
        for Version { board, .. } in
            earlier.iter().filter(|version| version.verdict != Verdict::None)
        {
            if let [at] =
                Vec::from_iter(board.positions().filter(|&at| board[at] != self.board[at]))[..]
            {
                _ = self.edited.set(at);
            }
        }
        _ = self.earlier.set(earlier);
    }

    pub fn verdict(&self, budget: &Budget) -> Result<&Verdict, GaveUp> {
        once(&self.verdict, || {
            let earlier = self.earlier.get().map_or(&[][..], Vec::as_slice);
            if let Some(verdict) = solver::revise(&self.board, earlier, budget)? {
                return Ok(verdict);
            }
            let verdict = solver::verdict(&self.board, budget)?;
            if let Verdict::Multiple(first, _) = &verdict {
                _ = self.first.set(first.clone());
            }
            Ok(verdict)
        })
    }

    /// The board must have a solution.
    pub fn first(&self, budget: &Budget) -> Result<&Solution, GaveUp> {
        once(&self.first, || Ok(solver::solutions(&self.board, 1, budget)?.remove(0)))
    }

    fn cause(&self, budget: &Budget) -> Result<&Cause, GaveUp> {
        once(&self.cause, || match self.edited.get() {
            Some(&at) => Ok(Cause::Typo { suspects: vec![at], is_all: false }),
            None => authoring::cause(&self.board, budget),
        })
    }

    fn repairs(&self, budget: &Budget) -> Result<&Vec<Repair>, GaveUp> {
        once(&self.repairs, || {
            let repairs = authoring::repairs(&self.board, self.cause(budget)?.givens(), budget);
            // A search that was cut short may have missed the best.
            budget.check()?;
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
        once(&self.count, || solver::count(&self.board, MAX_COUNTED, budget))
    }

    pub fn difficulty(&self, solution: &Solution, budget: &Budget) -> Result<&Difficulty, GaveUp> {
        once(&self.difficulty, || hints::difficulty(&self.board, solution, budget))
    }

    pub fn redundant(&self, solution: &Solution, budget: &Budget) -> Result<&Vec<Pos>, GaveUp> {
        once(&self.redundant, || authoring::redundant(&self.board, solution, budget))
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
    pub fn abandoned_step(&self) -> Option<Stage> {
        if self.gave_up.load(Ordering::Relaxed) { self.next_step() } else { None }
    }

    fn next_step(&self) -> Option<Stage> {
        let Some(verdict) = self.verdict.get() else { return Some(Stage::Verdict) };
        match verdict {
            Verdict::Unique(_) if self.difficulty.get().is_none() => Some(Stage::Difficulty),
            _ if self.is_game => None,
            Verdict::None if self.cause.get().is_none() => Some(Stage::Cause),
            Verdict::None if self.repairs.get().is_none() => Some(Stage::Repairs),
            Verdict::Multiple(..) if self.forced.get().is_none() => Some(Stage::Forced),
            Verdict::Multiple(..) if self.count.get().is_none() => Some(Stage::Count),
            Verdict::Unique(_) if self.redundant.get().is_none() && self.is_being_set() => {
                Some(Stage::Redundant)
            }
            _ => None,
        }
    }

    fn take(&self, step: Stage, budget: &Budget) -> Result<(), GaveUp> {
        match (step, self.verdict(budget)?) {
            (Stage::Cause, _) => self.cause(budget).map(drop),
            (Stage::Repairs, _) => self.repairs(budget).map(drop),
            (Stage::Count, _) => self.count(budget).map(drop),
            (Stage::Forced, Verdict::Multiple(a, b)) => self.forced([a, b], budget).map(drop),
            (Stage::Difficulty, Verdict::Unique(solution)) => {
                self.difficulty(solution, budget).map(drop)
            }
            (Stage::Redundant, Verdict::Unique(solution)) => {
                self.redundant(solution, budget).map(drop)
            }
            _ => Ok(()),
        }
    }
}

impl Search for BoardAnalysis {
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
            earlier: self.earlier.get().filter(|_| self.verdict.get().is_none()).cloned(),
            edited: self.edited.get().copied(),
            verdict: self.verdict.get().cloned(),
            first: self.first.get().cloned(),
            cause: self.cause.get().cloned(),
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
        fill(&self.earlier, results.earlier);
        fill(&self.edited, results.edited);
        fill(&self.verdict, results.verdict);
        fill(&self.first, results.first);
        fill(&self.cause, results.cause);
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

impl Stage {
    fn depth(self) -> Depth {
        match self {
            Self::Verdict => Depth::Verdict,
            Self::Cause => Depth::Cause,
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
