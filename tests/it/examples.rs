//! Running the `console` blocks of a page of the manual.

use std::io::Read;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::*;

/// A command in a `console` block, and the lines below it.
struct Example {
    command: String,
    shown: String,
}

fn examples(text: &str) -> Vec<Example> {
    let (mut examples, mut is_console) = (Vec::new(), false);
    for event in Parser::new(text) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                is_console = &*info == "console";
            }
            Event::Text(block) if is_console => {
                for line in block.lines() {
                    match line.strip_prefix("$ ") {
                        Some(command) => {
                            examples.push(Example { command: command.into(), shown: String::new() })
                        }
                        None => examples.last_mut().unwrap().shown += &format!("{line}\n"),
                    }
                }
            }
            _ => is_console = false,
        }
    }
    examples
}

/// Both of its streams, as a terminal would show them.
fn printed(folder: &Path, args: &str) -> String {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = binary()
        .args(args.split(' '))
        .current_dir(folder)
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    drop(child.stdin.take());
    let mut text = String::new();
    reader.read_to_string(&mut text).unwrap();
    child.wait().unwrap();
    text
}

/// In a folder of its own, in which the first `cat` of a file creates it. Counts our commands.
pub fn check_examples(page: &Path) -> usize {
    let (folder, mut runs) = (folder(&[]), 0);
    let folder = folder.path();
    for Example { command, shown } in
        examples(&std::fs::read_to_string(page).unwrap().replace("\r\n", "\n"))
    {
        let place = format!("`{command}` in {}", page.display());
        match command.split_once(' ') {
            Some(("cat", name)) if !folder.join(name).exists() => write(folder, name, shown),
            Some(("cat", name)) => assert_eq!(read(folder, name), shown, "{place}"),
            Some(("puzzle-lsp", args)) => {
                assert_eq!(printed(folder, args), shown, "{place}");
                runs += 1;
            }
            _ => panic!("{place} cannot be run here, so put it in an `sh` block"),
        }
    }
    runs
}
