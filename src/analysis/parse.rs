//! Parsing one section: as our text, or else as another program's.

use std::sync::Arc;

use crate::import::describe_unreadable;
use crate::puzzle::{
    Conversion, Converted, Diagnostic, IMPORT, Language, Parse, Puzzle, Report, Severity, rules,
};
use crate::syntax::{allow, directive};
use crate::text::{Edit, Span, lines};

const MIN_SLOW_TO_CONVERT: usize = 16 << 10;
const MAX_ERRORS_OF_A_SLIP: usize = 3;

#[derive(Default)]
pub struct Parsed {
    /// Of an imported section, its spans are those of the converted text.
    pub parse: Parse,
    pub import: Option<Import>,
}

/// What a section in another program's format holds.
pub struct Import {
    pub conversion: Arc<Conversion>,
    /// Which puzzle was parsed. `None` for a list that has not been split into its puzzles.
    index: Option<usize>,
    /// The `foreign-format` warning, which the first puzzle has.
    pub warning: Option<Diagnostic>,
}

impl Parsed {
    pub fn new(language: &Language, text: &Arc<str>, older: Option<&dyn Puzzle>) -> Self {
        let parse = parse(language, text, older);
        if !parse.report.has_errors() || is_being_typed(language, text, &parse.report) {
            return parse.into();
        }
        let Some(conversion) = (language.importer.convert)(text, &parse.report) else {
            return summarized(language, text, parse).into();
        };
        let conversion = Arc::new(conversion);
        if conversion.puzzles.len() == 1 {
            return Self::converted(language, text, conversion, 0);
        }
        let warning = Some(warning(&conversion, text));
        Self { parse, import: Some(Import { conversion, index: None, warning }) }
    }

    /// One puzzle of what `source` converts to.
    pub fn converted(
        language: &Language,
        source: &str,
        conversion: Arc<Conversion>,
        index: usize,
    ) -> Self {
        let text = &conversion.puzzles[index].text;
        let mut parse = parse(language, text, None);
        if parse.report.has_errors() {
            parse = summarized(language, text, parse);
        }
        let warning = (index == 0).then(|| warning(&conversion, source));
        Self { parse, import: Some(Import { conversion, index: Some(index), warning }) }
    }

    pub fn converted_puzzle(&self) -> Option<&Converted> {
        let import = self.import.as_ref()?;
        Some(&import.conversion.puzzles[import.index?])
    }

    /// The diagnostics of a report, as those of the section's own `text`. An imported puzzle has
    /// them on its first line, each with its cell's place, and without fixes.
    pub fn diagnostics(&self, text: &str, report: Report) -> Vec<Diagnostic> {
        let Some(import) = &self.import else { return report.finish() };
        let mut diagnostics = Vec::from_iter(import.warning.clone());
        let Some(converted) = self.converted_puzzle() else {
            diagnostics.extend(report.finish());
            return diagnostics;
        };
        let span = first_line(text, converted.extent.start);
        let cells = self.parse.puzzle.as_deref().and_then(Puzzle::cells);
        for diagnostic in
            report.finish().into_iter().filter(|it| it.rule.severity != Severity::Hint)
        {
            let message = match cells.map(|cells| cells.written(diagnostic.span)).as_deref() {
                Some([_, ..]) if diagnostic.span.len() <= 3 => {
                    let place = cells.and_then(|cells| cells.nearest(diagnostic.span.start));
                    format!("At {}: {}", place.expect("a cell is there"), diagnostic.message)
                }
                _ => diagnostic.message,
            };
            diagnostics.push(Diagnostic::new(diagnostic.rule, span, message));
        }
        diagnostics
    }
}

impl From<Parse> for Parsed {
    fn from(parse: Parse) -> Self {
        Self { parse, import: None }
    }
}

fn parse(language: &Language, text: &Arc<str>, older: Option<&dyn Puzzle>) -> Parse {
    let mut parse = language.tables.parse(text, older);
    directive::check(text, language.directives, parse.extent, &mut parse.report);
    allow::check(text, language.all_rules(), &mut parse.report);
    parse
}

/// Whether a long text has only such errors as a keystroke makes, which should not have to wait
/// for a converter. A first line that is a number may count several puzzles.
fn is_being_typed(language: &Language, text: &str, report: &Report) -> bool {
    if text.len() < MIN_SLOW_TO_CONVERT || first_line(text, 0).of(text).parse::<u16>().is_ok() {
        return false;
    }
    let is_slip = |problem: &Diagnostic| {
        let is_one_key =
            problem.span.len() == 1 && problem.span.of(text).starts_with(char::is_alphanumeric);
        !problem.is_error()
            || problem.rule == language.row_length_rule
            || is_one_key && problem.related.is_empty()
    };
    let problems = report.clone().finish();
    problems.len() <= MAX_ERRORS_OF_A_SLIP && problems.iter().all(is_slip)
}

/// Its fix converts all of `source`, which may hold several puzzles.
fn warning(conversion: &Conversion, source: &str) -> Diagnostic {
    let message = format!("This is read as {}. To edit it, import it first", conversion.format);
    let converted = String::from_iter(conversion.puzzles.iter().map(|puzzle| &*puzzle.text));
    let span = first_line(source, conversion.puzzles[0].extent.start);
    Diagnostic::new(rules::FOREIGN_FORMAT, span, message)
        .fix(IMPORT.title, [Edit::replace(Span::new(0, source.len()).after_bom(source), converted)])
}

fn first_line(text: &str, start: usize) -> Span {
    lines(text, start).next().map_or(Span::at(start), |line| line.content)
}

/// The parse with one diagnostic in place of its errors, if one says more than they do.
fn summarized(language: &Language, text: &str, parse: Parse) -> Parse {
    let importer = &language.importer;
    let errors = parse.report.clone().finish();
    let Some(summary) = (importer.summarize)(text, &parse.report)
        .or_else(|| describe_unreadable(text, &errors, language.noun, importer.count_strange))
    else {
        return parse;
    };
    // A draft is worth showing only where a fix can make it whole.
    let puzzle = if summary.fixes.is_empty() { None } else { parse.puzzle };
    Parse { report: summary.into(), puzzle, ..parse }
}
