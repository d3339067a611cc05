//! Writes models as a MagicaVoxel file.

use dot_vox::{
    Color, DEFAULT_INDEX_MAP, DEFAULT_PALETTE, Dict, DotVoxData, Frame, SceneNode, ShapeModel, Size,
};

use super::{PLAIN_COLOR, flipped};
use crate::voxels::{SparseVoxels, Voxel};

const VERSION: u32 = 150;

/// The models are no larger than the format allows, and those with a palette share it.
pub fn write(models: &[SparseVoxels]) -> Vec<u8> {
    let convert = |model: &SparseVoxels| {
        let voxel = |voxel: &Voxel| {
            let [x, y, z] = flipped(voxel.point(), model.size).map(|n| n as u8);
            dot_vox::Voxel {
                x,
                y,
                z,
                i: if model.palette.is_some() { voxel.color } else { PLAIN_COLOR },
            }
        };
        let [x, y, z] = model.size.map(|side| side as u32);
        dot_vox::Model { size: Size { x, y, z }, voxels: model.voxels.iter().map(voxel).collect() }
    };
    let palette = match models.iter().find_map(|model| model.palette.as_ref()) {
        Some(palette) => palette.map(|[r, g, b]| Color { r, g, b, a: 255 }).into(),
        None => DEFAULT_PALETTE.to_vec(),
    };
    let data = DotVoxData {
        version: VERSION,
        index_map: DEFAULT_INDEX_MAP.to_vec(),
        models: models.iter().map(convert).collect(),
        palette,
        materials: Vec::new(),
        scenes: if models.len() > 1 { side_by_side(models) } else { Vec::new() },
        layers: Vec::new(),
    };
    let mut bytes = Vec::new();
    data.write_vox(&mut bytes).expect("a vector takes any bytes");
    bytes
}

/// A scene that stands the models in a row, since without one they would overlap.
fn side_by_side(models: &[SparseVoxels]) -> Vec<SceneNode> {
    let transform = |child: usize, attributes: Dict| SceneNode::Transform {
        attributes: Dict::new(),
        frames: vec![Frame::new(attributes)],
        child: child as u32,
        layer_id: u32::MAX,
    };
    let children = (0..models.len() as u32).map(|index| 2 + 2 * index).collect();
    let mut nodes =
        vec![transform(1, Dict::new()), SceneNode::Group { attributes: Dict::new(), children }];
    let mut left = 0;
    for (model, model_id) in models.iter().zip(0..) {
        let [width, _, height] = model.size;
        let center = format!("{} 0 {}", left + width / 2, height / 2);
        nodes.push(transform(nodes.len() + 1, Dict::from([("_t".into(), center)])));
        let models = vec![ShapeModel { model_id, attributes: Dict::new() }];
        nodes.push(SceneNode::Shape { attributes: Dict::new(), models });
        left += width + 2;
    }
    nodes
}
