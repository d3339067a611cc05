//! Tests of the real binary, as one program so that they link once.

mod authoring;
mod cli;
mod client;
mod clients;
mod commands;
mod config;
mod docs;
mod editing;
mod examples;
mod exports;
mod features;
mod fixtures;
mod games;
mod importing;
mod manifest;
mod markdown;
mod packs;
mod protocol;
mod recovering;
mod referee;
mod released;
mod scenes;
mod support;
mod unasked;
mod workspace;
