//! Plain backtracking on bit masks, for boards of about the classic size.
//!
//! Such a board takes a handful of guesses, so it is done before the learning search would be set
//! up. The rare one that leads to many dead ends is handed over to that search.

use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Color, Solution};

/// The bits of a line: its cells, and a red one beyond each end.
type Mask = u16;
/// A set of clues, by index.
type ClueSet = u64;

/// With the frame, for sides of up to 11.
const LINES: usize = 13;
const ROWS: usize = 0;
const COLUMNS: usize = 1;
/// Counted from the last solution, so that where the search declines does not depend on a limit.
const MAX_DEAD_ENDS: usize = 200;

pub enum Outcome {
    Finished,
    /// The board is too large or too hard. Some solutions may have been visited.
    Declined,
}

/// Shows `visit` each solution once, for as long as it returns true.
pub fn enumerate(
    board: &Board,
    budget: &Budget,
    mut visit: impl FnMut(&Position) -> bool,
) -> Result<Outcome, GaveUp> {
    let Some(clues) = Clues::new(board) else { return Ok(Outcome::Declined) };
    let mut position = Position::new(board, &clues);
    let mut untried = Vec::with_capacity(32);
    let mut dead_ends = 0;
    for step in 0usize.. {
        if step % 256 == 0 {
            budget.check()?;
        }
        if position.propagate(&clues).is_none() {
            dead_ends += 1;
            if dead_ends > MAX_DEAD_ENDS {
                return Ok(Outcome::Declined);
            }
        } else if let Some((axis, line, cell)) = position.choose(&clues) {
            untried.push((position.clone(), axis, line, cell));
            position.paint(Color::Blue, axis, line, cell, &clues);
            continue;
        } else if visit(&position) {
            dead_ends = 0;
        } else {
            break;
        }
        let Some((earlier, axis, line, cell)) = untried.pop() else { break };
        position = earlier;
        position.paint(Color::Red, axis, line, cell, &clues);
    }
    Ok(Outcome::Finished)
}

struct Clues {
    all: Vec<Clue>,
    /// By axis and line.
    on_line: [[ClueSet; LINES]; 2],
}

struct Clue {
    /// Its row and its column. Each is also its bit in the other's mask.
    lines: [usize; 2],
    number: u32,
}

/// A partly coloured board. Arrays are indexed by axis, then by line.
#[derive(Clone)]
pub struct Position {
    blue: [[Mask; LINES]; 2],
    red: [[Mask; LINES]; 2],
    /// For the run of blues that starts after each cell: how far apart the reds around it can be.
    /// The clues in one run pool what they know here.
    gaps: [[[Mask; LINES]; LINES]; 2],
    /// The clues that can still be met in several ways.
    open: ClueSet,
    /// The clues whose lines have changed since they were last looked at.
    stale: ClueSet,
}

/// The places where the reds that end a clue's run can be, along one line.
#[derive(Clone, Copy)]
struct Ends {
    before: u32,
    after: u32,
}

impl Clues {
    /// `None` if the board or its clues do not fit the masks.
    fn new(board: &Board) -> Option<Self> {
        if board.width().max(board.height()) + 2 > LINES {
            return None;
        }
        let mut clues = Self { all: Vec::with_capacity(32), on_line: [[0; LINES]; 2] };
        for (row, cells) in (1..).zip(board.rows()) {
            for (col, &cell) in (1..).zip(cells) {
                if let Cell::Clue(number) = cell {
                    let bit = ClueSet::checked_shl(1, clues.all.len() as u32)?;
                    clues.on_line[ROWS][row] |= bit;
                    clues.on_line[COLUMNS][col] |= bit;
                    clues.all.push(Clue { lines: [row, col], number: number.into() });
                }
            }
        }
        Some(clues)
    }
}

impl Position {
    fn new(board: &Board, clues: &Clues) -> Self {
        let mut red = [[Mask::MAX; LINES]; 2];
        red[ROWS][1..=board.height()].fill(!between(0, board.width() as u32 + 1));
        red[COLUMNS][1..=board.width()].fill(!between(0, board.height() as u32 + 1));
        let mut blue = [[0; LINES]; 2];
        for (row, cells) in (1..).zip(board.rows()) {
            for (col, cell) in (1..).zip(cells) {
                for (masks, color) in [(&mut blue, Color::Blue), (&mut red, Color::Red)] {
                    let bit = Mask::from(cell.color() == Some(color));
                    masks[ROWS][row] |= bit << col;
                    masks[COLUMNS][col] |= bit << row;
                }
            }
        }
        let open = clues.on_line[ROWS].iter().fold(0, |all, in_row| all | in_row);
        Self { blue, red, gaps: [[[Mask::MAX; LINES]; LINES]; 2], open, stale: open }
    }

    pub fn solution(&self, board: &Board) -> Solution {
        Grid::from_fn(board.width(), board.height(), |Pos { row, col }| {
            if self.blue[ROWS][row + 1] >> (col + 1) & 1 == 1 { Color::Blue } else { Color::Red }
        })
    }

    /// Colours what the rules force, or returns `None` at a contradiction.
    fn propagate(&mut self, clues: &Clues) -> Option<()> {
        loop {
            while self.stale & self.open != 0 {
                for index in members(self.stale & self.open) {
                    self.revise(index, clues)?;
                }
            }
            if !self.keep_company(clues)? {
                return Some(());
            }
        }
    }

