//! Unknown cells, with one problem for a mistake that is made all over a grid.

use rustc_hash::FxHashMap;

use super::Symbol;
use super::alphabet::{has_numbers, symbol_of};
use super::diagnostics::{Problems, restyle};
use super::spacing::is_number;
use crate::puzzle::{Diagnostic, Fix, Report, rules};
use crate::text::{Span, list, quoted};

/// A symbol that is used more often is its author's style, and no slip.
const MAX_SLIPS: usize = 8;
/// A row with more unknown cells has words in it.
const MAX_IN_A_ROW: usize = 3;
/// A cell that is none of the symbols.
#[derive(Clone, Copy)]
pub struct Unknown {
    pub row: usize,
    pub span: Span,
}

/// `cell_count` is that of the whole grid.
pub fn report_unknown<S: Symbol>(
    text: &str,
    unknown: &[Unknown],
    cell_count: usize,
    problems: &Problems<S>,
    report: &mut Report,
) {
    let is_all = unknown.len() >= cell_count;
    let mut unknown = unknown.to_vec();
    let is_unclear = |it: &mut Unknown| S::AMBIGUOUS.contains(&it.span.of(text));
    let unclear = Vec::from_iter(unknown.extract_if(.., is_unclear).map(|it| it.span));
    if !unclear.is_empty() {
        report.push(ambiguous::<S>(text, &unclear));
    }
    let is_label = |it: &&Unknown| !has_numbers::<S>() && is_number(it.span.of(text));
    let labels = Vec::from_iter(unknown.iter().filter(is_label).map(|it| it.span));
    // Where every cell is a number, the numbers are the cells.
    if labels.len() > 1 && !is_all {
        report.push(numbered::<S>(text, &labels));
        unknown.retain(|it| !is_label(&it));
    }
    let mut uses = FxHashMap::<&str, Vec<Span>>::default();
    for Unknown { span, .. } in &unknown {
        uses.entry(span.of(text)).or_default().push(*span);
    }
    for in_row in unknown.chunk_by(|a, b| a.row == b.row) {
        let is_letter = |it: &&Unknown| it.span.of(text).starts_with(char::is_alphabetic);
        let has_words = in_row.iter().filter(is_letter).count() > MAX_IN_A_ROW;
        let mut is_row_reported = false;
        for &Unknown { row, span } in in_row {
            let (word, all) = (span.of(text), &uses[span.of(text)]);
            if all.len() > MAX_SLIPS || is_all && all.len() > 1 {
                if span == all[0] {
                    report.add(rules::UNKNOWN_CELL, |_| {
                        repeated::<S>(text, problems.unknown_cell(row, span, all), word, all)
                    });
                }
            } else if !(has_words && is_row_reported) {
                report.add(rules::UNKNOWN_CELL, |_| problems.unknown_cell(row, span, all));
                is_row_reported = true;
            }
        }
    }
}

/// One problem for all the numbers that authors use for different cells, and a fix for each reading.
fn ambiguous<S: Symbol>(text: &str, uses: &[Span]) -> Diagnostic {
    let is_used = |word: &&str| uses.iter().any(|span| span.of(text) == *word);
    let words = Vec::from_iter(S::AMBIGUOUS.iter().copied().filter(is_used));
    // Each reading gives the words different cells, as indexes into the symbols.
    let mut readings = vec![Vec::new()];
    for _ in &words {
        let mut longer = Vec::new();
        for reading in &readings {
            let unused = (0..S::SYMBOLS.len()).filter(|cell| !reading.contains(cell));
            longer.extend(unused.map(|cell| [&reading[..], &[cell]].concat()));
        }
        readings = longer;
    }
    readings.sort_by_key(|reading: &Vec<usize>| reading.iter().sum::<usize>());
    let fix = |reading: &Vec<usize>| {
        let symbols = Vec::from_iter(reading.iter().map(|&cell| symbol_of(S::SYMBOLS[cell].0)));
        let clause = |index: usize| {
            format!(
                "every `{}` as {} (`{}`)",
                words[index],
                S::SYMBOLS[reading[index]].1,
                symbols[index]
            )
        };
        let symbol = |word: &str| &*symbols[words.iter().position(|&it| it == word).unwrap_or(0)];
        Fix::new(
            format!("Read {}", list((0..words.len()).map(clause), "and")),
            restyle(text, uses, symbol),
        )
    };
    let named = list(words.iter().map(|word| quoted(word)), "and");
    let (is, it) = if words.len() > 1 { ("are", "them") } else { ("is", "it") };
    let message = format!(
        "{named} {is} ambiguous: authors use {it} for different cells. Write {}",
        S::LEGEND
    );
    also_at(Diagnostic::new(rules::UNKNOWN_CELL, uses[0], message), uses)
        .fixes(readings.iter().map(fix))
}

/// Numbers in a grid that has none, which label its places.
fn numbered<S: Symbol>(text: &str, uses: &[Span]) -> Diagnostic {
    let (symbol, name) = (symbol_of(S::BLANK), S::SYMBOLS[0].1);
    let message =
        format!("These {} numbers are not cells of a {}. Write {}", uses.len(), S::NOUN, S::LEGEND);
    also_at(Diagnostic::new(rules::UNKNOWN_CELL, uses[0], message), uses)
        .fix(format!("Make every number {name} (`{symbol}`)"), restyle(text, uses, |_| &symbol))
}

/// The problem of a symbol's first use, made that of them all.
fn repeated<S: Symbol>(
    text: &str,
    mut problem: Diagnostic,
    word: &str,
    uses: &[Span],
) -> Diagnostic {
    problem.message += &format!(". It is written {} times", uses.len());
    if !problem.fixes.iter().any(|fix| fix.title.starts_with("Replace every")) {
        let fix = |&(cell, name, _): &(S, &str, &str)| {
            let symbol = symbol_of(cell);
            let title = format!("Replace every {} with `{symbol}` ({name})", quoted(word));
            Fix::new(title, restyle(text, uses, |_| &symbol))
        };
        problem.fixes = S::SYMBOLS.iter().map(fix).collect();
        let removals = restyle(text, uses, |_| "");
        problem = problem.fix(format!("Remove every {}", quoted(word)), removals);
    }
    also_at(problem, uses)
}

fn also_at(problem: Diagnostic, uses: &[Span]) -> Diagnostic {
    problem.relating(uses[1..].iter().copied(), "here too")
}
