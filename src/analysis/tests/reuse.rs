//! An edit costs only the puzzles that it changes.

use super::investigated;
use crate::analysis::{Analysis, Section};
use crate::puzzle::{Budget, Depth, Mode};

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

#[test]
fn the_given_that_was_just_changed_is_blamed_without_a_search() {
    let mut cases = crate::testing::board_cases().into_iter();
    let good = cases.find(|case| case.set == "minimal-20").unwrap().text;
    let old = crate::testing::analysis("ohno", &good);
    old.sections[0].investigate(Depth::Verdict, &Budget::unlimited());
    let mut blamed = 0;
    for (at, _) in good.match_indices('5').take(8) {
        let new = Analysis::new(
            old.file_type,
            format!("{}6{}", &good[..at], &good[at + 1..]),
            Some(&old),
        );
        let section = &new.sections[0];
        section.investigate(Depth::Verdict, &Budget::unlimited());
        section.investigate(Depth::Cause, &Budget::spent());
        for problem in
            section.diagnostics(Mode::Author).iter().filter(|it| it.rule.code == "ohno-unsolvable")
        {
            assert_eq!(problem.span.end, at + 1);
            assert!(problem.fixes[0].title.starts_with("Blank"));
            blamed += 1;
        }
    }
    assert!(blamed > 0);
}
