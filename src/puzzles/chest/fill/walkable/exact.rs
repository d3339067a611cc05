//! An exact dynamic program for narrow sites, which tracks how the walkway's loose ends connect.

use super::frontier::{Frontier, STATE_COST};
use super::site::Site;
use crate::grid::Grid;
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::meter::{Meter, Work};
use crate::puzzles::chest::fill::most::Narrow;
use crate::puzzles::chest::fill::{Filling, without_aisles};
use crate::puzzles::chest::room::Tile;
use crate::puzzles::chest::ruleset::Ruleset;

/// A cell's four bits have room for this many branches.
pub const MAX_WIDTH: usize = 10;

/// Makes `best` optimal, unless that takes more than `effort`.
pub fn search(
    site: &Site,
    best: &mut Filling,
    effort: Work,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let Site { room, ruleset, entrances, kept } = site;
    let limit = meter.spent() + effort;
    // The undecided cells hold only so many, which rules out most states.
    let most_in_last = most_in_last(site, meter)?;

    let mut frontier = Frontier::new(State::default());
    for ((at, &tile), undecided) in room.iter().zip((0..room.cells().len()).rev()) {
        // The states thin out towards the end, but rarely by more than this. Stopping early
        // leaves the effort to annealing.
        if meter.spent() + (frontier.states() * undecided / 4) as Work * STATE_COST > limit {
            return Ok(());
        }
        let needed = best.chests as i64 + 1 - most_in_last[undecided];
        frontier.advance(meter, |state, chests, next| {
            let mut offer = |state: Option<State>, is_chest| {
                if let Some(state) = state {
                    next.offer(state, chests + i64::from(is_chest), is_chest);
                }
            };
            if tile != Tile::Wall && !kept[at] && chests + 1 >= needed {
                offer(state.with_chest(at.col, *ruleset), true);
            }
            match tile {
                Tile::Floor | Tile::Aisle if chests >= needed => {
                    offer(state.with_walkway(at.col, entrances[at]), false);
                    if !kept[at] {
                        offer(state.with_spare(at.col), false);
                    }
                }
                Tile::Wall if chests >= needed => offer(state.replace(at.col, Cell::Wall), false),
                _ => {}
            }
        })?;
    }
    if let Some(layout) = frontier.best_layout(room, State::is_complete) {
        best.offer(layout);
    }
    best.tighten(best.chests);
    Ok(())
}

/// For each number of cells at the site's end, a bound on their chests.
fn most_in_last(Site { room, ruleset, .. }: &Site, meter: &mut Meter) -> Result<Vec<i64>, GaveUp> {
    let backwards = room.cells().iter().rev().copied().collect();
    let backwards = Grid::from_cells(room.width(), room.height(), backwards);
    if *ruleset == Ruleset::Classic {
        let most = Narrow::default().most_by_prefix(&without_aisles(&backwards), meter)?;
        return Ok(most.into_iter().map(i64::from).collect());
    }
    // Each cell of walkway serves two chests, and each side of a decided cell one more.
    let decided_sides = room.width() as i64 + 1;
    let (mut most, mut cells, mut fillable) = (vec![0], 0, 0);
    for &tile in backwards.cells() {
        cells += i64::from(tile != Tile::Wall);
        fillable += i64::from(matches!(tile, Tile::Floor | Tile::Chest));
        most.push(fillable.min((2 * cells + decided_sides) / 3));
    }
    Ok(most)
}

/// The last decided [`Cell`] of each column in four bits each, under [`HAS_ENTRANCE`] and [`CLOSED`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State(u64);

const HAS_ENTRANCE: u64 = 1 << 62;
/// The walkway lies wholly behind, so no more of it may come.
const CLOSED: u64 = 1 << 63;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Wall,
    /// Floor that does not touch the walkway.
    Spare,
    Chest {
        served: bool,
        paired: bool,
    },
    /// Cells that are connected so far share a branch, named by its leftmost column.
    Walkway {
        branch: usize,
    },
}

