//! Binary MagicaVoxel models. There Z is up and the front is low Y.
//!
//! `dot_vox` takes damage in silence, dropping voxels or whole models, so the chunks are checked first.

use dot_vox::{
    DEFAULT_INDEX_MAP, DEFAULT_PALETTE, Dict, DotVoxData, Frame, SceneNode, ShapeModel, Size, Voxel,
};

use super::model::{LONGEST_SIDE, Model, Point};
use crate::language::Refusal;
use crate::text::{plural, quoted};

pub const MAGIC: &str = "VOX ";
const VERSION: u32 = 150;
/// A few bytes can describe a huge empty box, so a file's boxes have a limit in all.
const MOST_CELLS: usize = 32 * LONGEST_SIDE.pow(3);
/// Each costs memory, however few its voxels.
const MOST_MODELS: usize = 500_000;
/// A light grey of the default palette, for models that have no colours.
const PLAIN_COLOR: u8 = 246;

/// The models, and what else the file holds.
pub fn read(bytes: &[u8]) -> Result<(Vec<Model>, Vec<String>), Refusal> {
    let Chunks { voxels, is_compressed } = check_chunks(bytes).map_err(damaged)?;
    if is_compressed {
        return Err(Refusal::new(
            "Teardown's TDCZ compression is not supported: save the model without it",
        ));
    }
    if voxels.len() > MOST_MODELS {
        return Err(Refusal::too_large(format!(
            "there are more than {MOST_MODELS} models, the limit"
        )));
    }
    let data = dot_vox::load_bytes(bytes).map_err(|cause| damaged(cause.into()))?;
    let sizes = data.models.iter().zip(1..).map(|(model, number)| checked_size(model.size, number));
    let sizes: Vec<Point> = sizes.collect::<Result<_, _>>()?;
    if sizes.iter().map(|size| size.iter().product::<usize>()).sum::<usize>() > MOST_CELLS {
        return Err(Refusal::too_large(format!(
            "the models' boxes hold more than {MOST_CELLS} cells, the limit"
        )));
    }
    let mut models = Vec::new();
    for (index, size @ [width, depth, height]) in sizes.into_iter().enumerate() {
        let mut model = Model::empty(size);
        // Colour 0 is no voxel, but `dot_vox` reads it as colour 1.
        for &[x, y, z, _] in voxels[index].iter().filter(|[.., color]| *color != 0) {
            let [x, y, z] = [x, y, z].map(usize::from);
            if x >= width || y >= depth || z >= height {
                let number = index + 1;
                return Err(damaged(format!(
                    "model {number} has a voxel at ({x}, {y}, {z}), outside its {width}×{depth}×{height} box"
                )));
            }
            model.fill([x, depth - 1 - y, height - 1 - z]);
        }
        // Editors leave models without a box behind, which show nothing.
        if !size.contains(&0) {
            models.push(model);
        }
    }
    Ok((models, extras(&data)))
}

fn checked_size(Size { x, y, z }: Size, number: usize) -> Result<Point, Refusal> {
    let size = [x, y, z].map(|side| side as usize);
    if size.iter().all(|side| *side <= LONGEST_SIDE) {
        return Ok(size);
    }
    Err(Refusal::too_large(format!(
        "model {number} has the size {x}×{y}×{z}, but a side is 1 to {LONGEST_SIDE}"
    )))
}

fn damaged(cause: String) -> Refusal {
    Refusal::new(format!("damaged MagicaVoxel file: {cause}"))
}

