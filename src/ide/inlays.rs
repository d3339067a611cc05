//! Previews laid out in one straight column, right of the text.

use unicode_width::UnicodeWidthChar;

use super::MAX_PUZZLES_LISTED;
use super::settings::{Overflow, Settings};
use crate::analysis::{Analysis, Section};
use crate::puzzle::{Ascii, Inlay, Mode, Part, Puzzle, View};
use crate::text::{self, Span, plural};

/// The space between the longest line and the previews.
const GUTTER: usize = 3;
/// A line that outruns the usual one by more than this does not push every preview out of sight.
const MAX_OUTLIER: usize = 200;
/// Beside a model on one long line, a wider margin would put the rest out of sight.
const MAX_MARGIN: usize = 1024;
/// A puzzle of more lines is tall: its parts are labelled, and its preview follows the edits.
const MAX_LINES_AT_A_GLANCE: usize = 20;
const TAB_STOP: usize = 4;
/// Some editors ask for a whole pack's. Past this many bytes, the rest are left out.
const MAX_BYTES: usize = 16 << 20;

/// What to show at the end of a line.
pub struct Label {
    pub offset: usize,
    pub text: String,
    /// What to say after it of the rows that have no line.
    pub more: Option<String>,
}

/// The rows that have no line of their own, padded from the left margin.
pub struct Spill {
    /// The end of the last line that has a label.
    pub offset: usize,
    pub rows: Vec<String>,
}

struct Column {
    labels: Vec<Label>,
    spill: Vec<String>,
}

/// The labels of the puzzles in `span`.
pub fn labels(analysis: &Analysis, span: Span, focus: usize, settings: &Settings) -> Vec<Label> {
    let mut all = Vec::new();
    for Column { mut labels, spill } in columns(analysis, span, focus, settings) {
        if !spill.is_empty()
            && let Some(last) = labels.last_mut()
        {
            match settings.overflow {
                Overflow::Count => {
                    last.more = Some(format!("… {}", plural(spill.len(), "more row")))
                }
                Overflow::Newlines => last.text += &format!("\n{}", spill.join("\n")),
                Overflow::Client => {}
            }
        }
        all.extend(labels);
    }
    all
}

pub fn spills(analysis: &Analysis, focus: usize, settings: &Settings) -> Vec<Spill> {
    let mut spills = Vec::new();
    for column in columns(analysis, Span::new(0, analysis.text.len()), focus, settings) {
        if !column.spill.is_empty()
            && let Some(last) = column.labels.last()
        {
            spills.push(Spill { offset: last.offset, rows: column.spill });
        }
    }
    spills
}

/// Whether a puzzle in `span` waits for a search to have something to show.
pub fn are_pending(analysis: &Analysis, span: Span, focus: usize) -> bool {
    let lacks_inlay = |section: &Section| {
        section
            .puzzle()
            .is_some_and(|puzzle| puzzle.game().is_none() && news(puzzle, Mode::Author).is_none())
    };
    shown(analysis, span, focus).any(|section| section.is_pending() && lacks_inlay(section))
}

fn shown(analysis: &Analysis, span: Span, focus: usize) -> impl Iterator<Item = &Section> {
    let (first, last) = (analysis.index_at(span.start), analysis.index_at(span.end));
    let near = analysis.sections_around(focus.clamp(span.start, span.end), MAX_PUZZLES_LISTED);
    let skipped = near.first().map_or(0, |section| analysis.index_at(section.start));
    near.iter().take(last + 1 - skipped).skip(first.saturating_sub(skipped))
}

fn columns(analysis: &Analysis, span: Span, focus: usize, settings: &Settings) -> Vec<Column> {
    let mut columns = Vec::new();
    let mut bytes = 0;
    for section in shown(analysis, span, focus) {
        if settings.hidden_previews.contains(section.language().name) {
            continue;
        }
        let Some(column) = column(section, focus, settings.mode) else { continue };
        bytes += column.labels.iter().map(|label| label.text.len()).sum::<usize>();
        bytes += column.spill.iter().map(String::len).sum::<usize>();
        columns.push(column);
        if bytes > MAX_BYTES {
            break;
        }
    }
    columns
}

