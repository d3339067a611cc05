//! `test`: someone's program on many puzzles, and the smallest on which it fails.

use std::io::{self, Write};
use std::mem::discriminant;
use std::path::Path;

use indicatif::ProgressFinish;

use super::generate::nth_options;
use super::verify::judge;
use crate::analysis::Section;
use crate::cli::args::{Common, Test};
use crate::cli::input::Input;
use crate::cli::pack::place;
use crate::cli::{Failure, Result, Status, inert, progress_bar, say, shown};
use crate::host::native::program::{self, End, MAX_OUTPUT_BYTES};
use crate::puzzle::{Error, Language, Options};
use crate::text::{Span, decode, lines, plural, puzzle_lines};

/// Of a puzzle or an output, no more is shown than this many lines of this many characters.
const MAX_SHOWN: usize = 300;

struct Case {
    /// Its text is what the program is given.
    section: Section,
    /// One right answer.
    expected: Vec<String>,
}

struct Failed {
    case: Case,
    fault: Fault,
    stdout: String,
    stderr: String,
}

enum Fault {
    /// With the mistake pointed out.
    Wrong(String),
    Crash(std::process::ExitStatus),
    Hang,
    Flood,
}

pub fn test(args: &Test, common: &Common) -> Result {
    let tester = Tester { args, common };
    if !args.files.is_empty() {
        let cases = tester.own_cases()?;
        return tester.run(cases.len(), cases.into_iter().map(Ok), "");
    }
    let Some((language, challenge)) = common.lang.and_then(|it| Some((it, it.challenge?))) else {
        return Err(Failure::call("give --lang for the kind of puzzle to make, or files of them"));
    };
    let mut options = Options { seed: args.seed, ..Options::default() }.or_any_seed();
    options.values.extend(args.size.clone().map(|size| ("size".into(), size)));
    let mut first = (challenge.edge_cases)(&options).map_err(Failure::call)?;
    first.dedup();
    if args.size.is_none() {
        first.splice(..0, challenge.examples.iter().map(|&example| example.into()));
    }
    let write = |index| (challenge.random.write)(&nth_options(&options, index), &common.budget());
    let count = args.cases.get();
    let cases = first.into_iter().map(Ok).chain((0..).map(write)).take(count).enumerate();
    let cases = cases.map(|(index, text)| {
        let case = text.and_then(|text| tester.case(&alone(language, &text)));
        Ok((format!("Case {} of {count}", index + 1), case.map_err(Failure::puzzle)?))
    });
    tester.run(count, cases, &format!(", with --seed {}", options.seed.unwrap_or_default()))
}

struct Tester<'a> {
    args: &'a Test,
    common: &'a Common,
}

