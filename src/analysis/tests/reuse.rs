//! An edit costs only the puzzles that it changes.

use super::investigated;
use crate::analysis::{Analysis, Section};

fn pending_after(before: &str, after: &str) -> Vec<bool> {
    let old = investigated("ohno", before);
    Analysis::new(old.file_type, after.into(), Some(&old))
        .sections
        .iter()
        .map(Section::is_pending)
        .collect()
}

#[test]
fn only_the_changed_board_is_searched_again() {
    assert_eq!(
        pending_after("1..\n===\n2..\n===\n...", "1..\n===\n.2.\n===\n..."),
        [false, true, false]
    );
    assert_eq!(
        pending_after("1..\n===\n2..\n===\n", "2..\n===\n.1.\n===\n1..\n===\n"),
        [false, true, false, false]
    );
}

#[test]
fn comments_and_style_start_no_search() {
    assert_eq!(pending_after("1..\n===\n2..", "1..\n===\n// new\n2 ? ? // too"), [false, false]);
}
