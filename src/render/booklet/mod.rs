//! One HTML page that prints as a booklet: the rules, the puzzles, and their answers.

use std::fmt::Write;

use super::markup::escaped;
use super::{CELL, Picture};
use crate::puzzle::{Budget, Contents, Error, Export, Exporter, Puzzle};
use crate::text::{capitalized, plural};

const MAX_CELLS: usize = 1 << 20;
const MAX_BYTES: usize = 256 << 20;
/// What fits on three lines above the narrowest puzzle.
const MAX_TITLE: usize = 120;

/// The part of a page that A4 and Letter share, less margins and a caption, in millimetres.
const PAGE_WIDTH: f64 = 180.0;
const PAGE_HEIGHT: f64 = 205.0;
const GUTTER: f64 = 6.0;
/// A smaller cell leaves no room for a pencil.
const SMALLEST_FOR_A_PENCIL: f64 = 6.0;

const PUZZLES: Scale = Scale { most_columns: 2, best_cell: 9.0, smallest_cell: 7.5 };
const ANSWERS: Scale = Scale { most_columns: 3, best_cell: 5.5, smallest_cell: 4.5 };

/// What one kind of puzzle puts in its booklet.
pub struct Booklet {
    pub heading: &'static str,
    pub rules: &'static [&'static str],
    pub print: fn(&dyn Puzzle, &Budget) -> Result<Printed, Error>,
}

/// One puzzle, in pictures that read without colour.
pub struct Printed {
    pub question: Picture,
    pub answer: Picture,
    /// What follows its title, such as its size and grade.
    pub label: String,
    pub has_other_answers: bool,
}

/// How large to print cells, in millimetres.
struct Scale {
    most_columns: usize,
    best_cell: f64,
    /// Rather than shrink below this, a picture takes a wider column.
    smallest_cell: f64,
}

/// How one picture is printed.
struct Fit {
    columns: usize,
    cell: f64,
}

impl Booklet {
    /// The entry for a table of exporters. Each language gives it a `write`.
    pub const EXPORTER: Exporter = Exporter {
        format: "html",
        title: "Booklet",
        description: Some("all the file's puzzles and their answers, to print"),
        offer: Some("Export as a booklet"),
        suffix: ".html",
        how_to_load: "Open it in a web browser, and print it from there.",
        is_for_packs: true,
        ..Exporter::SVG
    };

    pub fn write(&self, contents: &Contents) -> Result<Export, Error> {
        if contents.puzzles().map(Puzzle::cell_count).sum::<usize>() > MAX_CELLS {
            return Err(too_large(&format!("{MAX_CELLS} cells")));
        }
        let (mut puzzles, mut answers) = (String::new(), String::new());
        let (mut ambiguous, mut cramped) = (Vec::new(), Vec::new());
        for (entry, number) in contents.entries.iter().zip(1..) {
            let printed = (self.print)(entry.puzzle, &(contents.budget)())
                .map_err(|error| error.about(&format!("puzzle {number}")))?;
            let title = entry.title.map_or(String::new(), |title| escaped(title, MAX_TITLE));
            let caption = format!("<b>{number}</b> <bdi>{title}</bdi>");
            let fit = PUZZLES.fit(&printed.question);
            if fit.cell < SMALLEST_FOR_A_PENCIL {
                cramped.push(number);
            }
            add_figure(&mut puzzles, &printed.question, &fit, &caption, &printed.label);
            let mut remark = "";
            if printed.has_other_answers {
                ambiguous.push(number);
                remark = "one of several";
            }
            let fit = ANSWERS.fit(&printed.answer);
            add_figure(&mut answers, &printed.answer, &fit, &caption, remark);
            if puzzles.len() + answers.len() > MAX_BYTES {
                return Err(too_large(&format!("{} MiB", MAX_BYTES >> 20)));
            }
        }
        let heading = escaped(contents.title.unwrap_or(self.heading), MAX_TITLE);
        let rules: String = self.rules.iter().map(|rule| format!("<li>{rule}</li>\n")).collect();
        let page = format!(
            include_str!("page.html"),
            style = include_str!("style.css"),
            heading = heading,
            rules = rules,
            puzzles = puzzles,
            answers = answers,
        );
        let mut export = Export::of(page);
        export.notes.extend(note(&ambiguous, "several solutions, of which one is printed"));
        export.notes.extend(note(&cramped, "cells too small for a pencil, to fit on a page"));
        Ok(export)
    }
}

impl Scale {
    /// The narrowest column in which the cells are large enough, or else the whole page.
    fn fit(&self, picture: &Picture) -> Fit {
        let cells = |length: usize| length.max(1) as f64 / CELL as f64;
        let cell_among = |columns: usize| {
            let across = (PAGE_WIDTH / columns as f64 - GUTTER) / cells(picture.width());
            self.best_cell.min(across).min(PAGE_HEIGHT / cells(picture.height()))
        };
        let is_roomy = |&columns: &usize| cell_among(columns) >= self.smallest_cell;
        let columns = (1..=self.most_columns).rev().find(is_roomy).unwrap_or(1);
        Fit { columns, cell: cell_among(columns) }
    }
}

fn add_figure(html: &mut String, picture: &Picture, fit: &Fit, caption: &str, label: &str) {
    let (width, height, shapes) = (picture.width(), picture.height(), picture.shapes());
    let millimetres = |length: usize| length as f64 * fit.cell / CELL as f64;
    // White space between two figures would take room on their line.
    write!(
        html,
        r#"<figure class="of-{}">
<figcaption><span>{caption}</span> <small>{label}</small></figcaption>
<svg width="{:.1}mm" height="{:.1}mm" viewBox="0 0 {width} {height}" role="img">
{shapes}</svg>
</figure>"#,
        fit.columns,
        millimetres(width),
        millimetres(height),
    )
    .expect("a string takes any text");
}

/// A sentence on what these puzzles have, if there are any.
fn note(numbers: &[usize], what: &str) -> Option<String> {
    let subject = match numbers {
        [] => return None,
        [only] => format!("puzzle {only} has"),
        [first, rest @ ..] => format!("puzzle {first} and {} have", plural(rest.len(), "other")),
    };
    Some(format!("{} {what}.", capitalized(&subject)))
}

fn too_large(limit: &str) -> Error {
    Error::too_large(format!(
        "the booklet would be past {limit}, the limit: export fewer or smaller puzzles"
    ))
}
