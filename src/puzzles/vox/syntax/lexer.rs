//! The tokens of a model's text.

use std::iter;

use memchr::memchr2;

use crate::text::{Span, is_space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// An opening bracket, with the one that closes it.
    Open(char),
    Close(char),
    Comma,
    Word,
}

/// The tokens in `span`, past spaces and comments.
pub fn tokens(text: &str, span: Span) -> impl Iterator<Item = (Token, Span)> + Clone {
    let (bytes, mut at) = (&text.as_bytes()[..span.end], span.start);
    iter::from_fn(move || {
        loop {
            let start = at;
            at += 1;
            let token = match *bytes.get(start)? {
                b',' | b';' => Token::Comma,
                b'[' => Token::Open(']'),
                b'{' => Token::Open('}'),
                b'(' => Token::Open(')'),
                close @ (b']' | b'}' | b')') => Token::Close(close.into()),
                b' ' | b'\n' => continue,
                b'0' | b'1' if matches!(bytes.get(at), Some(b',' | b']' | b' ')) => Token::Word,
                b'/' | b'"' if starts_comment(&bytes[start..]) => {
                    at = memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |end| at + end);
                    continue;
                }
                _ => {
                    let rest = text[start..span.end].trim_start_matches(is_space);
                    at = span.end - rest.len();
                    if at > start {
                        continue;
                    }
                    at += word_length(rest);
                    Token::Word
                }
            };
            return Some((token, Span::new(start, at)));
        }
    })
}

/// A spreadsheet may have put it in quotes.
fn starts_comment(rest: &[u8]) -> bool {
    rest.starts_with(b"//") || rest.starts_with(b"\"//")
}

fn word_length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| {
        is_space(c) || ",;[]{}()".contains(c) || starts_comment(&text.as_bytes()[at..])
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// Whether a word is a solid voxel, if it is a voxel at all.
pub fn value(word: &str) -> Option<bool> {
    match word {
        "0" => Some(false),
        "1" => Some(true),
        _ if word.eq_ignore_ascii_case("false") => Some(false),
        _ if word.eq_ignore_ascii_case("true") => Some(true),
        _ if word.starts_with("0.") || word.starts_with("1.") => word
            .parse::<f64>()
            .ok()
            .filter(|&number| number == 0.0 || number == 1.0)
            .map(|number| number == 1.0),
        _ => None,
    }
}

/// The span of the voxel that starts at `offset`. In plain rows, digits run together.
pub fn voxel_span(text: &str, offset: usize, is_plain: bool) -> Span {
    let is_digit =
        matches!(text.as_bytes()[offset..], [b'0'..=b'9'] | [b'0'..=b'9', ..=b'-' | b'/'.., ..]);
    let length = if is_plain && is_digit { 1 } else { word_length(&text[offset..]) };
    Span::new(offset, offset + length)
}
