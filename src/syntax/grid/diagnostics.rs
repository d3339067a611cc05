//! What can be wrong with a grid's text, and a fix for each sensible reading.

use std::marker::PhantomData;

use super::alphabet::symbol_of;
use super::frame::{Frame, stated_size};
use super::spacing::is_number;
use super::{GridText, Row, Spacing, Symbol};
use crate::puzzle::{Diagnostic, Fix, Report, rules};
use crate::syntax::title;
use crate::text::{Edit, Line, Span, is_space, is_unicode_line_break, lines, plural, quoted};

/// What autocorrect makes of three dots.
const ELLIPSIS: &str = "…";
pub struct Problems<'a, S> {
    text: &'a str,
    frame: &'a Frame,
    width: usize,
    symbol: PhantomData<S>,
}

impl<'a, S: Symbol> Problems<'a, S> {
    pub fn new(text: &'a str, frame: &'a Frame) -> Self {
        Self { text, frame, width: frame.width(), symbol: PhantomData }
    }

    /// `uses` are all those of its symbol.
    pub fn unknown_cell(&self, row: usize, span: Span, uses: &[Span]) -> Diagnostic {
        let written = span.of(self.text);
        let shown = quoted(written);
        let problem = |message: String| Diagnostic::new(rules::UNKNOWN_CELL, span, message);
        let replace_all = |name: &str, symbol: &str| {
            Fix::new(
                format!("Replace every {shown} with {name}"),
                restyle(self.text, uses, |_| symbol),
            )
        };
        if written == ELLIPSIS {
            let message =
                format!("{shown} is one character, which autocorrect makes of three dots");
            return problem(message).fixes([replace_all("three dots", &self.blanks(0, 3))]);
        }
        if written.starts_with(is_unicode_line_break) {
            let message = format!("{shown} is a line break that editors do not know");
            return problem(message).fixes([replace_all("a line break", "\n")]);
        }
        let message = match written {
            "\0" => "This is a NUL character: save the file as UTF-8, or as UTF-16 with a byte order mark".into(),
            "\u{1b}" => "This starts a terminal's colour code: copy the puzzle without colours".into(),
            _ if S::from_number(1).is_some() && is_number(written) => {
                format!("{shown} is not a clue, which is a number from 1 to {}", u16::MAX)
            }
            _ => format!("{shown} is not a cell of a {}. Write {}", S::NOUN, S::LEGEND),
        };
        problem(message).fixes(self.replacements(row, span))
    }

    fn replacements(&self, row: usize, span: Span) -> Vec<Fix> {
        let written = span.of(self.text);
        let mut fixes = Vec::from_iter(self.comment_out_note(row));
        let has_note = !fixes.is_empty();
        let content = self.frame.rows[row].line.content;
        if content.of(self.text).starts_with("==") {
            let words = content.of(self.text).trim_matches(['=', ' ']);
            let separator = if words.is_empty() { "===".into() } else { format!("=== // {words}") };
            return vec![Fix::new(
                "Make this line a separator",
                [Edit::replace(content, separator)],
            )];
        }
        if self.frame.widths[row] > self.width {
            fixes.push(Fix::new(format!("Remove {}", quoted(written)), [Edit::delete(span)]));
        }
        let look_alike = matches!(written, "l" | "I" | "|").then(|| S::from_number(1)).flatten();
        let named = S::SYMBOLS.iter().map(|&(cell, name, _)| (cell, name));
        for (cell, name) in look_alike.map(|one| (one, "clue")).into_iter().chain(named) {
            let symbol = symbol_of(cell);
            fixes.push(Fix::new(
                format!("Replace with `{symbol}` ({name})"),
                [Edit::replace(span, symbol)],
            ));
        }
        if !has_note && (row == 0 || self.frame.widths[row] != self.width) {
            fixes.push(Fix::new(
                "Make this line a comment",
                [title::comment_out(self.text, &self.frame.rows[row].line)],
            ));
        }
        fixes
    }

    /// An ellipsis hides how long its row is meant to be.
    pub fn has_ellipsis(&self) -> bool {
        self.frame.rows.iter().any(|row| {
            let written = row.region.of(self.text);
            !written.is_ascii() && written.contains(ELLIPSIS)
        })
    }

