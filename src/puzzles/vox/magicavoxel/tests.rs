use dot_vox::{Dict, Frame, Layer, SceneNode, ShapeModel};

use super::*;
use crate::puzzles::vox::Voxels;
use crate::puzzles::vox::model::Model;

fn plain(model: Model) -> SparseVoxels {
    Voxels::new(model).to_sparse()
}

fn model(sparse: &SparseVoxels) -> Model {
    Voxels::without_text(sparse.clone()).model
}

/// Two voxels of a 2×3×4 box. Its SIZE chunk starts at 20, and its XYZI chunk at 44.
fn sample() -> SparseVoxels {
    let mut model = Model::empty([2, 3, 4]);
    model.fill([0, 0, 0]);
    model.fill([1, 2, 3]);
    plain(model)
}

#[test]
fn z_is_up_and_the_front_is_low_y() {
    let data = dot_vox::load_bytes(&write(&[sample()])).unwrap();
    let voxels: Vec<_> = data.models[0].voxels.iter().map(|v| (v.x, v.y, v.z)).collect();
    assert_eq!(voxels, [(0, 2, 3), (1, 0, 0)]);
}

#[test]
fn models_come_back_as_they_went() {
    let mut tall = Model::empty([1, 2, 256]);
    tall.fill([0, 1, 0]);
    let models = [sample(), plain(Model::empty([1, 1, 1])), plain(tall)];
    let parts = read(&write(&models)).unwrap().parts;
    assert!(parts.iter().map(model).eq(models.iter().map(model)));
    assert!(parts.iter().all(|part| part.palette.is_none()));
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
        let mut bytes = write(&[sample()]);
        bytes[at..at + 4].copy_from_slice(&value.to_le_bytes());
        let error = read(&bytes).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn no_part_of_a_file_passes_for_the_whole() {
    let bytes = write(&[sample(), sample()]);
    assert!((0..bytes.len()).all(|length| read(&bytes[..length]).is_err()));
}

fn dict(pairs: &[(&str, &str)]) -> Dict {
    pairs.iter().map(|&(key, value)| (key.into(), value.into())).collect()
}

fn transform(child: u32, layer_id: u32, own: &[(&str, &str)], frame: &[(&str, &str)]) -> SceneNode {
    SceneNode::Transform {
        attributes: dict(own),
        frames: vec![Frame::new(dict(frame))],
        child,
        layer_id,
    }
}

fn group(children: &[u32]) -> SceneNode {
    SceneNode::Group { attributes: Dict::new(), children: children.into() }
}

fn shape(model_id: u32) -> SceneNode {
    SceneNode::Shape {
        attributes: Dict::new(),
        models: vec![ShapeModel { model_id, attributes: Dict::new() }],
    }
}

/// The sample, placed by these nodes. Layer 1 is hidden.
fn placed(scenes: Vec<SceneNode>) -> File {
    let mut data = dot_vox::load_bytes(&write(&[sample()])).unwrap();
    data.scenes = scenes;
    data.layers =
        vec![Layer { attributes: Dict::new() }, Layer { attributes: dict(&[("_hidden", "1")]) }];
    let mut bytes = Vec::new();
    data.write_vox(&mut bytes).unwrap();
    read(&bytes).unwrap()
}

#[test]
fn nested_turns_follow_the_formula() {
    let matrix = |bits: usize| {
        let columns = [bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)];
        move |v: [f64; 3]| {
            [0, 1, 2]
                .map(|row| v[columns[row]] * if bits >> (4 + row) & 1 == 1 { -1.0 } else { 1.0 })
        }
    };
    let all =
        || (0..128).filter(|bits| bits & 3 != bits >> 2 & 3 && bits & 3 < 3 && bits >> 2 & 3 < 3);
    assert_eq!(all().count(), 48);
    for (outer, inner) in all().flat_map(|outer| all().step_by(5).map(move |inner| (outer, inner)))
    {
        let file = placed(vec![
            group(&[1, 3]),
            transform(2, 0, &[], &[("_r", &outer.to_string()), ("_t", "20 0 -3")]),
            transform(3, 0, &[], &[("_r", &inner.to_string()), ("_t", "1 2 5")]),
            shape(0),
        ]);
        let add = |a: [f64; 3], b: [f64; 3]| [0, 1, 2].map(|axis| a[axis] + b[axis]);
        let centres = [[0.0, 2.0, 3.0], [1.0, 0.0, 0.0]].map(|v| add(v, [-0.5, -0.5, -1.5]));
        let moved = centres
            .map(|v| add(matrix(outer)(add(matrix(inner)(v), [1.0, 2.0, 5.0])), [20.0, 0.0, -3.0]));
        let ours = |[x, y, z]: [f64; 3]| {
            [50.0 + x.floor(), 50.0 - y.floor(), 50.0 - z.floor()].map(|n| n as usize)
        };
        let voxels = centres.into_iter().chain(moved).map(|it| Voxel::new(ours(it), 0)).collect();
        let expected = SparseVoxels { size: [100; 3], voxels, palette: None }.trimmed();
        assert_eq!(model(&file.scene().unwrap()), model(&expected), "{outer} {inner}");
    }
}

#[test]
fn hidden_nodes_and_layers_are_left_out() {
    let at = |x| [("_t", x)];
    let file = placed(vec![
        group(&[1, 2, 3]),
        transform(4, 0, &[("_name", "arm\u{1b}")], &at("0 0 0")),
        transform(4, 0, &[("_hidden", "1")], &at("9 0 0")),
        transform(4, 1, &[], &at("30 0 0")),
        shape(0),
    ]);
    assert_eq!(model(&file.scene().unwrap()), model(&sample()));
    assert_eq!(file.names(), [Some("arm".into())]);
}

#[test]
fn a_model_that_is_only_moved_is_no_scene() {
    assert!(!placed(vec![transform(1, 0, &[], &[("_t", "5 0 9")]), shape(0)]).is_scene());
    assert!(placed(vec![transform(1, 0, &[], &[("_r", "1")]), shape(0)]).is_scene());
    assert!(placed(vec![transform(1, 1, &[], &[]), shape(0)]).is_scene());
}

#[test]
fn a_bad_tree_is_named() {
    let far = transform(2, 0, &[], &[("_t", "2000000000 0 0")]);
    let doubling = (1..40).map(|next| group(&[next, next])).chain([shape(0)]).collect();
    for (nodes, cause) in [
        (vec![group(&[0])], "within itself"),
        (vec![group(&[7])], "lacks node 7"),
        (vec![shape(1)], "a model that it lacks"),
        (vec![transform(1, 0, &[], &[("_r", "0")]), shape(0)], "bad turn"),
        (vec![transform(1, 0, &[], &[("_t", "1 2")]), shape(0)], "bad turn or move"),
        (vec![group(&[1, 2]), far, shape(0)], "4096"),
        (doubling, "nodes, the limit"),
    ] {
        let error = placed(nodes).scene().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
