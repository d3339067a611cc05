//! `generate`: new boards.

use std::io::{self, Write};

use rayon::prelude::*;

use crate::cli::args::{Common, Generate};
use crate::cli::{Failure, Result, Status, progress_bar};
use crate::puzzle::Options;
use crate::puzzles::ohno;

/// Boards are printed after each batch, so that an interrupted run keeps what it has made.
const BATCH: usize = 64;
/// Steps between the boards' seeds, so that runs with nearby seeds share no board.
const SEED_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

pub fn generate(args: &Generate, common: &Common) -> Result {
    if let Some(other) = common.lang.filter(|language| language.name != ohno::LANGUAGE.name) {
        return Err(Failure::call(format!("`generate` makes boards, and no {}", other.noun)));
    }
    let starter = ohno::GENERATE;
    let (options, count) = (args.new.starter_options(starter)?, args.count.get());
    let bar = progress_bar(count, "Generating").with_finish(indicatif::ProgressFinish::AndClear);
    let make = |index: usize| {
        let seed = options.seed.map(|seed| seed.wrapping_add(SEED_STEP.wrapping_mul(index as u64)));
        (starter.write)(&Options { seed, ..options.clone() }, &common.budget())
            .inspect(|_| bar.inc(1))
    };
    let mut made = 0;
    while made < count {
        // The first alone, so that a size or difficulty that cannot be had fails once.
        let boards: Vec<_> = match made {
            0 => vec![make(0)],
            _ => (made..count.min(made + BATCH)).into_par_iter().map(make).collect(),
        };
        for board in boards {
            let (separator, board) =
                (if made > 0 { "===\n" } else { "" }, board.map_err(Failure::puzzle)?);
            bar.suspend(|| write!(io::stdout(), "{separator}{board}"))?;
            made += 1;
        }
    }
    Ok(Status::Done)
}
