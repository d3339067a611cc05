//! MagicaVoxel scenes, and their colours.

use base64::prelude::*;
use dot_vox::{
    Color, DEFAULT_INDEX_MAP, Dict, DotVoxData, Frame, SceneNode, ShapeModel, Size, Voxel,
};
use serde_json::{Value, json};

use crate::client::{Client, uri};
use crate::support::{fixture, folder, read, run, run_in, write};

/// Bars of two voxels, with these colours and so far to the right. With no places it is an animation.
fn bars(colors: &[[u8; 2]], places: &[i32]) -> Vec<u8> {
    let bar = |colors: &[u8; 2]| dot_vox::Model {
        size: Size { x: 2, y: 1, z: 2 },
        voxels: (0..).zip(colors).map(|(x, &i)| Voxel { x, y: 0, z: 0, i }).collect(),
    };
    let children = (0..places.len() as u32).map(|index| 1 + 2 * index).collect();
    let mut scenes = vec![SceneNode::Group { attributes: Dict::new(), children }];
    for (model_id, x) in (0..).zip(places) {
        scenes.push(SceneNode::Transform {
            attributes: Dict::from([("_name".into(), format!("bar {x}"))]),
            frames: vec![Frame::new(Dict::from([("_t".into(), format!("{x} 0 0"))]))],
            child: scenes.len() as u32 + 1,
            layer_id: 0,
        });
        let models = vec![ShapeModel { model_id, attributes: Dict::new() }];
        scenes.push(SceneNode::Shape { attributes: Dict::new(), models });
    }
    let data = DotVoxData {
        version: 150,
        index_map: DEFAULT_INDEX_MAP.to_vec(),
        models: colors.iter().map(bar).collect(),
        palette: (0..=255).map(|r| Color { r, g: 0x80, b: 0xff, a: 255 }).collect(),
        materials: Vec::new(),
        scenes: if places.is_empty() { Vec::new() } else { scenes },
        layers: Vec::new(),
    };
    let mut bytes = Vec::new();
    data.write_vox(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_file_is_its_scene_unless_its_parts_are_asked_for() {
    for name in ["instances", "rotated", "two-parts"] {
        let solve = |flag: &str| run(&format!("solve{flag} foreign/{name}.vox"), "").out;
        let scene = fixture(&format!("foreign/{name}.vox.scene"));
        assert_eq!([solve(""), solve(" --scene")], [&*scene; 2]);
        assert_ne!(solve(" --parts"), scene);
    }
}

#[test]
fn frames_are_never_laid_over_each_other() {
    let folder = folder(&[]);
    write(folder.path(), "a.vox", bars(&[[1, 1], [1, 1]], &[]));
    assert_eq!(run_in(folder.path(), "solve a.vox", "").err, "");
    let frames = run_in(folder.path(), "info --scene --json a.vox", "").out;
    assert_eq!(frames.matches(r#""voxels":2"#).count(), 2, "{frames}");
}

#[test]
fn a_conversion_names_only_what_it_loses() {
    let folder = folder(&[]);
    let convert = |args: &str| run_in(folder.path(), &format!("convert --force {args}"), "").err;
    write(folder.path(), "one.vox", bars(&[[7, 7]], &[40]));
    write(folder.path(), "two.vox", bars(&[[7, 7], [7, 9]], &[0, 1]));
    assert_eq!(convert("one.vox out.vox"), "");
    assert!(!convert("one.vox out.schem").contains("drops"));
    assert_eq!(
        convert("--scene two.vox out.vox"),
        "out.vox: This drops the voxels' colours (2 used).\n"
    );
    assert_eq!(
        convert("--scene two.vox out.vox --to magicavoxel") + &convert("out.vox out.svg"),
        ""
    );
    let svg = read(folder.path(), "out.svg");
    assert_eq!(svg.matches(r##"href="#cube-0780ff""##).count(), 2);
    assert!(svg.contains(r##"fill="#0980ff""##), "{svg}");
}

#[test]
fn a_scene_past_the_limit_for_text_has_facts_and_pictures() {
    let folder = folder(&[]);
    write(folder.path(), "a.vox", bars(&[[1, 1], [2, 2]], &[-500, 500]));
    let call = |args: &str| run_in(folder.path(), args, "");
    assert_eq!(call("info --scene a.vox").out, "size: 1002×1×1\nvoxels: 4\n");
    assert_eq!(call("convert --scene a.vox - --to svg").out.matches("<use").count(), 4);
    assert_eq!(call("convert --scene a.vox a.schem").status, 0);
    for refused in
        ["solve --scene a.vox", "convert --scene a.vox b.vox", "convert --scene a.vox b.html"]
    {
        let output = call(refused);
        assert!(output.status == 1 && output.err.contains("at most 256"), "{output:?}");
    }
}

#[test]
fn an_editor_gets_the_scene_and_then_its_parts() {
    let (folder, mut client) = (folder(&[]), Client::start("vscode"));
    write(folder.path(), "a.vox", bars(&[[1, 1], [2, 3]], &[0, 300]));
    let mut preview = |index: usize, whole: bool| -> Value {
        let document = json!({"uri": uri(folder.path(), "a.vox")});
        let params =
            json!({"textDocument": document, "index": index, "scene": true, "whole": whole});
        client.request("puzzleLsp/preview", params)
    };
    let scene = preview(0, true);
    assert_eq!(json!([scene["title"], scene["count"], scene["whole"]]), json!(["Scene", 3, true]));
    assert_eq!(scene["scene"]["palette"][3], "#0380ff");
    let runs = BASE64_STANDARD.decode(scene["scene"]["runs"].as_str().unwrap()).unwrap();
    assert_eq!(runs, [0, 2, 1, 0xaa, 2, 1, 2, 0, 1, 3]);
    let part = preview(2, true);
    assert_eq!(json!([part["title"], part["whole"]]), json!(["Part 2: bar 300", false]));
    let released = preview(0, false);
    assert_eq!(json!([released["count"], released["scene"]["voxels"]]), json!([2, [2, 3]]));
}
