//! Slow work, which runs away from the message loop.

pub mod job;
pub mod progress;
pub mod scheduler;
