//! `dot_vox` takes damage in silence, dropping voxels or whole models, so the chunks are checked first.

use crate::text::{plural, quoted};

struct Chunk<'a> {
    id: &'a [u8],
    content: &'a [u8],
    children: &'a [u8],
}

#[derive(Default)]
pub struct Chunks<'a> {
    /// Each model's voxels, as x, y, z and colour.
    pub voxels: Vec<&'a [[u8; 4]]>,
    /// The ids of the scene's nodes and layers, in order, which `dot_vox` does not keep.
    pub nodes: Vec<u32>,
    pub layers: Vec<u32>,
    pub is_compressed: bool,
}

pub fn check_chunks(bytes: &[u8]) -> Result<Chunks<'_>, String> {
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
            (b"nTRN" | b"nGRP" | b"nSHP", _) => {
                chunks.nodes.extend(length(content, 0).map(|id| id as u32))
            }
            (b"LAYR", _) => chunks.layers.extend(length(content, 0).map(|id| id as u32)),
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
