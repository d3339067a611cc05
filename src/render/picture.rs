//! The shapes of one picture. It holds only our own numbers and words, never a user's text.

use std::fmt::{self, Write};

use crate::puzzle::CELL;

pub(super) const MARGIN: usize = 12;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub(super) shapes: String,
}

impl Picture {
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { width, height, shapes: String::new() }
    }

    pub(super) fn add(&mut self, shape: fmt::Arguments<'_>) {
        writeln!(self.shapes, "{shape}").expect("a string takes any text");
    }

    /// Rules a grid for print, with its corner at `left` and `top`.
    pub(super) fn rule(&mut self, left: usize, top: usize, columns: usize, rows: usize) {
        let (width, height) = (columns * CELL, rows * CELL);
        let across = (1..rows).map(|row| format!("M{left} {}h{width}", top + row * CELL));
        let down = (1..columns).map(|col| format!("M{} {top}v{height}", left + col * CELL));
        let lines: String = across.chain(down).collect();
        self.add(format_args!(
            r##"<path class="lines" d="{lines}" fill="none" stroke="#808080"/>
<rect class="frame" x="{left}" y="{top}" width="{width}" height="{height}" fill="none" stroke="#000000" stroke-width="2.5"/>"##
        ));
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
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" role="img">
<rect class="paper" width="{width}" height="{height}" fill="#ffffff"/>
"##
    )
}
