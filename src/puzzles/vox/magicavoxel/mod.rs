//! Binary MagicaVoxel files. There Z is up and the front is low Y.

mod chunks;
pub mod import;
#[cfg(test)]
mod tests;
mod tree;
mod write;

use std::array;
use std::sync::Arc;

use dot_vox::{Color, DEFAULT_PALETTE, SceneNode, Size};

use self::chunks::{Chunks, check_chunks};
use self::tree::{Instance, Tree};
pub use self::write::write;
use super::model::{MAX_SIDE, Point};
use crate::puzzle::Error;
use crate::voxels::{Palette, SparseVoxels, Voxel};

pub const MAGIC: &str = "VOX ";
/// A few bytes can describe a huge empty box, so a file's boxes have a limit in all.
const MAX_CELLS: usize = 32 * MAX_SIDE.pow(3);
/// Each costs memory, however few its voxels.
const MAX_MODELS: usize = 500_000;
/// A light grey of the default palette, for models that have no colours.
const PLAIN_COLOR: u8 = 246;
/// Twice MagicaVoxel's own world.
const MAX_SCENE_SIDE: i64 = 4096;
/// Two of the largest solid models.
const MAX_VOXELS_PLACED: usize = 2 * MAX_SIDE.pow(3);

pub struct File {
    /// The models, as the tree numbers them.
    pub parts: Vec<SparseVoxels>,
    /// Without one, the models are the frames of an animation.
    tree: Option<Tree>,
    /// Some voxel is of glass, of metal or the like.
    pub has_materials: bool,
}

pub fn read(bytes: &[u8]) -> Result<File, Error> {
    let Chunks { voxels, nodes, layers, is_compressed } = check_chunks(bytes).map_err(damaged)?;
    if is_compressed {
        return Err(Error::new(
            "Teardown's TDCZ compression is not supported: save the model without it",
        ));
    }
    if voxels.len() > MAX_MODELS {
        return Err(Error::too_large(format!(
            "there are more than {MAX_MODELS} models, the limit"
        )));
    }
    let data = dot_vox::load_bytes(bytes).map_err(|cause| damaged(cause.into()))?;
    let sizes = data.models.iter().zip(1..).map(|(model, number)| checked_size(model.size, number));
    let sizes: Vec<Point> = sizes.collect::<Result<_, _>>()?;
    if sizes.iter().map(|size| size.iter().product::<usize>()).sum::<usize>() > MAX_CELLS {
        return Err(Error::too_large(format!(
            "the models' boxes hold more than {MAX_CELLS} cells, the limit"
        )));
    }
    let palette = own_palette(&data.palette, &voxels);
    let mut parts = Vec::new();
    for (index, size @ [width, depth, height]) in sizes.into_iter().enumerate() {
        let mut part = SparseVoxels {
            size,
            voxels: Vec::with_capacity(voxels[index].len()),
            palette: palette.clone(),
        };
        // Colour 0 is no voxel, but `dot_vox` reads it as colour 1.
        for &[x, y, z, color] in voxels[index].iter().filter(|[.., color]| *color != 0) {
            let [x, y, z] = [x, y, z].map(usize::from);
            if x >= width || y >= depth || z >= height {
                let number = index + 1;
                return Err(damaged(format!(
                    "model {number} has a voxel at ({x}, {y}, {z}), outside its {width}×{depth}×{height} box"
                )));
            }
            part.voxels.push(Voxel::new(flipped([x, y, z], size), color - 1));
        }
        parts.push(part);
    }
    let mut is_used = [false; 256];
    voxels.iter().copied().flatten().for_each(|&[.., color]| is_used[usize::from(color)] = true);
    let has_materials = data.materials.iter().any(|material| {
        is_used.get(material.id as usize) == Some(&true)
            && material.material_type().is_some_and(|kind| kind != "_diffuse")
    });
    let has_tree = !nodes.is_empty();
    // Where `dot_vox` has passed over a damaged node, no id is sure, and the tree has no root.
    let sure = if nodes.len() == data.scenes.len() { nodes } else { Vec::new() };
    let tree = Tree {
        nodes: sure.into_iter().zip(data.scenes).collect(),
        layers: layers.into_iter().zip(data.layers).collect(),
    };
    Ok(File { parts, tree: has_tree.then_some(tree), has_materials })
}

