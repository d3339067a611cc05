//! The diagnostic codes of rooms.

use crate::language::rules::declare_rules;

declare_rules! {
    CLUSTER = "chest-cluster", Error,
        "Three or more chests are joined.",
        "Remove a chest.";
    STALE_MARK = "chest-stale-mark", Warning,
        "A `*` is not placeable.",
        "Remove the mark; Solve refreshes them all.";
}
