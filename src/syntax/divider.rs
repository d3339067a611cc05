//! A line of dashes, which people write between two puzzles in place of `===`.

use memchr::memchr_iter;

use crate::puzzle::Piece;
use crate::text::{Line, Span, puzzle_lines};

/// Parts a section at its lines of dashes. One that underlines a title is no divider, and none is
/// if `are_rows` says so of them and the other lines.
pub fn split(
    text: &str,
    is_title: impl Fn(&Line) -> bool,
    are_rows: impl Fn(&[Line], &[Line]) -> bool,
) -> Option<Vec<Piece>> {
    memchr_iter(b'-', text.as_bytes()).find(|&at| text[at..].starts_with("---"))?;
    let (mut dashes, mut others, mut above) = (Vec::new(), Vec::new(), None);
    for line in puzzle_lines(text) {
        if is_dashes(line.content.of(text)) {
            if !above.is_some_and(|above| is_title(&above)) {
                dashes.push(line);
            }
        } else if line.has_content() {
            others.push(line);
        }
        above = Some(line);
    }
    if dashes.is_empty() || are_rows(&dashes, &others) {
        return None;
    }
    let (mut pieces, mut start) = (Vec::new(), 0);
    for line in dashes {
        pieces.push(Piece::new(start, line.span.start));
        pieces.push(Piece { span: Span::new(line.span.start, line.next), is_divider: true });
        start = line.next;
    }
    pieces.push(Piece::new(start, text.len()));
    Some(pieces)
}

pub fn is_dashes(content: &str) -> bool {
    content.len() >= 3 && content.bytes().all(|byte| byte == b'-')
}
