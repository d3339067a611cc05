//! The language server. No module below it knows LSP, and it knows no operating system: all that
//! it needs of one comes through its [`Host`].

mod commands;
mod document;
mod editor;
mod export;
mod host;
mod jobs;
mod message_loop;
mod preview;
mod protocol;
mod server;
mod session;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod transport;
mod workspace;

pub use host::{Event, FileChanges, Host, Watch};
pub use jobs::job::{Job, JobId, Report, Worker};
pub use message_loop::serve;
pub use transport::{Message, read_messages};
pub use workspace::configs::ConfigFile;
#[cfg(target_family = "wasm")]
pub use {jobs::job::Work, transport::read_message};
