//! Slow work that a puzzle hands to whoever schedules it.

use std::sync::atomic::{AtomicU64, Ordering};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Budget, GaveUp};

/// A search keeps what it finds, so a later run goes on from the last whole result.
pub trait Search: Send + Sync {
    /// The same for as long as edits leave the puzzle itself as it is.
    fn id(&self) -> SearchId;
    /// Finds everything down to `depth`, and calls `found` after each new result.
    fn run(&self, depth: Depth, budget: &Budget, found: &dyn Fn()) -> Result<(), GaveUp>;
    /// All that it knows, for a copy of the puzzle on a worker or from one.
    fn findings(&self) -> Findings;
    fn learn(&self, findings: &Findings);
    /// Records that no more time will be given, so that the puzzle can say so.
    fn give_up(&self);
    /// More results are to come.
    fn is_pending(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SearchId(u64);

/// Text that only the puzzle understands, since workers need not share any memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Whether the puzzle is wrong.
    Verdict,
    /// Which cells are.
    Cause,
    /// All that its diagnostics and previews say, hints apart.
    Details,
    Everything,
}

impl SearchId {
    pub fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Findings {
    pub fn new(known: &impl Serialize) -> Self {
        Self(serde_json::to_string(known).expect("findings are plain data"))
    }

    pub fn read<T: DeserializeOwned>(&self) -> T {
        serde_json::from_str(&self.0).expect("a puzzle reads the findings that it wrote")
    }
}
