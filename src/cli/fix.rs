//! `check --fix`: the fixes that have no alternative.

use rayon::prelude::*;

use super::args::Check;
use super::input::{Input, Listed, is_standard};
use super::{Error, Result, Status, say, shown};
use crate::text::{Edit, Span, plural};

/// Mends the files in place. One that cannot be read is left for the check to report.
pub fn fix(files: &[Listed], args: &Check) -> Result {
    if files.iter().any(|file| is_standard(&file.path)) {
        return Err(Error::call("--fix needs files, not standard input"));
    }
    let results: Vec<_> = files.par_iter().map(|file| fix_file(file, args)).collect();
    let mut status = Status::Done;
    for (file, result) in files.iter().zip(results) {
        match result {
            Ok(0) => {}
            Ok(fixed) => {
                say(format_args!("{}: fixed {}", shown(&file.path), plural(fixed, "fault")))
            }
            Err(error) => status = status.max(error.report()),
        }
    }
    Ok(status)
}

/// Says how many fixes it applied.
fn fix_file(Listed { path, language, policy }: &Listed, args: &Check) -> Result<usize> {
    let Ok(Some(mut input)) = Input::open_text(path, *language) else { return Ok(0) };
    input.analysis.policy = args.overridden(policy);
    let Some(mended) = input.analysis.mended() else { return Ok(0) };
    input.save(&[Edit::replace(Span::new(0, input.analysis.text.len()), mended.text)])?;
    Ok(mended.fixes)
}
