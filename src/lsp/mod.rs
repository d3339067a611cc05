//! The language server. No module below it knows LSP, and it knows no operating system: all that
//! it needs of one comes through its [`Host`].

mod capabilities;
mod client;
mod commands;
mod document;
mod editor;
mod ext;
mod from_proto;
mod host;
mod job;
mod legend;
mod message_loop;
mod policies;
mod preview;
mod scan;
mod scheduler;
mod server;
mod session;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod titles;
mod to_proto;
mod transport;
mod uri;
mod wire;

pub use host::{Event, FileChanges, Host, Watch};
pub use job::{Job, JobId, Report, Worker};
pub use message_loop::serve;
pub use policies::PolicyFile;
pub use transport::read_messages;
#[cfg(target_family = "wasm")]
pub use {job::Work, transport::Message, transport::read_message};
