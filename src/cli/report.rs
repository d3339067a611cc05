//! One diagnostic as text: for a person, a script, or GitHub.

use std::io;
use std::path::MAIN_SEPARATOR;
use std::sync::LazyLock;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

use super::args::ReportFormat;
use super::input::Input;
use super::{inert, shown};
use crate::analysis::Problem;
use crate::puzzle::{Diagnostic, Severity};
use crate::text::{LineCol, Span};

/// A longer excerpt would be slow to lay out and no help to read.
const MAX_EXCERPT: usize = 8 << 10;
const MAX_FIXES_SHOWN: usize = 3;

pub fn render(input: &Input, problem: Problem, format: ReportFormat) -> String {
    match format {
        ReportFormat::Human => snippet(input, problem).unwrap_or_else(|| line(input, problem)),
        ReportFormat::Json => json(input, problem),
        ReportFormat::Github => github(input, problem),
    }
}

/// `start` is where the diagnostic's section starts.
pub fn one_line(input: &Input, start: usize, diagnostic: &Diagnostic) -> String {
    line(input, Problem::plain(diagnostic, start))
}

fn line(input: &Input, problem: Problem) -> String {
    let Diagnostic { rule, message, .. } = problem.diagnostic;
    let LineCol { line, col } = input.locate(problem.span().start);
    let (path, severity) = (shown(&input.path), problem.severity.name());
    format!("{path}:{line}:{col}: {severity}[{}]: {message}", rule.code)
}

fn snippet(input: &Input, Problem { diagnostic, severity, start }: Problem) -> Option<String> {
    static RENDERER: LazyLock<Renderer> =
        LazyLock::new(|| match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => Renderer::plain(),
            _ => Renderer::styled(),
        });
    let text = &input.analysis.text;
    let primary = diagnostic.span.shifted(start);
    let labels =
        diagnostic.related.iter().map(|label| (label.span.shifted(start), label.message.as_str()));
    let around_all = labels.clone().fold(primary, |all, (span, _)| {
        Span::new(all.start.min(span.start), all.end.max(span.end))
    });
    let excerpt = whole_lines(text, around_all).or_else(|| whole_lines(text, primary))?;
    let within = |span: Span| span.start - excerpt.start..span.end - excerpt.start;

    // The renderer knows no line that ends in a lone CR.
    let source = excerpt.of(text).split("\r\n").map(|part| part.replace('\r', "\n"));
    let source = source.collect::<Vec<_>>().join("\r\n");
    // Nor does it replace the control characters past ASCII. This takes the same two bytes.
    let source = source.replace(|c: char| c.is_control() && !c.is_ascii(), "¿");
    let mut snippet = Snippet::source(source)
        .path(shown(&input.path))
        .line_start(input.locate(excerpt.start).line)
        .annotation(AnnotationKind::Primary.span(within(primary)));
    let mut last_message = "";
    for (span, message) in
        labels.filter(|(span, _)| excerpt.start <= span.start && span.end <= excerpt.end)
    {
        let kind =
            if diagnostic.shared { AnnotationKind::Primary } else { AnnotationKind::Context };
        let is_new = std::mem::replace(&mut last_message, message) != message && !diagnostic.shared;
        snippet = snippet.annotation(kind.span(within(span)).label(is_new.then_some(message)));
    }
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Information => Level::INFO,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let fixes = diagnostic.find_fixes();
    let fixes = fixes.iter().take(MAX_FIXES_SHOWN).map(|fix| Level::HELP.message(&fix.title));
    let group = level
        .primary_title(&diagnostic.message)
        .id(diagnostic.rule.code)
        .element(snippet)
        .elements(fixes);
    Some(RENDERER.render(&[group]) + "\n")
}

/// The lines that a span is on, unless they are empty or too long.
fn whole_lines(text: &str, span: Span) -> Option<Span> {
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let (before, after) = (&text.as_bytes()[..span.start], &text.as_bytes()[span.end..]);
    let left = before.iter().rev().take(MAX_EXCERPT).take_while(|byte| !is_break(byte)).count();
    let right = after.iter().take(MAX_EXCERPT).take_while(|byte| !is_break(byte)).count();
    Some(Span::new(span.start - left, span.end + right))
        .filter(|lines| (1..MAX_EXCERPT).contains(&lines.len()))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Place {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

impl Place {
    fn of(input: &Input, span: Span) -> Self {
        let (start, end) = (input.locate(span.start), input.locate(span.end));
        Self { line: start.line, column: start.col, end_line: end.line, end_column: end.col }
    }
}

fn json(input: &Input, Problem { diagnostic, severity, start }: Problem) -> String {
    #[derive(Serialize)]
    struct Record<'a> {
        path: &'a str,
        #[serde(flatten)]
        place: Place,
        severity: &'a str,
        code: &'a str,
        message: &'a str,
        related: Vec<Place>,
    }
    let record = Record {
        path: &input.path.to_string_lossy(),
        place: Place::of(input, diagnostic.span.shifted(start)),
        severity: severity.name(),
        code: diagnostic.rule.code,
        message: &diagnostic.message,
        related: diagnostic
            .related
            .iter()
            .map(|label| Place::of(input, label.span.shifted(start)))
            .collect(),
    };
    let json = serde_json::to_string(&record).expect("strings and numbers serialize");
    // JSON lets the control characters from DEL on stand as they are.
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c.is_control() { escaped += &format!("\\u{:04x}", c as u32) } else { escaped.push(c) }
    }
    escaped
}

fn github(input: &Input, Problem { diagnostic, severity, start }: Problem) -> String {
    let Diagnostic { rule, span, message, .. } = diagnostic;
    let data =
        |text: &str| inert(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
    let path = input.path_in_repository().to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let file = data(&path).replace(':', "%3A").replace(',', "%2C");
    let level = match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Information | Severity::Hint => "notice",
    };
    let Place { line, column, end_line, end_column } = Place::of(input, span.shifted(start));
    // GitHub takes columns only within one line.
    let columns = if line == end_line {
        format!(",col={column},endColumn={end_column}")
    } else {
        String::new()
    };
    format!(
        "::{level} file={file},line={line}{columns},endLine={end_line},title={}::{}",
        rule.code,
        data(message)
    )
}
