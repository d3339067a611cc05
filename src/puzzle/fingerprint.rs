//! What a grid has in common with itself turned or mirrored.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::grid::{Grid, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// Of the least of the grid's eight images.
    pub hash: u64,
    /// Which image that is. Grids with one hash are equal if this is too.
    pub orientation: u8,
}

impl Fingerprint {
    pub fn of<T: Ord + Hash>(grid: &Grid<T>) -> Self {
        let mut least = 0;
        for other in 1..8 {
            let by_width = width(grid, other).cmp(&width(grid, least));
            if by_width.then_with(|| image(grid, other).cmp(image(grid, least))).is_lt() {
                least = other;
            }
        }
        let mut hasher = DefaultHasher::new();
        (width(grid, least), Vec::from_iter(image(grid, least))).hash(&mut hasher);
        Self { hash: hasher.finish(), orientation: least }
    }
}

fn width<T>(grid: &Grid<T>, orientation: u8) -> usize {
    if orientation & 4 == 0 { grid.width() } else { grid.height() }
}

/// The cells in reading order. Bit 0 mirrors left to right, bit 1 top to bottom, and bit 2
/// swaps rows and columns.
fn image<T>(grid: &Grid<T>, orientation: u8) -> impl Iterator<Item = &T> {
    let width = width(grid, orientation);
    (0..grid.cells().len()).map(move |index| {
        let (down, across) = (index / width, index % width);
        let (row, col) = if orientation & 4 == 0 { (down, across) } else { (across, down) };
        let row = if orientation & 2 == 0 { row } else { grid.height() - 1 - row };
        let col = if orientation & 1 == 0 { col } else { grid.width() - 1 - col };
        &grid[Pos::new(row, col)]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn images(grid: &Grid<usize>) -> Vec<Grid<usize>> {
        let mut images = vec![grid.clone()];
        for step in 1..8 {
            let last = &images[step - 1];
            let (width, height) = (last.width(), last.height());
            images.push(match step {
                4 => Grid::from_fn(width, height, |at| last[Pos::new(at.row, width - 1 - at.col)]),
                _ => Grid::from_fn(height, width, |at| last[Pos::new(height - 1 - at.col, at.row)]),
            });
        }
        images
    }

    #[test]
    fn small_grids_share_a_hash_just_when_one_is_an_image_of_the_other() {
        let mut grids = Vec::new();
        for (width, height) in [(1, 4), (4, 1), (2, 2), (2, 3), (3, 2), (3, 3)] {
            for bits in 0..1 << (width * height) {
                let grid = Grid::from_fn(width, height, |at| bits >> (at.row * width + at.col) & 1);
                grids.push((Fingerprint::of(&grid), grid));
            }
        }
        for (print, grid) in &grids {
            let images = images(grid);
            for (other_print, other) in &grids {
                assert_eq!(print.hash == other_print.hash, images.contains(other));
                assert_eq!(print == other_print, grid == other);
            }
        }
    }
}
