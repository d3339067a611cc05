//! SVG. A picture holds only our own numbers and words, never a user's text.

use std::fmt::{self, Write};

use crate::grid::Pos;

/// The side of a grid's cell. Its corner is at `(col * CELL, row * CELL)`.
pub const CELL: usize = 40;
const MARGIN: usize = 12;

pub struct Picture {
    width: usize,
    height: usize,
    shapes: String,
}

impl Picture {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, shapes: String::new() }
    }

    pub fn of_grid(columns: usize, rows: usize) -> Self {
        let (width, height) = (columns * CELL, rows * CELL);
        let mut picture = Self::new(width, height);
        picture.add(format_args!(
            r#"<rect class="cells" width="{width}" height="{height}" fill="none"/>"#
        ));
        picture
    }

    pub fn add(&mut self, shape: fmt::Arguments<'_>) {
        writeln!(self.shapes, "{shape}").expect("a string takes any text");
    }

    /// Covers a cell that cannot be read.
    pub fn mark_gap(&mut self, at: Pos) {
        let (x, y, side) = (at.col * CELL + 2, at.row * CELL + 2, CELL - 4);
        self.add(format_args!(
            r##"<path class="gap" d="M{x} {y}h{side}v{side}h-{side}zl{side} {side}m0-{side}l-{side} {side}" fill="#ffffff" stroke="#e5484d" stroke-width="2" stroke-dasharray="4 3"/>"##
        ));
    }

    pub fn outline_cell(&mut self, at: Pos) {
        let (x, y) = (at.col * CELL, at.row * CELL);
        self.add(format_args!(
            r##"<rect class="cursor" x="{x}" y="{y}" width="{CELL}" height="{CELL}" rx="6" fill="none" stroke="#f59f00" stroke-width="3"/>"##
        ));
    }

    pub fn bytes(&self) -> usize {
        self.shapes.len()
    }

    /// One document with the pictures one below another.
    pub fn to_svg(pictures: &[Self]) -> String {
        let mut sheet = Sheet::default();
        for picture in pictures {
            sheet.add(picture);
        }
        sheet.finish()
    }
}

/// A document that takes its pictures one at a time, and never holds a second copy of them.
#[derive(Default)]
pub struct Sheet {
    width: usize,
    height: usize,
    svg: String,
}

impl Sheet {
    /// More than the tags around a picture, and those around the document.
    const ROOM_FOR_TAGS: usize = 1024;

    pub fn bytes(&self) -> usize {
        self.svg.len()
    }

    pub fn add(&mut self, Picture { width, height, shapes }: &Picture) {
        // A string would double, which is too much for the largest.
        let needed = shapes.len() + Self::ROOM_FOR_TAGS;
        if self.svg.capacity() - self.svg.len() < needed {
            self.svg.reserve_exact(needed.max(self.svg.len() / 8));
        }
        let top = self.height + MARGIN;
        write!(self.svg, "<g transform=\"translate({MARGIN} {top})\">\n{shapes}</g>\n")
            .expect("a string takes any text");
        self.width = self.width.max(*width);
        self.height += height + 2 * MARGIN;
    }

    pub fn finish(self) -> String {
        let (width, height, mut svg) = (self.width + 2 * MARGIN, self.height, self.svg);
        let head = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<rect class="paper" width="{width}" height="{height}" fill="#ffffff"/>
"##
        );
        svg.insert_str(0, &head);
        svg + "</svg>\n"
    }
}
