//! Canonical style for a whole file.

use super::split::Role;
use super::{Analysis, Kind, Section};
use crate::puzzle::{View, rules};
use crate::syntax::{directive, title};
use crate::text::{Edit, Span, lines, puzzle_lines};

impl Analysis {
    /// Whether anything that runs unasked may edit this file.
    pub(super) fn may_be_rewritten(&self) -> bool {
        match self.kind {
            Kind::Text => !self.sections.iter().any(Section::is_imported),
            Kind::Markdown(_) => true,
            _ => false,
        }
    }

    /// The edits that format every puzzle that can be read. The others are left as they are.
    pub fn formatting(&self) -> Vec<Edit> {
        if !self.may_be_rewritten() {
            return Vec::new();
        }
        let edits =
            Vec::from_iter((0..self.sections.len()).filter_map(|it| self.format_section(it)));
        if self.outgrows_limit(&edits) { Vec::new() } else { edits }
    }

    fn format_section(&self, index: usize) -> Option<Edit> {
        let section =
            Some(&self.sections[index]).filter(|it| !it.is_prose() && !it.is_imported())?;
        let text = section.text();
        // Without its indentation, a line of these would end the block.
        if matches!(self.kind, Kind::Markdown(_)) && (text.contains("```") || text.contains("~~~"))
        {
            return None;
        }
        let mut separator = lines(text, section.end_of_puzzle_lines()).next();
        let mut body = String::new();
        if section.role() == Role::Divider {
            // Below a line that cannot be read, `===` could make a heading of it.
            self.sections[index - 1].puzzle()?;
            separator = lines(text, 0).next();
        } else if section.extent().is_some() {
            body = self.formatted_puzzle(section)?;
        } else {
            body.extend(puzzle_lines(text).map(|line| title::formatted(text, &line) + "\n"));
        }
        let mut formatted =
            String::from(if text.starts_with('\u{feff}') { "\u{feff}" } else { "" });
        let body = body.trim_matches('\n');
        if !body.is_empty() {
            formatted += body;
            formatted += "\n";
        }
        if let Some(comment) = separator.and_then(|line| line.comment(text)) {
            formatted += &format!("=== {comment}\n");
        } else if separator.is_some()
            || self.sections.get(index + 1).is_some_and(|next| next.role() == Role::Puzzle)
        {
            formatted += "===\n";
        }
        let edit = changed_lines(text, &formatted.replace('\n', self.line_ending))?;
        let edit = directive::are_kept(text, std::slice::from_ref(&edit)).then_some(edit)?;
        self.place(section, &[Edit { text: edit.text.replace(self.line_ending, "\n"), ..edit }])
            .pop()
    }

    /// `None` where the text has two readings, since formatting would choose one.
    pub(super) fn formatted_puzzle(&self, section: &Section) -> Option<String> {
        let report = &section.parsed().parse.report;
        if report.has(rules::SIZE_OR_ROW) || report.has(rules::OTHER_READING) {
            return None;
        }
        let puzzle = section.puzzle()?;
        let compact = puzzle.formatted(false)?;
        if !self.config.spaced {
            return Some(compact);
        }
        // A puzzle stays compact if spaces would change its reading, as a first row `2 2` may.
        let spaced = puzzle.formatted(true)?;
        let read = |text: &str| {
            let section = Section::alone(section.language(), text.into());
            let lines = section.puzzle().map(|puzzle| puzzle.ascii(View::default()).lines);
            (lines, section.syntax_problems().len())
        };
        Some(if read(&spaced) == read(&compact) { spaced } else { compact })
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
