//! Plain text: bytes to characters, lines and comments, spans and edits. It knows of no puzzle.

pub mod base64;
mod encoding;
mod line_index;
mod lines;
mod span;
mod wording;

pub use encoding::{Decoded, Encoding, decode};
pub use line_index::{ColumnUnit, LineCol, LineIndex};
pub use lines::{
    Line, is_filler, is_space, is_unicode_line_break, line_ending, lines, puzzle_lines, sections,
};
pub use span::{Edit, Span, apply, merged};
pub use wording::{capitalized, list, list_first, nearest, plural, quoted, sentence};

/// The longest text that is read as puzzles.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