    pub fn report_ragged_rows(&self, report: &mut Report) {
        let widths = &self.frame.widths;
        if widths.iter().all(|&cells| cells == self.width) || self.has_ellipsis() {
            return;
        }
        let widest = widths.iter().copied().max().unwrap_or(0);
        let widen_all =
            (0..widths.len()).filter(|&row| widths[row] < widest).map(|row| self.pad(row, widest));
        let widen_all =
            Fix::new(format!("Pad the other rows to {widest} cells"), Vec::from_iter(widen_all));
        if let Some(problem) = self.appended_grids() {
            return report.push(problem.fixes([widen_all]));
        }
        for row in (0..widths.len()).filter(|&row| widths[row] != self.width) {
            report.add(rules::RAGGED_ROW, |_| {
                self.wrong_size_line(row).unwrap_or_else(|| {
                    self.ragged_row(row).fixes((widths[row] == widest).then(|| widen_all.clone()))
                })
            });
        }
    }

    /// One diagnostic for rows that come in blocks of one width each.
    fn appended_grids(&self) -> Option<Diagnostic> {
        let Frame { rows, widths, .. } = self.frame;
        if widths.chunk_by(usize::eq).any(|block| block.len() < 2) {
            return None;
        }
        let starts = Vec::from_iter((1..rows.len()).filter(|&row| widths[row] != widths[row - 1]));
        let (first, noun) = (starts[0], S::NOUN);
        let message = format!(
            "Row {} has {}, but the rows above have {}. If it starts another {noun}, put `===` above it",
            first + 1,
            plural(widths[first], "cell"),
            widths[0]
        );
        let separators = starts.iter().map(|&row| Edit::insert(rows[row - 1].line.next, "===\n"));
        let title = format!("Split into {} {noun}s with `===`", starts.len() + 1);
        let problem = Diagnostic::new(rules::RAGGED_ROW, rows[first].region, message);
        Some(problem.fix(title, Vec::from_iter(separators)))
    }

    pub fn report_possible_size(&self, report: &mut Report) {
        let Some([a, b]) = self.frame.possible_size else { return };
        let Row { line, region } = self.frame.rows[0];
        let restyled = self.frame.spacing.cells(self.text, region).filter_map(|span| {
            let symbol = symbol_of(S::alphabet().read(span.of(self.text))?);
            (symbol != span.of(self.text)).then(|| Edit::replace(span, symbol))
        });
        let message = format!("This line is read as a row, but it could be the size {a}×{b}");
        let removal = Fix::new("Remove the size line", [Edit::delete(line.removal(self.text))]);
        let restyling = Fix::new("Spell it as a row", Vec::from_iter(restyled));
        let text = self.text.into();
        report.push(Diagnostic::new(rules::SIZE_OR_ROW, line.content, message).fixes([
            GridText::<S>::keeping_rows(&text, 1, removal),
            GridText::<S>::keeping_rows(&text, 0, restyling),
        ]));
    }

    fn wrong_size_line(&self, row: usize) -> Option<Diagnostic> {
        let line = self.frame.rows[row].line;
        let written = line.content.of(self.text);
        // A run of digits this close to the width is a row, and so is a number after empty fields.
        let is_row = is_number(written) && written.len() + 1 >= self.width
            || self.frame.rows[row].region.start < line.content.start;
        let [a, b] = stated_size::<S>(written).filter(|_| row == 0 && !is_row)?;
        let (rows, columns) =
            (plural(self.frame.rows.len() - 1, "row"), plural(self.width, "cell"));
        let message = format!(
            "This reads as the size {a}×{b}, but the {} below has {rows} of {columns}",
            S::NOUN
        );
        let problem = Diagnostic::new(rules::RAGGED_ROW, line.content, message)
            .fix("Remove the size line", [Edit::delete(line.removal(self.text))]);
        Some(problem.fixes((self.frame.widths[row] < self.width).then(|| self.pad_fix(row))))
    }

    fn ragged_row(&self, row: usize) -> Diagnostic {
        let Frame { rows, widths, spacing, .. } = self.frame;
        let usual = widths.iter().position(|&cells| cells == self.width).unwrap_or(0);
        let message = format!(
            "Row {} has {}, but row {} has {}",
            row + 1,
            plural(widths[row], "cell"),
            usual + 1,
            self.width
        );
        let cells: Vec<_> = spacing.cells(self.text, rows[row].region).collect();
        let problem = |span| {
            Diagnostic::new(rules::RAGGED_ROW, span, message)
                .relating([rows[usual].region], &format!("a row of {}", plural(self.width, "cell")))
        };
        if let Some(extra) = cells.get(self.width) {
            let end = rows[row].region.end;
            let kept = cells[self.width - 1].end;
            let kept =
                kept + usize::from(spacing.has_fields() && self.text[kept..].starts_with('"'));
            let start = if extra.is_empty() { kept } else { extra.start };
            let title = format!("Trim the row to {}", plural(self.width, "cell"));
            // Cut from its word, a run of digits would become one number.
            let is_glued = *spacing != Spacing::Compact && kept == extra.start;
            let edit = if is_glued {
                let kept: Vec<_> =
                    cells[..self.width].iter().map(|cell| cell.of(self.text)).collect();
                Edit::replace(rows[row].region, kept.join(self.separator()))
            } else {
                Edit::delete(Span::new(kept, end))
            };
            problem(Span::new(start, end)).fixes(self.comment_out_note(row)).fix(title, [edit])
        } else {
            problem(rows[row].region).fixes(self.split_numbers(&cells)).fixes([self.pad_fix(row)])
        }
    }

