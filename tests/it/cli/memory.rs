//! Under a cap of 2 GB, a command works or is refused, and never aborts.

use std::process::Command;

use crate::support::*;

/// The exit status and the messages.
fn capped(args: &str, name: &str, content: impl AsRef<[u8]>) -> (Option<i32>, String) {
    let folder = folder(&[]);
    write(folder.path(), name, content);
    let script = format!("ulimit -v 2000000; exec \"$0\" {args}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_puzzle-lsp")]).current_dir(&folder);
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn convert_capped(name: &str, content: impl AsRef<[u8]>, format: &str) -> (Option<i32>, String) {
    capped(&format!("convert {name} out --to {format}"), name, content)
}

#[track_caller]
fn is_refused((status, messages): (Option<i32>, String)) {
    assert!(status == Some(1) && messages.contains("too-large"), "{status:?}: {messages}");
}

fn chunk(id: &str, numbers: &[u32], children: &[u8]) -> Vec<u8> {
    let lengths = [4 * numbers.len() as u32, children.len() as u32];
    let numbers = lengths.iter().chain(numbers).flat_map(|number| number.to_le_bytes());
    id.bytes().chain(numbers).chain(children.iter().copied()).collect()
}

#[test]
fn huge_empty_boxes_are_not_written_as_text() {
    let models = [chunk("SIZE", &[256; 3], &[]), chunk("XYZI", &[1, 1 << 24], &[])].concat();
    let file = [b"VOX \x96\0\0\0".to_vec(), chunk("MAIN", &[], &models.repeat(32))].concat();
    is_refused(convert_capped("a.vox", file, "vox"));
}

#[test]
fn a_wide_room_with_many_tall_ones_becomes_a_function() {
    let tall = format!("===\nC\n{}", "#\n".repeat(2047));
    let pack = ".".repeat(2048) + "\n" + &tall.repeat(500);
    assert_eq!(convert_capped("a.chest", pack, "mcfunction").0, Some(0));
}

#[test]
fn three_of_the_largest_rooms_are_not_drawn() {
    let room = ("#".repeat(2048) + "\n").repeat(2048) + "===\n";
    is_refused(convert_capped("a.chest", room.repeat(3), "svg"));
}

#[test]
fn a_pack_of_long_rows_is_not_padded_to_cubes() {
    let pack = format!("{}\n===\n", "1".repeat(160)).repeat(1000);
    let (status, messages) = capped("apply pad-to-cube a.vox", "a.vox", pack);
    assert!(status == Some(1) && messages.contains("past 16 MiB"), "{status:?}: {messages}");
}
