//! Canonical style for a whole file.

use super::{Analysis, Section};
use crate::puzzle::Puzzle;
use crate::syntax::title;
use crate::text::{Edit, Span, lines, puzzle_lines};

impl Analysis {
    /// The edits that format every puzzle that can be read. The others are left as they are.
    pub fn formatting(&self) -> Vec<Edit> {
        let edits: Vec<_> =
            self.sections.iter().filter_map(|section| self.format_section(section)).collect();
        if self.outgrows_limit(&edits) { Vec::new() } else { edits }
    }

    fn format_section(&self, section: &Section) -> Option<Edit> {
        if section.translation().is_some() {
            return self.format_foreign(section);
        }
        let text = section.text();
        let body = match section.extent() {
            Some(_) if self.is_imported() => return None,
            Some(_) if self.config.spaced => self.spaced(section.puzzle()?),
            Some(_) => section.puzzle()?.formatted(),
            None => puzzle_lines(text).map(|line| title::formatted(text, &line) + "\n").collect(),
        };
        let mut formatted =
            String::from(if text.starts_with('\u{feff}') { "\u{feff}" } else { "" });
        let body = body.trim_matches('\n');
        if !body.is_empty() {
            formatted += body;
            formatted += "\n";
        }
        if let Some(separator) = lines(text, section.end_of_puzzle_lines()).next() {
            formatted += &separator
                .comment(text)
                .map_or("===\n".into(), |comment| format!("=== {comment}\n"));
        }
        let edit = changed_lines(text, &formatted.replace('\n', self.line_ending))?;
        Some(Edit { span: edit.span.shifted(section.start), ..edit })
    }

    /// A puzzle stays compact if spaces would change its reading, as a first row `2 2` may.
    fn spaced(&self, puzzle: &dyn Puzzle) -> String {
        let compact = puzzle.formatted();
        let Some(spaced) = puzzle.spaced() else { return compact };
        let read = |text: &str| {
            let section = Section::alone(self.language, text.into());
            (section.puzzle().map(Puzzle::formatted), section.syntax_problems().len())
        };
        if read(&spaced) == read(&compact) { spaced } else { compact }
    }
}

/// One edit from the first line that differs to the last, so that cursors elsewhere stay put.
fn changed_lines(old: &str, new: &str) -> Option<Edit> {
    if old == new {
        return None;
    }
    let same = |(a, b): (&str, &str)| (a == b).then_some(a.len());
    let split = |text| str::split_inclusive(text, '\n');
    let head: usize = split(old).zip(split(new)).map_while(same).sum();
    let tail: usize =
        split(&old[head..]).rev().zip(split(&new[head..]).rev()).map_while(same).sum();
    Some(Edit::replace(Span::new(head, old.len() - tail), &new[head..new.len() - tail]))
}
