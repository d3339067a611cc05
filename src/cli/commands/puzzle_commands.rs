//! The commands that work on each puzzle of one file.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

use crate::analysis::Section;
use crate::cli::args::{Apply, Common, Count, Fill, Hint, Info, Solve};
use crate::cli::input::Input;
use crate::cli::pack::{self, Layout, Output, Totals};
use crate::cli::{Failure, Result, Status, inert, print_file, say, shown};
use crate::puzzle::{
    Action, Answer, Call, Filled, GaveUp, InfoField, Options, Outcome, SOLVE, Work,
};
use crate::text::MAX_TEXT_BYTES;

pub fn solve(args: &Solve, common: &Common) -> Result {
    let input = Input::open_scene(&args.file, common.lang, args.scene.is_whole)?;
    if args.write {
        input.check_writable()?;
        let solve = input.analysis.language.action(SOLVE).expect("every language has it");
        return pack::save(&input, perform(&input, solve, Options::NONE, common)?);
    }
    let totals = pack::run(&input, Layout::Blocks, |section, _| {
        let Answer { lines, note } =
            section.readable()?.answer(args.keep_clues, &common.budget())?;
        Ok(Output { lines, note, ..Output::default() })
    })?;
    Ok(totals.status)
}

pub fn count(args: &Count, common: &Common) -> Result {
    let (input, count) = Input::open_for("count", |it| it.count, &args.file, common.lang)?;
    let totals = pack::run(&input, Layout::Lines("?"), |section, _| {
        let count = count(&Call::new(section.readable()?, &common.budget()), args.limit.get())?;
        let line = format!("{count}{}", if count == args.limit.get() { "+" } else { "" });
        Ok(Output { lines: vec![line], ..Output::default() })
    })?;
    Ok(totals.status)
}

