//! Telling a title from a mistyped row.

use super::Frame;
use crate::puzzle::Report;
use crate::syntax::grid::{Spacing, Symbol};
use crate::syntax::{divider, title};
use crate::text::{Line, is_filler, is_space};

/// Takes the titles off both ends, judged by the lines that are surely rows, and reports them.
pub fn peel<'a, S: Symbol>(text: &str, content: &'a [Line], report: &mut Report) -> &'a [Line] {
    let is_wordy = |line: &Line| is_wordy::<S>(text, line);
    let sure: Vec<_> = content.iter().copied().filter(|line| !is_wordy(line)).collect();
    let mut sure = Frame::of_rows::<S>(text, &sure);
    if sure.spacing.has_fields() {
        sure.drop_edge_fields::<S>(text);
    }
    let width = sure.width();
    // A single column has no spacing to speak of.
    let spacing = if width == 1 { Spacing::Compact } else { sure.spacing };
    let is_heading = |line: &Line| is_wordy(line) && is_title::<S>(text, line, spacing, width);
    let is_title = |line: &Line| is_heading(line) || is_underline(text, line, content, is_heading);
    title::peel(text, content, is_title, report)
}

/// A fence, or a line with a word that is not made of cells. Only such a line can be a title.
pub fn is_wordy<S: Symbol>(text: &str, line: &Line) -> bool {
    let (alphabet, line) = (S::alphabet(), line.content.of(text));
    let is_strange = |c: char| alphabet.read_char(c).is_none() && c.is_alphabetic();
    let is_word = |word: &str| word.len() >= 3 && word.contains(is_strange);
    title::is_fence(line) || line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether a wordy line is further from a row than a slip of the finger would take it.
fn is_title<S: Symbol>(text: &str, line: &Line, spacing: Spacing, width: usize) -> bool {
    let content = line.content.of(text);
    if spacing != Spacing::Compact && is_mostly_cells::<S>(content)
        || starts_with_row::<S>(text, line, spacing, width)
    {
        return false;
    }
    let read = |c: char| S::alphabet().read_char(c);
    let visible = || content.chars().filter(|&c| !is_space(c));
    let length = visible().count();
    let mostly_unknown = 2 * visible().filter(|&c| read(c).is_none()).count() > length;
    let mut strange = visible().filter(|&c| c.is_alphabetic() && read(c).is_none());
    let several_strange = strange.next().is_some_and(|first| strange.any(|c| c != first));
    let has_blank = visible().any(|c| read(c) == Some(S::BLANK));
    let starts_blank = visible().next().and_then(read) == Some(S::BLANK);
    let could_fit = spacing == Spacing::Compact && length.abs_diff(width) <= 1;
    if starts_blank {
        several_strange && mostly_unknown && !could_fit
    } else if could_fit {
        several_strange && (mostly_unknown || content.contains(is_space))
    } else {
        several_strange || !has_blank
    }
}

/// Whether a separated line starts with an empty field, or has more cells than other words.
fn is_mostly_cells<S: Symbol>(line: &str) -> bool {
    let words = || line.split(is_filler).filter(|word| !word.is_empty());
    let cells = words().filter(|word| S::alphabet().read(word).is_some()).count();
    line.starts_with([',', ';']) || cells >= 3 && cells > 2 * (words().count() - cells)
}

/// Dashes right below a heading, in a grid that writes no cell as a dash.
fn is_underline(
    text: &str,
    line: &Line,
    content: &[Line],
    is_heading: impl Fn(&Line) -> bool,
) -> bool {
    let has_dashed_cells =
        |other: &Line| other != line && other.content.of(text).contains('-') && !is_heading(other);
    divider::is_dashes(line.content.of(text))
        && content.iter().any(|above| above.next == line.span.start && is_heading(above))
        && !content.iter().any(has_dashed_cells)
}

/// Whether a line is a whole row with a note after it that lacks its `//`.
fn starts_with_row<S: Symbol>(text: &str, line: &Line, spacing: Spacing, width: usize) -> bool {
    let cells: Vec<_> = spacing.cells(text, line.content).take(width).collect();
    let Some(last) = cells.last().filter(|_| cells.len() == width && width > 1) else {
        return false;
    };
    let row = &text[line.content.start..last.end];
    cells.iter().all(|cell| S::alphabet().read(cell.of(text)).is_some())
        && text[last.end..].starts_with(is_filler)
        && !row.chars().all(char::is_alphabetic)
        && (spacing != Spacing::Compact || !row.contains(is_space))
}
