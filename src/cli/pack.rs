//! Runs a command on each puzzle of a file, on all cores, and gives the results in order.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::input::Input;
use super::{Failure, Result, Status, report, say, shown};
use crate::analysis::Section;
use crate::puzzle::{Diagnostic, Error, Mode, Outcome};
use crate::text::Edit;

/// Results are printed after each batch, so that a long pack's do not pile up.
const BATCH: usize = 1024;
/// Slow results show as they come, and quick ones share a write.
const MAX_UNFLUSHED: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Output {
    pub lines: Vec<String>,
    pub edits: Vec<Edit>,
    /// For standard error.
    pub note: Option<String>,
    /// Why the lines stop short, if they do.
    pub failure: Option<Error>,
}

/// How the results of a pack are told apart.
#[derive(Clone, Copy)]
pub enum Layout {
    /// With `===` between them.
    Blocks,
    /// A line each. This one stands in for a result that is missing.
    Lines(&'static str),
    /// Not at all: each line says what it belongs to.
    Records,
    /// Nothing is printed.
    Silent,
}

impl From<Outcome> for Output {
    fn from(Outcome { edits, message, .. }: Outcome) -> Self {
        Self { edits, note: message, ..Self::default() }
    }
}

#[derive(Default)]
pub struct Totals {
    pub status: Status,
    /// Of all the puzzles.
    pub edits: Vec<Edit>,
}

/// `command` also gets its puzzle's number.
pub fn run(
    input: &Input,
    layout: Layout,
    command: impl Fn(&Section, usize) -> std::result::Result<Output, Error> + Sync,
) -> Result<Totals> {
    let count = input.analysis.puzzles().take(2).count();
    if count == 0 {
        let cause = if input.analysis.is_binary() {
            "it is an empty scene"
        } else {
            "there is no puzzle in it"
        };
        return Err(Failure::puzzle(format!("{}: {cause}", shown(&input.path))));
    }
    let is_pack = count > 1;
    let is_parallel = is_pack && available_parallelism().is_ok_and(|cores| cores.get() > 1);
    let read = |section: &Section| Some(section.disposable()).filter(|it| it.extent().is_some());
    let work = |(section, number): (Section, usize)| {
        let result = command(&section, number);
        Finished::of(input, &section, result, is_pack)
    };
    let mut printer = Printer::new(layout, is_pack);
    if is_parallel {
        for batch in input.analysis.sections.chunks(BATCH) {
            let puzzles: Vec<_> = batch.par_iter().filter_map(read).collect();
            let numbers = printer.printed + 1..printer.printed + 1 + puzzles.len();
            let batch: Vec<_> = puzzles.into_par_iter().zip(numbers).map(work).collect();
            batch.into_iter().try_for_each(|finished| printer.print(finished))?;
        }
    } else {
        let puzzles = input.analysis.sections.iter().filter_map(read).zip(1..);
        puzzles.map(work).try_for_each(|finished| printer.print(finished))?;
    }
    printer.out.flush()?;
    Ok(printer.totals)
}

/// All that is kept of a puzzle once the command has run on it.
struct Finished {
    lines: Vec<String>,
    /// For standard error.
    messages: Vec<String>,
    /// Of the whole file.
    edits: Vec<Edit>,
    has_failed: bool,
}

impl Finished {
    /// A puzzle that is refused is explained by its errors, if it has any, since they name cells.
    fn of(
        input: &Input,
        section: &Section,
        result: std::result::Result<Output, Error>,
        is_pack: bool,
    ) -> Self {
        let problems = match result {
            Ok(_) => section.syntax_problems(),
            Err(_) => section.diagnostics(Mode::Play).into_owned(),
        };
        let Output { lines, edits, note, failure } =
            result.unwrap_or_else(|error| Output { failure: Some(error), ..Output::default() });
        let mut messages: Vec<_> = problems
            .iter()
            .map(|problem| report::one_line(input, section.start, problem))
            .collect();
        if let Some(failure) = &failure
            && (failure.has_advice || !problems.iter().any(Diagnostic::is_error))
        {
            messages.push(format!("{}: error: {failure}", place(input, section, true)));
        }
        messages.extend(note.map(|note| format!("{}: {note}", place(input, section, is_pack))));
        let edits = input.analysis.place(section, &edits);
        Self { lines, messages, edits, has_failed: failure.is_some() }
    }
}

struct Printer {
    out: BufWriter<StdoutLock<'static>>,
    flushed: Instant,
    layout: Layout,
    is_pack: bool,
    printed: usize,
    totals: Totals,
}

impl Printer {
    fn new(layout: Layout, is_pack: bool) -> Self {
        let out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        Self {
            out,
            flushed: Instant::now(),
            layout,
            is_pack,
            printed: 0,
            totals: Totals::default(),
        }
    }

    fn print(&mut self, Finished { lines, messages, edits, has_failed }: Finished) -> Result<()> {
        match self.layout {
            Layout::Blocks if self.printed > 0 => self.line("===")?,
            Layout::Lines(missing) if lines.is_empty() && self.is_pack => self.line(missing)?,
            _ => {}
        }
        if !matches!(self.layout, Layout::Silent) {
            lines.iter().try_for_each(|line| self.line(line))?;
        }
        if !messages.is_empty() || self.flushed.elapsed() > MAX_UNFLUSHED {
            self.out.flush()?;
            self.flushed = Instant::now();
        }
        if !messages.is_empty() {
            say(messages.join("\n"));
        }
        if has_failed {
            self.totals.status = Status::BadPuzzle;
        }
        self.totals.edits.extend(edits);
        self.printed += 1;
        Ok(())
    }

    fn line(&mut self, line: &str) -> io::Result<()> {
        self.out.write_all(line.as_bytes())?;
        self.out.write_all(b"\n")
    }
}

/// Saves the edits, unless a puzzle failed.
pub fn save(input: &Input, Totals { status, edits }: Totals) -> Result {
    if status == Status::Done {
        input.save(&edits)?;
    } else {
        say(format_args!("{} is left as it was", shown(&input.path)));
    }
    Ok(status)
}

pub fn place(input: &Input, section: &Section, with_line: bool) -> String {
    match section.extent() {
        Some(extent) if with_line && !input.analysis.is_binary() => {
            format!("{}:{}", shown(&input.path), input.locate(section.start + extent.start).line)
        }
        _ => shown(&input.path),
    }
}
