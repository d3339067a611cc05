//! What stands between the cells of a row, and how that splits the row.

use std::iter;

use crate::text::{Line, Span, is_space};

/// A whole grid has one spacing, so that a stray space cannot change how one row is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// A cell a character. Spaces mean nothing.
    Compact,
    /// Spaces between the cells, so a number may have several digits.
    Spaced,
    /// Commas or semicolons between fields, which may be empty.
    Commas,
    /// Tabs between fields, which may be empty.
    Tabs,
}

impl Spacing {
    /// The spacing that most rows have. Compact wins a tie, since it makes no two-digit number.
    pub fn of_most(votes: impl Iterator<Item = Self>) -> Self {
        let mut counts = [0; 4];
        votes.for_each(|vote| counts[vote as usize] += 1);
        if 2 * counts[Self::Compact as usize] >= counts.iter().sum() {
            return Self::Compact;
        }
        let separated = [Self::Spaced, Self::Tabs, Self::Commas];
        separated
            .into_iter()
            .max_by_key(|&spacing| counts[spacing as usize])
            .unwrap_or(Self::Spaced)
    }

    /// The spacing that a line looks to have by itself.
    pub fn of_line(text: &str, line: &Line) -> Self {
        let (code, content) = (line.code.of(text), line.content.of(text));
        let splits = |spacing: Self| {
            spacing
                .fields(text, spacing.region(text, line))
                .all(|field| is_one_cell(field.of(text)))
        };
        // A lone number with tabs only before it is more likely an indented row of digits.
        let tabs_divide = || {
            content.contains('\t')
                || content.chars().nth(1).is_none()
                || code.matches('\t').count() > 2 && !code.ends_with(content)
        };
        if content.bytes().any(is_comma) && splits(Self::Commas) {
            Self::Commas
        } else if code.contains('\t') && tabs_divide() && splits(Self::Tabs) {
            Self::Tabs
        } else if is_spaced(text, line.content) {
            Self::Spaced
        } else {
            Self::Compact
        }
    }

    pub fn has_fields(self) -> bool {
        matches!(self, Self::Commas | Self::Tabs)
    }

    /// What to write between two cells of a grid that has this row.
    pub fn separator(self, row: &str) -> &'static str {
        match self {
            Self::Compact => "",
            Self::Spaced => " ",
            Self::Tabs => "\t",
            Self::Commas => {
                ["; ", ";", ", "].into_iter().find(|it| row.contains(it)).unwrap_or(",")
            }
        }
    }

    /// The part of a line that holds its cells.
    pub fn region(self, text: &str, line: &Line) -> Span {
        let tab_before_comment = line.has_comment() && line.code.of(text).ends_with('\t');
        match self {
            Self::Tabs => {
                Span::new(line.code.start, line.code.end - usize::from(tab_before_comment))
            }
            _ => line.content,
        }
    }

    /// The span of each cell in `region`. An empty field is an empty span.
    pub fn cells(self, text: &str, region: Span) -> impl Iterator<Item = Span> {
        Cells {
            spacing: self,
            text,
            fields: self.fields(text, region),
            rest: Span::default(),
            starts_field: true,
        }
    }

    fn fields(self, text: &str, region: Span) -> impl Iterator<Item = Span> {
        let mut start = region.start;
        iter::from_fn(move || {
            let rest = text.as_bytes().get(start..region.end)?;
            let length = match self {
                Self::Commas => rest.iter().copied().position(is_comma),
                Self::Tabs => rest.iter().position(|&byte| byte == b'\t'),
                Self::Compact | Self::Spaced => None,
            };
            let field = Span::new(start, start + length.unwrap_or(rest.len()));
            start = field.end + 1;
            Some(if self.has_fields() { unquoted(text, field.trimmed(text)) } else { field })
        })
    }
}

struct Cells<'a, Fields> {
    spacing: Spacing,
    text: &'a str,
    fields: Fields,
    /// What is left of the current field.
    rest: Span,
    starts_field: bool,
}

impl<Fields: Iterator<Item = Span>> Iterator for Cells<'_, Fields> {
    type Item = Span;

    #[inline(always)]
    fn next(&mut self) -> Option<Span> {
        let cell = self.short_cell().or_else(|| self.any_cell())?;
        (self.rest.start, self.starts_field) = (cell.end, false);
        Some(cell)
    }
}

impl<Fields: Iterator<Item = Span>> Cells<'_, Fields> {
    /// The next cell if it is plainly one byte, as nearly all are.
    #[inline(always)]
    fn short_cell(&self) -> Option<Span> {
        let rest = self.text.as_bytes()[self.rest.range()].trim_ascii_start();
        let (first, after) = rest.split_first()?;
        let start = self.rest.end - rest.len();
        (first.is_ascii_graphic() && !after.first().is_some_and(u8::is_ascii_digit))
            .then_some(Span::new(start, start + 1))
    }

    /// A word that is a number is one cell, unless the grid is compact. Others are a cell a character.
    fn any_cell(&mut self) -> Option<Span> {
        loop {
            let rest = self.rest.of(self.text).trim_start_matches(is_space);
            let start = self.rest.end - rest.len();
            if let Some(first) = rest.chars().next() {
                let starts_word = self.starts_field || start > self.rest.start;
                let may_be_number = starts_word && self.spacing != Spacing::Compact;
                let length = may_be_number.then(|| leading_number(rest)).flatten();
                return Some(Span::new(start, start + length.unwrap_or(first.len_utf8())));
            }
            (self.rest, self.starts_field) = (self.fields.next()?, true);
            if self.spacing.has_fields() && self.rest.is_empty() {
                return Some(self.rest);
            }
        }
    }
}

/// Whether there are several cells, with spaces between all of them.
fn is_spaced(text: &str, content: Span) -> bool {
    let mut cells = Spacing::Spaced.cells(text, content);
    let is_apart = |left: Span, right: Span| (left.end < right.start).then_some(right);
    let first = cells.next().filter(|first| first.end < content.end);
    first.and_then(|first| cells.try_fold(first, is_apart)).is_some()
}

fn is_comma(byte: u8) -> bool {
    matches!(byte, b',' | b';')
}

fn unquoted(text: &str, field: Span) -> Span {
    match field.of(text).as_bytes() {
        [b'"', .., b'"'] => Span::new(field.start + 1, field.end - 1).trimmed(text),
        _ => field,
    }
}

fn is_one_cell(word: &str) -> bool {
    word.chars().nth(1).is_none() || is_number(word)
}

pub fn is_number(word: &str) -> bool {
    leading_number(word) == Some(word.len())
}

/// The length of the first word, if that is a number.
fn leading_number(text: &str) -> Option<usize> {
    let sign = usize::from(text.starts_with('-'));
    let end =
        sign + text.as_bytes()[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    (end > sign && text[end..].chars().next().is_none_or(is_space)).then_some(end)
}
