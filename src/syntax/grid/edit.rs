//! Changing a grid. An edit can change how the rest is read, so each is read back before it leaves.

use std::sync::Arc;

use super::write::canonical_rows;
use super::{GridText, Spacing, Symbol};
use crate::grid::{Grid, Pos};
use crate::puzzle::{Error, Fix, Report};
use crate::syntax::title;
use crate::text::{self, Edit, Line, Span, is_filler, puzzle_lines};

impl<S: Symbol> GridText<S> {
    /// The edits that turn this grid into `wanted`, which may have another size.
    pub fn rewrite(&self, wanted: &Grid<S>) -> Result<Vec<Edit>, Error> {
        if wanted.width().max(wanted.height()) > S::MAX_SIDE {
            let (noun, limit) = (S::NOUN, S::MAX_SIDE);
            return Err(Error::too_large(format!("a {noun} has at most {limit} cells a side")));
        }
        if self.has_size_of(wanted) {
            return self.checked(self.cell_edits(wanted), wanted);
        }
        self.checked(
            self.row_edits(self.rows_as_spaced(wanted), |row| self.rows[row].region),
            wanted,
        )
    }

    /// The edits that make these changes.
    pub fn set(&self, changes: &[(Pos, S)]) -> Result<Vec<Edit>, Error> {
        let mut wanted = self.cells.clone();
        for &(at, cell) in changes {
            wanted[at] = cell;
        }
        self.rewrite(&wanted)
    }

    /// A fix that makes these changes. It costs nothing until its edits are asked for.
    pub fn fix(&self, title: impl Into<String>, changes: impl Into<Vec<(Pos, S)>>) -> Fix {
        Self::fix_in(&self.text, title, changes.into())
    }

    /// The same, for whoever has kept only the text.
    pub fn fix_in(text: &Arc<str>, title: impl Into<String>, changes: Vec<(Pos, S)>) -> Fix {
        let text = Arc::clone(text);
        Fix::deferred(title, move || Self::reread(&text).ok_or_else(unwritable::<S>)?.set(&changes))
    }

    /// [`Self::rewrite`], for whoever has kept only the text.
    pub fn rewrite_in(text: &Arc<str>, wanted: &Grid<S>) -> Result<Vec<Edit>, Error> {
        Self::reread(text).ok_or_else(unwritable::<S>)?.rewrite(wanted)
    }

    /// Checks a fix of the text, after which the grid must be its rows from `first_row` on.
    pub(super) fn keeping_rows(text: &Arc<str>, first_row: usize, fix: Fix) -> Fix {
        let text = Arc::clone(text);
        Fix::deferred(fix.title.clone(), move || {
            let edits = fix.edits()?.to_vec();
            // With errors left, there is no reading to keep.
            let is_whole = |grid: &Self| grid.is_rectangular && grid.unknown == 0;
            let Some(grid) = Self::reread(&text).filter(is_whole) else { return Ok(edits) };
            let (width, height) = (grid.cells.width(), grid.cells.height() - first_row);
            let kept = grid.cells.cells()[first_row * width..].to_vec();
            grid.checked(edits, &Grid::from_cells(width, height, kept))
        })
    }

    /// `edits`, if the text then reads as `wanted`. Otherwise the least further change after which
    /// it does: another size line, or at last the canonical style.
    pub fn checked(&self, edits: Vec<Edit>, wanted: &Grid<S>) -> Result<Vec<Edit>, Error> {
        if edits.is_empty() && *wanted == self.cells {
            return Ok(edits);
        }
        self.with_fitting_size_line(edits, wanted)
            .or_else(|| self.with_fitting_size_line(self.canonical_edits(wanted), wanted))
            .ok_or_else(unwritable::<S>)
    }

    fn has_size_of(&self, other: &Grid<S>) -> bool {
        (other.width(), other.height()) == (self.cells.width(), self.cells.height())
    }