fn extras(data: &DotVoxData) -> Vec<String> {
    let mut is_used = [false; 256];
    let voxels = data.models.iter().flat_map(|model| &model.voxels);
    voxels.for_each(|voxel| is_used[usize::from(voxel.i)] = true);
    let colors = Vec::from_iter((0..=u8::MAX).filter(|&color| is_used[usize::from(color)]));
    let is_plain = |&color: &u8| {
        color == PLAIN_COLOR
            && data.palette.get(usize::from(color)) == DEFAULT_PALETTE.get(usize::from(color))
    };
    let moves = |frame: &Frame| {
        frame.attributes.contains_key("_r")
            || frame.attributes.get("_t").is_some_and(|to| to != "0 0 0")
    };
    let places = |node: &SceneNode| matches!(node, SceneNode::Transform { frames, .. } if frames.iter().any(moves));
    let mut extras = Vec::new();
    if !colors.iter().all(is_plain) {
        extras.push(format!("the voxels' colours ({} used)", colors.len()));
    }
    if data.scenes.iter().any(places) {
        extras.push("the scene's placement of its models".into());
    }
    extras
}

struct Chunk<'a> {
    id: &'a [u8],
    content: &'a [u8],
    children: &'a [u8],
}

#[derive(Default)]
struct Chunks<'a> {
    /// Each model's voxels, as x, y, z and colour.
    voxels: Vec<&'a [[u8; 4]]>,
    is_compressed: bool,
}

fn check_chunks(bytes: &[u8]) -> Result<Chunks<'_>, String> {
    let mut rest = bytes.get(8..).ok_or("it ends inside its header")?;
    let main = take_chunk(&mut rest)?;
    if main.id != b"MAIN" {
        return Err("its first chunk is not MAIN".into());
    }
    if !rest.is_empty() {
        return Err(format!("the MAIN chunk's length leaves {} over", plural(rest.len(), "byte")));
    }
    let (mut rest, mut models, mut has_size, mut promised) = (main.children, 0, false, None);
    let mut chunks = Chunks::default();
    while !rest.is_empty() {
        let Chunk { id, content, children } = take_chunk(&mut rest)?;
        let number = models + 1;
        // Refusing nested chunks also keeps `dot_vox`, which recurses into them, off a deep stack.
        if !children.is_empty() {
            return Err(format!(
                "its {} chunk has a length for children, which only MAIN has",
                name(id)
            ));
        }
        match (id, has_size) {
            (b"PACK", _) => promised = length(content, 0),
            (b"SIZE", true) => {
                return Err(format!("model {number} has a SIZE chunk but no XYZI chunk"));
            }
            (b"SIZE", false) if content.len() == 12 => has_size = true,
            (b"SIZE", false) => {
                return Err(format!(
                    "model {number}'s SIZE chunk has the length {}, not 12",
                    content.len()
                ));
            }
            (b"XYZI", false) => {
                return Err(format!("model {number} has an XYZI chunk but no SIZE chunk"));
            }
            (b"XYZI", true) => {
                let count = length(content, 0)
                    .ok_or(format!("model {number}'s XYZI chunk has no voxel count"))?;
                if count.checked_mul(4) != Some(content.len() - 4) {
                    let room = (content.len() - 4) / 4;
                    return Err(format!(
                        "model {number}'s voxel count is {count}, but its XYZI chunk's length holds {room}"
                    ));
                }
                chunks.voxels.push(content[4..].as_chunks().0);
                (models, has_size) = (number, false);
            }
            (b"TDCZ", _) => return Ok(Chunks { is_compressed: true, ..chunks }),
            _ => {}
        }
    }
    match promised {
        _ if has_size => Err(format!("model {} has a SIZE chunk but no XYZI chunk", models + 1)),
        Some(promised) if promised != models => {
            Err(format!("it promises {promised} models, but holds {models}"))
        }
        _ => Ok(chunks),
    }
}

fn take_chunk<'a>(rest: &mut &'a [u8]) -> Result<Chunk<'a>, String> {
    let (Some(content), Some(children)) = (length(rest, 4), length(rest, 8)) else {
        return Err("it is cut short inside a chunk's header, or a chunk's length is wrong".into());
    };
    let (id, body) = (&rest[..4], &rest[12..]);
    if !id.iter().all(u8::is_ascii_graphic) {
        return Err("a chunk's length is wrong: what follows it is not a chunk".into());
    }
    let (chunk, after) =
        body.split_at_checked(content.saturating_add(children)).ok_or_else(|| {
            let (stated, left) = (content.saturating_add(children), body.len());
            format!(
                "it is cut short: the {} chunk's length is {stated}, but {left} bytes are left",
                name(id)
            )
        })?;
    *rest = after;
    Ok(Chunk { id, content: &chunk[..content], children: &chunk[content..] })
}

