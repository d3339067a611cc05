//! The symmetries that the places of a board's givens can have.

use crate::grid::{Grid, Pos};

/// Any two of the three make the third, so these are all the combinations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    /// A half turn.
    Rotate,
    /// Left to right.
    Mirror,
    /// Top to bottom.
    Flip,
    All,
}

impl Symmetry {
    /// All that these places have. Nobody designed a board that is empty or full, so it has none.
    pub fn of(places: &Grid<bool>) -> Self {
        if !places.cells().contains(&true) || !places.cells().contains(&false) {
            return Self::None;
        }
        let widest_first = [Self::All, Self::Rotate, Self::Mirror, Self::Flip];
        widest_first.into_iter().find(|symmetry| symmetry.holds(places)).unwrap_or(Self::None)
    }

    pub fn holds(self, places: &Grid<bool>) -> bool {
        let is_matched = |at| self.orbit(places, at).iter().all(|&it| places[it] == places[at]);
        places.positions().all(is_matched)
    }

    /// A cell and its images, each once, in reading order.
    pub fn orbit<T>(self, grid: &Grid<T>, at: Pos) -> Vec<Pos> {
        let (row, col) = (grid.height() - 1 - at.row, grid.width() - 1 - at.col);
        let (turned, mirrored, flipped) =
            (Pos::new(row, col), Pos::new(at.row, col), Pos::new(row, at.col));
        let mut orbit = match self {
            Self::None => vec![at],
            Self::Rotate => vec![at, turned],
            Self::Mirror => vec![at, mirrored],
            Self::Flip => vec![at, flipped],
            Self::All => vec![at, turned, mirrored, flipped],
        };
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }

    /// The orbits that lie wholly among `cells`, in the order in which they first turn up there.
    pub fn orbits<T>(self, grid: &Grid<T>, cells: &[Pos]) -> Vec<Vec<Pos>> {
        let mut is_left = grid.map(|_| false);
        for &at in cells {
            is_left[at] = true;
        }
        let mut orbits = Vec::new();
        for &at in cells {
            let orbit = self.orbit(grid, at);
            if orbit.iter().all(|&it| is_left[it]) {
                for &it in &orbit {
                    is_left[it] = false;
                }
                orbits.push(orbit);
            }
        }
        orbits
    }
}