    fn with_fitting_size_line(&self, edits: Vec<Edit>, wanted: &Grid<S>) -> Option<Vec<Edit>> {
        let is_stale = self.size_line.is_some() && !self.has_size_of(wanted);
        if !is_stale && self.reads_back(&edits, wanted) {
            return Some(edits);
        }
        let line = self.size_line?;
        let is_elsewhere =
            |edit: &Edit| edit.span.end <= line.span.start || edit.span.start >= line.next;
        for size_edit in self.size_line_edits(&line, wanted) {
            let mut edits: Vec<_> =
                edits.iter().filter(|edit| is_elsewhere(edit)).cloned().collect();
            edits.insert(edits.partition_point(|edit| edit.span.start < line.next), size_edit);
            if self.reads_back(&edits, wanted) {
                return Some(edits);
            }
        }
        None
    }

    /// The size of `wanted` in each style, the line's own first, and then no size line.
    fn size_line_edits(&self, line: &Line, wanted: &Grid<S>) -> Vec<Edit> {
        let written = line.content.of(&self.text).trim_end_matches(is_filler);
        let is_digit = |c: char| c.is_ascii_digit();
        let first = written.split(|c| !is_digit(c)).next().and_then(|side| side.parse().ok());
        let (a, b) = if first == Some(self.cells.width()) {
            (wanted.width(), wanted.height())
        } else {
            (wanted.height(), wanted.width())
        };
        let own = match written.trim_matches(is_digit) {
            "" if a == b => a.to_string(),
            "" => format!("{a}x{b}"),
            between => format!("{a}{between}{b}"),
        };
        let span = Span::new(0, written.len()).shifted(line.content.start);
        let sizes = [own, format!("{a}x{b}"), format!("{a} {b}")];
        let mut edits = Vec::from(sizes.map(|size| Edit::replace(span, size)));
        edits.push(Edit::delete(line.removal(&self.text)));
        edits
    }

    /// Unknown cells must stay too, since they read as blanks.
    fn reads_back(&self, edits: &[Edit], wanted: &Grid<S>) -> bool {
        Self::reread(&text::apply(&self.text, edits).into()).is_some_and(|after| {
            after.is_rectangular && after.unknown == self.unknown && after.cells == *wanted
        })
    }

    fn reread(text: &Arc<str>) -> Option<Self> {
        Self::parse(text, &mut Report::default()).ok()
    }

    /// Canonical rows, with nothing around them that could pass for one.
    fn canonical_edits(&self, wanted: &Grid<S>) -> Vec<Edit> {
        let text = &*self.text;
        let code = |line: &Line| line.code.after_bom(text);
        let mut rows = canonical_rows(wanted, Some);
        for (written, row) in rows.iter_mut().zip(&self.rows) {
            if row.line.has_comment() {
                written.push(' ');
            }
        }
        let mut edits = self.row_edits(rows, |row| code(&self.rows[row].line));
        let mut rows = self.rows.iter().peekable();
        for line in puzzle_lines(text) {
            if rows.next_if(|row| row.line == line).is_some() || self.size_line == Some(line) {
                continue;
            }
            let content = line.content.of(text);
            if !content.chars().all(is_filler) {
                edits.extend((!title::is_fence(content)).then(|| title::comment_out(text, &line)));
            } else if !code(&line).is_empty() {
                edits.push(Edit::delete(code(&line)));
            }
        }
        edits.sort_by_key(|edit| edit.span.start);
        edits
    }

