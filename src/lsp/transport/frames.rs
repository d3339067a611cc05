//! Splits the input into frames, and resynchronises after a bad one.

use std::io::{BufRead, Read};

/// Far above the largest file that we read, so that its owner hears `too-large`.
const MAX_BODY: u64 = 256 << 20;
/// Of a longer line, only the end is kept.
const MAX_HEADER: u64 = 1024;
const LENGTH: &[u8] = b"content-length:";

#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    Body(Vec<u8>),
    TooLong,
    NoLength,
}

/// The next frame, or `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Frame> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let line = read_line(input)?;
        if !line.trim_ascii().is_empty() {
            has_header = true;
            length = stated_length(&line).or(length);
            continue;
        }
        return Some(match length {
            None if !has_header => continue,
            None => Frame::NoLength,
            // The body, if there is one, passes for the start of the next header's line.
            Some(length) if length > MAX_BODY => Frame::TooLong,
            Some(length) => {
                let mut body = Vec::with_capacity(length.min(1 << 16) as usize);
                input
                    .take(length)
                    .read_to_end(&mut body)
                    .ok()
                    .filter(|&read| read as u64 == length)?;
                Frame::Body(body)
            }
        });
    }
}

fn read_line(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        line.drain(..line.len().saturating_sub(MAX_HEADER as usize));
        input.take(MAX_HEADER).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
    }
    Some(line)
}

/// The header may be in any letter case, and follow the rest of a body that was misframed.
fn stated_length(line: &[u8]) -> Option<u64> {
    let at = line.windows(LENGTH.len()).rposition(|name| name.eq_ignore_ascii_case(LENGTH))?;
    let digits = line[at + LENGTH.len()..].trim_ascii();
    let add =
        |length: u64, digit: &u8| length.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
        .then(|| digits.iter().fold(0, add))
}
