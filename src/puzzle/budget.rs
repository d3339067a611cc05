//! How long a search may run, and on how many cores.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// Tells a search when to end. The host makes it from its clock and whatever else can stop a
/// search. Every search checks its budget at least every millisecond or so.
#[derive(Clone)]
pub struct Budget {
    is_spent: Arc<dyn Fn() -> bool + Send + Sync>,
    spread: Spread,
}

/// Calls a function with each number below a count, in any order and perhaps on several threads.
pub type Spread = fn(usize, &(dyn Fn(usize) + Sync));

/// A search ended without its answer. This is never a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GaveUp;

impl Budget {
    /// Once `is_spent` says yes, it must go on saying so.
    pub fn until(is_spent: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_spent: Arc::new(is_spent), spread: |count, work| (0..count).for_each(work) }
    }

    /// The host's way to use its cores. Results never depend on it.
    pub fn spread_by(self, spread: Spread) -> Self {
        Self { spread, ..self }
    }

    /// Answers questions that do not depend on each other.
    pub fn map<T: Sync, R: Send + Sync>(
        &self,
        questions: &[T],
        answer: impl Fn(&T) -> R + Sync,
    ) -> Vec<R> {
        let answers = Vec::from_iter(questions.iter().map(|_| OnceLock::new()));
        (self.spread)(questions.len(), &|index| _ = answers[index].set(answer(&questions[index])));
        answers.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    /// Enough for what needs no search.
    pub fn spent() -> Self {
        Self::until(|| true)
    }

    #[cfg(any(test, fuzzing))]
    pub fn unlimited() -> Self {
        Self::until(|| false)
    }

    /// Cuts a search short at the same point on every machine.
    pub fn of_checks(allowed: usize) -> Self {
        Self::until(|| false).within(allowed)
    }

    /// Ends with this one, or after so many checks, which are made on one core so that they repeat.
    pub fn within(&self, allowed: usize) -> Self {
        let (whole, made) = (self.clone(), AtomicUsize::new(0));
        Self::until(move || {
            made.fetch_add(1, Ordering::Relaxed) >= allowed || whole.check().is_err()
        })
    }

    /// May read a clock, so a hot loop calls it only now and then.
    pub fn check(&self) -> Result<(), GaveUp> {
        if (self.is_spent)() { Err(GaveUp) } else { Ok(()) }
    }
}
