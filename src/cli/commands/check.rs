//! `check`: the diagnostics of files and folders.

use std::io::{BufWriter, Write};

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::fix::fix;
use crate::analysis::{Problem, Section};
use crate::cli::args::{Check, Common, ReportFormat};
use crate::cli::input::Input;
use crate::cli::listing::{self, Files, Listed};
use crate::cli::{Failure, Result, Status, progress_bar, report, say, shown};
use crate::host::native::fs::Ignored;
use crate::puzzle::{Depth, Diagnostic, Mode, Severity, rules};
use crate::text::{Span, list, plural};

/// Fewer files than this are checked before a progress bar could be read.
const MIN_WITH_PROGRESS: usize = 100;
/// A file's report stops growing at about this size, and its further problems are only counted.
const MAX_BYTES_SHOWN: usize = 128 << 20;
/// How many puzzles are checked between two looks at that size.
const BATCH: usize = 256;

/// One file's diagnostics, as they will be printed.
#[derive(Default)]
pub struct Checked {
    rendered: Vec<String>,
    errors: usize,
    warnings: usize,
    gave_up: usize,
    /// It is another program's, and was passed over.
    is_other_file: bool,
    /// It is Markdown without a puzzle, and does not count as a file.
    is_prose: bool,
    not_shown: usize,
}

pub fn check(args: &Check, common: &Common) -> Result {
    let Files { files, folders, mut status } = listing::list(&args.files, common.lang)?;
    if args.fix {
        status = status.max(fix(&files, args)?);
    }
    let mut checked = Vec::new();
    for result in check_files(&files, args, common) {
        match result {
            Ok(file) if file.is_prose => {}
            Ok(file) => checked.push(file),
            Err(error) => status = status.max(error.report()),
        }
    }
    if checked.is_empty() && status != Status::Done && args.format == ReportFormat::Human {
        return Ok(status);
    }
    let is_wrong =
        |file: &Checked| file.errors > 0 || args.strict && file.warnings + file.gave_up > 0;
    if checked.iter().any(is_wrong)
        || args.strict && checked.is_empty() && !args.files.force_exclude
    {
        status = status.max(Status::BadPuzzle);
    }
    let ignored = match args.format {
        ReportFormat::Json if !checked.is_empty() => Ignored::default(),
        _ => Ignored::count(&folders, files.iter().map(|file| file.path.as_path())),
    };
    // A reader that stops early does not make the files clean.
    Ok(print(checked.iter(), ignored, args.format)
        .map_or_else(Failure::report, |()| status)
        .max(status))
}

pub fn check_files(files: &[Listed], args: &Check, common: &Common) -> Vec<Result<Checked>> {
    if let [only] = files {
        return vec![check_file(only, args, common)];
    }
    let bar = if files.len() < MIN_WITH_PROGRESS {
        ProgressBar::hidden()
    } else {
        progress_bar(files.len(), "Checking")
    };
    let checked = files
        .par_iter()
        .map(|file| check_file(file, args, common))
        .inspect(|_| bar.inc(1))
        .collect();
    bar.finish_and_clear();
    checked
}

fn check_file(file: &Listed, args: &Check, common: &Common) -> Result<Checked> {
    let (mut input, damage) = file.open_to_check()?;
    input.analysis.config = args.overridden(&file.config);
    if input.analysis.is_other_file() {
        return Ok(Checked { is_other_file: true, ..Checked::default() });
    }
    if input.analysis.file_type.language().is_none() && input.analysis.sections.is_empty() {
        return Ok(Checked { is_prose: true, ..Checked::default() });
    }
    let config = &input.analysis.config;
    if let Some(damage) = damage {
        let mut checked = Checked::default();
        let diagnostic = &Diagnostic::new(rules::DAMAGED_FILE, Span::at(0), damage.reason());
        if let Some(severity) = config.severity(diagnostic.rule) {
            checked.add(&input, Problem { diagnostic, severity, start: 0 }, args, true);
        }
        return Ok(checked);
    }
    let needs_hints = args.hints || config.raises_a_hint();
    let depth = if needs_hints { Depth::Everything } else { Depth::Details };
    let check_section = |section: &Section, is_shown: bool| {
        let section = section.disposable();
        section.investigate(depth, &common.budget());
        let mut checked = Checked::default();
        for problem in input.analysis.problems(&section, Mode::Author).iter() {
            checked.add(&input, problem, args, is_shown);
        }
        checked
    };
    if let [only] = &input.analysis.sections[..] {
        return Ok(check_section(only, true));
    }
    let (mut checked, mut bytes) = (Checked::default(), 0);
    for batch in input.analysis.sections.chunks(BATCH) {
        let each = batch.par_iter().map(|section| check_section(section, bytes < MAX_BYTES_SHOWN));
        let batch = each.reduce(Checked::default, Checked::followed_by);
        bytes += batch.rendered.iter().map(String::len).sum::<usize>();
        checked = checked.followed_by(batch);
    }
    if checked.not_shown > 0 {
        let rest = plural(checked.not_shown, "more diagnostic");
        say(format_args!("{}: the report is too long, and leaves out {rest}", shown(&file.path)));
    }
    Ok(checked)
}

