//! The drawing that Solve writes below a model, as comment lines.

use super::Source;
use crate::text::{Edit, Line, Span, is_space, lines};

const STROKES: &str = " +-/|";

pub struct Drawn {
    /// From the first line's `//` to the end of the last line.
    pub span: Span,
    /// From the end of the line above, so that deleting it leaves no blank line.
    whole: Span,
    pub rows: Vec<String>,
}

impl Drawn {
    /// Finds the drawing among the comments. Rulers, boxes and words beside it are the user's.
    pub fn below(text: &str, model: &Line) -> Option<Self> {
        let mut above = model.span.end;
        let mut run = Vec::new();
        for line in lines(text, model.next).take_while(|line| !line.is_separator(text)) {
            match strokes(text, &line) {
                // Blank rows lie only inside a drawing.
                Some(row) if !row.is_empty() || !run.is_empty() => {
                    run.push(Stroked { above, line, row })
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
        let indent = |line: &Stroked<'_>| line.row.find(|c| c != ' ');
        let margin = run.iter().filter_map(indent).min()?;
        let (top, end) = (&run[0], run[run.len() - 1].line.span.end);
        Some(Self {
            span: Span::new(top.line.code.end, end),
            whole: Span::new(top.above, end),
            rows: run.iter().map(|line| line.row.get(margin..).unwrap_or("").into()).collect(),
        })
    }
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
}

/// What follows `//` on a line of the drawing's characters, with at most one key hit by accident.
fn strokes<'a>(text: &'a str, line: &Line) -> Option<&'a str> {
    let row = line.comment(text).filter(|_| !line.has_content())?.strip_prefix("//")?;
    let row = row.trim_end_matches(is_space);
    let strays = row.chars().filter(|&c| !STROKES.contains(c)).take(2).count();
    (strays == 0 || strays == 1 && row.contains('|') && row.len() > 6).then_some(row)
}

impl Source {
    /// The edit that puts `rows` below the model, in place of the drawing that is there.
    pub fn draw(&self, rows: &[String]) -> Vec<Edit> {
        let span = self.drawn.as_ref().map_or(Span::at(self.ends[1].span.end), |drawn| drawn.whole);
        let line =
            |row: &String| if row.is_empty() { "\n//".into() } else { format!("\n// {row}") };
        let mut drawing: String = rows.iter().map(line).collect();
        // Strokes of the user's right below a new drawing would pass for part of it.
        let below = lines(&self.text, self.ends[1].next).next().filter(|_| self.drawn.is_none());
        if below.is_some_and(|line| strokes(&self.text, &line).is_some()) {
            drawing.push('\n');
        }
        vec![Edit::replace(span, drawing)]
    }
}
