//! Tests of the real binary, as one program so that they link once.

mod cli;
mod client;
mod clients;
mod commands;
mod editing;
mod exports;
mod features;
mod fixtures;
mod foreign;
mod games;
mod manifest;
mod packs;
mod policy;
mod protocol;
mod released;
mod scenes;
mod setting;
mod support;
mod workspace;