impl Tester<'_> {
    /// Each case comes with its name.
    fn run(
        &self,
        count: usize,
        cases: impl Iterator<Item = Result<(String, Case)>>,
        with_seed: &str,
    ) -> Result {
        let bar = progress_bar(count, "Testing").with_finish(ProgressFinish::AndClear);
        for case in cases {
            let (name, case) = case?;
            if let Some(mut failed) = self.attempt(case)? {
                bar.set_message("Shrinking");
                let is_smallest = self.shrink(&mut failed)?;
                drop(bar);
                let report = self.report(&failed, is_smallest);
                // The status says that it failed, whether or not anyone reads on.
                _ = write!(io::stdout(), "{name} failed{with_seed}.\n{report}");
                return Ok(Status::BadPuzzle);
            }
            bar.inc(1);
        }
        drop(bar);
        say(format_args!("The program passed {}{with_seed}.", plural(count, "case")));
        Ok(Status::Done)
    }

    fn own_cases(&self) -> Result<Vec<(String, Case)>> {
        let mut cases = Vec::new();
        for path in &self.args.files {
            let (input, before) = (Input::open(path, self.common.lang)?, cases.len());
            for section in input.analysis.puzzles() {
                let place = place(&input, section, true);
                let case = self.case(section).map_err(|it| Failure::puzzle(it.about(&place)))?;
                cases.push((format!("The case at {place}"), case));
            }
            if cases.len() == before {
                return Err(Failure::puzzle(format!("{}: there is no puzzle in it", shown(path))));
            }
        }
        Ok(cases)
    }

    /// A puzzle in the form that a program is given. It fails if there is no answer.
    fn case(&self, written: &Section) -> std::result::Result<Case, Error> {
        let (language, text) = (written.language(), written.puzzle_text());
        let input = match written.readable()?.referee() {
            Some(referee) => referee.input()?,
            None => text[..puzzle_lines(text).last().map_or(0, |line| line.next)].into(),
        };
        let section = alone(language, &input);
        let expected = section.readable()?.answer(false, &self.common.budget())?.lines;
        Ok(Case { section, expected })
    }

    /// `None` if the program passes.
    fn attempt(&self, case: Case) -> Result<Option<Failed>> {
        let Test { command, time_limit, .. } = self.args;
        let run = program::run(command, case.section.text(), *time_limit)
            .map_err(|error| Failure::file("run", command[0].as_ref(), &error))?;
        let [stdout, stderr] = [run.stdout, run.stderr].map(|bytes| decode(&bytes).text);
        let fault = match run.end {
            End::TimedOut => Fault::Hang,
            End::TooMuchOutput => Fault::Flood,
            End::Exited(status) if !status.success() => Fault::Crash(status),
            End::Exited(_) => {
                let output = Input::plain(Path::new("output"), stdout.clone());
                let whole = Span::new(0, stdout.len());
                let mistake = judge(&case.section, &output, whole, &self.common.budget());
                let Some(mistake) = mistake.map_err(Failure::puzzle)? else { return Ok(None) };
                Fault::Wrong(mistake)
            }
        };
        Ok(Some(Failed { case, fault, stdout, stderr }))
    }

    /// Moves on to simpler cases that fail in the same way, and says whether none is left to try.
    fn shrink(&self, failed: &mut Failed) -> Result<bool> {
        let budget = self.common.budget();
        // A step leaves the earlier candidates much as they were, so they wait for the next round.
        let mut tried = 0;
        'search: loop {
            let section = failed.case.section.clone();
            let puzzle = section.readable().map_err(Failure::puzzle)?;
            let Some(referee) = puzzle.referee() else { return Ok(false) };
            for (index, input) in referee.simpler(&budget).enumerate().skip(tried) {
                if budget.check().is_err() {
                    return Ok(false);
                }
                if input != section.text()
                    && let Ok(case) = self.case(&alone(section.language(), &input))
                    && let Some(simpler) = self.attempt(case)?
                    && discriminant(&simpler.fault) == discriminant(&failed.fault)
                {
                    (*failed, tried) = (simpler, index);
                    continue 'search;
                }
            }
            if std::mem::take(&mut tried) == 0 {
                return Ok(budget.check().is_ok());
            }
        }
    }

    fn report(&self, Failed { case, fault, stdout, stderr }: &Failed, is_smallest: bool) -> String {
        let input = if is_smallest {
            "The smallest input"
        } else {
            "The input, of which there may be a smaller one"
        };
        let mut report = block(input, case.section.text());
        report += &block("A right answer", &case.expected.join("\n"));
        report += &block("The program's output", stdout);
        if !stderr.trim().is_empty() {
            report += &block("Its standard error", stderr);
        }
        let verdict = match fault {
            Fault::Wrong(mistake) => mistake.clone(),
            Fault::Crash(status) => format!("error: the program crashed ({status})"),
            Fault::Hang => {
                let seconds = self.args.time_limit.as_secs_f64();
                format!("error: the program did not end within {seconds} s, the --time-limit")
            }
            Fault::Flood => {
                format!("error: the program printed more than {} MiB", MAX_OUTPUT_BYTES >> 20)
            }
        };
        format!("{report}\n{verdict}\n")
    }
}

fn alone(language: &'static Language, text: &str) -> Section {
    Section::alone(language, text.into())
}

fn block(heading: &str, text: &str) -> String {
    let mut block = format!("\n{heading}:{}\n", if text.is_empty() { " nothing" } else { "" });
    let mut lines = lines(text, 0).map(|line| line.span.of(text));
    for line in lines.by_ref().take(MAX_SHOWN) {
        let start = &line[..line.floor_char_boundary(MAX_SHOWN)];
        block += &inert(&start.replace('\t', " "));
        block += if start.len() < line.len() { "…\n" } else { "\n" };
    }
    block + lines.next().map_or("", |_| "…\n")
}
