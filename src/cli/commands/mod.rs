//! The subcommands.

pub mod check;
pub mod convert;
pub mod fix;
pub mod fmt;
pub mod generate;
pub mod puzzle_commands;
pub mod show;
pub mod test;
pub mod verify;
pub mod watch;