impl File {
    /// Whether the scene shows anything else than the models do one by one.
    pub fn is_scene(&self) -> bool {
        let Some(tree) = &self.tree else { return false };
        let is_seen = |model: usize| !self.parts[model].voxels.is_empty();
        let boxes = self.parts.iter().filter(|part| !part.size.contains(&0)).count();
        let Ok(mut instances) = tree.instances(self.parts.len()) else { return boxes > 0 };
        instances.retain(|instance| is_seen(instance.model));
        match &instances[..] {
            [] => (0..self.parts.len()).any(is_seen),
            [only] => boxes > 1 || !only.placement.is_upright(),
            _ => true,
        }
    }

    /// Whether the scene moves, and so is more than its first frame.
    pub fn is_animated(&self) -> bool {
        self.tree.iter().flat_map(|tree| tree.nodes.values()).any(|node| match node {
            SceneNode::Transform { frames, .. } => frames.len() > 1,
            SceneNode::Shape { models, .. } => models.len() > 1,
            SceneNode::Group { .. } => false,
        })
    }

    pub fn names(&self) -> Vec<Option<String>> {
        let count = self.parts.len();
        self.tree.as_ref().map_or_else(|| vec![None; count], |tree| tree.names(count))
    }

    /// All that the tree shows, cropped to its voxels.
    pub fn scene(&self) -> Result<SparseVoxels, Error> {
        let instances =
            self.tree.as_ref().map_or(Ok(Vec::new()), |tree| tree.instances(self.parts.len()))?;
        let count: u64 = instances.iter().map(|it| self.parts[it.model].voxels.len() as u64).sum();
        if count > MAX_VOXELS_PLACED as u64 {
            return Err(Error::too_large(format!(
                "the scene has more than {MAX_VOXELS_PLACED} voxels, the limit"
            )));
        }
        let placed = || instances.iter().flat_map(|instance| self.placed(instance));
        let first = placed().next().map_or([0; 3], |(point, _)| point);
        let (mut low, mut high) = (first, first);
        for (point, _) in placed() {
            low = array::from_fn(|axis| low[axis].min(point[axis]));
            high = array::from_fn(|axis| high[axis].max(point[axis]));
        }
        if (0..3).any(|axis| high[axis] - low[axis] >= MAX_SCENE_SIDE) {
            return Err(Error::too_large(format!(
                "a side of the scene is past {MAX_SCENE_SIDE}, the limit"
            )));
        }
        let inside = |point: [i64; 3]| array::from_fn(|axis| (point[axis] - low[axis]) as usize);
        let size = inside(high).map(|last| last + 1);
        let voxels = placed().map(|(point, color)| Voxel::new(flipped(inside(point), size), color));
        let palette = self.parts.first().and_then(|part| part.palette.clone());
        Ok(SparseVoxels { size, voxels: voxels.collect(), palette })
    }

    /// Each voxel's place in the file's own axes, and its colour.
    fn placed(
        &self,
        &Instance { model, placement }: &Instance,
    ) -> impl Iterator<Item = ([i64; 3], u8)> {
        let SparseVoxels { size, voxels, .. } = &self.parts[model];
        let signed = |point: Point| point.map(|n| n as i64);
        voxels.iter().map(move |voxel| {
            (placement.place(signed(flipped(voxel.point(), *size)), signed(*size)), voxel.color)
        })
    }
}

/// From the file's axes to ours, or back.
fn flipped([x, y, z]: Point, [_, depth, height]: Point) -> Point {
    [x, depth - 1 - y, height - 1 - z]
}

/// `None` if every voxel has the colour that stands for none.
fn own_palette(colors: &[Color], voxels: &[&[[u8; 4]]]) -> Option<Arc<Palette>> {
    let color = |index: usize| colors.get(index).unwrap_or(&DEFAULT_PALETTE[index]);
    let plain = usize::from(PLAIN_COLOR);
    let is_plain = color(plain) == &DEFAULT_PALETTE[plain]
        && voxels
            .iter()
            .copied()
            .flatten()
            .all(|&[.., color]| color == 0 || color == PLAIN_COLOR + 1);
    (!is_plain)
        .then(|| Arc::new(array::from_fn(|index| [color(index).r, color(index).g, color(index).b])))
}

fn checked_size(Size { x, y, z }: Size, number: usize) -> Result<Point, Error> {
    let size = [x, y, z].map(|side| side as usize);
    if size.iter().all(|side| *side <= MAX_SIDE) {
        return Ok(size);
    }
    Err(Error::too_large(format!(
        "model {number} has the size {x}×{y}×{z}, but a side is 1 to {MAX_SIDE}"
    )))
}

fn damaged(cause: String) -> Error {
    Error::new(format!("damaged MagicaVoxel file: {cause}"))
}
