//! The commands that work on each puzzle of one file.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde_json::Value;

use crate::analysis::Section;
use crate::cli::args::{Apply, Common, Count, Fill, Hint, Info, Solve};
use crate::cli::input::Input;
use crate::cli::pack::{self, Layout, Output, Totals};
use crate::cli::picture::{Marked, Painter};
use crate::cli::{Failure, Result, Status, config, inert, print_file, say, shown};
use crate::puzzle::{
    ActionInfo, Answer, Call, GaveUp, InfoField, Mode, Options, SOLVE, Scene, View,
};
use crate::puzzles::chest::{self, Filled};
use crate::puzzles::ohno;
use crate::text::MAX_TEXT_BYTES;

/// A smaller puzzle is done before threads have started.
const MIN_CELLS_FOR_THREADS: usize = 200;

pub fn solve(args: &Solve, common: &Common) -> Result {
    let input = Input::arranged(&args.file, common.lang, args.scene.arrangement())?;
    if args.write {
        input.check_writable()?;
        return pack::save(&input, perform(&input, SOLVE, Options::NONE, common)?);
    }
    let totals = pack::run(&input, Layout::Blocks, |section, _| {
        let Answer { lines, note } =
            section.readable()?.answer(args.keep_clues, &common.budget())?;
        Ok(Output { lines, note, ..Output::default() })
    })?;
    Ok(totals.status)
}

pub fn count(args: &Count, common: &Common) -> Result {
    let input = Input::open_for("count", &ohno::LANGUAGE, &args.file, common.lang)?;
    let totals = pack::run(&input, Layout::Lines("?"), |section, _| {
        let count = ohno::count(section.readable()?, args.limit.get(), &common.budget())?;
        let line = format!("{count}{}", if count == args.limit.get() { "+" } else { "" });
        Ok(Output { lines: vec![line], ..Output::default() })
    })?;
    Ok(totals.status)
}

