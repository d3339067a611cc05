//! Grids as other programs write them.

mod lists;
mod rows;

use super::{Enclosure, Writer, is_missing, listed_places, whole_number};
use crate::puzzle::{Conversion, Diagnostic, Importer, Report, rules};
use crate::syntax::grid::Symbol;
use crate::syntax::grid::alphabet::{has_numbers, symbol_of};
use crate::text::{Line, Span, puzzle_lines};

/// Where each cell of each row is written.
type Rows = Vec<Vec<Span>>;

/// What a converter found in a section.
struct Found {
    format: &'static str,
    grids: Vec<Rows>,
    /// All else that it says.
    notes: Vec<Span>,
}

pub const fn importer<S: Symbol>() -> Importer {
    Importer { convert: convert::<S>, summarize: summarize::<S>, count_strange: count_strange::<S> }
}

fn convert<S: Symbol>(text: &str, report: &Report) -> Option<Conversion> {
    if listing::<S>(text).is_some() {
        return None;
    }
    let found = lists::find::<S>(text).or_else(|| rows::find::<S>(text, report))?;
    let mut writer = Writer::new(text, found.notes, Enclosure::default());
    for grid in &found.grids {
        let mut widest = 1;
        for cell in grid.iter().flatten() {
            widest = widest.max(restyled::<S>(cell.of(text))?.len());
        }
        // Nothing would show that a lone column's `12` is one cell.
        if grid.iter().any(|row| row.is_empty() || row.len() == 1 && widest > 1) {
            return None;
        }
        // Run together, wrong letters could pass for a title.
        let has_letter = |word: &str| cell::<S>(word).is_none() && whole_number(word).is_none();
        let is_spaced = widest > 1 || grid.iter().flatten().any(|it| has_letter(it.of(text)));
        for (index, row) in grid.iter().enumerate() {
            writer.start_row(row[0], index == 0);
            for (col, &cell) in row.iter().enumerate() {
                let symbol = restyled::<S>(cell.of(text))?;
                let gap = usize::from(is_spaced && col > 0);
                writer.push(&" ".repeat(gap + widest - symbol.len()));
                writer.cell(cell, &symbol);
            }
        }
    }
    writer.finish(found.format)
}

/// A cell in canonical style. A wrong number or letter stays, for the reader to report.
fn restyled<S: Symbol>(word: &str) -> Option<String> {
    if let Some(cell) = cell::<S>(word) {
        return Some(symbol_of(cell));
    }
    match (whole_number(word), word.as_bytes()) {
        (Some(number), _) => Some(number.to_string()),
        (None, [letter]) if letter.is_ascii_alphabetic() => Some(word.into()),
        _ => None,
    }
}

/// A cell in any style, ours or a program's.
fn cell<S: Symbol>(word: &str) -> Option<S> {
    if let Some(cell) = S::alphabet().read(word) {
        return Some(cell);
    }
    // Prolog prints a cell without a value as `_123` or `_G123`.
    let is_unbound = word.strip_prefix('_').is_some_and(|name| {
        name.len() > 2 && name.trim_start_matches('G').bytes().all(|byte| byte.is_ascii_digit())
    });
    if is_missing(word) || word == " " || is_unbound {
        return Some(S::BLANK);
    }
    if let Some(number) = whole_number(word) {
        return S::from_number(number.try_into().ok()?);
    }
    S::SYMBOLS.iter().find(|(_, name, _)| word.eq_ignore_ascii_case(name)).map(|&(cell, ..)| cell)
}

/// Whether a word is meant as a cell, even if it is unclear which.
fn is_cell<S: Symbol>(word: &str) -> bool {
    cell::<S>(word).is_some() || matches!(whole_number(word), Some(-1..=1))
}

/// The rows of a square board that is written as one. Only boards travel so.
fn folded<S: Symbol>(cells: &[Span]) -> Option<Rows> {
    let side = cells.len().isqrt();
    let is_square = side > 2 && side * side == cells.len() && side <= S::MAX_SIDE;
    (is_square && has_numbers::<S>()).then(|| cells.chunks(side).map(Vec::from).collect())
}

/// The first line of a text that lists rows, columns and values.
fn listing<S: Symbol>(text: &str) -> Option<Span> {
    let listed = listed_places(text, 2)?;
    let has_values = listed.iter().all(|(_, value)| value.is_some_and(|value| value != "0"));
    (has_values || !has_numbers::<S>()).then_some(listed[0].0)
}

fn summarize<S: Symbol>(text: &str, _: &Report) -> Option<Diagnostic> {
    let noun = S::NOUN;
    if let Some(first) = listing::<S>(text) {
        let message = format!(
            "This lists cells by row and column, and is not a grid. Write the {noun} a row a line"
        );
        return Some(Diagnostic::new(rules::NOT_A_PUZZLE, first, message));
    }
    let lines = || puzzle_lines(text).filter(Line::has_content).map(|line| line.content);
    let brackets = lines().flat_map(|line| line.of(text).matches(['[', ']', '{', '}']));
    let message = format!(
        "This seems to be JSON or a program's list, but no {noun} is found in it. Check its brackets and commas, and that each cell is {}",
        S::LEGEND
    );
    let first = lines().find(|line| line.of(text).contains(['[', '{']))?;
    let is_list =
        brackets.take(4).count() == 4 && lines().any(|it| it.of(text).contains([',', '"']));
    is_list.then(|| Diagnostic::new(rules::NOT_A_PUZZLE, first, message))
}

fn count_strange<S: Symbol>(word: &str) -> usize {
    word.chars().filter(|&c| S::alphabet().read_char(c).is_none()).count()
}
