//! An exact dynamic program for narrow rooms, in time linear in their length.
//!
//! It keeps a count for every possible profile, so its moves can be tabulated once for each width.

use crate::grid::Pos;
use crate::puzzle::GaveUp;
use crate::puzzles::chest::fill::meter::{Meter, Work};
use crate::puzzles::chest::room::{Room, Tile};

/// The widest room whose profiles can be numbered in 16 bits.
pub const MAX_WIDTH: usize = 13;

/// Solves narrow rooms, and keeps its tables from one to the next.
#[derive(Default)]
pub struct Narrow {
    tables: [Option<Table>; MAX_WIDTH + 1],
}

/// About the work for each cell of a room this wide. Each column brings 2.15 times the profiles.
pub fn cell_cost(width: usize) -> Work {
    (0..width).fold(30, |cost, _| cost * 215 / 100) / 10 + 10
}

impl Narrow {
    /// A layout with the most chests.
    pub fn solve(&mut self, room: &Room, meter: &mut Meter) -> Result<Room, GaveUp> {
        let table = self.table(room.width(), meter)?;
        let mut history = Vec::with_capacity(room.height() * table.rows.len());
        table.sweep(room, meter, |at, counts| {
            if at.col + 1 == room.width() {
                history.extend_from_slice(counts);
            }
        })?;

        let mut layout = room.clone();
        let mut below: Option<(Profile, Count)> = None;
        for (row, counts) in history.chunks(table.rows.len()).enumerate().rev() {
            meter.spend(counts.len(), 1)?;
            let mut choices = table.rows.iter().copied().zip(counts.iter().copied());
            let chosen = match below {
                None => choices.max_by_key(|&(_, count)| count),
                Some((next, rest)) => {
                    choices.find(|&(it, count)| count == rest && it.leads_to(next))
                }
            };
            let (profile, count) = chosen.expect("every count comes from the row above");
            for col in (0..room.width()).filter(|col| profile.chests >> col & 1 == 1) {
                layout[Pos::new(row, col)] = Tile::Chest;
            }
            below = Some((profile, count - profile.chests.count_ones() as Count));
        }
        Ok(layout)
    }

    /// The most chests that the first cells hold by themselves, from no cells up to all of them.
    pub fn most_by_prefix(&mut self, room: &Room, meter: &mut Meter) -> Result<Vec<Count>, GaveUp> {
        let mut most = vec![0];
        let table = self.table(room.width(), meter)?;
        table.sweep(room, meter, |_, counts| most.extend(counts.iter().max()))?;
        Ok(most)
    }

    fn table(&mut self, width: usize, meter: &mut Meter) -> Result<&Table, GaveUp> {
        Ok(match &mut self.tables[width] {
            Some(table) => table,
            empty => empty.insert(Table::new(width, meter)?),
        })
    }
}

type Count = i16;

/// Stays negative with all the chests of a room added to it.
const UNREACHABLE: Count = Count::MIN;

struct Table {
    /// The profiles between two rows, in order. The first is empty.
    rows: Vec<Profile>,
    columns: Vec<Moves>,
}

/// The ways to decide a cell, each from a profile's number before it to a number after it.
struct Moves {
    floor: Vec<(u16, u16)>,
    chest: Vec<(u16, u16)>,
    profiles_after: usize,
}

impl Table {
    fn new(width: usize, meter: &mut Meter) -> Result<Self, GaveUp> {
        let rows = Profile::rows(width);
        let mut before = rows.clone();
        let mut columns = Vec::new();
        for col in 0..width {
            meter.spend(before.len(), 50)?;
            let with_floor = before.iter().map(|profile| profile.with_floor(col));
            let with_chest = before.iter().filter_map(|profile| profile.with_chest(col));
            let mut after: Vec<_> = with_floor.chain(with_chest).collect();
            if col + 1 == width {
                after.extend(&rows);
            }
            after.sort();
            after.dedup();
            let moves = |decide: &dyn Fn(Profile) -> Option<Profile>| {
                let number = |profile| after.partition_point(|&other| other < profile) as u16;
                let numbered = before.iter().enumerate();
                numbered
                    .filter_map(|(from, &it)| Some((from as u16, number(decide(it)?))))
                    .collect()
            };
            columns.push(Moves {
                floor: moves(&|profile| Some(profile.with_floor(col))),
                chest: moves(&|profile| profile.with_chest(col)),
                profiles_after: after.len(),
            });
            before = after;
        }
        Ok(Self { rows, columns })
    }

    /// Shows `visit` the most chests that lead to each profile, after each cell.
    fn sweep(
        &self,
        room: &Room,
        meter: &mut Meter,
        mut visit: impl FnMut(Pos, &[Count]),
    ) -> Result<(), GaveUp> {
        let mut counts = vec![UNREACHABLE; self.rows.len()];
        counts[0] = 0;
        let mut next = Vec::new();
        for (at, &tile) in room.iter() {
            meter.spend(counts.len() * 3 / 2 + 10, 1)?;
            let moves = &self.columns[at.col];
            next.clear();
            next.resize(moves.profiles_after, UNREACHABLE);
            if tile != Tile::Chest {
                apply(&moves.floor, 0, &counts, &mut next);
            }
            if tile != Tile::Wall {
                apply(&moves.chest, 1, &counts, &mut next);
            }
            std::mem::swap(&mut counts, &mut next);
            visit(at, &counts);
        }
        Ok(())
    }
}

fn apply(moves: &[(u16, u16)], gain: Count, before: &[Count], after: &mut [Count]) {
    for &(from, to) in moves {
        let best = &mut after[usize::from(to)];
        *best = (*best).max(before[usize::from(from)] + gain);
    }
}

/// The last decided cell of each column, a bit each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Profile {
    chests: u16,
    /// The chests that have a partner.
    paired: u16,
}

impl Profile {
    fn rows(width: usize) -> Vec<Self> {
        let mut rows = Vec::new();
        for chests in (0..1 << width).filter(|row| row & row >> 1 & row >> 2 == 0) {
            // Any of the chests without a partner in this row may have one in the row above.
            let alone = chests & !side_by_side(chests);
            let subsets =
                std::iter::successors(Some(alone), |set| Some(set.checked_sub(1)? & alone));
            rows.extend(subsets.map(|single| Self { chests, paired: chests & !single }));
        }
        rows
    }

    fn with_floor(self, col: usize) -> Self {
        Self { chests: self.chests & !(1 << col), paired: self.paired & !(1 << col) }
    }

    fn with_chest(self, col: usize) -> Option<Self> {
        let here = 1 << col;
        let touched = self.chests & (here | here >> 1);
        let pair = if touched == 0 { 0 } else { touched | here };
        (touched.count_ones() <= 1 && touched & self.paired == 0)
            .then_some(Self { chests: self.chests | here, paired: self.paired | pair })
    }

    /// Whether `next` is what a row becomes under this one.
    fn leads_to(self, next: Self) -> bool {
        let (stacked, beside) = (self.chests & next.chests, side_by_side(next.chests));
        stacked & (self.paired | beside) == 0 && next.paired == stacked | beside
    }
}

fn side_by_side(chests: u16) -> u16 {
    chests & (chests << 1 | chests >> 1)
}
