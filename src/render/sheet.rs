//! One SVG document of a pack's pictures, in rows and columns under their titles.

use std::fmt::Write;

use unicode_width::UnicodeWidthChar;

use super::markup::escaped;
use super::picture::{MARGIN, Picture, svg_head};

const TITLE_HEIGHT: usize = 32;
/// No narrow letter of a title is wider than this, on average.
const LETTER_WIDTH: usize = 11;
/// A small picture still gets room for this many letters.
const MIN_LETTERS: usize = 32;
const GUTTER: usize = 2 * MARGIN;

/// It takes its pictures one at a time, and never holds a second copy of them.
pub struct Sheet {
    columns: usize,
    column_width: usize,
    added: usize,
    /// Where the row that is being filled starts, and where it ends so far.
    top: usize,
    bottom: usize,
    svg: String,
}

impl Sheet {
    /// More than the tags around a picture, and those around the document.
    const ROOM_FOR_TAGS: usize = 1024;

    /// About as many columns as rows, for `count` pictures of which none is wider than `widest`.
    pub fn new(count: usize, widest: usize) -> Self {
        Self {
            columns: count.isqrt().max(2),
            column_width: widest.max(MIN_LETTERS * LETTER_WIDTH),
            added: 0,
            top: 0,
            bottom: 0,
            svg: String::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.svg.len()
    }

    pub fn add(&mut self, picture: &Picture, title: Option<&str>) {
        let column = self.added % self.columns;
        if column == 0 {
            self.top = self.bottom;
        }
        self.added += 1;
        let caption = match title {
            Some(title) => format!("{}. {title}", self.added),
            None => self.added.to_string(),
        };
        let caption = escaped(&caption, letters_that_fit(&caption, self.column_width));
        // A string would double, which is too much for the largest.
        let needed = picture.shapes.len() + caption.len() + Self::ROOM_FOR_TAGS;
        if self.svg.capacity() - self.svg.len() < needed {
            self.svg.reserve_exact(needed.max(self.svg.len() / 8));
        }
        let left = MARGIN + column * (self.column_width + GUTTER);
        let (top, shapes) = (self.top + MARGIN + TITLE_HEIGHT, &picture.shapes);
        writeln!(
            self.svg,
            r#"<g transform="translate({left} {top})">
<text class="title" y="-10" font-family="sans-serif" font-size="18">{caption}</text>
{shapes}</g>"#
        )
        .expect("a string takes any text");
        self.bottom = self.bottom.max(top + picture.height + MARGIN);
    }

    pub fn finish(mut self) -> String {
        let width = self.columns * (self.column_width + GUTTER);
        self.svg.insert_str(0, &svg_head(width, self.bottom));
        self.svg + "</svg>\n"
    }
}

fn letters_that_fit(caption: &str, width: usize) -> usize {
    let mut used = 0;
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(1) * LETTER_WIDTH;
        used <= width
    };
    caption.chars().take_while(fits).count()
}
