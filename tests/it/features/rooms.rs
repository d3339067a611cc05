//! Aisles, doors and the modern rules, as a builder meets them.

use serde_json::json;

use crate::client::*;
use crate::support::*;

const MODERN: &str = "// @rules modern\n";

fn room(args: &str, text: &str) -> Output {
    run(&format!("{args} --lang chest"), text)
}

#[test]
fn an_aisle_is_never_placeable_and_never_filled() {
    assert_eq!(room("solve -", "._.\n").out, "*_*\n");
    assert_eq!(room("fill -", "._.\n._.\n").out, "C_C\nC_C\n");
    assert_eq!(room("fill --walkable -", "._.\n._.\n").out, "C_C\nC_C\n");
    assert!(room("fill -", &format!("{MODERN}._.\n._.\n")).out.ends_with("C_C\nC_C\n"));
}

#[test]
fn a_fill_says_what_it_cannot_join() {
    let output = room("fill --walkable -", "#.###\n#.#_#\n#.###\n#####\n");
    assert!(output.err.contains("cannot be joined to the aisle at row 2, column 4"), "{output:?}");
}

#[test]
fn under_the_modern_rules_every_fill_keeps_a_walkway() {
    let output = room("fill -", &format!("{MODERN}##.##\n#...#\n#...#\n#####\n"));
    assert!(output.out.ends_with("##.##\n#C.C#\n#C.C#\n#####\n"), "{output:?}");
    assert!(output.err.contains("4 chests with a walkway"), "{output:?}");
}

const L_SHAPED: &str = "######...\n#....#...\n#....####\n#.......#\n#.......#\n#########\n";

#[test]
fn a_fill_leaves_out_the_floor_outside_the_walls_and_says_so() {
    for (command, chests) in [("fill -", 12), ("fill --walkable -", 11)] {
        let Output { out, err, .. } = room(command, L_SHAPED);
        assert_eq!(out.matches('C').count(), chests, "{out}");
        assert!(out.lines().take(2).all(|row| row.ends_with("#...")), "{out}");
        assert!(err.contains("optimal. The floor at row 1, column 7 is left out: it is outside"));
    }
}

#[test]
fn a_door_onto_the_floor_outside_is_the_way_in() {
    let text = format!("{MODERN}.......\n.##.##.\n.#...#.\n.#...#.\n.#####.\n");
    let filled = ".......\n.##.##.\n.#C.C#.\n.#C.C#.\n.#####.\n";
    assert!(room("fill -", &text).out.ends_with(filled));
    let blocked = format!("{MODERN}.......\n.##.##.\n.#.C.#.\n.#C..#.\n.#####.\n");
    assert_eq!(room("check -", &blocked).out.matches("chest-unreachable").count(), 1);
}

#[test]
fn the_floor_outside_the_walls_is_no_walkway() {
    let text = "######...\n#CCCC#...\n#....####\n#.......#\n#CCCCCCC#\n#########\n";
    assert_eq!(room("check --strict -", &format!("{MODERN}{text}")).status, 0);
}

#[test]
fn a_fill_names_the_floor_that_the_walkway_cannot_reach() {
    let two_rooms = "#########\n#...#...#\n#...#...#\n#########\n";
    let courtyard = "#######\n#.....#\n#.###.#\n#.#.#.#\n#.###.#\n#.....#\n#######\n";
    for (text, place) in [(two_rooms, "row 2, column 6"), (courtyard, "row 4, column 4")] {
        let message = format!("The floor at {place} is left out: the walkway cannot reach it.");
        assert!(room("fill --walkable -", text).err.contains(&message));
        assert!(!room("fill -", text).err.contains("left out"));
    }
}

#[test]
fn the_modern_rules_hold_for_one_room_of_a_pack() {
    let pack = format!("{MODERN}CC.\n===\nCC.\n===\nCC.\n{MODERN}");
    let marked = room("solve -", &pack).out;
    let rows = Vec::from_iter(marked.lines().filter(|line| line.starts_with('C')));
    assert_eq!(rows, ["CC*", "CC."], "the last room's line is out of place");
}

#[test]
fn a_modern_row_is_exported_as_doubles_that_face_the_floor() {
    let function = room("convert - - --to mcfunction", &format!("{MODERN}#####\nCCCCC\n_____\n"));
    let states = function.out.lines().filter_map(|line| line.split(['[', ']']).nth(1));
    let expected = ["right", "left", "right", "left", "single"];
    assert_eq!(Vec::from_iter(states), expected.map(|half| format!("facing=south,type={half}")));
}

#[test]
fn a_latch_is_drawn_on_the_side_that_is_exported() {
    for (text, latch) in [
        ("C\n.", "0 0) rotate(0"),
        (".\nC", "0 0) rotate(180"),
        ("C.", "0 0) rotate(270"),
        (".C\n.C", "0 -20) rotate(90"),
    ] {
        for format in ["svg", "html"] {
            let picture = room(&format!("convert - - --to {format}"), text).out;
            assert!(
                picture.contains(&format!(r#"h-7z" transform="translate({latch})"#)),
                "{picture}"
            );
        }
    }
}

#[test]
fn pictures_tint_the_floor_that_can_be_walked_to() {
    for format in ["svg", "html"] {
        let picture = room(&format!("convert - - --to {format}"), "#####\n._C.#\n#####\n").out;
        let is_tinted = |x| picture.contains(&format!(r#"({x} 60)"><rect class="floor walkway""#));
        assert_eq!([20, 60, 140].map(is_tinted), [true, true, false], "{picture}");
    }
}

#[test]
fn the_last_fix_of_a_cluster_is_the_modern_rules() {
    let mut client = Client::start("vscode");
    for (text, line, fix) in [
        ("// Hall\nCCC\n...\n".to_owned(), 1, MODERN),
        ("// @rules classic\nCCC\n...\n".to_owned(), 1, "@rules modern"),
        ("C".repeat(500), 0, MODERN),
    ] {
        let uri = client.open(&format!("{}.chest", text.len()), &text);
        let problems = client.expect(&uri, &["chest-cluster"]);
        let params = json!({
            "textDocument": {"uri": uri},
            "range": range((line, 1), (line, 1)),
            "context": {"diagnostics": problems, "only": ["quickfix"]},
        });
        let actions = client.request("textDocument/codeAction", params);
        let actions = actions.as_array().unwrap();
        let index = actions.iter().position(|it| it["title"].to_string().contains("modern"));
        assert!(index > Some(0), "{actions:?}");
        assert!(actions[index.unwrap()].to_string().contains(&json!(fix).to_string()));
    }
}

#[test]
fn problems_under_the_modern_rules_are_warnings() {
    let output = room("check -", &format!("{MODERN}CC#\nCC.\n"));
    assert_eq!((output.status, output.out.matches("chest-unreachable").count()), (0, 3));
    assert!(room("check -", "// @rules modren\nC.\n").out.contains("bad-directive"));
}

#[test]
fn the_scene_has_the_walkway_and_each_facing() {
    let mut client = Client::start("vscode");
    let uri = client.open("a.chest", "#####\n#.C#_\n###C_\n");
    let mut params = at(&uri, 0, 0);
    params["scene"] = json!(true);
    let cells = &client.request("puzzleLsp/preview", params)["scene"]["cells"];
    assert_eq!(cells[6], json!({"value": ".", "answer": "*", "look": 1}));
    assert_eq!(cells[7], json!({"value": "C", "facing": "left", "look": 2}));
    assert_eq!(cells[9], json!({"value": "_", "traits": ["walkway"], "look": 3}));
}
