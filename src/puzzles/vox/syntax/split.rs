//! Several models with no `===` between them.

use memchr::{memchr_iter, memrchr2};

use super::drawn::Drawn;
use super::is_title;
use super::lexer::{Token, tokens};
use crate::puzzle::Piece;
use crate::syntax::divider;
use crate::text::{Span, is_space, lines};

pub fn split(text: &str) -> Option<Vec<Piece>> {
    divider::split(text, |line| is_title(line.content.of(text)), |_, _| false)
        .or_else(|| between_arrays(text))
}

/// A drawing stays with the model above it, and other comments go with the one below.
fn between_arrays(text: &str) -> Option<Vec<Piece>> {
    let arrays = arrays(text).filter(|arrays| arrays.len() > 1)?;
    let (mut pieces, mut start) = (Vec::new(), 0);
    for pair in arrays.windows(2) {
        let above = &text[..pair[1].start];
        let mut last = lines(above, pair[0].end).next()?;
        if let Some(drawn) = Drawn::below(above, &last) {
            last = lines(above, drawn.span.end).next()?;
        }
        pieces.push(Piece::new(start, last.next));
        start = last.next;
    }
    pieces.push(Piece::new(start, text.len()));
    Some(pieces)
}

/// Each from the start of its line, if the text holds only whole models. The last may be unfinished.
fn arrays(text: &str) -> Option<Vec<Span>> {
    // This spares a keystroke in one large model the whole scan.
    let bytes = text.as_bytes();
    let is_invisible = |c: char| is_space(c) && !c.is_whitespace();
    let starts_array = |&end: &usize| {
        text[end + 1..].trim_start_matches(is_invisible).starts_with(['[', '{', '('])
    };
    let is_first = text.trim_start_matches(is_space).starts_with(['[', '{', '(']);
    memchr_iter(b'\n', bytes).filter(starts_array).nth(usize::from(!is_first))?;

    let (mut arrays, mut depth, mut deepest) = (Vec::<Span>::new(), 0, 0);
    for (token, span) in tokens(text, Span::new(0, text.len())) {
        match token {
            Token::Open(_) if depth == 0 => {
                let line = memrchr2(b'\n', b'\r', &bytes[..span.start]).map_or(0, |end| end + 1);
                if !text[line..span.start].chars().all(is_space) {
                    return None;
                }
                arrays.push(Span::new(line, text.len()));
                (depth, deepest) = (1, 1);
            }
            Token::Open(_) => {
                depth += 1;
                deepest = deepest.max(depth);
            }
            _ if depth == 0 => return None,
            Token::Close(_) if depth == 1 && deepest != 3 => return None,
            Token::Close(_) => {
                depth -= 1;
                arrays.last_mut()?.end = span.end;
            }
            Token::Comma | Token::Word => {}
        }
    }
    Some(arrays)
}
