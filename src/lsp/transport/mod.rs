//! From bytes to calls of the service.

mod frames;
mod workarounds;

use std::io::BufRead;
use std::iter;

pub use workarounds::{Message, call};

pub fn read_messages(mut input: impl BufRead) -> impl Iterator<Item = Message> {
    iter::from_fn(move || frames::read(&mut input)).filter_map(workarounds::decode)
}