impl State {
    fn with_chest(mut self, col: usize, ruleset: Ruleset) -> Option<Self> {
        let (up, left) = (self.get(col), self.left_of(col));
        let paired = match (up, left) {
            _ if ruleset == Ruleset::Modern => false,
            (Cell::Chest { .. }, Cell::Chest { .. })
            | (Cell::Chest { paired: true, .. }, _)
            | (_, Cell::Chest { paired: true, .. }) => return None,
            (_, Cell::Chest { served, .. }) => {
                self.set(col - 1, Cell::Chest { served, paired: true });
                true
            }
            (up, _) => matches!(up, Cell::Chest { .. }),
        };
        let served = up.branch().or(left.branch()).is_some();
        self.replace(col, Cell::Chest { served, paired })
    }

    fn with_spare(self, col: usize) -> Option<Self> {
        let is_apart = self.get(col).branch().or(self.left_of(col).branch()).is_none();
        if is_apart { self.replace(col, Cell::Spare) } else { None }
    }

    fn with_walkway(mut self, col: usize, is_entrance: bool) -> Option<Self> {
        let (up, left) = (self.get(col), self.left_of(col));
        if self.is(CLOSED) || up == Cell::Spare || left == Cell::Spare {
            return None;
        }
        if let Cell::Chest { paired, .. } = left {
            self.set(col - 1, Cell::Chest { served: true, paired });
        }
        let branch = match (up.branch(), left.branch()) {
            (Some(up), Some(left)) if up != left => {
                self.rename(up.max(left), up.min(left));
                up.min(left)
            }
            (up, left) => up.or(left).unwrap_or(col),
        };
        self.set(col, Cell::Walkway { branch });
        if is_entrance {
            self.0 |= HAS_ENTRANCE;
        }
        Some(self)
    }

    /// Covers a column with something other than walkway, unless that strands the cell above.
    fn replace(mut self, col: usize, cell: Cell) -> Option<Self> {
        let up = self.get(col);
        self.set(col, cell);
        match up {
            Cell::Chest { served: false, .. } => return None,
            Cell::Walkway { branch } if branch == col => {
                match (col + 1..MAX_WIDTH).find(|&other| self.get(other) == up) {
                    Some(leftmost) => self.rename(branch, leftmost),
                    None if self.is(HAS_ENTRANCE) && self.branches() == 0 => self.0 |= CLOSED,
                    None => return None,
                }
            }
            _ => {}
        }
        Some(self)
    }

    fn is_complete(self) -> bool {
        let is_stranded = |col| matches!(self.get(col), Cell::Chest { served: false, .. });
        self.is(HAS_ENTRANCE) && self.branches() <= 1 && !(0..MAX_WIDTH).any(is_stranded)
    }

    fn branches(self) -> usize {
        (0..MAX_WIDTH).filter(|&col| self.get(col).branch() == Some(col)).count()
    }

    fn rename(&mut self, old: usize, new: usize) {
        for col in old..MAX_WIDTH {
            if self.get(col).branch() == Some(old) {
                self.set(col, Cell::Walkway { branch: new });
            }
        }
    }

    fn is(self, flag: u64) -> bool {
        self.0 & flag != 0
    }

    fn left_of(self, col: usize) -> Cell {
        if col == 0 { Cell::Wall } else { self.get(col - 1) }
    }

    fn get(self, col: usize) -> Cell {
        match self.0 >> (4 * col) & 0xf {
            0 => Cell::Wall,
            1 => Cell::Spare,
            code @ 2..6 => Cell::Chest { served: code >= 4, paired: code % 2 == 1 },
            code => Cell::Walkway { branch: code as usize - 6 },
        }
    }

    fn set(&mut self, col: usize, cell: Cell) {
        let code = match cell {
            Cell::Wall => 0,
            Cell::Spare => 1,
            Cell::Chest { served, paired } => 2 + 2 * u64::from(served) + u64::from(paired),
            Cell::Walkway { branch } => 6 + branch as u64,
        };
        self.0 = self.0 & !(0xf << (4 * col)) | code << (4 * col);
    }
}

impl Cell {
    fn branch(self) -> Option<usize> {
        match self {
            Self::Walkway { branch } => Some(branch),
            _ => None,
        }
    }
}
