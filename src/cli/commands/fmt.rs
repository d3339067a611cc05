//! `fmt`: canonical style.

use std::io;

use rayon::prelude::*;
use similar::Algorithm;
use similar::udiff::unified_diff;

use crate::analysis::Section;
use crate::cli::args::{Common, Fmt};
use crate::cli::listing::{self, Files, Listed};
use crate::cli::{Result, Status, print_file, report, say, shown};
use crate::text;

/// Fewer puzzles than this are read faster than threads start.
const MIN_READ_IN_PARALLEL: usize = 2000;

pub fn fmt(args: &Fmt, common: &Common) -> Result {
    let Files { files, mut status, .. } = listing::list(&args.files, common.lang)?;
    let results: Vec<_> = files.par_iter().map(|file| format_file(file, args)).collect();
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
    // What was not read is excluded, or is past the limit. Whoever pipes a file must get it back.
    if !args.check && !args.diff && args.files.paths.iter().any(|path| args.files.is_piped(path)) {
        io::copy(&mut io::stdin(), &mut io::stdout())?;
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

fn format_file(file: &Listed, args: &Fmt) -> Result<Formatted> {
    let (path, is_dry_run) = (shown(&file.path), args.check || args.diff);
    let unchanged = || match &file.piped {
        Some(bytes) if !is_dry_run => bytes.to_vec(),
        _ => Vec::new(),
    };
    let Some(input) = file.open_text()? else {
        return Ok(Formatted { output: unchanged(), ..Formatted::default() });
    };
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
    let is_wrong = is_dry_run && !edits.is_empty() || !errors.is_empty();
    let mut status = if is_wrong { Status::BadPuzzle } else { Status::Done };
    let output = if edits.is_empty() {
        unchanged()
    } else if args.diff {
        let (old, new) = (&input.analysis.text, text::apply(&input.analysis.text, &edits));
        unified_diff(Algorithm::Myers, old, &new, 3, Some((&path, &path))).into_bytes()
    } else if args.check {
        format!("{path}\n").into_bytes()
    } else if file.piped.is_some() {
        input.edited(&edits).unwrap_or_else(|failure| {
            status = failure.report();
            unchanged()
        })
    } else {
        file.save(&input, &edits).map(|()| Vec::new())?
    };
    Ok(Formatted { status, output, errors })
}
