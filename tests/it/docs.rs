//! The manual: its examples print what it says, and its links lead somewhere.

use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag};

use crate::examples::check_examples;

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

/// `tests/python.rs` has the page whose example is a Python program.
#[test]
fn the_examples_print_what_is_shown() {
    let pages = pages().into_iter().filter(|page| !page.ends_with("referee.md"));
    assert!(pages.map(|page| check_examples(&page)).sum::<usize>() > 0);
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
