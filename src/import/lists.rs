//! The nested lists in a program's text: JSON, Python, JavaScript, Prolog and their like.

use super::split;
use crate::text::{Span, is_space, puzzle_lines};

/// A list of models, and room for the constructors around its items.
const DEEPEST: usize = 12;
/// What a wrapper leaves behind that says nothing.
const PUNCTUATION: &str = "[](){},;.:=\"'`";

/// A value, or a list whose items all have one depth.
pub struct Node {
    /// A string's is inside its quotes.
    pub span: Span,
    pub is_string: bool,
    /// Empty for a value.
    pub items: Box<[Node]>,
}

/// A section, read as a program.
pub struct Program<'a> {
    text: &'a str,
    at: usize,
    /// The outermost lists, and the strings outside them.
    pub values: Vec<Node>,
    /// Those inside lists.
    comments: Vec<Span>,
}

impl Node {
    pub fn depth(&self) -> usize {
        self.items.first().map_or(0, |item| item.depth() + 1)
    }

    pub fn count_values(&self, is_counted: &impl Fn(&Self) -> bool) -> usize {
        match &*self.items {
            [] => usize::from(is_counted(self)),
            items => items.iter().map(|item| item.count_values(is_counted)).sum(),
        }
    }

    pub fn is_mostly(&self, is_wanted: impl Fn(&Self) -> bool) -> bool {
        2 * self.count_values(&is_wanted) > self.count_values(&|_| true)
    }

    /// The lists of this depth that it is made of.
    pub fn lists_of_depth(&self, depth: usize) -> Vec<&Self> {
        if self.depth() == depth {
            return vec![self];
        }
        self.items.iter().flat_map(|item| item.lists_of_depth(depth)).collect()
    }
}

impl<'a> Program<'a> {
    /// `None` if its brackets do not pair up, since then no list is sure to be whole.
    pub fn read(section: &'a str) -> Option<Self> {
        let text = &section[..puzzle_lines(section).last()?.next];
        let mut program = Self { text, at: 0, values: Vec::new(), comments: Vec::new() };
        let mut closers = Vec::new();
        while let Some(next) = program.skip_to_token() {
            let (start, comments) = (program.at, program.comments.len());
            let is_call = next == '(' && text[..start].ends_with(char::is_alphanumeric);
            if "[{(\"'".contains(next)
                && !is_call
                && closers.len() < DEEPEST
                && let Some(value) = program.value(0)
            {
                program.values.push(value);
                continue;
            }
            program.at = start;
            program.comments.truncate(comments);
            if !program.word().is_empty() {
                continue;
            }
            program.at += next.len_utf8();
            if let Some(closer) = closer_of(next) {
                closers.push(closer);
            } else if "]})".contains(next) && closers.pop() != Some(next) {
                return None;
            }
        }
        closers.is_empty().then_some(program)
    }

    /// All that it says besides these lists, which are in order. `None` if some of that seems to
    /// belong to them, so that a slip of the finger is not taken for a wrapper.
    pub fn notes(&self, puzzles: &[Span], is_row: impl Fn(&str) -> bool) -> Option<Vec<Span>> {
        let text = self.text;
        let overlaps_puzzle = |span: Span| {
            let next = puzzles.partition_point(|puzzle| puzzle.end <= span.start);
            puzzles.get(next).is_some_and(|puzzle| puzzle.start < span.end)
        };
        let is_stray = |list: &Node| {
            let before = text[..list.span.start].trim_end_matches(is_space);
            list.depth() > 1 && before.ends_with([',', '[', ']']) && !overlaps_puzzle(list.span)
        };
        let is_glued = |puzzle: &Span| {
            let after = text[puzzle.end..].trim_start_matches([' ', '\t']);
            text[..puzzle.start].ends_with(char::is_alphanumeric)
                || after.starts_with(char::is_alphanumeric) && !after.starts_with("as ")
        };
        if self.values.iter().any(is_stray) || puzzles.iter().any(is_glued) {
            return None;
        }
        let mut notes = Vec::new();
        for &comment in self.comments.iter().filter(|&&comment| overlaps_puzzle(comment)) {
            notes.extend(self.lines_in(comment).into_iter().filter_map(|line| self.said(line)));
        }
        let mut start = 0;
        for puzzle in puzzles.iter().chain([&Span::at(text.len())]) {
            let lines = self.lines_in(Span::new(start, puzzle.start));
            notes.extend(lines.into_iter().filter_map(|line| self.said(line)));
            start = puzzle.end;
        }
        (!notes.iter().any(|note| is_row(note.of(text)))).then_some(notes)
    }

