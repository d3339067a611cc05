//! From bytes to calls of the service.

mod frames;
mod workarounds;

use std::io::BufRead;
use std::iter;

pub use workarounds::{Message, call};

pub fn read_messages(mut input: impl BufRead) -> impl Iterator<Item = Message> {
    iter::from_fn(move || frames::read(&mut input)).filter_map(workarounds::decode)
}

/// For a host whose messages come one by one, without frames.
#[cfg(target_family = "wasm")]
pub fn read_message(body: Vec<u8>) -> Option<Message> {
    workarounds::decode(frames::Frame::Body(body))
}
