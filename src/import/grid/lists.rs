//! Grids in a program's lists and strings.

use super::{Found, Rows, folded, is_cell};
use crate::import::{Node, Program, characters, listed_places, split};
use crate::syntax::grid::Symbol;
use crate::text::{Span, is_filler};

/// A grid, and the list or string that holds it.
struct Held {
    span: Span,
    rows: Rows,
}

pub fn find<S: Symbol>(text: &str) -> Option<Found> {
    if !text.contains(['[', '{', '(', '"', '\'']) {
        return None;
    }
    let program = Program::read(text)?;
    // A flat list may be a size or a palette, so it counts only where there is no better.
    let mut held = Vec::from_iter(program.values.iter().flat_map(|it| tables::<S>(text, it)));
    if held.is_empty() {
        held.extend(program.values.iter().filter_map(|value| flattened::<S>(text, value)));
        let is_like_first = |other: &Held| other.rows.len() == held[0].rows.len();
        // Nine lists of nine are one board's rows.
        if held.first().is_some_and(|first| first.rows.len().pow(2) == held.len())
            && held.iter().all(is_like_first)
        {
            return None;
        }
    }
    let is_row = |note: &str| {
        let mut cells = note.chars().filter(|&c| !is_filler(c) && !"\"'[]".contains(c));
        note.contains(['.', '_', '?']) && cells.all(|c| S::alphabet().read_char(c).is_some())
    };
    let notes = program.notes(&Vec::from_iter(held.iter().map(|held| held.span)), is_row)?;
    let grids = Vec::from_iter(held.into_iter().map(|held| held.rows));
    (!grids.is_empty()).then_some(Found { format: "a program's list", grids, notes })
}

/// The grids in a list of rows, or in a list of those. A row is a list or a string.
fn tables<S: Symbol>(text: &str, list: &Node) -> Vec<Held> {
    let is_one_cell = |value: &Node| is_cell::<S>(value.span.of(text));
    let is_row =
        |value: &Node| value.is_string && is_mostly_cells::<S>(text, &cells(text, value.span));
    let mut held = Vec::new();
    if list.depth() > 1 && list.is_mostly(is_one_cell) && !is_numbers_as_rows(text, list) {
        for table in list.lists_of_depth(2) {
            let row = |row: &Node| row.items.iter().map(|cell| cell.span).collect();
            let rows = Rows::from_iter(table.items.iter().map(row));
            if !lists_cells(text, &rows) {
                held.push(Held { span: table.span, rows });
            }
        }
    } else if list.depth() > 0 && list.is_mostly(is_row) && flattened::<S>(text, list).is_none() {
        for table in list.lists_of_depth(1) {
            let rows = Rows::from_iter(table.items.iter().map(|row| cells(text, row.span)));
            let is_table = rows.iter().all(|row| row.len() == rows[0].len())
                && rows[0].len() < 16.max(2 * rows.len() + 1);
            let boards: Option<Vec<_>> =
                table.items.iter().map(|it| flattened::<S>(text, it)).collect();
            match boards {
                Some(boards) if !is_table => held.extend(boards),
                _ => held.push(Held { span: table.span, rows }),
            }
        }
    }
    held
}

/// Whether each row is a cell's row, column and value. A grid has no `0`.
fn lists_cells(text: &str, rows: &Rows) -> bool {
    let line =
        |row: &Vec<Span>| String::from_iter(row.iter().flat_map(|it| [it.of(text), " "])) + "\n";
    rows.iter().all(|row| row.len() == 3 && row[2].of(text) != "0")
        && rows.iter().flatten().any(|cell| cell.of(text) == "0")
        && listed_places(&String::from_iter(rows.iter().map(line)), 2).is_some()
}

/// Rows such as `"0102"` are numbers too, but no clue has three digits in a list this small.
fn is_numbers_as_rows(text: &str, list: &Node) -> bool {
    list.is_mostly(|value| {
        let word = value.span.of(text);
        value.is_string && word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_digit())
    })
}

/// The grid in one string, or in a flat list of cells.
fn flattened<S: Symbol>(text: &str, value: &Node) -> Option<Held> {
    let rows = match value.depth() {
        0 => match lines_of_string(text, value.span)[..] {
            [only] => folded::<S>(&cells(text, only))?,
            ref lines => lines.iter().map(|&line| cells(text, line)).collect(),
        },
        1 if !is_numbers_as_rows(text, value) => {
            folded::<S>(&Vec::from_iter(value.items.iter().map(|cell| cell.span)))?
        }
        _ => return None,
    };
    let is_grid = rows.iter().all(|row| row.len() == rows[0].len())
        && rows.iter().flatten().all(|cell| is_cell::<S>(cell.of(text)));
    let quote = usize::from(value.is_string);
    let span = Span::new(value.span.start - quote, value.span.end + quote);
    (is_grid && rows.len() > 1).then_some(Held { span, rows })
}

/// The parts of a string between its escaped line breaks.
fn lines_of_string(text: &str, string: Span) -> Vec<Span> {
    let mut lines = split(text, string, |c| c == '\\');
    for line in &mut lines[1..] {
        line.start += usize::from(line.of(text).starts_with(['n', 'r']));
    }
    lines.retain(|line| !line.is_empty());
    lines
}

/// The cells of a row that is a string.
fn cells(text: &str, row: Span) -> Vec<Span> {
    let mut words = split(text, row, is_filler);
    words.retain(|word| !word.is_empty());
    let is_short =
        |word: &Span| word.of(text).chars().count() == 1 || word.of(text).parse::<i16>().is_ok();
    if words.len() > 1 && words.iter().all(is_short) { words } else { characters(text, row) }
}

fn is_mostly_cells<S: Symbol>(text: &str, row: &[Span]) -> bool {
    3 * row.iter().filter(|cell| is_cell::<S>(cell.of(text))).count() > 2 * row.len()
}
