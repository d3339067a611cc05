//! Comment lines such as `// @game .1/#.`, which speak to us and not to the reader.

use crate::puzzle::{Diagnostic, Fix, Report, rules};
use crate::text::{Edit, Line, Span, is_filler, is_space, list, puzzle_lines, quoted};

#[derive(Clone, Copy)]
pub struct Directive {
    line: Line,
    /// Without its `@`.
    pub name: Span,
    /// The rest of the line.
    pub argument: Span,
}

impl Directive {
    /// The directive that has this line to itself.
    pub fn on(text: &str, line: Line) -> Option<Self> {
        if !line.has_comment() || !line.content.of(text).chars().all(is_filler) {
            return None;
        }
        // A spreadsheet may put it in quotes, and follows it with empty fields.
        let comment = text[line.code.end..line.span.end].trim_end_matches(is_filler);
        let comment = comment.strip_suffix('"').unwrap_or(comment);
        let end = line.code.end + comment.len();
        let words = comment.trim_start_matches(['"', '/']).trim_start_matches(is_space);
        let words = words.strip_prefix('@')?;
        let start = end - words.len();
        let name = Span::new(start, start + words.find(is_space).unwrap_or(words.len()));
        let argument = Span::new(end - text[name.end..end].trim_start_matches(is_space).len(), end);
        Some(Self { line, name, argument })
    }

    /// From its `@` to its end.
    pub fn span(&self) -> Span {
        Span::new(self.name.start - 1, self.argument.end)
    }

    /// Deletes its whole line.
    pub fn removal(&self, text: &str) -> Edit {
        let line = self.line.span.of(text).trim_start_matches('\u{feff}');
        Edit::delete(Span::new(self.line.span.end - line.len(), self.line.next))
    }

    pub fn problem(&self, text: &str, message: impl Into<String>) -> Diagnostic {
        let fix = Fix::new("Remove this line", [self.removal(text)]);
        Diagnostic::new(rules::BAD_DIRECTIVE, self.span(), message).fixes([fix])
    }
}

/// A section's directives, in order.
pub fn all(text: &str) -> Vec<Directive> {
    // Nearly every section has none, and a long pack should not be split into lines twice.
    if !text.contains('@') {
        return Vec::new();
    }
    puzzle_lines(text).filter_map(|line| Directive::on(text, line)).collect()
}

pub fn named(text: &str, name: &str) -> Vec<Directive> {
    let mut directives = all(text);
    directives.retain(|directive| directive.name.of(text) == name);
    directives
}

/// Warns of each directive that is not `known`, or that is not above the puzzle at `extent`.
pub fn check(text: &str, known: &[&str], extent: Option<Span>, report: &mut Report) {
    for directive in all(text) {
        let name = directive.name.of(text);
        let shown = quoted(&format!("@{name}"));
        if !known.contains(&name) {
            let names = known.iter().map(|name| format!("`@{name}`"));
            let advice = match known {
                [] => String::new(),
                _ => format!(": this kind of file has {}", list(names, "and")),
            };
            let at_sign = Span::new(directive.name.start - 1, directive.name.start);
            let message = format!("{shown} is not a directive, so this line has no effect{advice}");
            let problem = Diagnostic::new(rules::BAD_DIRECTIVE, directive.span(), message);
            report.push(problem.fix("Make it a plain comment", [Edit::delete(at_sign)]));
        } else if extent.is_none_or(|extent| extent.start < directive.name.start) {
            report.push(directive.problem(text, format!("{shown} belongs above a puzzle")));
        }
    }
}
