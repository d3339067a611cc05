//! What the server and the command line need of a platform: threads, a clock and files.

#[cfg(feature = "native")]
pub mod native;
#[cfg(target_family = "wasm")]
mod wasm;
