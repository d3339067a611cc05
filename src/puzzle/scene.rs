//! A puzzle as data for editors to draw. `docs/protocol.md` describes the fields.

use serde::Serialize;

use crate::grid::Direction;
use crate::text::base64;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Scene {
    /// Columns and rows, and the cells row by row.
    Grid { size: [usize; 2], cells: Vec<SceneCell> },
    /// Width, depth and height, and the indexes of voxels in the order in which they are written.
    Voxels { size: [usize; 3], voxels: Vec<usize>, gaps: Vec<usize> },
    /// The same for a model that is only looked at, in a few bytes a voxel, and with its colours.
    Packed {
        size: [usize; 3],
        #[serde(with = "base64")]
        runs: Vec<u8>,
        palette: Option<Vec<String>>,
    },
}

#[derive(Default, Serialize)]
pub struct SceneCell {
    /// Its canonical symbol, or `None` for a gap.
    pub value: Option<String>,
    /// What solving would put in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<&'static str>,
    /// The side on which its other half lies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partner: Option<Direction>,
    /// The side that is its front.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<Direction>,
}
