//! `verify`: whether someone's answers are right.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::analysis::{Problem, Section};
use crate::cli::args::{Common, ReportFormat, Verify};
use crate::cli::input::{Input, is_standard, read_text};
use crate::cli::pack::{self, Layout, Output};
use crate::cli::{Failure, Result, Status, report, say, shown};
use crate::puzzle::{Budget, Diagnostic, Error, Mistake, Rule, Severity};
use crate::text::{self, Span, plural, puzzle_lines};

/// It is of no puzzle file, so `check` never reports it and no config can change it.
const WRONG_ANSWER: &Rule =
    &Rule { code: "wrong-answer", severity: Severity::Error, when: "", fixes: "" };

pub fn verify(args: &Verify, common: &Common) -> Result {
    if is_standard(&args.puzzle) && is_standard(&args.answer) {
        return Err(Failure::call("only one of the two files can be standard input"));
    }
    let input = Input::arranged(&args.puzzle, common.lang, args.scene.arrangement())?;
    let answers = Input::plain(&args.answer, read_text(&args.answer)?);
    let text = &answers.analysis.text;
    let (blocks, count) = (text::sections(text), input.analysis.puzzles().count());
    let wrong = AtomicUsize::new(0);
    let totals = pack::run(&input, Layout::Records, |section, number| {
        let block = blocks.get(number - 1).copied().unwrap_or(Span::at(text.len()));
        let mistake = judge(section, &answers, block, &common.budget())?;
        wrong.fetch_add(usize::from(mistake.is_some()), Ordering::Relaxed);
        Ok(Output { lines: Vec::from_iter(mistake), ..Output::default() })
    })?;
    let (wrong, path) = (wrong.into_inner(), shown(&args.answer));
    if let Some(extra) = blocks.iter().skip(count).find(|it| !it.of(text).trim().is_empty()) {
        let (line, puzzles) = (answers.locate(extra.start).line, plural(count, "puzzle"));
        let reason = format!("{path}:{line}: this is one answer too many for {puzzles}");
        return Err(Failure::puzzle(reason));
    }
    match (wrong, count) {
        (0, _) if totals.status != Status::Done => return Ok(totals.status),
        (0, 1) => say("The answer is right."),
        (0, _) => say(format_args!("All {count} answers are right.")),
        (_, 1) => {}
        _ => say(format_args!("Wrong: {wrong} of {count} answers.")),
    }
    Ok(if wrong == 0 { Status::Done } else { Status::BadPuzzle })
}

/// The first mistake of the answer in `block`, laid out as `check` would.
pub fn judge(
    section: &Section,
    answers: &Input,
    block: Span,
    budget: &Budget,
) -> std::result::Result<Option<String>, Error> {
    let (puzzle, answer) = (section.readable()?, block.of(&answers.analysis.text));
    let lines = puzzle_lines(answer).map(|line| line.span);
    let lines = Vec::from_iter(lines.skip_while(|line| line.of(answer).starts_with("//")));
    let mut rows = Vec::from_iter(lines.iter().map(|line| line.of(answer).trim_end()));
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    let verdict = match puzzle.referee() {
        Some(referee) => {
            // To judge takes no search, but a puzzle that plainly has no answer is refused.
            if puzzle.search().is_none() {
                puzzle.answer(false, budget)?;
            }
            referee.judge(&rows)
        }
        None => Mistake::compare(&puzzle.answer(false, budget)?.lines, &rows),
    };
    let Err(Mistake { mark, reason }) = verdict else { return Ok(None) };
    let span = match lines[..rows.len()].get(mark.line) {
        Some(line) => Span::new(mark.start, mark.end).shifted(line.start),
        None => Span::at(lines[..rows.len()].last().map_or(0, |line| line.end)),
    };
    let diagnostic = Diagnostic::new(WRONG_ANSWER, span, reason);
    let problem = Problem::plain(&diagnostic, block.start);
    Ok(Some(report::render(answers, problem, ReportFormat::Human).trim_end().into()))
}
