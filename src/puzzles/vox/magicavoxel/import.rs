//! A MagicaVoxel file as puzzles: its models, its scene, or both.

use super::File;
use crate::puzzle::{Arrangement, BinaryFile, Error, Titled};
use crate::puzzles::vox::{Voxels, magicavoxel};
use crate::voxels::SparseVoxels;

pub fn read(bytes: &[u8], arrangement: Arrangement) -> Result<BinaryFile, Error> {
    let file = magicavoxel::read(bytes)?;
    let mut dropped = Vec::from_iter(file.has_materials.then_some("the materials"));
    let mut starts_with_scene = file.is_scene() && arrangement != Arrangement::Parts;
    if starts_with_scene && file.is_animated() {
        dropped.push("every frame but the first");
    } else if file.is_scene() && !starts_with_scene {
        dropped.push("the parts' places in the scene");
    }
    let puzzles = match arrangement {
        Arrangement::Scene if starts_with_scene => vec![titled(file.scene()?, None)],
        Arrangement::Scene => parts(file).map(|(_, frame)| titled(frame, None)).collect(),
        Arrangement::Parts => parts(file).map(|(name, part)| titled(part, name)).collect(),
        Arrangement::Both if starts_with_scene => match file.scene() {
            Ok(whole) => [titled(whole, Some("Scene".into()))]
                .into_iter()
                .chain(numbered(file, "Part", ""))
                .collect(),
            Err(error) => {
                starts_with_scene = false;
                numbered(file, "Part", &format!(" ({error})"))
            }
        },
        Arrangement::Both => {
            let mut frames = numbered(file, "Frame", "");
            if let [only] = &mut frames[..] {
                only.title = None;
            }
            frames
        }
    };
    Ok(BinaryFile { puzzles, starts_with_scene, dropped })
}

fn numbered(file: File, noun: &str, caveat: &str) -> Vec<Titled> {
    let mut puzzles = Vec::new();
    for ((name, part), number) in parts(file).zip(1..) {
        let name = name.map(|name| format!(": {name}")).unwrap_or_default();
        puzzles.push(titled(part, Some(format!("{noun} {number}{name}{caveat}"))));
    }
    puzzles
}

/// Each with its name. Editors leave models without a box behind, which show nothing.
fn parts(file: File) -> impl Iterator<Item = (Option<String>, SparseVoxels)> {
    file.names().into_iter().zip(file.parts).filter(|(_, part)| !part.size.contains(&0))
}

fn titled(voxels: SparseVoxels, title: Option<String>) -> Titled {
    Titled { puzzle: Box::new(Voxels::without_text(voxels)), title }
}