    /// Writes each row over the `place` of the one with its number. Comments stay on their lines.
    fn row_edits(&self, rows: Vec<String>, place: impl Fn(usize) -> Span) -> Vec<Edit> {
        let mut rows = rows.into_iter();
        let mut edits = Vec::new();
        let mut removed_from = 0;
        for (index, row) in self.rows.iter().enumerate() {
            let line = row.line;
            edits.push(match rows.next() {
                Some(written) => Edit::replace(place(index), written),
                None if line.has_comment() => Edit::delete(line.code),
                // From the end of the line above, in case this one has no ending.
                None => {
                    Edit::delete(Span::new(removed_from.max(self.end_above(&line)), line.span.end))
                }
            });
            removed_from = line.span.end;
        }
        let last = self.rows[self.rows.len() - 1];
        let before = &self.text[last.line.span.start..place(self.rows.len() - 1).start];
        let indent = before.trim_start_matches('\u{feff}');
        let added: String = rows.map(|row| format!("\n{indent}{row}")).collect();
        if !added.is_empty() {
            edits.push(Edit::insert(last.line.span.end, added));
        }
        edits
    }

    fn end_above(&self, line: &Line) -> usize {
        let above = &self.text[..line.span.start];
        above.len() - if above.ends_with("\r\n") { 2 } else { 1 }
    }

    /// The rows of `wanted`, with what this grid has between its cells.
    fn rows_as_spaced(&self, wanted: &Grid<S>) -> Vec<String> {
        let rows = canonical_rows(wanted, Some);
        if self.spacing == Spacing::Compact {
            return rows;
        }
        let between = self.separator();
        let respaced = |row: String| {
            if row.len() == wanted.width() {
                Vec::from_iter(row.split_inclusive(|_| true)).join(between)
            } else if self.spacing.has_fields() {
                Vec::from_iter(row.split_whitespace()).join(between)
            } else {
                row
            }
        };
        rows.into_iter().map(respaced).collect()
    }
}

fn unwritable<S: Symbol>() -> Error {
    Error::new(format!("nothing was changed, since the text would read as another {}", S::NOUN))
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::syntax::grid::Alphabet;

    impl Symbol for u16 {
        const BLANK: Self = 0;
        const NOUN: &str = "grid";
        const MAX_SIDE: usize = 20;
        const LEGEND: &str = "numbers";
        const SYMBOLS: &[(Self, &str, &str)] = &[(0, "blank", ".")];
        const SOLVED: Self = 0;

        fn alphabet() -> &'static Alphabet<Self> {
            static ALPHABET: LazyLock<Alphabet<u16>> = LazyLock::new(Alphabet::new);
            &ALPHABET
        }

        fn from_number(number: u16) -> Option<Self> {
            Some(number)
        }

        fn number(self) -> Option<u16> {
            (self > 0).then_some(self)
        }
    }

    fn rewritten(text: &str, width: usize, cells: &[u16]) -> Result<String, Error> {
        let wanted = Grid::from_cells(width, cells.len() / width, cells.into());
        Ok(text::apply(text, &GridText::reread(&text.into()).unwrap().rewrite(&wanted)?))
    }

    #[test]
    fn another_size_keeps_the_spacing_the_comments_and_the_size_line() {
        let cells = [1, 0, 0, 0, 0, 2];
        assert_eq!(rewritten(" 1 . . // a\n . . 2", 2, &cells).unwrap(), " 1 . // a\n . .\n . 2");
        assert_eq!(rewritten("1;.\r\n.;.\r\n.;2", 3, &cells).unwrap(), "1;.;.\r\n.;.;2");
        assert_eq!(
            rewritten("2x3\n1.\n..\n.2 // a\n", 3, &cells).unwrap(),
            "3x2\n1..\n..2\n// a\n"
        );
    }

    #[test]
    fn no_typo_is_written_over_in_passing() {
        assert_eq!(rewritten(".!.\n", 3, &[1, 0, 0]).unwrap(), "1!.\n");
        assert!(rewritten(".!.\n", 3, &[12, 0, 0]).is_err());
    }

    #[test]
    fn what_no_text_can_say_is_refused() {
        assert!(rewritten(".\n.\n", 1, &[12, 0]).is_err());
        assert!(rewritten(".\n", 21, &[0; 21]).is_err());
    }
}
