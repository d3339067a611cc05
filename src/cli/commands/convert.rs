//! `convert`: puzzles in other formats.

use std::io::ErrorKind;

use crate::cli::args::{Common, Convert};
use crate::cli::input::{Input, is_standard};
use crate::cli::pack::{self, Layout, Output, Totals};
use crate::cli::{Failure, Result, Status, print_file, say, shown};
use crate::host::native::fs;
use crate::puzzle::View;
use crate::puzzles;

pub fn convert(args: &Convert, common: &Common) -> Result {
    let input = Input::arranged(&args.input, common.lang, args.scene.arrangement())?;
    let (analysis, out) = (&input.analysis, shown(&args.output));
    if !is_standard(&args.output)
        && same_file::is_same_file(&args.input, &args.output).unwrap_or(false)
    {
        return Err(Failure::call(format!(
            "nothing was written, since {out} is the source itself"
        )));
    }
    let extension = args.output.extension().unwrap_or_default();
    let by_extension = puzzles::formats().into_iter().find(|it| extension.eq_ignore_ascii_case(it));
    let Some(format) = args.to.as_deref().or(by_extension) else {
        return Err(Failure::call(format!(
            "cannot tell the format from the name {out}: give --to"
        )));
    };
    let language = input.language()?;
    let format = language.format(format).map_err(Failure::call)?;
    let Totals { status, .. } = pack::run(&input, Layout::Silent, |section, _| {
        section.exportable().map(|_| Output::default())
    })?;
    if status != Status::Done {
        return Ok(status);
    }
    let export = analysis
        .export(None, format, View { wants_answer: args.solution, ..View::default() }, &|| {
            common.budget()
        })
        .map_err(|error| Failure::puzzle(format!("{}: {error}", shown(&input.path))))?;
    if is_standard(&args.output) {
        print_file(&export.bytes)?;
    } else {
        fs::create(&args.output, &export.bytes, args.force).map_err(|error| {
            match error.kind() {
                ErrorKind::AlreadyExists => {
                    Failure::call(format!("{out} exists: give --force to overwrite it"))
                }
                _ => Failure::file("write", &args.output, &error),
            }
        })?;
    }
    let name =
        args.output.file_name().filter(|name| *name != "-").map(|name| name.to_string_lossy());
    for remark in export.remarks(format, name.as_deref()) {
        say(format_args!("{out}: {remark}"));
    }
    // Steps that do not name the file are no more than opening it.
    if name.is_some()
        && format.how_to_load.contains("{name}")
        && let Some(stem) = args.output.file_stem()
    {
        let stem = (format.valid_name)(&stem.to_string_lossy());
        say(format_args!("{out}: {}", format.how_to_load.replace("{name}", &stem)));
    }
    // Text and binary share the extension.
    if let Some(binary) = &language.binary
        && (args.to.is_none() && format.name == language.name && !analysis.is_binary())
    {
        let (noun, format) = (language.noun, binary.format);
        say(format_args!("{out}: This is text. For a binary {noun}, give --to {format}."));
    }
    Ok(Status::Done)
}
