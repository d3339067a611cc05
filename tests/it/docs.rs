//! The manual: its examples print what it says, and its links lead somewhere.

use std::io::Read;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::*;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages = vec![root.join("README.md"), root.join("CHANGELOG.md")];
    pages.extend(root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()));
    pages.retain(|path| path.is_file());
    pages
}

fn text_of(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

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

/// Each page has a folder of its own, in which the first `cat` of a file creates it.
#[test]
fn the_examples_print_what_is_shown() {
    let mut runs = 0;
    for page in pages() {
        let folder = folder(&[]);
        let folder = folder.path();
        for Example { command, shown } in examples(&text_of(&page)) {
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
    }
    assert!(runs > 0);
}

/// As GitHub makes it of a heading.
fn anchor(heading: &str) -> String {
    let mut anchor = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    anchor.retain(|c| c.is_alphanumeric() || c == '-');
    anchor
}

#[test]
fn the_links_lead_somewhere() {
    for page in pages() {
        for event in Parser::new(&text_of(&page)) {
            let Event::Start(Tag::Link { dest_url: url, .. } | Tag::Image { dest_url: url, .. }) =
                event
            else {
                continue;
            };
            let (path, fragment) = url.split_once('#').unwrap_or((&url, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let has_heading =
                || text_of(&target).lines().any(|it| it.starts_with('#') && anchor(it) == fragment);
            let is_found = target.exists() && (fragment.is_empty() || has_heading());
            assert!(is_found || url.contains("://"), "{url} in {}", page.display());
        }
    }
}