pub fn info(args: &Info, common: &Common) -> Result {
    let input = Input::open_scene(&args.file, common.lang, args.scene.is_whole)?;
    let layout = if args.json { Layout::Lines(r#"{"error":true}"#) } else { Layout::Blocks };
    let totals = pack::run(&input, layout, |section, _| {
        let mut facts = vec![InfoField::new("title", section.title())];
        facts.extend(section.readable()?.info(&common.budget())?);
        let gave_up = facts.iter().any(|fact| fact.value.is_err());
        let lines = if args.json {
            vec![facts_json(facts, gave_up)]
        } else {
            facts.iter().filter_map(fact_text).collect()
        };
        Ok(Output { lines, failure: gave_up.then(|| GaveUp.into()), ..Output::default() })
    })?;
    Ok(totals.status)
}

fn facts_json(facts: Vec<InfoField>, gave_up: bool) -> String {
    let facts = facts.into_iter().chain(gave_up.then(|| InfoField::new("gaveUp", true)));
    Value::from_iter(
        facts.map(|InfoField { name, value, .. }| (name, value.unwrap_or(Value::Null))),
    )
    .to_string()
}

fn fact_text(InfoField { name, value, is_lower_bound }: &InfoField) -> Option<String> {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let joined =
        |items: &[Value], between| items.iter().map(plain).collect::<Vec<_>>().join(between);
    let text = match value {
        Err(GaveUp) => " unknown (the search gave up)".into(),
        Ok(Value::Null) => return None,
        Ok(Value::Array(items)) => match items.first()? {
            Value::Number(_) => format!(" {}", joined(items, "×")),
            Value::String(_) => format!("\n  {}", joined(items, "\n  ")),
            _ => format!(" {}", joined(items, " ")),
        },
        Ok(value) if *is_lower_bound => format!(" {value} or more"),
        Ok(value) => format!(" {}", inert(&plain(value))),
    };
    Some(format!("{name}:{text}"))
}

pub fn hint(args: &Hint, common: &Common) -> Result {
    let (input, hint) = Input::open_for("hint", |it| it.hint, &args.file, common.lang)?;
    let layout = match (args.json, args.all) {
        (true, _) => Layout::Records,
        (false, true) => Layout::Blocks,
        (false, false) => Layout::Lines(""),
    };
    let limit = if args.all { usize::MAX } else { 1 };
    let totals = pack::run(&input, layout, |section, number| {
        let mut output = Output::default();
        let deductions = match hint(&Call::new(section.readable()?, &common.budget()), limit) {
            Ok(deductions) => deductions,
            // It says what to take back, which the board's own errors would not.
            Err(error) => return Ok(Output { failure: Some(error), ..output }),
        };
        for mut deduction in deductions.found {
            deduction.json["puzzle"] = number.into();
            output.lines.push(if args.json { deduction.json.to_string() } else { deduction.text });
        }
        match deductions.end {
            Ok(end) if output.lines.is_empty() => output.note = Some(end.into()),
            Ok(_) => {}
            Err(error) => output.failure = Some(error),
        }
        Ok(output)
    })?;
    Ok(totals.status)
}

pub fn fill(args: &Fill, common: &Common) -> Result {
    let (input, fill) = Input::open_for("fill", |it| it.fill, &args.file, common.lang)?;
    let fill = |section: &Section, _| {
        let Filled { outcome, rows } =
            fill(&Call::new(section.readable()?, &common.budget()), args.walkable)?;
        Ok(Output { lines: rows, ..outcome.into() })
    };
    if args.write {
        input.check_writable()?;
        return pack::save(&input, pack::run(&input, Layout::Silent, fill)?);
    }
    Ok(pack::run(&input, Layout::Blocks, fill)?.status)
}

pub fn apply(args: &Apply, common: &Common) -> Result {
    let input = Input::open(&args.file, common.lang)?;
    if args.write { input.check_writable() } else { input.check_editable() }?;
    let (analysis, id) = (&input.analysis, args.action.as_str());
    let (language, options) = (analysis.language, args.new.options()?);
    let totals = if let Some(starter) = language.starter(id) {
        let options = options.or_any_seed();
        (starter.check)(&options).map_err(Failure::call)?;
        let (section, outcome) = analysis
            .perform(analysis.text.len(), id, &options, &common.budget())
            .map_err(Failure::puzzle)?;
        Totals { status: Status::Done, edits: analysis.place(section, &outcome.edits) }
    } else if let Some(action) = language.action(id) {
        (action.check)(&options).map_err(Failure::call)?;
        perform(&input, action, &options, common)?
    } else {
        let (noun, known) = (language.noun, Vec::from_iter(language.action_ids()).join(", "));
        return Err(Failure::call(format!("a {noun} has no action `{id}`, only {known}")));
    };
    if args.write {
        return pack::save(&input, totals);
    }
    if totals.status == Status::Done {
        print_file(&input.edited(&totals.edits)?)?;
    }
    Ok(totals.status)
}

/// It stops once the new text alone is more than a file may hold, before that fills the memory.
fn perform(input: &Input, action: &Action, options: &Options, common: &Common) -> Result<Totals> {
    if let Work::SortBy(key) = action.work {
        let (analysis, path) = (&input.analysis, shown(&input.path));
        let Outcome { edits, message, .. } = analysis
            .sort(key, &|| common.budget())
            .map_err(|error| Failure::puzzle(format!("{path}: {error}")))?;
        if let Some(message) = message {
            say(format_args!("{path}: {message}"));
        }
        let edits = analysis.place(&analysis.sections[0], &edits);
        return Ok(Totals { status: Status::Done, edits });
    }
    let written = AtomicUsize::new(0);
    let is_too_much = || written.load(Ordering::Relaxed) > MAX_TEXT_BYTES;
    let totals = pack::run(input, Layout::Silent, |section, _| {
        if is_too_much() {
            return Ok(Output::default());
        }
        let outcome = section.perform_with(0, action, options, &common.budget())?;
        written
            .fetch_add(outcome.edits.iter().map(|edit| edit.text.len()).sum(), Ordering::Relaxed);
        Ok(outcome.into())
    })?;
    if is_too_much() { Err(input.outgrown()) } else { Ok(totals) }
}