impl Checked {
    fn add(&mut self, input: &Input, problem: Problem, args: &Check, is_shown: bool) {
        match problem.severity {
            Severity::Hint if !args.hints => return,
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
            _ => self.gave_up += usize::from(problem.diagnostic.rule == rules::GAVE_UP),
        }
        if is_shown {
            self.rendered.push(report::render(input, problem, args.format));
        } else {
            self.not_shown += 1;
        }
    }

    fn followed_by(mut self, next: Self) -> Self {
        self.rendered.extend(next.rendered);
        self.errors += next.errors;
        self.warnings += next.warnings;
        self.gave_up += next.gave_up;
        self.not_shown += next.not_shown;
        self
    }
}

pub fn print<'a>(
    files: impl Iterator<Item = &'a Checked> + Clone,
    ignored: Ignored,
    format: ReportFormat,
) -> Result<()> {
    let files = files.filter(|file| !file.is_prose);
    let mut rendered = files.clone().flat_map(|file| &file.rendered);
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    match format {
        ReportFormat::Json => {
            out.write_all(b"[")?;
            rendered.enumerate().try_for_each(|(index, one)| {
                write!(out, "{}{one}", if index > 0 { "," } else { "" })
            })?;
            out.write_all(b"]\n")?;
        }
        ReportFormat::Github | ReportFormat::Human => {
            rendered.try_for_each(|one| writeln!(out, "{one}"))?
        }
    }
    let is_empty = files.clone().next().is_none();
    let is_annotated =
        format == ReportFormat::Github && files.clone().any(|file| !file.rendered.is_empty());
    // GitHub shows only the first few annotations, so the total goes with them.
    if is_annotated {
        writeln!(out, "{}", summary(files.clone(), ignored))?;
    }
    out.flush()?;
    if is_empty {
        say(format_args!(
            "warning: nothing was checked, since no puzzle file was found.{}",
            passed_over(ignored)
        ));
    } else if format != ReportFormat::Json && !is_annotated {
        say(summary(files, ignored));
    }
    Ok(())
}

fn summary<'a>(files: impl Iterator<Item = &'a Checked> + Clone, ignored: Ignored) -> String {
    let total = |count: fn(&Checked) -> usize| files.clone().map(count).sum();
    let problems = tally(&[
        (total(|file| file.errors), "error"),
        (total(|file| file.warnings), "warning"),
        (total(|file| file.gave_up), "unfinished puzzle"),
    ]);
    let verdict = problems.unwrap_or("no problems".into());
    let others = total(|file| file.is_other_file.into());
    let mut summary = format!("Checked {}: {verdict}.", plural(files.count() - others, "file"));
    if others > 0 {
        summary += &format!(" Passed over {} of another program.", plural(others, "file"));
    }
    summary + &passed_over(ignored)
}

fn passed_over(Ignored { files, folders }: Ignored) -> String {
    match tally(&[(files, "file"), (folders, "large folder")]) {
        Some(tally) => format!(" Passed over {tally}, as ignored or hidden."),
        None => String::new(),
    }
}

/// "2 errors and 1 warning", unless every count is 0.
fn tally(counts: &[(usize, &str)]) -> Option<String> {
    let some = counts.iter().filter(|(count, _)| *count > 0);
    let some: Vec<_> = some.map(|&(count, noun)| plural(count, noun)).collect();
    (!some.is_empty()).then(|| list(some, "and"))
}
