//! From a drawing back to a model that gives it.

mod formula;
mod frame;
mod hidden;
mod search;
#[cfg(test)]
mod tests;

use search::Failure;

use super::model::Model;
use super::syntax;
use crate::grid::{Grid, Pos};
use crate::puzzle::{ActionInfo, Budget, Error, GaveUp, Group, Label, Outcome, Recovery};
use crate::text::{Edit, Line, Span, plural, puzzle_lines, quoted};

pub const RECOVERY: Recovery = Recovery {
    action: &ActionInfo::new("recover-model", "Recover the model", Group::Set)
        .described("Write the model of a drawing that stands alone")
        .for_file(),
    applies: |text| Lone::find(text).is_some(),
    run,
};

const STROKES: [char; 4] = ['+', '-', '/', '|'];

/// A drawing with no model, bare or as comments.
pub struct Lone {
    span: Span,
    /// Without the comment marks and the margin.
    pub rows: Vec<Span>,
}

impl Lone {
    pub fn find(text: &str) -> Option<Self> {
        if !text.contains("+----") {
            return None;
        }
        let lines = Vec::from_iter(puzzle_lines(text));
        let is_drawn = |line: &Line| {
            let line = line.span.of(text);
            line.contains('+') && 2 * line.matches(STROKES).count() > line.replace(' ', "").len()
        };
        let (first, last) = (lines.iter().position(is_drawn)?, lines.iter().rposition(is_drawn)?);
        // A model that is being typed is not missing.
        let mut others = lines[..first].iter().chain(&lines[last + 1..]);
        if others.any(|line| line.content.of(text).contains(['[', '{', '0', '1'])) {
            return None;
        }
        // Other rows may hold `//`, but the top one never does.
        let is_comment = !lines[first].has_content();
        let mut rows = Vec::new();
        for line in &lines[first..=last] {
            let mark = line.span.of(text).find("//").filter(|_| is_comment && !line.has_content());
            let start = line.span.start + mark.map_or(0, |at| at + 2);
            rows.push(Span::new(start, start + text[start..line.span.end].trim_end().len()));
        }
        let margin = rows.iter().filter_map(|row| row.of(text).find(|c| c != ' ')).min()?;
        rows.iter_mut().for_each(|row| row.start = row.end.min(row.start + margin));
        let has_right_face = |row: &Span| row.of(text).contains('|') && row.of(text).contains('/');
        let span = lines[first].span.to(lines[last].span);
        rows.iter().any(has_right_face).then_some(Self { span, rows })
    }
}

fn run(text: &str, budget: &Budget) -> Result<Outcome, Label> {
    let Some(Lone { span, rows }) = Lone::find(text) else { return Ok(Outcome::default()) };
    let problem =
        |at: Pos, message: String| Label { span: Span::at(rows[at.row].start + at.col), message };
    let drawing = Vec::from_iter(rows.iter().map(|row| row.of(text)));
    for (row, line) in drawing.iter().enumerate() {
        if let Some((col, stray)) = line.match_indices(|c| c != ' ' && !STROKES.contains(&c)).next()
        {
            return Err(problem(Pos::new(row, col), format!("no drawing has a {}", quoted(stray))));
        }
    }
    let model = recover(&drawing, budget).map_err(|failure| {
        let error = match failure {
            Failure::Impossible { at, depth } => {
                let message =
                    format!("the drawing goes wrong here: no model up to {depth} deep gives it");
                return problem(Pos { col: at.col.min(rows[at.row].len()), ..at }, message);
            }
            Failure::TooLarge => Error::too_large("this drawing is too large to recover"),
            Failure::GaveUp => GaveUp.into(),
        };
        Label { span, message: error.to_string() }
    })?;
    let comments =
        Vec::from_iter(drawing.iter().map(|row| format!("// {row}").trim_end().to_owned()));
    let ([width, depth, height], voxels) = (model.size(), plural(model.count(), "voxel"));
    let edit = Edit::replace(span, syntax::canonical(&model) + &comments.join("\n"));
    Ok(Outcome::edits(vec![edit]).saying(format!(
        "Recovered a {width}×{depth}×{height} model of {voxels}. \
         Where the drawing leaves voxels open, the natural solid was chosen."
    )))
}

fn recover(rows: &[impl AsRef<str>], budget: &Budget) -> Result<Model, Failure> {
    let width = rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0);
    if width.saturating_mul(rows.len()) > search::MAX_WORK {
        return Err(Failure::TooLarge);
    }
    let glyph = |row: &str, col| row.as_bytes().get(col).copied().unwrap_or(b' ');
    let picture = Grid::from_fn(width, rows.len(), |at| glyph(rows[at.row].as_ref(), at.col));
    let mut model = search::find_model(&picture, budget)?.trimmed();
    hidden::choose(&mut model, budget)?;
    Ok(model.trimmed())
}
