//! A scene as lines for a terminal. Colour only repeats what the symbols say.

use std::io;

use anstream::{AutoStream, ColorChoice};

use crate::grid::{Grid, Pos};
use crate::puzzle::{Error, GridScene, Language, Look};
use crate::voxels::{Rgb, SparseVoxels};

/// As many as the largest grid has.
const MAX_CELLS: usize = 1 << 22;

pub struct Painter {
    language: &'static Language,
    shows_answer: bool,
    has_color: bool,
}

/// Cells to point out.
pub struct Marked {
    pub name: &'static str,
    pub brackets: [char; 2],
    pub cells: Vec<Pos>,
}

#[derive(Clone, Copy)]
struct Tile<'a> {
    symbol: &'a str,
    color: Option<Rgb>,
}

impl Painter {
    pub fn new(language: &'static Language, shows_answer: bool) -> Self {
        let has_color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self { language, shows_answer, has_color }
    }

    pub fn grid(&self, scene: &GridScene, marks: &[Marked]) -> Vec<String> {
        let tiles = Vec::from_iter(scene.looks.iter().map(|look| self.tile(look)));
        self.table(&scene.cells.map(|&look| tiles[look as usize]), marks)
    }

    /// From the top one down, each seen from above.
    pub fn layers(&self, model: &SparseVoxels) -> Result<Vec<String>, Error> {
        let [width, depth, height] = model.size;
        if (width * depth).saturating_mul(height) > MAX_CELLS {
            let reason = format!("this would show more than {MAX_CELLS} cells: convert it to SVG");
            return Err(Error::too_large(reason));
        }
        let [air, solid] = [0, 1].map(|brush| self.painted(self.language.palette[brush].value));
        let mut layers = vec![Grid::filled(width, depth, air); height];
        for voxel in &model.voxels {
            let [x, y, z] = voxel.point();
            let own = model.palette.as_ref().map(|palette| palette[usize::from(voxel.color)]);
            layers[z][Pos::new(y, x)] = Tile { color: own.or(solid.color), ..solid };
        }
        let mut lines = Vec::new();
        for (layer, number) in layers.iter().zip(1..) {
            lines.push(format!("Layer {number}"));
            lines.extend(self.table(layer, &[]));
        }
        Ok(lines)
    }

    pub fn legend(&self, marks: &[Marked]) -> String {
        let looks = (self.language.guide.legend)();
        let entry =
            |look| format!("{} {}", self.cell(self.tile(look), 1, [' '; 2]).trim_end(), look.name);
        let marks =
            marks.iter().map(|it| format!("{} {} {}", it.brackets[0], it.brackets[1], it.name));
        Vec::from_iter(looks.iter().map(entry).chain(marks)).join("  ")
    }

    /// With the numbers of the columns and rows, and a blank line below.
    fn table(&self, tiles: &Grid<Tile>, marks: &[Marked]) -> Vec<String> {
        let digits = |number: usize| number.to_string().len();
        let widths = tiles.cells().iter().map(|tile| tile.symbol.chars().count());
        let (width, margin) =
            (widths.fold(digits(tiles.width()), usize::max), digits(tiles.height()));
        let numbers = String::from_iter((1..=tiles.width()).map(|col| format!("  {col:>width$}")));
        let mut lines = vec![format!("{:margin$}{numbers}", "")];
        for row in 0..tiles.height() {
            let mut line = format!("{:>margin$} ", row + 1);
            for at in (0..tiles.width()).map(|col| Pos::new(row, col)) {
                let mark = marks.iter().find(|mark| mark.cells.contains(&at));
                line += &self.cell(tiles[at], width, mark.map_or([' '; 2], |mark| mark.brackets));
            }
            lines.push(line.trim_end().into());
        }
        lines.push(String::new());
        lines
    }

    fn tile<'a>(&self, look: &'a Look) -> Tile<'a> {
        let answer = if self.shows_answer { look.answer.as_ref() } else { None };
        self.painted(answer.or(look.value.as_ref()).map_or("?", String::as_str))
    }

    /// In the first colour that its swatch is filled with, so that it matches the other pictures.
    fn painted<'a>(&self, symbol: &'a str) -> Tile<'a> {
        let swatch = (self.language.swatch)(symbol);
        let hex = swatch.split_once("fill=\"#").and_then(|(_, rest)| rest.get(..6));
        let color = hex.and_then(|hex| u32::from_str_radix(hex, 16).ok()).map(u32::to_be_bytes);
        Tile { symbol, color: color.map(|[_, red, green, blue]| [red, green, blue]) }
    }

    fn cell(&self, Tile { symbol, color }: Tile, width: usize, [open, close]: [char; 2]) -> String {
        let text = format!("{open}{symbol:>width$}{close}");
        let (Some(color), true) = (color, self.has_color) else { return text };
        // Not every terminal has more than 256 colours. Those from 16 to 231 are a 6×6×6 cube.
        let step = |light: u8| (light.saturating_sub(35) / 40).min(5);
        let [red, green, blue] = color.map(step);
        let ink = if 3 * red + 6 * green + blue > 20 { 16 } else { 231 };
        let (paper, weight) = (16 + 36 * red + 6 * green + blue, u8::from(open != ' '));
        format!("\x1b[{weight};38;5;{ink};48;5;{paper}m{text}\x1b[0m")
    }
}
