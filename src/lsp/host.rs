//! What the server needs of the world, and what the world tells it.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tower_lsp::lsp_types::Url;

use super::jobs::job::{Job, JobId, Report};
use super::transport::Message;
use super::workspace::configs::ConfigFile;
use crate::config::Config;

pub trait Host: Send + Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;
    fn sleep(&self, time: Duration) -> BoxFuture<'static, ()>;

    /// Sends the editor one message's JSON.
    fn send(&self, message: &[u8]);
    /// Ends the server when the editor's process does.
    fn exit_with(&self, process_id: u32);

    /// How many searches are worth running at once.
    fn workers(&self) -> usize;
    /// Runs a job at once, off the message loop. It reports by [`Event::Job`].
    fn start(&self, id: JobId, job: Job);
    /// Ends a job. Whatever it still reports is ignored.
    fn stop(&self, id: JobId);

    /// Whether a URI is of a kind that the host can read and write.
    fn is_file(&self, uri: &Url) -> bool;
    /// The first `limit` bytes of a file.
    fn read(&self, file: &Url, limit: usize) -> BoxFuture<'static, io::Result<Vec<u8>>>;
    /// A file that exists is an [`io::ErrorKind::AlreadyExists`], unless `force` is set.
    fn write(&self, file: &Url, bytes: Vec<u8>, force: bool) -> BoxFuture<'static, io::Result<()>>;
    /// Whether two names, or links, lead to one file.
    fn is_same_file(&self, a: &Url, b: &Url) -> bool;
    /// That of the nearest `puzzle-lsp.toml`, or else the default. It changes with an
    /// [`Event::Configs`].
    fn config(&self, file: &Url) -> Arc<Config>;
    /// Whether its config's `exclude` names it, or a folder above it.
    fn is_excluded(&self, file: &Url) -> bool;

    /// What comes of it is reported by [`Event::Files`].
    fn watch(&self, watch: Watch);
}

pub enum Watch {
    /// Finds the puzzle files in these folders, in place of any others, and follows them.
    Folders(Vec<Url>),
    /// This file may have changed.
    File(Url),
    /// Follows the config of this file, which may lie outside the folders.
    Config(Url),
    /// Reports every file again.
    Everything,
}

pub enum Event {
    Message(Message),
    /// The editor will send no more.
    EndOfInput,
    Job(JobId, Report),
    Files(FileChanges),
    /// All the `puzzle-lsp.toml` files that are in force, after any of them came, went or changed.
    Configs(Vec<ConfigFile>),
}

#[derive(Default)]
pub struct FileChanges {
    /// New files, and those that may have changed.
    pub changed: Vec<Url>,
    pub removed: Vec<Url>,
    pub problems: Vec<String>,
    /// These are the files of new folders.
    pub is_first_look: bool,
}