    fn lines_in(&self, span: Span) -> Vec<Span> {
        split(self.text, span, |c| c == '\n' || c == '\r')
    }

    /// A piece of a line without the punctuation that joined it to a list, if anything is left.
    fn said(&self, piece: Span) -> Option<Span> {
        let written = piece.of(self.text);
        if written.chars().all(|c| is_space(c) || PUNCTUATION.contains(c)) {
            return None;
        }
        let mut said = written.trim_start_matches(|c| is_space(c) || "]}),;.[{\"".contains(c));
        let mut start = piece.end - said.len();
        if self.text[..start].ends_with('"') {
            start -= 1;
            said = &self.text[start..piece.end];
        } else if !said.contains(char::is_alphanumeric) && !said.starts_with("//") {
            // A drawing needs its indentation.
            return Some(piece);
        }
        if !said.contains("//") && !said.starts_with(['#', '%']) {
            said = said.trim_end_matches(|c| is_space(c) || "[{(,;:=".contains(c));
        }
        Some(Span::new(start, start + said.len()))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Passes spaces and comments, and gives the character after them.
    fn skip_to_token(&mut self) -> Option<char> {
        loop {
            let rest = self.rest().trim_start_matches(is_space);
            self.at = self.text.len() - rest.len();
            let length = match rest.as_bytes() {
                // A cell may be written so.
                [b'#', b',' | b']' | b')' | b'}', ..] => return Some('#'),
                [b'#' | b'%', ..] | [b'/', b'/', ..] => rest.find(['\n', '\r']),
                [b'/', b'*', ..] => rest.find("*/").map(|end| end + 2),
                _ => return rest.chars().next(),
            };
            let comment = Span::new(0, length.unwrap_or(rest.len())).shifted(self.at);
            self.comments.push(comment);
            self.at = comment.end;
        }
    }

    fn word(&mut self) -> Span {
        let (start, rest) = (self.at, self.rest());
        let ends = |&(at, c): &(usize, char)| {
            is_space(c) || "[]{}(),;:=\"".contains(c) || rest[at..].starts_with("//")
        };
        self.at += rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at);
        Span::new(start, self.at)
    }

    fn value(&mut self, nesting: usize) -> Option<Node> {
        let first = self.rest().chars().next()?;
        if nesting > DEEPEST {
            return None;
        }
        if closer_of(first).is_some() {
            return self.list(nesting, false);
        }
        if first == '"' || first == '\'' {
            let length = self.rest()[1..].find([first, '\n', '\r'])?;
            let span = Span::new(1, 1 + length).shifted(self.at);
            self.at = span.end + 1;
            let string = Node { span, is_string: true, items: Box::default() };
            return self.text[span.end..].starts_with(first).then_some(string);
        }
        let span = self.word();
        match span.of(self.text) {
            "" => None,
            "vec!" | "&" => self.list(nesting, false),
            "new" => {
                self.at += self.rest().bytes().take(32).position(|byte| byte == b'{')?;
                self.list(nesting, false)
            }
            // A constructor, such as `np.int64(1)` or `array([1, 0], dtype=bool)`.
            _ if self.rest().starts_with('(') => {
                let arguments = self.list(nesting, true)?;
                match arguments.items.len() {
                    1 => arguments.items.into_iter().next(),
                    _ => Some(arguments),
                }
            }
            _ => Some(Node { span, is_string: false, items: Box::default() }),
        }
    }

    fn list(&mut self, nesting: usize, is_call: bool) -> Option<Node> {
        let (start, closer) = (self.at, closer_of(self.rest().chars().next()?)?);
        let mut items: Vec<Node> = Vec::new();
        self.at += 1;
        while self.skip_to_token()? != closer {
            let item = self.value(nesting + 1)?;
            if is_call && self.rest().starts_with('=') {
                self.at += 1;
                self.value(nesting + 1)?;
            } else if items.first().is_none_or(|first| first.depth() == item.depth()) {
                items.push(item);
            } else {
                return None;
            }
            self.at += usize::from(self.skip_to_token()? == ',');
        }
        self.at += 1;
        let span = Span::new(start, self.at);
        (!items.is_empty()).then(|| Node { span, is_string: false, items: items.into() })
    }
}

fn closer_of(opener: char) -> Option<char> {
    match opener {
        '[' => Some(']'),
        '{' => Some('}'),
        '(' => Some(')'),
        _ => None,
    }
}
