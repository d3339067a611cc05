//! Lines, their comments, and the `===` lines that split a file into puzzles.

use std::iter;

use memchr::{memchr, memchr2, memchr3, memrchr2};

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// All of it but the line ending.
    pub span: Span,
    /// What comes before the comment.
    pub code: Span,
    /// The code without the spaces around it.
    pub content: Span,
    /// Where the next line starts.
    pub next: usize,
}

impl Line {
    fn empty(at: usize) -> Self {
        Self { span: Span::at(at), code: Span::at(at), content: Span::at(at), next: at + 1 }
    }

    fn starting_at(text: &str, start: usize) -> Self {
        let bytes = text.as_bytes();
        // Most lines have no slash, so one search finds their end.
        let stop = memchr3(b'\n', b'\r', b'/', &bytes[start..]).map_or(text.len(), |at| start + at);
        let (end, comment) = if bytes.get(stop) == Some(&b'/') {
            let end = memchr2(b'\n', b'\r', &bytes[stop..]).map_or(text.len(), |at| stop + at);
            (end, (stop..end).find(|&at| bytes[at..].starts_with(b"//")))
        } else {
            (stop, None)
        };
        let ending = if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        // A spreadsheet puts a comment that has a comma in quotes.
        let is_quoted = |at: usize| {
            let before = &text[start..at];
            before.ends_with('"') && before.matches('"').count() % 2 == 1
        };
        let code = Span::new(start, comment.map_or(end, |at| at - usize::from(is_quoted(at))));
        let next = text.len().min(end + ending);
        Self { span: Span::new(start, end), code, content: code.trimmed(text), next }
    }

    /// The comment, from its `//` or its quote to the end of the line. Nothing is trimmed: in
    /// another encoding, what looks like a space here may be half of a letter.
    pub fn comment<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.has_comment().then(|| &text[self.code.end..self.span.end])
    }

    pub fn has_comment(&self) -> bool {
        self.code.end < self.span.end
    }

    pub fn has_content(&self) -> bool {
        !self.content.is_empty()
    }

    /// Three or more `=`, which a spreadsheet follows with empty fields.
    pub fn is_separator(&self, text: &str) -> bool {
        let content = self.content.of(text);
        content.starts_with("===")
            && content.trim_start_matches('=').chars().all(|c| matches!(c, ',' | ';'))
    }

    /// What to delete to be rid of the content: the whole line, unless a comment shares it.
    pub fn removal(&self, text: &str) -> Span {
        if self.has_comment() {
            return Span::new(self.content.start, self.code.end);
        }
        Span::new(self.span.after_bom(text).start, self.next)
    }
}

/// White space, and the invisible characters that editors and old systems leave in files.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() && !is_unicode_line_break(c)
        || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Unicode's own line breaks. Editors ignore them, and as spaces they would join rows in silence.
pub fn is_unicode_line_break(c: char) -> bool {
    matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// What a spreadsheet fills an empty row with.
pub fn is_filler(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';')
}

/// The lines from `start` on. They end at LF, CRLF or CR, as in editors.
pub fn lines(text: &str, mut start: usize) -> impl Iterator<Item = Line> {
    iter::from_fn(move || {
        let line = match text.as_bytes().get(start)? {
            // A file within the limit can hold millions of these.
            b'\n' => Line::empty(start),
            _ => Line::starting_at(text, start),
        };
        start = line.next;
        Some(line)
    })
}

/// A section's lines, without the separator that closes it.
pub fn puzzle_lines(section: &str) -> impl Iterator<Item = Line> {
    lines(section, 0).take_while(|line| !line.is_separator(section))
}

/// Splits a file after each separator line. There is always a last section, perhaps empty.
pub fn sections(text: &str) -> Vec<Span> {
    let bytes = text.as_bytes();
    let mut sections = Vec::new();
    let (mut start, mut searched) = (0, 0);
    while let Some(at) = memchr(b'=', &bytes[searched..]) {
        let before = memrchr2(b'\n', b'\r', &bytes[searched..searched + at]);
        let line = Line::starting_at(text, before.map_or(searched, |end| searched + end + 1));
        searched = line.next;
        if line.is_separator(text) {
            sections.push(Span::new(start, line.next));
            start = line.next;
        }
    }
    sections.push(Span::new(start, text.len()));
    sections
}

/// The ending that new lines get. It is CR only where there is no LF for it to pair up with.
pub fn line_ending(text: &str) -> &'static str {
    match text.find('\n') {
        Some(at) if text[..at].ends_with('\r') => "\r\n",
        None if text.contains('\r') => "\r",
        _ => "\n",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_end_where_editors_end_them() {
        let text = "a\r\n b // c\rd\u{c}e\u{2028}f/\n/";
        let contents: Vec<_> = lines(text, 0).map(|line| line.content.of(text)).collect();
        assert_eq!(contents, ["a", "b", "d\u{c}e\u{2028}f/", "/"]);
    }

    #[test]
    fn only_a_line_of_equals_signs_separates() {
        let text = "a\n==\n// ===\n ==== // two\r\nb ===\n===,,";
        let found: Vec<_> = sections(text).iter().map(|span| span.of(text)).collect();
        assert_eq!(found, ["a\n==\n// ===\n ==== // two\r\n", "b ===\n===,,", ""]);
    }
}
