//! `check --fix`: the safe fixes.

use rayon::prelude::*;

use crate::cli::args::Check;
use crate::cli::listing::Listed;
use crate::cli::{Failure, Result, Status, say, shown};
use crate::text::{Edit, Span, plural};

/// Fixes the files in place. One that cannot be read is left for the check to report.
pub fn fix(files: &[Listed], args: &Check) -> Result {
    if files.iter().any(|file| file.piped.is_some()) {
        return Err(Failure::call("--fix needs files, not standard input"));
    }
    let results: Vec<_> = files.par_iter().map(|file| fix_file(file, args)).collect();
    let mut status = Status::Done;
    for (file, result) in files.iter().zip(results) {
        match result {
            Ok(0) => {}
            Ok(fixed) => {
                say(format_args!("{}: fixed {}", shown(&file.path), plural(fixed, "problem")))
            }
            Err(error) => status = status.max(error.report()),
        }
    }
    Ok(status)
}

/// Says how many fixes it applied.
fn fix_file(file: &Listed, args: &Check) -> Result<usize> {
    let Ok(Some(mut input)) = file.open_text() else { return Ok(0) };
    input.analysis.config = args.overridden(&file.config);
    let Some(fixed) = input.analysis.fixed() else { return Ok(0) };
    file.save(&input, &[Edit::replace(Span::new(0, input.analysis.text.len()), fixed.text)])?;
    Ok(fixed.fixes)
}
