//! One HTML page that prints as a booklet: the rules, the puzzles, and their answers.

use std::fmt::Write;

use super::markup::escaped;
use super::{Picture, svg};
use crate::puzzle::{Budget, CELL, Contents, Error, Export, Format, Puzzle, Scene};
use crate::text::{capitalized, plural};
use crate::voxels::SparseVoxels;

pub const FORMAT: Format = Format {
    description: Some("all the file's puzzles and their answers, to print"),
    action_title: Some("Export as a booklet"),
    how_to_load: "Open it in a web browser, and print it from there.",
    is_for_packs: true,
    ..Format::new("html", "Booklet", ".html")
};

const MAX_CELLS: usize = 1 << 20;
const MAX_BYTES: usize = 256 << 20;
/// What fits on three lines above the narrowest puzzle.
const MAX_TITLE: usize = 120;

/// The part of a page that A4 and Letter share, less margins and a caption, in millimetres.
const PAGE_WIDTH: f64 = 180.0;
const PAGE_HEIGHT: f64 = 205.0;
const GUTTER: f64 = 6.0;
/// Layers side by side take up at least this many cells, which half a page holds.
const MIN_LAYERS_WIDTH: usize = 9;
/// A smaller cell leaves no room for a pencil.
const MIN_CELL_FOR_A_PENCIL: f64 = 6.0;

const PUZZLES: Scale = Scale { most_columns: 2, best_cell: 9.0, smallest_cell: 7.5 };
const ANSWERS: Scale = Scale { most_columns: 3, best_cell: 5.5, smallest_cell: 4.5 };

/// One puzzle. The style sheet makes its pictures read without colour.
pub struct Printed {
    pub question: Scene,
    pub answer: Scene,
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

pub fn write<P: Puzzle>(
    contents: &Contents<P>,
    print: fn(&P, &Budget) -> Result<Printed, Error>,
) -> Result<Export, Error> {
    if contents.puzzles().map(P::cell_count).sum::<usize>() > MAX_CELLS {
        return Err(too_large(&format!("{MAX_CELLS} cells")));
    }
    let (mut puzzles, mut answers) = (String::new(), String::new());
    let (mut ambiguous, mut cramped) = (Vec::new(), Vec::new());
    for (entry, number) in contents.entries.iter().zip(1..) {
        let printed = print(entry.puzzle, &(contents.budget)())
            .map_err(|error| error.about(&format!("puzzle {number}")))?;
        let question = match printed.question {
            Scene::Voxels(scene) => draw_layers(&scene.voxels),
            grid => draw(grid),
        };
        let answer = draw(printed.answer);
        let title = entry.title.map_or(String::new(), |title| escaped(title, MAX_TITLE));
        let caption = format!("<b>{number}</b> <bdi>{title}</bdi>");
        let fit = PUZZLES.fit(&question);
        if fit.cell < MIN_CELL_FOR_A_PENCIL {
            cramped.push(number);
        }
        add_figure(&mut puzzles, &question, &fit, &caption, &printed.label);
        let mut remark = "";
        if printed.has_other_answers {
            ambiguous.push(number);
            remark = "one of several";
        }
        let fit = ANSWERS.fit(&answer);
        add_figure(&mut answers, &answer, &fit, &caption, remark);
        if puzzles.len() + answers.len() > MAX_BYTES {
            return Err(too_large(&format!("{} MiB", MAX_BYTES >> 20)));
        }
    }
    let heading = escaped(contents.title.unwrap_or(contents.guide.heading), MAX_TITLE);
    let rules: String =
        contents.guide.rules.iter().map(|(rule, _)| format!("<li>{rule}</li>\n")).collect();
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

fn draw(scene: Scene) -> Picture {
    let Scene::Grid(grid) = scene else { return svg::draw_cropped(scene) };
    let mut picture = svg::draw_grid(&grid);
    picture.rule(0, 0, grid.cells.width(), grid.cells.height());
    picture
}

/// The layers in rows, each under its number.
fn draw_layers(model: &SparseVoxels) -> Picture {
    let [width, depth, height] = model.size;
    let (across, down) = (width + 1, depth + 1);
    let span = (across * down * height).isqrt().max(MIN_LAYERS_WIDTH);
    let columns = ((span + 1) / across).clamp(1, height);
    let corner = |z: usize| (z % columns * across * CELL, (z / columns * down + 1) * CELL);
    let mut picture =
        Picture::new((columns * across - 1) * CELL, height.div_ceil(columns) * down * CELL);
    let mut cubes = String::new();
    for run in model.voxels.chunk_by(|a, b| a.rank() + 1 == b.rank()) {
        let ([x, y, z], length) = (run[0].point(), run.len() * CELL);
        let (left, top) = corner(z);
        cubes += &format!("M{} {}h{length}v{CELL}h-{length}z", left + x * CELL, top + y * CELL);
    }
    picture.add(format_args!(r##"<path class="solid" d="{cubes}" fill="#24445f"/>"##));
    for z in 0..height {
        let (left, top) = corner(z);
        picture.rule(left, top, width, depth);
        let (y, number) = (top - 7, z + 1);
        picture.add(format_args!(
            r#"<text class="layer" x="{left}" y="{y}" font-size="16">Layer {number}</text>"#
        ));
    }
    picture
}

impl Scale {
    /// The narrowest column in which the cells are large enough, or else the whole page.
    fn fit(&self, picture: &Picture) -> Fit {
        let cells = |length: usize| length.max(1) as f64 / CELL as f64;
        let cell_among = |columns: usize| {
            let across = (PAGE_WIDTH / columns as f64 - GUTTER) / cells(picture.width);
            self.best_cell.min(across).min(PAGE_HEIGHT / cells(picture.height))
        };
        let is_roomy = |&columns: &usize| cell_among(columns) >= self.smallest_cell;
        let columns = (1..=self.most_columns).rev().find(is_roomy).unwrap_or(1);
        Fit { columns, cell: cell_among(columns) }
    }
}

fn add_figure(html: &mut String, picture: &Picture, fit: &Fit, caption: &str, label: &str) {
    let (width, height, shapes) = (picture.width, picture.height, &picture.shapes);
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