fn length(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn name(id: &[u8]) -> String {
    quoted(&String::from_utf8_lossy(id))
}

pub fn write(models: &[&Model]) -> Vec<u8> {
    let convert = |model: &&Model| {
        let [width, depth, height] = model.size();
        let voxel = |[x, y, z]: Point| Voxel {
            x: x as u8,
            y: (depth - 1 - y) as u8,
            z: (height - 1 - z) as u8,
            i: PLAIN_COLOR,
        };
        let size = Size { x: width as u32, y: depth as u32, z: height as u32 };
        dot_vox::Model { size, voxels: model.solids().map(voxel).collect() }
    };
    let data = DotVoxData {
        version: VERSION,
        index_map: DEFAULT_INDEX_MAP.to_vec(),
        models: models.iter().map(convert).collect(),
        palette: DEFAULT_PALETTE.to_vec(),
        materials: Vec::new(),
        scenes: if models.len() > 1 { side_by_side(models) } else { Vec::new() },
        layers: Vec::new(),
    };
    let mut bytes = Vec::new();
    data.write_vox(&mut bytes).expect("a vector takes any bytes");
    bytes
}

/// A scene that stands the models in a row, since without one they would overlap.
fn side_by_side(models: &[&Model]) -> Vec<SceneNode> {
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
        let [width, _, height] = model.size();
        let center = format!("{} 0 {}", left + width / 2, height / 2);
        nodes.push(transform(nodes.len() + 1, Dict::from([("_t".into(), center)])));
        let models = vec![ShapeModel { model_id, attributes: Dict::new() }];
        nodes.push(SceneNode::Shape { attributes: Dict::new(), models });
        left += width + 2;
    }
    nodes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two voxels of a 2×3×4 box. Its SIZE chunk starts at 20, and its XYZI chunk at 44.
    fn sample() -> Model {
        let mut model = Model::empty([2, 3, 4]);
        model.fill([0, 0, 0]);
        model.fill([1, 2, 3]);
        model
    }

    #[test]
    fn z_is_up_and_the_front_is_low_y() {
        let data = dot_vox::load_bytes(&write(&[&sample()])).unwrap();
        let voxels: Vec<_> = data.models[0].voxels.iter().map(|v| (v.x, v.y, v.z)).collect();
        assert_eq!(voxels, [(0, 2, 3), (1, 0, 0)]);
    }

    #[test]
    fn models_come_back_as_they_went() {
        let mut tall = Model::empty([1, 2, 256]);
        tall.fill([0, 1, 0]);
        let models = [sample(), Model::empty([1, 1, 1]), tall];
        assert_eq!(read(&write(&Vec::from_iter(&models))).unwrap().0, models);
        assert_eq!(read(&write(&[&sample()])).unwrap(), (vec![sample()], vec![]));
    }

    #[test]
    fn damage_is_named() {
        let damage: [(usize, u32, &str); 9] = [
            (16, 24, "leaves"),
            (16, 1 << 20, "cut short"),
            (24, 8, "SIZE chunk has the length 8"),
            (32, u32::MAX, "4294967295"),
            (32, 0, "outside its 0×3×4 box"),
            (32, 1, "outside its 1×3×4 box"),
            (48, 8, "voxel count is 2"),
            (56, 1, "voxel count is 1"),
            (56, u32::MAX, "voxel count is 4294967295"),
        ];
        for (at, value, cause) in damage {
            let mut bytes = write(&[&sample()]);
            bytes[at..at + 4].copy_from_slice(&value.to_le_bytes());
            let refusal = read(&bytes).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }

    #[test]
    fn no_part_of_a_file_passes_for_the_whole() {
        let bytes = write(&[&sample(), &sample()]);
        assert!((0..bytes.len()).all(|length| read(&bytes[..length]).is_err()));
    }
}