    /// Fixes a whole row with words after it.
    fn comment_out_note(&self, row: usize) -> Option<Fix> {
        let cells = self.frame.spacing.cells(self.text, self.frame.rows[row].region);
        let mut cells = cells.skip(self.width - 1);
        let (last, first_extra) = (cells.next()?, cells.next()?);
        let gap = &self.text[last.end..first_extra.start];
        let is_unknown = |cell: Span| S::alphabet().read(cell.of(self.text)).is_none();
        let is_note = !gap.is_empty()
            && gap.chars().all(is_space)
            && [first_extra].into_iter().chain(cells).any(is_unknown);
        is_note.then(|| title::comment_out_rest(self.text, first_extra.start))
    }

    /// Fixes a spaced row that is short because digits ran together.
    fn split_numbers(&self, cells: &[Span]) -> Option<Fix> {
        let numbers = cells.iter().filter(|cell| cell.len() > 1 && is_number(cell.of(self.text)));
        let gaps = numbers.flat_map(|number| number.start + 1..number.end);
        let edits: Vec<_> =
            gaps.take(self.width).map(|gap| Edit::insert(gap, self.separator())).collect();
        (cells.len() + edits.len() == self.width)
            .then(|| Fix::new("Read each digit as a cell", edits))
    }

    fn pad_fix(&self, row: usize) -> Fix {
        Fix::new(format!("Pad the row to {} cells", self.width), [self.pad(row, self.width)])
    }

    fn pad(&self, row: usize, width: usize) -> Edit {
        Edit::insert(self.frame.rows[row].region.end, self.blanks(self.frame.widths[row], width))
    }

    /// The blank cells that take a row from one width to another.
    fn blanks(&self, from: usize, to: usize) -> String {
        (from..to).flat_map(|col| [if col == 0 { "" } else { self.separator() }, "."]).collect()
    }

    fn separator(&self) -> &'static str {
        self.frame.spacing.separator(self.frame.rows[0].region.of(self.text))
    }
}

pub fn report_blank_rows(text: &str, rows: &[Row], report: &mut Report) {
    for pair in rows.windows(2).filter(|pair| pair[0].line.next < pair[1].line.span.start) {
        let between = lines(text, pair[0].line.next).take_while(|line| *line != pair[1].line);
        let mut run: Option<(Line, Line)> = None;
        for line in between.chain([pair[1].line]) {
            if !line.has_comment() && line != pair[1].line {
                run = Some((run.map_or(line, |(first, _)| first), line));
            } else if let Some((first, last)) = run.take() {
                report.add(rules::BLANK_ROW, |rule| {
                    let (span, message) = (
                        first.span.to(last.span),
                        "The rows above and below this blank line are read as one grid",
                    );
                    Diagnostic::new(rule, span, message)
                        .relating([pair[0].region, pair[1].region], "a row of the grid")
                        .fix(
                            "Remove the blank line",
                            [Edit::delete(Span::new(span.start, last.next))],
                        )
                        .fix("Split into two puzzles with `===`", [Edit::replace(span, "===")])
                });
            }
        }
    }
}

/// Writes another symbol at each place. Editors fetch a fix at every cursor move, so many edits go
/// as one.
pub fn restyle<'a>(text: &str, uses: &[Span], symbol: impl Fn(&str) -> &'a str) -> Vec<Edit> {
    const MAX_EDITS: usize = 500;
    if uses.len() <= MAX_EDITS {
        return uses.iter().map(|&span| Edit::replace(span, symbol(span.of(text)))).collect();
    }
    let (mut written, mut copied) = (String::new(), uses[0].start);
    for span in uses {
        written += &text[copied..span.start];
        written += symbol(span.of(text));
        copied = span.end;
    }
    vec![Edit::replace(Span::new(uses[0].start, copied), written)]
}