pub fn info(args: &Info, common: &Common) -> Result {
    let input = Input::arranged(&args.file, common.lang, args.scene.arrangement())?;
    let is_pack = input.analysis.is_pack();
    let layout = if args.json { Layout::Lines(r#"{"error":true}"#) } else { Layout::Blocks };
    let totals = pack::run(&input, layout, |section, _| {
        let mut fields = vec![InfoField::new("title", section.title())];
        let puzzle = section.readable()?;
        let mut budget = common.budget();
        // A pack keeps every core busy already.
        if !is_pack && puzzle.cell_count() >= MIN_CELLS_FOR_THREADS {
            budget = budget
                .spread_by(|count, work| (0..count).into_par_iter().with_max_len(1).for_each(work));
        }
        fields.extend(puzzle.info(&budget)?);
        let gave_up = fields.iter().any(|field| field.value.is_err());
        let lines = if args.json {
            vec![fields_json(fields, gave_up)]
        } else {
            fields.iter().filter_map(field_text).collect()
        };
        Ok(Output { lines, failure: gave_up.then(|| GaveUp.into()), ..Output::default() })
    })?;
    Ok(totals.status)
}

fn fields_json(fields: Vec<InfoField>, gave_up: bool) -> String {
    let fields = fields.into_iter().chain(gave_up.then(|| InfoField::new("gaveUp", true)));
    Value::from_iter(
        fields.map(|InfoField { name, value, .. }| (name, value.unwrap_or(Value::Null))),
    )
    .to_string()
}

fn field_text(InfoField { name, value, is_lower_bound }: &InfoField) -> Option<String> {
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
    let input = Input::open_for("hint", &ohno::LANGUAGE, &args.file, common.lang)?;
    let is_drawn = io::stdout().is_terminal() && !args.json;
    let layout = match (args.json, args.all || is_drawn) {
        (true, _) => Layout::Records,
        (false, true) => Layout::Blocks,
        (false, false) => Layout::Lines(""),
    };
    let limit = if args.all { usize::MAX } else { 1 };
    let totals = pack::run(&input, layout, |section, number| {
        let mut output = Output::default();
        let deductions = match ohno::deductions(section.readable()?, limit, &common.budget()) {
            Ok(deductions) => deductions,
            // It says what to take back, which the board's own errors would not.
            Err(error) => return Ok(Output { failure: Some(error), ..output }),
        };
        // With `--all`, the board as it stands is that of the first deduction alone.
        if let (Some(first), true) = (deductions.found.first(), is_drawn)
            && let Scene::Grid(scene) = section.readable()?.scene(View::of(Mode::Play))
        {
            let marks = [
                Marked {
                    name: "the hint's cells",
                    brackets: ['[', ']'],
                    cells: first.cells.clone(),
                },
                Marked { name: "its clues", brackets: ['(', ')'], cells: first.clues.clone() },
            ];
            let painter = Painter::new(section.language(), false);
            output.lines = painter.grid(&scene, &marks);
            output.lines.extend([painter.legend(&marks), String::new()]);
        }
        for hint in deductions.found {
            if args.json {
                let mut json = ohno::hint_json(&hint);
                json["puzzle"] = number.into();
                output.lines.push(json.to_string());
            } else {
                output.lines.push(hint.text);
            }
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
    let input = Input::open_for("fill", &chest::LANGUAGE, &args.file, common.lang)?;
    let fill = |section: &Section, _| {
        let room = if args.write { section.editable() } else { section.readable() }?;
        let Filled { outcome, rows } = chest::fill(room, args.walkable, &common.budget())?;
        Ok(Output { lines: rows, ..outcome.into() })
    };
    if args.write {
        input.check_writable()?;
        return pack::save(&input, pack::run(&input, Layout::Silent, fill)?);
    }
    Ok(pack::run(&input, Layout::Blocks, fill)?.status)
}

pub fn apply(args: &Apply, common: &Common) -> Result {
    let id = args.action.as_str();
    let blank = Input::blank(&args.file, common.lang)
        .filter(|it| it.analysis.language().is_ok_and(|language| language.starter(id).is_some()));
    let mut input = blank.map_or_else(|| Input::open(&args.file, common.lang), Ok)?;
    if args.write { input.check_writable() } else { input.check_editable() }?;
    let language = input.language()?;
    let totals = if let Some(starter) = language.starter(id) {
        input.analysis.config = config::of_file(&args.file)?;
        perform_once(&input, id, &args.new.starter_options(starter)?, common)?
    } else if let Some(action) = language.action(id) {
        let options = args.new.options()?;
        (action.check)(&options).map_err(Failure::call)?;
        if action.is_for_file {
            perform_once(&input, id, &options, common)
        } else {
            perform(&input, action, &options, common)
        }?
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

/// At the end of the file.
fn perform_once(input: &Input, action: &str, options: &Options, common: &Common) -> Result<Totals> {
    let (analysis, path) = (&input.analysis, shown(&input.path));
    let (section, outcome) = analysis
        .perform(analysis.text.len(), action, options, &|| common.budget())
        .map_err(|error| Failure::puzzle(format!("{path}: {error}")))?;
    if let Some(message) = outcome.message {
        say(format_args!("{path}: {message}"));
    }
    Ok(Totals { status: Status::Done, edits: analysis.place(section, &outcome.edits) })
}

/// On each puzzle. It stops once the new text alone is more than a file may hold, before that
/// fills the memory.
fn perform(
    input: &Input,
    action: &ActionInfo,
    options: &Options,
    common: &Common,
) -> Result<Totals> {
    let written = AtomicUsize::new(0);
    let is_too_much = || written.load(Ordering::Relaxed) > MAX_TEXT_BYTES;
    let totals = pack::run(input, Layout::Silent, |section, _| {
        if is_too_much() {
            return Ok(Output::default());
        }
        let outcome =
            section.perform(action, &Call { cursor: 0, options, budget: &common.budget() })?;
        written
            .fetch_add(outcome.edits.iter().map(|edit| edit.text.len()).sum(), Ordering::Relaxed);
        Ok(outcome.into())
    })?;
    if is_too_much() { Err(input.outgrown()) } else { Ok(totals) }
}
