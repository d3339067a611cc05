//! Titles and Markdown fences, which people leave around a puzzle when they paste it.

use crate::puzzle::{Diagnostic, Fix, Report, rules};
use crate::text::{Edit, Line, Span, is_filler, lines, quoted};

pub fn is_fence(content: &str) -> bool {
    content.starts_with("```") || content.starts_with("~~~")
}

/// Takes the titles and fences off both ends of `lines`, and reports them.
///
/// Where every line reads as prose there is no puzzle for it to be the title of, so it is left to
/// be reported as one, unless it is a single line that `===` underlines.
pub fn peel<'a>(
    text: &str,
    lines: &'a [Line],
    is_title: impl Fn(&Line) -> bool,
    report: &mut Report,
) -> &'a [Line] {
    let fence = |line: &Line| is_fence(line.content.of(text));
    let has_puzzle = lines.iter().any(|line| !fence(line) && !is_title(line));
    let titles_allowed = has_puzzle || is_underlined_heading(text, lines);
    let around = |line: &&Line| fence(line) || titles_allowed && is_title(line);
    let (above, rest) = lines.split_at(lines.iter().take_while(around).count());
    let (puzzle, below) = rest.split_at(rest.len() - rest.iter().rev().take_while(around).count());
    for line in above.iter().chain(below) {
        report.add(rules::TITLE_LINE, |rule| {
            if fence(line) {
                Diagnostic::new(rule, line.content, "This Markdown fence is not part of the puzzle")
                    .fixes(
                        [Fix::new("Remove the fence", [Edit::delete(line.removal(text))]).safe()],
                    )
            } else {
                let title = quoted(line.content.of(text));
                let message = format!("{title} is read as a title, not as part of the puzzle");
                Diagnostic::new(rule, line.content, message).fixes([Fix::new(
                    "Make the title a comment",
                    [comment_out(text, line)],
                )
                .safe()])
            }
        });
    }
    puzzle
}

fn is_underlined_heading(text: &str, content: &[Line]) -> bool {
    let mut prose = content.iter().filter(|line| !is_fence(line.content.of(text)));
    let (Some(heading), None) = (prose.next(), prose.next()) else { return false };
    lines(text, heading.next).next().is_some_and(|line| line.is_separator(text))
}

/// It goes before any tab, which could read as a row of empty fields.
pub fn comment_out(text: &str, line: &Line) -> Edit {
    let tab = text[line.code.start..line.content.start].find('\t');
    Edit::insert(tab.map_or(line.content.start, |at| line.code.start + at), "// ")
}

/// Fixes a note that starts at `offset` without its `//`, or with Python's `#`.
pub fn comment_out_rest(text: &str, offset: usize) -> Fix {
    let marker = if text[offset..].starts_with("# ") { 2 } else { 0 };
    let edit = Edit::replace(Span::new(offset, offset + marker), "// ");
    Fix::new("Make the rest of the line a comment", [edit])
}

/// A line that is not part of the puzzle, as the formatter writes it. A title becomes a comment,
/// since beside the puzzle's new layout it might no longer read as a title.
pub fn formatted(text: &str, line: &Line) -> String {
    if line.content.of(text).chars().all(is_filler) {
        return line.comment(text).unwrap_or("").into();
    }
    let whole = line.span.of(text).trim_start_matches([' ', '\t', '\u{feff}']);
    let whole = if line.has_comment() { whole } else { whole.trim_ascii_end() };
    if is_fence(line.content.of(text)) { whole.into() } else { format!("// {whole}") }
}
