//! The drawing that Solve writes below a model, as comment lines.

use std::iter::zip;

use super::Source;
use crate::puzzle::{Diagnostic, Fix, Report};
use crate::puzzles::vox::rules;
use crate::text::{Edit, Line, Span, is_space, lines};

const STROKES: &str = " +-/|";

pub struct Drawn {
    /// From the first line's `//` to the end of the last line.
    pub span: Span,
    /// From the end of the line above, so that deleting it leaves no blank line.
    whole: Span,
    rows: Vec<Row>,
    /// It has a slip in it, so someone has edited it.
    is_edited: bool,
}

struct Row {
    /// Where the drawing's first column is on its line.
    start: usize,
    strokes: String,
    /// The user's words beside it, with the spaces before them.
    note: String,
}

impl Drawn {
    /// Finds the drawing among the comments. Rulers, boxes and words beside it are the user's.
    pub fn below(text: &str, model: &Line) -> Option<Self> {
        let mut above = model.span.end;
        let mut run = Vec::new();
        for line in lines(text, model.next).take_while(|line| !line.is_separator(text)) {
            match strokes(text, &line) {
                // Blank rows lie only inside a drawing.
                Some((row, note)) if !row.is_empty() || !run.is_empty() => {
                    run.push(Stroked { above, line, row, note })
                }
                _ => {
                    if let Some(drawn) = Self::within(&run) {
                        return Some(drawn);
                    }
                    run.clear();
                }
            }
            above = line.span.end;
        }
        Self::within(&run)
    }

    /// From the first row that shows a right face to the last, and the rows of a drawing beyond.
    fn within(run: &[Stroked<'_>]) -> Option<Self> {
        let has_right_face = |line: &Stroked<'_>| line.row.contains('|') && line.row.contains('/');
        let first = run.iter().position(has_right_face)?;
        let last = run.iter().rposition(has_right_face)?;
        let above = run[..first].iter().rev().take_while(|line| could_be_drawn(line.row)).count();
        let below = run[last + 1..].iter().take_while(|line| could_be_drawn(line.row)).count();
        let run = &run[first - above..=last + below];
        run.iter().find(|line| line.row.contains("+----"))?;
        let flaws = count_flaws(run);
        if flaws > 1 {
            return None;
        }
        let indent = |line: &Stroked<'_>| line.row.find(|c| c != ' ');
        let margin = run.iter().filter_map(indent).min()?;
        let (top, end) = (&run[0], run[run.len() - 1].line.span.end);
        let row = |it: &Stroked<'_>| Row {
            start: it.line.code.end + "//".len() + margin.min(it.row.len()),
            strokes: it.row.get(margin..).unwrap_or("").into(),
            note: it.note.into(),
        };
        Some(Self {
            span: Span::new(top.line.code.end, end),
            whole: Span::new(top.above, end),
            rows: run.iter().map(row).collect(),
            is_edited: flaws > 0,
        })
    }

    /// The first character that differs from these rows.
    pub fn first_difference(&self, right: &[String]) -> Option<Span> {
        for (index, Row { start, strokes, .. }) in self.rows.iter().enumerate() {
            let right = right.get(index).map(String::as_str);
            if right != Some(strokes) {
                let same = zip(strokes.bytes(), right.unwrap_or("").bytes())
                    .take_while(|(a, b)| a == b)
                    .count();
                let wrong = strokes[same..].chars().next().map_or(0, char::len_utf8);
                return Some(Span::new(same, same + wrong).shifted(*start));
            }
        }
        (right.len() > self.rows.len()).then_some(Span::at(self.span.end))
    }
}

/// What no drawing of ours has: an edge longer than a voxel's without a corner, a stray character,
/// or a top or bottom that is no edge.
fn count_flaws(run: &[Stroked<'_>]) -> usize {
    let mut flaws =
        [&run[0], &run[run.len() - 1]].iter().filter(|end| !end.row.contains("+----+")).count();
    for line in run {
        flaws += line.row.split(|c| c != '-').filter(|dashes| dashes.len() > 4).count();
        flaws +=
            line.row.matches(is_stray).count() + usize::from(line.note.ends_with(['+', '|', '/']));
    }
    for three in run.windows(3) {
        let is_post =
            |column: usize| three.iter().all(|it| it.row.as_bytes().get(column) == Some(&b'|'));
        flaws += (0..three[0].row.len()).filter(|&column| is_post(column)).count();
    }
    flaws
}

fn is_stray(c: char) -> bool {
    !STROKES.contains(c)
}

/// Unlike a ruler, it has the side of a face, or an edge of whole voxels: 4, 9 or 14 dashes.
fn could_be_drawn(row: &str) -> bool {
    let is_edge = |dashes: &str| dashes.len() % 5 == 4 && dashes.bytes().all(|byte| byte == b'-');
    row.contains('|') || row.contains('+') && (row.contains('/') || row.split('+').any(is_edge))
}

struct Stroked<'a> {
    /// Where the line above ends.
    above: usize,
    line: Line,
    row: &'a str,
    note: &'a str,
}

/// What follows `//` on a line of a drawing, with at most one key hit by accident, and its note.
fn strokes<'a>(text: &'a str, line: &Line) -> Option<(&'a str, &'a str)> {
    let written = line.comment(text).filter(|_| !line.has_content())?.strip_prefix("//")?;
    let whole = written.trim_end_matches(is_space);
    let Some(stray) = whole.find(is_stray) else { return Some((whole, "")) };
    let is_slip = whole.matches(is_stray).count() == 1 && whole.ends_with(['+', '|', '/']);
    if is_slip && whole.contains('|') && whole.len() > 6 {
        return Some((whole, ""));
    }
    // A row never ends in a dash, so one there belongs to an arrow.
    let row = whole[..stray].trim_end_matches([' ', '-']);
    let note = &written[row.len()..];
    (row.contains(['+', '|', '/']) && note.starts_with(' ')).then_some((row, note))
}

impl Source {
    pub fn report_stale_drawing(&self, right: &[String], report: &mut Report) {
        let Some(drawn) = &self.drawn else { return };
        let Some(wrong) = drawn.first_difference(right) else { return };
        let fix = Fix::new("Refresh the drawing", self.draw(right));
        let problem = Diagnostic::new(
            rules::STALE_DRAWING,
            wrong,
            "This drawing no longer shows the model above",
        );
        report.push(problem.fixes([if drawn.is_edited { fix } else { fix.safe() }]));
    }

    /// The edit that puts `rows` below the model, in place of the drawing that is there.
    pub fn draw(&self, rows: &[String]) -> Vec<Edit> {
        let span = self.drawn.as_ref().map_or(Span::at(self.ends[1].span.end), |drawn| drawn.whole);
        let mut notes = self.drawn.iter().flat_map(|drawn| &drawn.rows).map(|row| &*row.note);
        let mut drawing = String::new();
        for row in rows {
            let note = notes.next().unwrap_or("");
            drawing += &format!("\n//{}{row}{note}", if row.is_empty() { "" } else { " " });
        }
        for note in notes.filter(|note| !note.is_empty()) {
            drawing += &format!("\n// {}", note.trim_start());
        }
        // Strokes of the user's right below a new drawing would pass for part of it.
        let below = lines(&self.text, self.ends[1].next).next().filter(|_| self.drawn.is_none());
        if below.is_some_and(|line| strokes(&self.text, &line).is_some()) {
            drawing.push('\n');
        }
        vec![Edit::replace(span, drawing)]
    }
}
