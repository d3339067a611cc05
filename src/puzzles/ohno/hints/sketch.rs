//! A board worked on in pencil: colour a cell, follow the rules, rub it all out again.

use std::collections::VecDeque;
use std::ops::Range;

use super::rules::{self, Company};
use super::sight::{Demand, Sight};
use super::ways;
use crate::grid::{Direction, Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Color};
use crate::syntax::grid::Symbol;

pub struct Sketch {
    board: Board,
    strokes: Vec<Stroke>,
    agenda: Agenda,
    /// The largest number on the board, which bounds how far off a clue can notice a change.
    largest_clue: usize,
    budget: Budget,
    /// The ticks and strokes left until the budget is checked.
    credit: usize,
}

const TICKS_PER_CHECK: usize = 64;

/// One cell coloured.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub at: Pos,
    pub color: Color,
    /// The cell whose rule asked for it, if any did.
    pub source: Option<Pos>,
}

/// Which rules to follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    Easy,
    Medium,
}

/// The cells whose rules may have something new to say, oldest first, so that the nearest
/// contradiction is found before a far one.
struct Agenda {
    queue: VecDeque<Pos>,
    queued: Grid<bool>,
    /// The focus: rules outside these rows and columns are ignored.
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Sketch {
    /// A sketch that has the whole board in focus and on its agenda.
    pub fn new(board: Board, budget: &Budget) -> Self {
        let numbers = board.cells().iter().filter_map(|cell| cell.number());
        let mut sketch = Self {
            largest_clue: numbers.max().unwrap_or(0).into(),
            strokes: Vec::new(),
            agenda: Agenda {
                queue: VecDeque::new(),
                queued: board.map(|_| false),
                rows: 0..0,
                cols: 0..0,
            },
            board,
            budget: budget.clone(),
            credit: 0,
        };
        sketch.focus_on(Pos::new(0, 0), sketch.board.width().max(sketch.board.height()));
        sketch
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes
    }

    /// Changes a cell behind the rules' back, to blank it or to put back what was there.
    pub fn replace(&mut self, at: Pos, cell: Cell) {
        self.board[at] = cell;
    }

    /// Heeds only the rules of the cells in a square, and puts them all on the agenda. What follows
    /// from some rules follows from all, and costs the same on a board of any size.
    pub fn focus_on(&mut self, center: Pos, radius: usize) {
        let around = |at: usize, side: usize| at.saturating_sub(radius)..side.min(at + radius + 1);
        self.agenda.rows = around(center.row, self.board.height());
        self.agenda.cols = around(center.col, self.board.width());
        self.review();
    }

    /// Puts every cell in focus on the agenda.
    pub fn review(&mut self) {
        for at in self.focus() {
            if self.board[at] != Cell::Red {
                self.agenda.push(at);
            }
        }
    }

    pub fn focus(&self) -> impl Iterator<Item = Pos> + use<> {
        let Agenda { rows, cols, .. } = &self.agenda;
        let cols = cols.clone();
        rows.clone().flat_map(move |row| cols.clone().map(move |col| Pos::new(row, col)))
    }

    /// Colours an undecided cell.
    pub fn color(&mut self, at: Pos, color: Color) {
        self.draw(Stroke { at, color, source: None });
    }

    /// Rubs out all strokes but the first `kept`, and forgets the agenda.
    pub fn undo(&mut self, kept: usize) {
        for stroke in self.strokes.drain(kept..) {
            self.board[stroke.at] = Cell::Undecided;
        }
        while self.agenda.pop().is_some() {}
    }

    /// Takes a cell off the agenda, for a caller that applies the rules itself.
    pub fn next_on_agenda(&mut self) -> Option<Pos> {
        self.agenda.pop()
    }

    /// Applies the rules until they say no more, or until one is broken: then returns its source.
    pub fn follow(&mut self, rules: Rules) -> Result<Option<Pos>, GaveUp> {
        while let Some(source) = self.agenda.pop() {
            self.tick()?;
            if !self.apply(source, rules) {
                return Ok(Some(source));
            }
        }
        Ok(None)
    }

    /// Colours a cell and follows the medium rules.
    pub fn suppose(&mut self, at: Pos, color: Color) -> Result<Option<Pos>, GaveUp> {
        self.tick()?;
        self.color(at, color);
        self.follow(Rules::Medium)
    }

    /// Counts a small piece of work, and now and then checks the budget.
    pub fn tick(&mut self) -> Result<(), GaveUp> {
        self.credit = self.credit.saturating_sub(1);
        if self.credit == 0 {
            self.budget.check()?;
            self.credit = TICKS_PER_CHECK;
        }
        Ok(())
    }

    /// Calls `visit` with each clue that the colour of `at` can matter to.
    pub fn for_each_watcher(&self, at: Pos, visit: impl FnMut(Pos)) {
        for_each_watcher(&self.board, self.largest_clue, at, visit);
    }

    /// Returns whether the rule at `source` can still be met.
    fn apply(&mut self, source: Pos, rules: Rules) -> bool {
        let Cell::Clue(number) = self.board[source] else {
            match rules::company(&self.board, source) {
                Company::Fine => {}
                Company::ShutIn => self.deduce(source, source, Color::Red),
                Company::Needs(neighbor) => self.deduce(source, neighbor, Color::Blue),
                Company::Isolated => return false,
            }
            return true;
        };
        let demands = match rules {
            Rules::Easy => Sight::of(&self.board, source, number).demands(),
            Rules::Medium => ways::demands(&self.board, source, number),
        };
        let Some(demands) = demands else { return false };
        // The medium rule says all it has at once, so its own strokes need not bring it back.
        self.agenda.queued[source] = rules == Rules::Medium;
        for (direction, demand) in Direction::ALL.into_iter().zip(demands) {
            self.meet(source, direction, demand);
        }
        self.agenda.queued[source] &= rules == Rules::Easy;
        true
    }

    fn meet(&mut self, clue: Pos, direction: Direction, demand: Demand) {
        let (mut end, mut length) = (clue, 0);
        while length < demand.least + usize::from(demand.exact) {
            let Some(next) = self.board.step(end, direction) else { return };
            if self.board[next] == Cell::Undecided {
                let color = if length < demand.least { Color::Blue } else { Color::Red };
                self.deduce(clue, next, color);
            }
            (end, length) = (next, length + 1);
        }
    }

    fn deduce(&mut self, source: Pos, at: Pos, color: Color) {
        self.draw(Stroke { at, color, source: Some(source) });
    }

    fn draw(&mut self, stroke: Stroke) {
        let Stroke { at, color, .. } = stroke;
        #[cfg(any(test, fuzzing))]
        assert_eq!(self.board[at], Cell::Undecided);
        self.board[at] = color.into();
        self.strokes.push(stroke);
        self.credit = self.credit.saturating_sub(1);
        for_each_watcher(&self.board, self.largest_clue, at, |clue| self.agenda.push(clue));
        let mut check_company = |at| {
            if rules::company(&self.board, at) != Company::Fine {
                self.agenda.push(at);
            }
        };
        match color {
            Color::Blue => check_company(at),
            Color::Red => self.board.neighbors(at).for_each(check_company),
        }
    }
}

fn for_each_watcher(board: &Board, largest_clue: usize, at: Pos, mut visit: impl FnMut(Pos)) {
    for direction in Direction::ALL {
        for (between, watcher) in board.ray(at, direction).enumerate() {
            match board[watcher] {
                Cell::Red => break,
                _ if between > largest_clue => break,
                Cell::Clue(number) if between <= usize::from(number) => visit(watcher),
                _ => {}
            }
        }
    }
}

impl Agenda {
    fn push(&mut self, at: Pos) {
        let (Self { rows, cols, .. }, Pos { row, col }) = (&*self, at);
        let in_focus = rows.start <= row && row < rows.end && cols.start <= col && col < cols.end;
        if in_focus && !self.queued[at] {
            self.queued[at] = true;
            self.queue.push_back(at);
        }
    }

    fn pop(&mut self) -> Option<Pos> {
        let at = self.queue.pop_front()?;
        self.queued[at] = false;
        Some(at)
    }
}
