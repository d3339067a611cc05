//! One HTML page that prints as a booklet: the rules, the puzzles, and their answers.

mod pages;

use pages::{GUTTER, Pages, WIDTH, text_height};

use super::markup::escaped;
use super::{Picture, svg};
use crate::puzzle::{Budget, CELL, Contents, Error, Export, Format, Guide, Puzzle, Scene};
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

/// What a page has room for below a heading and a caption, in millimetres.
const MAX_PICTURE_HEIGHT: f64 = 205.0;
/// The space above and below a figure's caption and picture, or a heading's text.
const PADDING: f64 = 7.0;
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
    let heading = escaped(contents.title.unwrap_or(contents.guide.heading), MAX_TITLE);
    let (mut puzzles, mut answers) = (Pages::new(), Pages::new());
    add_rules(&mut puzzles, &heading, contents.guide);
    answers.add("<h2>Answers</h2>\n", WIDTH, text_height("Answers", 13.0, WIDTH) + PADDING);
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
        let fit = PUZZLES.fit(&question);
        if fit.cell < MIN_CELL_FOR_A_PENCIL {
            cramped.push(number);
        }
        add_figure(&mut puzzles, &question, &fit, number, &title, &printed.label);
        let mut remark = "";
        if printed.has_other_answers {
            ambiguous.push(number);
            remark = "one of several";
        }
        let fit = ANSWERS.fit(&answer);
        add_figure(&mut answers, &answer, &fit, number, &title, remark);
        if puzzles.bytes() + answers.bytes() > MAX_BYTES {
            return Err(too_large(&format!("{} MiB", MAX_BYTES >> 20)));
        }
    }
    let page = format!(
        include_str!("page.html"),
        style = include_str!("style.css"),
        heading = heading,
        puzzles = puzzles.finish(),
        answers = answers.finish(),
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
            let across = (WIDTH / columns as f64 - GUTTER) / cells(picture.width);
            self.best_cell.min(across).min(MAX_PICTURE_HEIGHT / cells(picture.height))
        };
        let is_roomy = |&columns: &usize| cell_among(columns) >= self.smallest_cell;
        let columns = (1..=self.most_columns).rev().find(is_roomy).unwrap_or(1);
        Fit { columns, cell: cell_among(columns) }
    }
}

fn add_rules(pages: &mut Pages, heading: &str, guide: &Guide) {
    let mut html = format!("<h1><bdi>{heading}</bdi></h1>\n<h2>Rules</h2>\n<ul>\n");
    let mut height = text_height(heading, 20.0, WIDTH) + text_height("Rules", 13.0, WIDTH);
    for (rule, _) in guide.rules {
        html += &format!("<li>{rule}</li>\n");
        height += text_height(rule, 10.0, WIDTH);
    }
    pages.add(&(html + "</ul>\n"), WIDTH, height + PADDING);
}

fn add_figure(
    pages: &mut Pages,
    picture: &Picture,
    fit: &Fit,
    number: usize,
    title: &str,
    label: &str,
) {
    let (Picture { width, height, shapes }, columns) = (picture, fit.columns);
    let [across, down] = [width, height].map(|&length| length as f64 * fit.cell / CELL as f64);
    let html = format!(
        r#"<figure class="of-{columns}">
<figcaption><span><b>{number}</b> <bdi>{title}</bdi></span> <small>{label}</small></figcaption>
<svg width="{across:.1}mm" height="{down:.1}mm" viewBox="0 0 {width} {height}" role="img">
{shapes}</svg>
</figure>"#
    );
    let column = WIDTH / columns as f64;
    let caption = text_height(&format!("{number} {title} {label}"), 10.0, column);
    pages.add(&html, column, caption + down + PADDING);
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
