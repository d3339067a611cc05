//! The diagnostic codes of rooms.

use crate::puzzle::rules::declare_rules;

declare_rules! {
    CLUSTER = "chest-cluster", Error,
        "Three or more chests are joined.",
        "Remove a chest; use the modern rules.";
    UNREACHABLE = "chest-unreachable", Warning,
        "Under the modern rules, a chest touches no floor that a player can walk to.",
        "";
    STALE_MARK = "chest-stale-mark", Warning,
        "A `*` is not placeable.",
        "Remove the mark (safe); Solve refreshes them all.";
}
