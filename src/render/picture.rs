//! SVG. A picture holds only our own numbers and words, never a user's text.

use std::fmt::{self, Write};

use crate::grid::Pos;

/// The side of a grid's cell. Its corner is at `(col * CELL, row * CELL)`.
pub const CELL: usize = 40;
pub(super) const MARGIN: usize = 12;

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

    /// Rules a grid for print, with its corner at `left` and `top`.
    pub fn rule(&mut self, left: usize, top: usize, columns: usize, rows: usize) {
        let (width, height) = (columns * CELL, rows * CELL);
        let across = (1..rows).map(|row| format!("M{left} {}h{width}", top + row * CELL));
        let down = (1..columns).map(|col| format!("M{} {top}v{height}", left + col * CELL));
        let lines: String = across.chain(down).collect();
        self.add(format_args!(
            r##"<path class="lines" d="{lines}" fill="none" stroke="#808080"/>
<rect class="frame" x="{left}" y="{top}" width="{width}" height="{height}" fill="none" stroke="#000000" stroke-width="2.5"/>"##
        ));
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub(super) fn shapes(&self) -> &str {
        &self.shapes
    }

    pub fn bytes(&self) -> usize {
        self.shapes.len()
    }

    /// A document of its own. It is made in place, since the largest would not fit in memory twice.
    pub fn into_svg(self) -> String {
        let head = svg_head(self.width + 2 * MARGIN, self.height + 2 * MARGIN);
        let head = format!("{head}<g transform=\"translate({MARGIN} {MARGIN})\">\n");
        let (mut svg, tail) = (self.shapes, "</g>\n</svg>\n");
        svg.reserve_exact(head.len() + tail.len());
        svg.insert_str(0, &head);
        svg + tail
    }
}

/// The start of a document on white paper.
pub(super) fn svg_head(width: usize, height: usize) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<rect class="paper" width="{width}" height="{height}" fill="#ffffff"/>
"##
    )
}
