//! The types of the protocol, and conversions to and from them.

pub mod capabilities;
mod catalog;
pub mod client;
pub mod ext;
pub mod from_proto;
pub mod legend;
pub mod to_proto;
#[cfg(test)]
mod typescript;
pub mod uri;