    /// Colours the cells on which all the ways to meet one clue agree.
    fn revise(&mut self, index: usize, clues: &Clues) -> Option<()> {
        let clue = &clues.all[index];
        let ends = [ROWS, COLUMNS].map(|axis| self.ends(clue, axis));
        let gaps = [ROWS, COLUMNS].map(|axis| {
            ends[axis].gaps() & u32::from(self.gaps[axis][clue.lines[axis]][ends[axis].run_start()])
        });
        // A gap is two more than the clue sees in it, so the two add up to its number plus four.
        let shift = 31u32.checked_sub(clue.number + 4)?;
        let gaps = [ROWS, COLUMNS].map(|axis| gaps[axis] & gaps[1 - axis].reverse_bits() >> shift);
        if gaps[ROWS] == 0 {
            return None;
        }
        let mut is_settled = true;
        for axis in [ROWS, COLUMNS] {
            let line = clue.lines[axis];
            let fitting = ends[axis].fitting(gaps[axis]);
            let run = between(fitting.run_start() as u32, fitting.after.trailing_zeros());
            let reds = sole(fitting.before) | sole(fitting.after);
            is_settled &= reds == fitting.before | fitting.after;
            self.paint(Color::Blue, axis, line, run, clues);
            self.paint(Color::Red, axis, line, reds as Mask, clues);
            self.gaps[axis][line][fitting.run_start()] &= gaps[axis] as Mask;
        }
        self.stale &= !(1 << index);
        self.open &= !(ClueSet::from(is_settled) << index);
        Some(())
    }

    fn ends(&self, clue: &Clue, axis: usize) -> Ends {
        let (line, place) = (clue.lines[axis], clue.lines[1 - axis]);
        let (red, not_blue) = (u32::from(self.red[axis][line]), u32::from(!self.blue[axis][line]));
        let before = (1 << place) - 1;
        let (red_before, red_after) = (red & before, red & !before);
        Ends {
            before: not_blue & before & u32::MAX << red_before.ilog2(),
            after: not_blue & !before & (red_after ^ (red_after - 1)),
        }
    }

    /// A cell amid reds is red. Returns whether that coloured anything. That a blue's last open
    /// neighbour is blue is left to guessing, which finds it soon enough.
    fn keep_company(&mut self, clues: &Clues) -> Option<bool> {
        let mut changed = false;
        for row in 1..LINES - 1 {
            let (blue, red) = (self.blue[ROWS][row], self.red[ROWS]);
            let [up, down, left, right] =
                [red[row - 1], red[row + 1], red[row] << 1, red[row] >> 1];
            let shut_in = up & down & left & right & !red[row];
            if shut_in & blue != 0 {
                return None;
            }
            changed |= shut_in != 0;
            self.paint(Color::Red, ROWS, row, shut_in, clues);
        }
        Some(changed)
    }

    /// The cell to guess next, as its axis, line and bit, unless all are coloured.
    fn choose(&self, clues: &Clues) -> Option<(usize, usize, Mask)> {
        let undecided = |axis: usize, line: usize| !(self.blue[axis][line] | self.red[axis][line]);
        let Some(clue) = self.tightest(clues) else {
            let row = (0..LINES).find(|&row| undecided(ROWS, row) != 0)?;
            return Some((ROWS, row, 1 << undecided(ROWS, row).trailing_zeros()));
        };
        let options = [ROWS, COLUMNS].map(|axis| {
            let (line, ends) = (clue.lines[axis], self.ends(clue, axis));
            let nearest = 1 << ends.run_start() | 1 << ends.after.trailing_zeros();
            (ends.count(), axis, line, nearest & undecided(axis, line))
        });
        let (_, axis, line, cells) = options.into_iter().filter(|&(.., cells)| cells != 0).min()?;
        Some((axis, line, 1 << cells.trailing_zeros()))
    }

    /// The open clue with the least choice for the number of open clues that it bears on.
    fn tightest<'a>(&self, clues: &'a Clues) -> Option<&'a Clue> {
        members(self.open).map(|index| &clues.all[index]).min_by_key(|clue| {
            let choice = self.ends(clue, ROWS).count() + self.ends(clue, COLUMNS).count();
            let [in_row, in_column] =
                [ROWS, COLUMNS].map(|axis| clues.on_line[axis][clue.lines[axis]]);
            100 * choice / ((in_row | in_column) & self.open).count_ones()
        })
    }

    /// None of `cells` may have the other colour.
    fn paint(&mut self, color: Color, axis: usize, line: usize, cells: Mask, clues: &Clues) {
        let masks = if color == Color::Blue { &mut self.blue } else { &mut self.red };
        for place in places((cells & !masks[axis][line]).into()) {
            masks[axis][line] |= 1 << place;
            masks[1 - axis][place] |= 1 << line;
            self.stale |= clues.on_line[axis][line] | clues.on_line[1 - axis][place];
        }
    }
}

impl Ends {
    fn count(self) -> u32 {
        (self.before | self.after).count_ones()
    }

    /// The place just before the blues that the clue already sees.
    fn run_start(self) -> usize {
        self.before.ilog2() as usize
    }

    /// Every distance from one end to the other.
    fn gaps(self) -> u32 {
        places(self.before).fold(0, |gaps, before| gaps | self.after >> before)
    }

    /// The ends that are one of `gaps` away from some other end.
    fn fitting(self, gaps: u32) -> Self {
        places(self.before).fold(Self { before: 0, after: 0 }, |fitting, before| {
            let after = self.after & gaps << before;
            Self {
                before: fitting.before | u32::from(after != 0) << before,
                after: fitting.after | after,
            }
        })
    }
}

/// The places strictly between two.
fn between(low: u32, high: u32) -> Mask {
    (1 << high) - (2 << low)
}

/// `set` if it has just one member, or else nothing.
fn sole(set: u32) -> u32 {
    if set & (set - 1) == 0 { set } else { 0 }
}

fn members(mut set: ClueSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

fn places(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}
