//! A file's tree of transforms, groups and shapes, which places its models in a scene.

use std::array;

use dot_vox::{Dict, Frame, Layer, SceneNode};
use rustc_hash::FxHashMap;

use super::damaged;
use crate::puzzle::Error;

/// Nodes may share children, so a small file can describe a tree of any size.
const MAX_VISITS: usize = 2_000_000;

pub struct Tree {
    pub nodes: FxHashMap<u32, SceneNode>,
    pub layers: FxHashMap<u32, Layer>,
}

/// One showing of a model.
pub struct Instance {
    pub model: usize,
    pub placement: Placement,
}

/// A rotation or mirror, and then a move, in the file's own axes.
#[derive(Clone, Copy)]
pub struct Placement {
    /// For each new axis: the old one that it runs along, and 1 or -1.
    rows: [(usize, i64); 3],
    offset: [i64; 3],
}

struct Visit {
    node: u32,
    placement: Placement,
    depth: usize,
}

impl Tree {
    /// What shows in the first frame, in the file's order.
    pub fn instances(&self, models: usize) -> Result<Vec<Instance>, Error> {
        let mut instances = Vec::new();
        let mut pending = vec![Visit { node: 0, placement: Placement::NONE, depth: 0 }];
        let mut visits = 0;
        while let Some(Visit { node: id, placement, depth }) = pending.pop() {
            let node =
                self.nodes.get(&id).ok_or_else(|| damaged(format!("its scene lacks node {id}")))?;
            if depth > self.nodes.len() {
                return Err(damaged(format!("node {id} of its scene lies within itself")));
            }
            let below = |node, placement| Visit { node, placement, depth: depth + 1 };
            let before = pending.len();
            match node {
                _ if self.is_hidden(node) => {}
                SceneNode::Transform { frames, child, .. } => {
                    let frame = frames.iter().min_by_key(|frame| frame.frame_index());
                    let own = frame.map_or(Some(Placement::NONE), Placement::of);
                    let own = own.ok_or_else(|| {
                        damaged(format!("node {id} of its scene has a bad turn or move"))
                    })?;
                    pending.push(below(*child, placement.after(own)));
                }
                SceneNode::Group { children, .. } => {
                    pending.extend(children.iter().rev().map(|&child| below(child, placement)));
                }
                SceneNode::Shape { models: shown, .. } => {
                    let Some(first) = shown.iter().min_by_key(|it| it.frame_index()) else {
                        continue;
                    };
                    let model = first.model_id as usize;
                    if model >= models {
                        return Err(damaged(format!(
                            "node {id} of its scene shows a model that it lacks"
                        )));
                    }
                    instances.push(Instance { model, placement });
                }
            }
            visits += pending.len() - before;
            if visits > MAX_VISITS {
                return Err(Error::too_large(format!(
                    "the scene has more than {MAX_VISITS} nodes, the limit"
                )));
            }
        }
        Ok(instances)
    }

    /// Each model's name, which is that of the first transform that holds it.
    pub fn names(&self, models: usize) -> Vec<Option<String>> {
        let mut names = vec![None; models];
        let mut nodes = Vec::from_iter(&self.nodes);
        nodes.sort_unstable_by_key(|&(id, _)| id);
        for (_, node) in nodes {
            if let SceneNode::Transform { attributes, child, .. } = node
                && let Some(name) = attributes.get("_name")
                && let Some(SceneNode::Shape { models, .. }) = self.nodes.get(child)
            {
                for model in models {
                    if let Some(slot @ None) = names.get_mut(model.model_id as usize) {
                        *slot = Some(name.chars().filter(|c| !c.is_control()).take(80).collect());
                    }
                }
            }
        }
        names
    }

    fn is_hidden(&self, node: &SceneNode) -> bool {
        let says_so = |attributes: &Dict| attributes.get("_hidden").is_some_and(|it| it == "1");
        match node {
            SceneNode::Transform { attributes, layer_id, .. } => {
                says_so(attributes) || self.layers.get(layer_id).is_some_and(Layer::hidden)
            }
            SceneNode::Group { attributes, .. } | SceneNode::Shape { attributes, .. } => {
                says_so(attributes)
            }
        }
    }
}

impl Placement {
    const NONE: Self = Self { rows: [(0, 1), (1, 1), (2, 1)], offset: [0; 3] };

    /// `dot_vox` panics on a bad rotation, so it is read here.
    fn of(frame: &Frame) -> Option<Self> {
        let mut placement = Self::NONE;
        if let Some(rotation) = frame.attributes.get("_r") {
            let bits: usize = rotation.parse().ok()?;
            let (first, second) = (bits & 3, bits >> 2 & 3);
            if first == second || first.max(second) > 2 {
                return None;
            }
            let axes = [first, second, 3 - first - second];
            placement.rows =
                array::from_fn(|row| (axes[row], if bits >> (4 + row) & 1 == 1 { -1 } else { 1 }));
        }
        if frame.attributes.contains_key("_t") {
            let to = frame.position()?;
            placement.offset = [to.x, to.y, to.z].map(i64::from);
        }
        Some(placement)
    }

    fn after(self, inner: Self) -> Self {
        let turned = self.turn(inner.offset);
        Self {
            rows: self.rows.map(|(axis, sign)| (inner.rows[axis].0, sign * inner.rows[axis].1)),
            offset: array::from_fn(|axis| turned[axis] + self.offset[axis]),
        }
    }

    fn turn(self, point: [i64; 3]) -> [i64; 3] {
        self.rows.map(|(axis, sign)| sign * point[axis])
    }

    pub fn is_upright(self) -> bool {
        self.rows == Self::NONE.rows
    }

    /// Where a voxel of a model of this size lands. The model turns about the lattice point
    /// `size / 2`, and the voxel's centre is counted in halves.
    pub fn place(self, voxel: [i64; 3], size: [i64; 3]) -> [i64; 3] {
        let centre = self.turn(array::from_fn(|axis| 2 * (voxel[axis] - size[axis] / 2) + 1));
        array::from_fn(|axis| centre[axis].div_euclid(2) + self.offset[axis])
    }
}
