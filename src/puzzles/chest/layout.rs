//! The placement rule: which chests are joined, and where one more may go.

use std::borrow::Cow;
use std::iter::zip;

use super::fill;
use super::modern::Arrangement;
use super::placement::{self, Placement};
use super::ruleset::Ruleset;
use super::spot::Spot;
use crate::grid::{Grid, Pos};

const SLOTS_IN_A_CHEST: usize = 27;

pub struct Layout {
    /// The room with a mark on every placeable cell, and on no other.
    pub marked: Grid<Spot>,
    pub chests: usize,
    pub doubles: usize,
    pub placeable: usize,
    /// No chest is joined to two others.
    pub is_valid: bool,
    /// `None` under the classic rule, which leaves nothing to choose.
    pub modern: Option<Arrangement>,
}

impl Layout {
    pub fn of(room: &Grid<Spot>, ruleset: Ruleset) -> Self {
        match ruleset {
            Ruleset::Classic => Self::classic(room),
            Ruleset::Modern => Self::modern(room),
        }
    }

    fn modern(room: &Grid<Spot>) -> Self {
        let marked = room.map(|&spot| if spot == Spot::Floor { Spot::Marked } else { spot });
        let arrangement = Arrangement::of(room.map(|spot| spot.tile()));
        Self {
            chests: count(marked.cells(), Spot::Chest),
            doubles: arrangement.doubles,
            placeable: count(marked.cells(), Spot::Marked),
            is_valid: true,
            modern: Some(arrangement),
            marked,
        }
    }

    /// It works a row at a time, since fresh memory would cost a large room more than the sums do.
    fn classic(room: &Grid<Spot>) -> Self {
        let is_chest =
            |row: &[Spot]| row.iter().map(|&spot| u8::from(spot == Spot::Chest)).collect();
        // A single chest weighs 1 and a joined one more, so a cell is placeable beside at most 1.
        let weights = with_neighbor_sums(room.rows().map(is_chest)).map(|(chests, touching)| {
            zip(chests, touching).map(|(chest, touching)| chest * (1 + touching)).collect()
        });
        let mut marked = Vec::with_capacity(room.cells().len());
        let (mut heaviest, mut halves) = (0, 0);
        for (spots, (weights, around)) in zip(room.rows(), with_neighbor_sums(weights)) {
            heaviest = weights.iter().copied().fold(heaviest, u8::max);
            halves += count(&weights, 2);
            marked.extend(zip(spots, around).map(|(&spot, weight)| match spot {
                Spot::Floor | Spot::Marked if weight <= 1 => Spot::Marked,
                Spot::Floor | Spot::Marked => Spot::Floor,
                fixed => fixed,
            }));
        }
        Self {
            chests: count(&marked, Spot::Chest),
            doubles: halves / 2,
            placeable: count(&marked, Spot::Marked),
            is_valid: heaviest <= 2,
            modern: None,
            marked: Grid::from_cells(room.width(), room.height(), marked),
        }
    }

    pub fn chests_beside(&self, at: Pos) -> impl Iterator<Item = Pos> {
        self.marked.neighbors(at).filter(|&other| self.marked[other] == Spot::Chest)
    }

    pub fn ruleset(&self) -> Ruleset {
        if self.modern.is_some() { Ruleset::Modern } else { Ruleset::Classic }
    }

    /// A chest's other half, or in a cluster all the chests beside it.
    pub fn joined_to(&self, chest: Pos) -> impl Iterator<Item = Pos> {
        self.chests_beside(chest).filter(move |&other| match &self.modern {
            Some(modern) => {
                modern.partner(chest).and_then(|side| self.marked.step(chest, side)) == Some(other)
            }
            None => true,
        })
    }

    /// A chest that is joined to two or more others.
    pub fn is_crowded(&self, at: Pos) -> bool {
        self.marked[at] == Spot::Chest && self.joined_to(at).count() > 1
    }

    pub fn is_in_cluster(&self, chest: Pos) -> bool {
        !self.is_valid && self.joined_to(chest).chain([chest]).any(|at| self.is_crowded(at))
    }

    /// How a chest is exported. One of a cluster has no partner.
    pub fn placement(&self, chest: Pos) -> Placement {
        if let Some(modern) = &self.modern {
            return modern.placement(chest);
        }
        let placement = placement::classic(&self.marked, chest);
        if self.is_in_cluster(chest) { Placement { partner: None, ..placement } } else { placement }
    }

    /// The floor that a player can walk to.
    pub fn walkway(&self) -> Cow<'_, Grid<bool>> {
        match &self.modern {
            Some(modern) => Cow::Borrowed(&modern.walkway),
            None => Cow::Owned(fill::walkway(&self.marked.map(|spot| spot.tile()))),
        }
    }

    pub fn first_crowded(&self) -> Option<Pos> {
        if self.is_valid { None } else { self.marked.positions().find(|&at| self.is_crowded(at)) }
    }

    pub fn slots(&self) -> usize {
        self.chests * SLOTS_IN_A_CHEST
    }
}

/// Each row, with the sum of the four values around each of its own. Whole rows are added at a time,
/// which the compiler turns into vector instructions.
fn with_neighbor_sums(
    rows: impl Iterator<Item = Vec<u8>>,
) -> impl Iterator<Item = (Vec<u8>, Vec<u8>)> {
    let add =
        |sums: &mut [u8], values: &[u8]| zip(sums, values).for_each(|(sum, value)| *sum += value);
    let (mut rows, mut above) = (rows.peekable(), Vec::new());
    std::iter::from_fn(move || {
        let row = rows.next()?;
        let mut sums = std::mem::replace(&mut above, row.clone());
        sums.resize(row.len(), 0);
        add(&mut sums, rows.peek().map_or(&[], Vec::as_slice));
        add(&mut sums, &row[1..]);
        add(&mut sums[1..], &row);
        Some((row, sums))
    })
}

/// A byte for each chunk's count lets the compiler compare many at once.
fn count<T: Copy + Eq>(values: &[T], wanted: T) -> usize {
    let in_chunk = |chunk: &[T]| chunk.iter().map(|&value| u8::from(value == wanted)).sum::<u8>();
    values.chunks(128).map(in_chunk).map(usize::from).sum()
}

#[cfg(test)]
mod tests {
    use proptest::sample::select;

    use super::*;
    use crate::testing::{check_property, grids};

    fn is_valid(room: &Grid<Spot>) -> bool {
        let chests = |at| room.neighbors(at).filter(|&other| room[other] == Spot::Chest).count();
        room.positions().all(|at| room[at] != Spot::Chest || chests(at) < 2)
    }

    #[test]
    fn a_cell_is_placeable_when_a_chest_there_leaves_the_room_valid() {
        let spot = select(
            [vec![Spot::Floor; 2], vec![Spot::Marked, Spot::Aisle, Spot::Chest, Spot::Wall]]
                .concat(),
        );
        check_property(2000, grids(spot, 6, 36), |room| {
            let layout = Layout::of(&room, Ruleset::Classic);
            assert_eq!(layout.is_valid, is_valid(&room));
            if !layout.is_valid {
                return;
            }
            for at in room.positions() {
                let mut tried = room.clone();
                tried[at] = Spot::Chest;
                let fits = matches!(room[at], Spot::Floor | Spot::Marked) && is_valid(&tried);
                assert_eq!(layout.marked[at] == Spot::Marked, fits, "{at}");
            }
        });
    }
}
