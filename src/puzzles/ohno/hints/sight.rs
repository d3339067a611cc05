//! What a clue sees now and how much more it could: all that the easy rules need.

use crate::grid::{Direction, Pos};
use crate::puzzles::ohno::board::{Board, Cell, Color};

pub struct Sight {
    pub number: usize,
    /// In the order of `Direction::ALL`.
    pub arms: [Arm; 4],
}

/// A clue's view in one direction.
#[derive(Clone, Copy)]
pub struct Arm {
    pub direction: Direction,
    /// The blues in an unbroken line from the clue.
    pub seen: usize,
    /// The cells before the first red or the edge, counted no further than the clue's number.
    pub reach: usize,
    /// How many more the clue would see if the undecided cell after `seen` were blue; 0 if none is.
    pub gain: usize,
}

/// What a clue must see in one direction.
#[derive(Clone, Copy, Default)]
pub struct Demand {
    pub least: usize,
    /// It cannot see more, so the next cell is red.
    pub exact: bool,
}

impl Sight {
    pub fn of(board: &Board, at: Pos, number: u16) -> Self {
        let number = usize::from(number);
        let arm =
            |direction| Arm::of(board.ray(at, direction).map(|at| board[at]), direction, number);
        Self { number, arms: Direction::ALL.map(arm) }
    }

    pub fn seen(&self) -> usize {
        self.arms.iter().map(|arm| arm.seen).sum()
    }

    pub fn reach(&self) -> usize {
        self.arms.iter().map(|arm| arm.reach).sum()
    }

    pub fn reach_without(&self, arm: Arm) -> usize {
        self.reach() - arm.reach
    }

    /// What the other directions leave for this one to supply.
    pub fn shortfall(&self, arm: Arm) -> usize {
        self.number.saturating_sub(self.reach_without(arm))
    }

    pub fn overshoots(&self, arm: Arm) -> bool {
        self.seen() + arm.gain > self.number
    }

    pub fn open_arms(&self) -> impl Iterator<Item = Arm> + use<> {
        self.arms.into_iter().filter(|arm| arm.gain > 0)
    }

    /// What the easy rules demand, or nothing if they find the clue broken.
    pub fn demands(&self) -> Option<[Demand; 4]> {
        let demand = |arm: Arm| match self.overshoots(arm) {
            true => Demand { least: arm.seen, exact: true },
            false => Demand { least: self.shortfall(arm), exact: false },
        };
        (self.seen()..=self.reach()).contains(&self.number).then(|| self.arms.map(demand))
    }
}

impl Arm {
    fn of(cells: impl Iterator<Item = Cell>, direction: Direction, number: usize) -> Self {
        let mut arm = Self { direction, seen: 0, reach: 0, gain: 0 };
        let mut undecided = 0;
        for cell in cells {
            match cell.color() {
                Some(Color::Red) => break,
                Some(Color::Blue) => {}
                None => undecided += 1,
            }
            match undecided {
                0 => arm.seen += 1,
                1 => arm.gain += 1,
                _ if arm.reach >= number => break,
                _ => {}
            }
            arm.reach += 1;
        }
        arm.reach = arm.reach.min(number);
        arm
    }
}
