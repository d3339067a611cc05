//! `fmt`: canonical style.

use std::sync::Arc;

use rayon::prelude::*;

use crate::analysis::Section;
use crate::cli::args::{Common, Fmt};
use crate::cli::input::{self, Files, Input, Listed, is_standard};
use crate::cli::{Result, Status, print_file, report, say, shown};

/// Fewer puzzles than this are read faster than threads start.
const MIN_READ_IN_PARALLEL: usize = 2000;

pub fn fmt(args: &Fmt, common: &Common) -> Result {
    let Files { files, mut status, .. } =
        input::list(&args.paths, common.lang, args.force_exclude)?;
    let results: Vec<_> = files.par_iter().map(|file| format_file(file, args.check)).collect();
    for result in results {
        status = status.max(match result {
            Ok(Formatted { status, output, errors }) => {
                print_file(&output)?;
                for error in errors {
                    say(error);
                }
                status
            }
            Err(error) => error.report(),
        });
    }
    Ok(status)
}

#[derive(Default)]
struct Formatted {
    status: Status,
    output: Vec<u8>,
    /// Why some puzzles were left as they were.
    errors: Vec<String>,
}

fn format_file(file: &Listed, only_check: bool) -> Result<Formatted> {
    let Listed { path, language, config, .. } = file;
    let Some(mut input) = Input::open_text(path, *language)? else {
        return Ok(Formatted::default());
    };
    input.analysis.config = Arc::clone(config);
    if input.analysis.sections.len() >= MIN_READ_IN_PARALLEL {
        input.analysis.sections.par_iter().for_each(Section::parse_now);
    }
    let edits = input.analysis.formatting();
    let mut errors = Vec::new();
    for section in input.analysis.puzzles().filter(|section| section.puzzle().is_none()) {
        let problems = section.syntax_problems();
        errors.extend(
            problems
                .iter()
                .find(|problem| problem.is_error())
                .map(|problem| report::one_line(&input, section.start, problem)),
        );
    }
    let would_change = only_check && !edits.is_empty();
    let output = match only_check {
        true if would_change => format!("{}\n", shown(path)).into_bytes(),
        true => Vec::new(),
        false if is_standard(path) => input.edited(&edits)?,
        false => file.save(&input, &edits).map(|()| Vec::new())?,
    };
    let status = if would_change || !errors.is_empty() { Status::BadPuzzle } else { Status::Done };
    Ok(Formatted { status, output, errors })
}
