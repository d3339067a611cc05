//! `generate`: new puzzles.

use std::io::{self, Write};

use rayon::prelude::*;

use crate::cli::args::{Common, Generate};
use crate::cli::{Failure, Result, Status, progress_bar};
use crate::puzzle::Options;
use crate::puzzles::ohno;

/// Puzzles are printed after each batch, so that an interrupted run keeps what it has made.
const BATCH: usize = 64;
/// Steps between the puzzles' seeds, so that runs with nearby seeds share no puzzle.
const SEED_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

pub fn generate(args: &Generate, common: &Common) -> Result {
    let language = common.lang.unwrap_or(&ohno::LANGUAGE);
    let Some(starter) = language.challenge.map(|challenge| challenge.random) else {
        return Err(Failure::call(format!("`generate` makes no {}", language.noun)));
    };
    let (options, count) = (args.new.starter_options(starter)?, args.count.get());
    let bar = progress_bar(count, "Generating").with_finish(indicatif::ProgressFinish::AndClear);
    let make = |index: usize| {
        (starter.write)(&nth_options(&options, index), &common.budget()).inspect(|_| bar.inc(1))
    };
    let mut made = 0;
    while made < count {
        // The first alone, so that a size or difficulty that cannot be had fails once.
        let puzzles: Vec<_> = match made {
            0 => vec![make(0)],
            _ => (made..count.min(made + BATCH)).into_par_iter().map(make).collect(),
        };
        for puzzle in puzzles {
            let (separator, puzzle) =
                (if made > 0 { "===\n" } else { "" }, puzzle.map_err(Failure::puzzle)?);
            bar.suspend(|| write!(io::stdout(), "{separator}{puzzle}"))?;
            made += 1;
        }
    }
    Ok(Status::Done)
}

/// The options for one puzzle of a run.
pub fn nth_options(options: &Options, index: usize) -> Options {
    let seed = options.seed.map(|seed| seed.wrapping_add(SEED_STEP.wrapping_mul(index as u64)));
    Options { seed, ..options.clone() }
}
