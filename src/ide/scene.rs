//! A scene as editors get it, which `docs/protocol.md` describes.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::puzzle::{self, GridScene, VoxelScene};
use crate::text::base64;
use crate::voxels::{Point, hex};

/// More would be too slow to send.
const MAX_VOXELS: usize = 1 << 21;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SentScene"))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Scene {
    Grid {
        size: [usize; 2],
        cells: Vec<Arc<Cell>>,
        looks: Vec<Look>,
        background: String,
    },
    Voxels {
        size: Point,
        voxels: Vec<usize>,
        gaps: Vec<usize>,
    },
    Packed {
        size: Point,
        #[serde(serialize_with = "base64::serialize")]
        #[cfg_attr(test, ts(as = "String"))]
        runs: Vec<u8>,
        palette: Option<Vec<String>>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SceneCell"))]
pub struct Cell {
    value: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answer: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    traits: Vec<&'static str>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    details: Map<String, Value>,
    look: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CellLook"))]
pub struct Look {
    pub name: String,
    pub svg: String,
}

pub fn of(scene: puzzle::Scene, is_packed: bool) -> Option<Scene> {
    match scene {
        puzzle::Scene::Grid(grid) => Some(of_grid(grid)),
        puzzle::Scene::Voxels(scene) => {
            (scene.voxels.voxels.len() <= MAX_VOXELS).then(|| of_voxels(scene, is_packed))
        }
    }
}

fn of_grid(GridScene { looks: all, cells: grid, background, .. }: GridScene) -> Scene {
    let (mut looks, mut kinds) = (Vec::new(), Vec::new());
    for puzzle::Look { value, answer, traits, details, name, svg } in all {
        kinds.push(Arc::new(Cell { value, answer, traits, details, look: looks.len() }));
        looks.push(Look { name, svg });
    }
    let cells = grid.cells().iter().map(|&look| Arc::clone(&kinds[look as usize])).collect();
    Scene::Grid { size: [grid.width(), grid.height()], cells, looks, background }
}

fn of_voxels(VoxelScene { voxels, gaps, .. }: VoxelScene, is_packed: bool) -> Scene {
    let size @ [width, depth, _] = voxels.size;
    if is_packed {
        let palette = voxels.palette.as_ref().map(|palette| palette.map(hex).into());
        return Scene::Packed { size, runs: voxels.runs(), palette };
    }
    let index = |[x, y, z]: Point| (z * depth + y) * width + x;
    let gaps = Vec::from_iter(gaps.into_iter().map(index));
    let solids = voxels.voxels.iter().map(|voxel| index(voxel.point()));
    Scene::Voxels {
        size,
        voxels: solids.filter(|voxel| gaps.binary_search(voxel).is_err()).collect(),
        gaps,
    }
}
