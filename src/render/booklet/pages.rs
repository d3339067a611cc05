//! Fills a booklet's pages. Firefox cannot number pages that it has broken itself.
//!
//! Lengths are in millimetres, and agree with the style sheet.

use unicode_width::UnicodeWidthStr;

/// The part of a page that A4 and Letter share, less its margins and its number.
pub const WIDTH: f64 = 180.0;
const HEIGHT: f64 = 252.0;
/// Both margins of a picture or a line of text.
pub const GUTTER: f64 = 6.0;

const POINT: f64 = 25.4 / 72.0;
const LINE_SPACING: f64 = 1.3;
/// Of the font's size. It is generous, since a page that overflows takes a second sheet.
const LETTER_WIDTH: f64 = 0.68;

/// Blocks in rows from left to right, as the browser will place them.
pub struct Pages {
    html: String,
    /// Where the row that is being filled starts, and where it ends so far.
    top: f64,
    right: f64,
    bottom: f64,
}

impl Pages {
    pub fn new() -> Self {
        Self { html: r#"<section class="page">"#.into(), top: 0.0, right: 0.0, bottom: 0.0 }
    }

    pub fn bytes(&self) -> usize {
        self.html.len()
    }

    pub fn add(&mut self, block: &str, width: f64, height: f64) {
        if self.right + width > WIDTH {
            (self.top, self.right) = (self.bottom, 0.0);
        }
        if self.top + height > HEIGHT {
            self.html += "\n</section>\n<section class=\"page\">";
            (self.top, self.right, self.bottom) = (0.0, 0.0, 0.0);
        }
        // White space between two blocks would take room on their line.
        self.html += block;
        self.right += width;
        self.bottom = self.bottom.max(self.top + height);
    }

    pub fn finish(self) -> String {
        self.html + "\n</section>"
    }
}

/// About how tall a paragraph is in a column of this width.
pub fn text_height(text: &str, points: f64, width: f64) -> f64 {
    let length = text.width() as f64 * LETTER_WIDTH * points * POINT;
    (length / (width - GUTTER)).ceil() * LINE_SPACING * points * POINT
}
