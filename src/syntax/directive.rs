//! Comment lines such as `// @game .1/#.`, which speak to us and not to the reader.

use crate::puzzle::{Diagnostic, DirectiveInfo, Error, Fix, Report, rules};
use crate::text::{self, Edit, Line, Span, is_filler, is_space, list, puzzle_lines, quoted};

pub const ALLOW: DirectiveInfo = DirectiveInfo {
    name: "allow",
    description: "Turns off the diagnostics with these codes for the puzzle below.",
    choices: &[],
};

#[derive(Clone, Copy)]
pub struct Directive {
    line: Line,
    /// Without its `@`.
    pub name: Span,
    /// The rest of the line, up to its note.
    pub argument: Span,
    /// Where a second `//` starts a note.
    note: Option<usize>,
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
        let note = words.find("//").map(|at| start + at);
        let words = text[start..note.unwrap_or(end)].trim_end_matches(is_filler);
        let name = Span::new(start, start + words.find(is_space).unwrap_or(words.len()));
        let argument = Span::new(name.end, start + words.len()).trimmed(text);
        Some(Self { line, name, argument, note })
    }

    /// From its `@` to its end.
    pub fn span(&self) -> Span {
        Span::new(self.name.start - 1, self.argument.end)
    }

    /// Deletes its line, but for a note.
    pub fn removal(&self, text: &str) -> Edit {
        if let Some(note) = self.note {
            return Edit::delete(Span::new(self.line.code.end, note));
        }
        Edit::delete(Span::new(self.line.span.after_bom(text).start, self.line.next))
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

/// Whether edits make no new directive, as a title such as `@rules modern` would become.
pub fn are_kept(text: &str, edits: &[Edit]) -> bool {
    !text.contains('@') || all(text).len() == all(&text::apply(text, edits)).len()
}

pub fn named(text: &str, name: &str) -> Vec<Directive> {
    let mut directives = all(text);
    directives.retain(|directive| directive.name.of(text) == name);
    directives
}

/// A language's own, and the one that all have.
pub fn known(own: &[DirectiveInfo]) -> impl Iterator<Item = &DirectiveInfo> {
    [&ALLOW].into_iter().chain(own)
}

/// Fails if one of a language's own directives is misspelt, since the puzzle was meant as another.
pub fn check_spelling(text: &str, own: &[DirectiveInfo]) -> Result<(), Error> {
    for directive in all(text) {
        let name = directive.name.of(text);
        if let Some(meant) = misspelt(name, own) {
            let shown = quoted(&format!("@{name}"));
            return Err(Error::new(format!(
                "{shown} cannot be read: write `@{meant}`, or take the `@` away"
            )));
        }
    }
    Ok(())
}

fn misspelt(name: &str, own: &[DirectiveInfo]) -> Option<&'static str> {
    let word = name.split(|c: char| !c.is_alphabetic()).next()?.to_lowercase();
    // With another first letter, it is more likely a word of its own, such as `@name`.
    let is_near = |known: &&str| {
        word.starts_with(&known[..1]) && strsim::damerau_levenshtein(&word, known) <= 1
    };
    own.iter().map(|it| it.name).find(is_near).filter(|&known| known != name)
}

/// Warns of each directive that is not known, or that is not above the puzzle at `extent`.
pub fn check(text: &str, own: &[DirectiveInfo], extent: Option<Span>, report: &mut Report) {
    for directive in all(text) {
        let name = directive.name.of(text);
        let shown = quoted(&format!("@{name}"));
        if known(own).all(|it| it.name != name) {
            let names = known(own).map(|it| format!("`@{}`", it.name));
            let message = format!(
                "{shown} is not a directive, so this line has no effect: this kind of file has {}",
                list(names, "and")
            );
            let at_sign = Span::new(directive.name.start - 1, directive.name.start);
            let meant =
                if name.chars().all(char::is_alphabetic) { misspelt(name, own) } else { None };
            let respell = |meant| {
                Fix::new(format!("Change it to `@{meant}`"), [Edit::replace(directive.name, meant)])
            };
            let problem = Diagnostic::new(rules::BAD_DIRECTIVE, directive.span(), message)
                .fixes(meant.map(respell));
            report.push(problem.fix("Make it a plain comment", [Edit::delete(at_sign)]));
        } else if extent.is_none_or(|extent| extent.start < directive.name.start) {
            let mut problem = directive.problem(text, format!("{shown} belongs above a puzzle"));
            if extent.is_some_and(|extent| directive.name.start < extent.end) {
                let separator = Edit::insert(directive.line.span.start, "===\n");
                problem
                    .fixes
                    .insert(0, Fix::new("Start a new puzzle here with `===`", [separator]));
            }
            report.push(problem);
        }
    }
}
