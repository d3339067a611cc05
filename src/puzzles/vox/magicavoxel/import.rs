//! A MagicaVoxel file as puzzles: its models, its scene, or both.

use super::File;
use super::large_scene::LargeScene;
use super::sparse::SparseVoxels;
use crate::puzzle::{Arrangement, Error, Import, Imported, Puzzle, SceneShown};
use crate::puzzles::vox::{Voxels, magicavoxel};

pub fn read(bytes: &[u8], arrangement: Arrangement) -> Result<Import, Error> {
    let file = magicavoxel::read(bytes)?;
    let mut scene = if file.is_scene() { SceneShown::LeftOut } else { SceneShown::Needless };
    let puzzles = match (arrangement, scene) {
        (Arrangement::Parts, _) => parts(file).map(|(_, part)| untitled(part)).collect(),
        (Arrangement::Scene, SceneShown::Needless) => {
            parts(file).map(|(_, frame)| untitled(frame.trimmed())).collect()
        }
        (Arrangement::Scene, _) => {
            scene = SceneShown::First;
            vec![untitled(file.scene()?)]
        }
        (Arrangement::Both, SceneShown::Needless) => {
            let mut frames = numbered(file, "Frame", "");
            if let [only] = &mut frames[..] {
                only.title = None;
            }
            frames
        }
        (Arrangement::Both, _) => match file.scene() {
            Ok(whole) => {
                scene = SceneShown::First;
                let whole = Imported { title: Some("Scene".into()), ..untitled(whole) };
                [whole].into_iter().chain(numbered(file, "Part", "")).collect()
            }
            Err(error) => numbered(file, "Part", &format!(" ({error})")),
        },
    };
    Ok(Import { puzzles, scene })
}

fn numbered(file: File, noun: &str, caveat: &str) -> Vec<Imported> {
    let mut puzzles = Vec::new();
    for ((name, part), number) in parts(file).zip(1..) {
        let name = name.map(|name| format!(": {name}")).unwrap_or_default();
        puzzles.push(Imported {
            title: Some(format!("{noun} {number}{name}{caveat}")),
            ..untitled(part)
        });
    }
    puzzles
}

/// Each with its name. Editors leave models without a box behind, which show nothing.
fn parts(file: File) -> impl Iterator<Item = (Option<String>, SparseVoxels)> {
    file.names().into_iter().zip(file.parts).filter(|(_, part)| !part.size.contains(&0))
}

fn untitled(sparse: SparseVoxels) -> Imported {
    let puzzle: Box<dyn Puzzle> = match sparse.model() {
        Some(model) => Box::new(Voxels::painted(model, sparse.palette.is_some().then_some(sparse))),
        None => Box::new(LargeScene(sparse.sorted())),
    };
    Imported { puzzle, title: None }
}
