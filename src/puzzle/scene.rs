//! A puzzle as data to draw. The editors' pictures, SVG and booklets are all made from it.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use crate::grid::{Grid, Pos};
use crate::voxels::{Point, SparseVoxels};

/// The side of a grid's cell in a picture.
pub const CELL: usize = 40;

pub enum Scene {
    Grid(GridScene),
    Voxels(VoxelScene),
}

pub struct GridScene {
    /// Each different one once, since a grid may have millions of cells.
    pub looks: Vec<Look>,
    /// Indexes into `looks`.
    pub cells: Grid<u32>,
    /// SVG to go under the cells, from the grid's top left corner.
    pub background: String,
    pub cursor: Option<Pos>,
}

/// What a cell is, and how it is drawn.
#[derive(Default)]
pub struct Look {
    /// Its canonical symbol, or `None` for a gap.
    pub value: Option<String>,
    /// What solving would put in its place.
    pub answer: Option<String>,
    pub traits: Vec<&'static str>,
    /// Whatever else its puzzle tells editors of it.
    pub details: Map<String, Value>,
    /// What a screen reader says.
    pub name: String,
    /// Shapes around the origin. Their colours are attributes, which a class can override.
    pub svg: String,
}

pub struct VoxelScene {
    /// Sorted.
    pub voxels: SparseVoxels,
    /// Those among them that are mistyped or missing.
    pub gaps: Vec<Point>,
    pub cursor: Option<Point>,
}

impl GridScene {
    /// Cells in equal states share a look. One without a state is a gap.
    pub fn new<State: Copy + Eq + Hash>(
        states: &Grid<Option<State>>,
        look: impl Fn(State) -> Look,
    ) -> Self {
        let (mut looks, mut known) = (Vec::new(), FxHashMap::default());
        let cells = states.map(|&state| {
            *known.entry(state).or_insert_with(|| {
                looks.push(state.map_or_else(Look::gap, &look));
                looks.len() as u32 - 1
            })
        });
        Self { looks, cells, background: String::new(), cursor: None }
    }
}

impl Look {
    fn gap() -> Self {
        let svg = r##"<rect class="gap" x="-15" y="-15" width="30" height="30" rx="6" fill="none" stroke="#e5484d" stroke-width="1.5" stroke-dasharray="4 3"/><text class="gap-mark" dy=".35em" text-anchor="middle" font-size="18" fill="#e5484d">?</text>"##;
        Self { name: "unreadable".into(), svg: svg.into(), ..Self::default() }
    }
}
