//! Coloured voxels as a list, since a scene's box is mostly air.

use std::sync::Arc;

/// From the left, from the back and from the top. It serves as a size too.
pub type Point = [usize; 3];
pub type Rgb = [u8; 3];
pub type Palette = [Rgb; 256];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voxel {
    /// As in a [`Point`].
    pub at: [u16; 3],
    /// Its place in the palette.
    pub color: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SparseVoxels {
    pub size: Point,
    /// Of two in one place, the later counts.
    pub voxels: Vec<Voxel>,
    /// `None` if the voxels have no colours of their own.
    pub palette: Option<Arc<Palette>>,
}

impl Voxel {
    pub fn new(point: Point, color: u8) -> Self {
        Self { at: point.map(|n| n as u16), color }
    }

    pub fn point(self) -> Point {
        self.at.map(usize::from)
    }

    /// Sorts as a text is written.
    pub fn rank(self) -> u64 {
        let [x, y, z] = self.at.map(u64::from);
        z << 32 | y << 16 | x
    }
}

impl SparseVoxels {
    /// With one voxel in each place, in the order of a text.
    pub fn sorted(mut self) -> Self {
        self.voxels.reverse();
        self.voxels.sort_by_key(|voxel| voxel.rank());
        self.voxels.dedup_by_key(|voxel| voxel.at);
        self
    }

    pub fn trimmed(mut self) -> Self {
        for axis in 0..3 {
            let places = || self.voxels.iter().map(|voxel| voxel.at[axis]);
            let (low, high) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
            self.size[axis] = usize::from(high - low) + 1;
            self.voxels.iter_mut().for_each(|voxel| voxel.at[axis] -= low);
        }
        self
    }

    pub fn colors(&self) -> Vec<Rgb> {
        let mut is_used = [false; 256];
        self.voxels.iter().for_each(|voxel| is_used[usize::from(voxel.color)] = true);
        let all = self.palette.iter().flat_map(|palette| palette.iter().zip(is_used));
        all.filter(|(_, is_used)| *is_used).map(|(&color, _)| color).collect()
    }

    /// Run-length encoded, as `docs/protocol.md` describes. It must be sorted.
    pub fn runs(&self) -> Vec<u8> {
        let [width, depth, _] = self.size.map(|side| side as u64);
        let index = |voxel: &Voxel| {
            let [x, y, z] = voxel.at.map(u64::from);
            (z * depth + y) * width + x
        };
        let (mut runs, mut end) = (Vec::new(), 0);
        for run in self.voxels.chunk_by(|a, b| a.color == b.color && index(a) + 1 == index(b)) {
            let (start, length) = (index(&run[0]), run.len() as u64);
            push_varint(&mut runs, start - end);
            push_varint(&mut runs, length);
            runs.push(run[0].color);
            end = start + length;
        }
        runs
    }
}

pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn push_varint(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
