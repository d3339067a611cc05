//! `// @allow CODE`, which turns a rule off for the puzzle below it.

use super::directive;
use crate::puzzle::{Diagnostic, Fix, Report, Rule, rules};
use crate::text::{Edit, Span, is_filler, nearest, puzzle_lines, quoted};

const DIRECTIVE: &str = directive::ALLOW.name;

/// The codes on the lines above the puzzle at `extent`.
pub fn codes(text: &str, extent: Span) -> Vec<Span> {
    let mut codes = Vec::new();
    for line in directive::named(text, DIRECTIVE) {
        if line.name.start < extent.start {
            codes.extend(words(text, line.argument));
        }
    }
    codes
}

/// Warns of each line without a code, and of each code that is not `known`.
pub fn check(text: &str, known: impl Iterator<Item = &'static Rule> + Clone, report: &mut Report) {
    for line in directive::named(text, DIRECTIVE) {
        let codes = words(text, line.argument);
        if codes.is_empty() {
            report.push(line.problem(text, "`@allow` needs a code, as in `@allow title-line`"));
        }
        for code in codes {
            if known.clone().any(|rule| rule.code == code.of(text)) {
                continue;
            }
            report.add(rules::BAD_DIRECTIVE, |rule| {
                let nearest = nearest(code.of(text), known.clone().map(|rule| rule.code));
                let shown = quoted(code.of(text));
                Diagnostic::new(
                    rule,
                    code,
                    format!("Unknown code {shown}; the nearest is `{nearest}`"),
                )
                .fix(format!("Change it to `{nearest}`"), [Edit::replace(code, nearest)])
            });
        }
    }
}

/// Writes the line below the comments that lead up to the puzzle at `extent`.
pub fn fix(text: &str, extent: Span, rule: &Rule, noun: &str) -> Option<Fix> {
    let line = puzzle_lines(text).find(|line| line.has_content() || line.next > extent.start)?;
    let start = line.span.after_bom(text).start;
    let edit = Edit::insert(start, format!("// @{DIRECTIVE} {}\n", rule.code));
    Some(Fix::new(format!("Allow {} for this {noun}", rule.code), [edit]))
}

/// Spaces or commas part them.
fn words(text: &str, argument: Span) -> Vec<Span> {
    let (mut words, mut start) = (Vec::new(), argument.start);
    for piece in argument.of(text).split_inclusive(is_filler) {
        let word = piece.trim_end_matches(is_filler);
        if !word.is_empty() {
            words.push(Span::new(start, start + word.len()));
        }
        start += piece.len();
    }
    words
}