fn column(section: &Section, focus: usize, mode: Mode) -> Option<Column> {
    let extent = section.extent()?;
    let Inlay { mut lines, mut rows } = inlay(section, mode).unwrap_or_default();
    let mut parts = section.puzzle().or(section.stale()).map(|it| it.parts()).unwrap_or_default();
    // What it converts to has other lines than the file.
    if section.is_imported() {
        lines.clear();
        parts.clear();
    }
    if rows.is_empty() && parts.is_empty() {
        return None;
    }
    if lines.is_empty() {
        let below = text::puzzle_lines(section.text()).skip_while(|it| it.span.end < extent.start);
        lines = below.map(|line| line.span).collect();
    }
    let own_lines = lines.partition_point(|line| line.start <= extent.end);
    if own_lines > MAX_LINES_AT_A_GLANCE && parts.len() > 1 {
        let focus = focus.checked_sub(section.start).filter(|&focus| focus <= extent.end);
        rows = beside_parts(rows, &parts, &lines[..own_lines], focus);
    }
    lines.truncate(rows.len());

    let widths: Vec<_> = lines.iter().map(|line| display_width(line.of(section.text()))).collect();
    let mut sorted = widths.clone();
    sorted.sort_unstable();
    let usual = sorted.get(sorted.len() / 2)?;
    let column = sorted.iter().rfind(|&&width| width <= usual + MAX_OUTLIER)? + GUTTER;
    let mut labels = Vec::new();
    for ((line, width), row) in lines.iter().zip(widths).zip(&rows) {
        if !row.is_empty() || rows.len() > lines.len() {
            let text = " ".repeat(column.saturating_sub(width).max(GUTTER)) + row;
            labels.push(Label { offset: section.start + line.end, text, more: None });
        }
    }
    let margin = " ".repeat(column.min(MAX_MARGIN));
    let spill = rows.iter().skip(lines.len()).map(|row| format!("{margin}{row}")).collect();
    Some(Column { labels, spill })
}

/// For a text with errors: the last good state, or else the draft, and which of them it is.
fn inlay(section: &Section, mode: Mode) -> Option<Inlay> {
    if let Some(puzzle) = section.puzzle() {
        return news(puzzle, mode);
    }
    let draft = section.draft().and_then(|draft| news(draft, mode));
    let stale = section.stale().and_then(|stale| news(stale, mode));
    let stale = stale.filter(|stale| stale.lines.is_empty() || section.is_stale_in_place());
    let (mut inlay, note) = match stale {
        Some(Inlay { rows, .. }) => (Inlay { rows, ..draft.unwrap_or_default() }, "stale"),
        None => (draft?, "draft"),
    };
    let width = inlay.rows.iter().map(|row| row.chars().count()).max()?;
    inlay.rows[0] = format!("{:width$}  ({note})", inlay.rows[0]);
    Some(inlay)
}

fn news(puzzle: &dyn Puzzle, mode: Mode) -> Option<Inlay> {
    let Ascii { lines, is_news, note, .. } = puzzle.ascii(View::of(mode));
    let rows = if is_news { lines } else { vec![note?.into()] };
    Some(puzzle.cells()?.inlay(rows))
}

/// Puts each part's name left of the drawing, and the drawing level with the part being edited.
fn beside_parts(
    drawing: Vec<String>,
    parts: &[Part],
    lines: &[Span],
    focus: Option<usize>,
) -> Vec<String> {
    let line_of = |offset| lines.partition_point(|line| line.end < offset).min(lines.len() - 1);
    let edited = focus.and_then(|focus| parts.iter().rfind(|part| part.span.start <= focus));
    let middle = edited.map_or(0, |part| (line_of(part.span.start) + line_of(part.span.end)) / 2);
    let lowest_top = lines.len().saturating_sub(drawing.len());
    let top = middle.saturating_sub(drawing.len() / 2).min(lowest_top);

    let mut rows = vec![String::new(); lines.len().max(drawing.len())];
    for part in parts.iter().rev() {
        rows[line_of(part.span.start)] = part.name.clone();
    }
    let width = parts.iter().map(|part| part.name.len()).max().unwrap_or(0) + GUTTER;
    for (row, drawn) in rows[top..].iter_mut().zip(drawing) {
        *row = format!("{row:width$}{drawn}");
    }
    rows
}

fn display_width(line: &str) -> usize {
    line.chars().fold(0, |width, c| match c {
        '\t' => (width / TAB_STOP + 1) * TAB_STOP,
        _ => width + c.width().unwrap_or(1),
    })
}
