//! Sections that another program wrote. Such a section's puzzle is read from its translation, so
//! the puzzle's spans and edits are those of the translation until they are placed in the file.

use std::sync::Arc;

use super::{Analysis, Section};
use crate::import::{Conversion, Origin, Translation, describe_unreadable};
use crate::puzzle::{Diagnostic, Language, Parse, Report, Severity, rules};
use crate::text::{self, Edit, Span, lines};

/// A longer pack is read only as it is needed, so a list of puzzles inside it is not split.
const MAX_SECTIONS_SPLIT: usize = 16;
const MIN_SLOW_TO_CONVERT: usize = 16 << 10;
const MAX_PROBLEMS_OF_A_SLIP: usize = 3;
const REWRITE: &str = "Rewrite it as puzzle text";

/// Reads a section as our text, or else as another program's.
pub(super) fn read(language: &Language, text: &Arc<str>) -> Parse {
    let mut reading = language.read_section(text);
    if !reading.report.has_errors() || is_being_typed(language, text, &reading.report) {
        return reading;
    }
    let Some(conversion) = (language.importer.convert)(text, &reading.report) else {
        return summarized(language, text, reading);
    };
    let conversion = Arc::new(conversion);
    if conversion.puzzles.len() == 1 {
        return translated(language, &conversion, 0);
    }
    let rewritten = String::from_iter(conversion.puzzles.iter().map(|puzzle| &*puzzle.text));
    let warning = warning(&conversion, first_line(text, conversion.puzzles[0].extent.start));
    reading.report.push(warning.fix(REWRITE, [Edit::replace(Span::new(0, text.len()), rewritten)]));
    Parse { origin: Origin::Several(conversion), ..reading }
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
    problems.len() <= MAX_PROBLEMS_OF_A_SLIP && problems.iter().all(is_slip)
}

pub(super) fn translated(language: &Language, conversion: &Arc<Conversion>, index: usize) -> Parse {
    let translation = &conversion.puzzles[index];
    let mut reading = language.read_section(&translation.text);
    if reading.report.has_errors() {
        reading = summarized(language, &translation.text, reading);
    }
    if index == 0 {
        let row = first_line(&translation.text, translation.text_offset(translation.extent.start));
        // Placing any edit rewrites the section, so this one need not change anything.
        reading.report.push(warning(conversion, row).fix(REWRITE, [Edit::insert(0, "")]));
    }
    let origin = Origin::Translated { conversion: Arc::clone(conversion), index };
    Parse { extent: Some(translation.extent), origin, ..reading }
}

fn warning(conversion: &Conversion, span: Span) -> Diagnostic {
    let message =
        format!("This is read as {}. An edit rewrites it as puzzle text", conversion.format);
    Diagnostic::new(rules::FOREIGN_FORMAT, span, message)
}

fn first_line(text: &str, start: usize) -> Span {
    lines(text, start).next().map_or(Span::at(start), |line| line.content)
}

/// The reading with one problem in place of its errors, if one says more than they do.
fn summarized(language: &Language, text: &str, reading: Parse) -> Parse {
    let importer = &language.importer;
    let problems = reading.report.clone().finish();
    let Some(problem) = (importer.summarize)(text, &reading.report)
        .or_else(|| describe_unreadable(text, &problems, language.noun, importer.count_strange))
    else {
        return reading;
    };
    // A draft is worth showing only where a fix can make it whole.
    let puzzle = if problem.fixes.is_empty() { None } else { reading.puzzle };
    let mut report = Report::default();
    report.push(problem);
    Parse { report, puzzle, ..reading }
}

/// Gives each puzzle of another program's list a section of its own.
pub(super) fn split(sections: Vec<Section>, file: &str) -> Vec<Section> {
    if sections.len() > MAX_SECTIONS_SPLIT {
        return sections;
    }
    let mut all = Vec::with_capacity(sections.len());
    for section in sections {
        let Origin::Several(conversion) = &section.reading().origin else {
            all.push(section);
            continue;
        };
        for index in 0..conversion.puzzles.len() {
            all.push(section.part(file, conversion, index));
        }
    }
    all
}

impl Section {
    /// The text that its puzzle was read from, if that is not its own.
    pub fn translation(&self) -> Option<&Translation> {
        let Origin::Translated { conversion, index } = &self.reading().origin else { return None };
        Some(&conversion.puzzles[*index])
    }

    /// The text that its puzzle's spans are in.
    pub fn puzzle_text(&self) -> &str {
        self.translation().map_or(self.text(), |translation| &translation.text)
    }

    /// Where a span of its puzzle is in its own text.
    pub fn to_own(&self, span: Span) -> Span {
        self.translation().map_or(span, |translation| translation.to_source(span))
    }

    /// Where a span of its own text is for its puzzle.
    pub fn to_puzzle(&self, span: Span) -> Span {
        self.translation().map_or(span, |translation| translation.to_text(span))
    }

    /// Where a cursor in its own text is for its puzzle.
    pub fn puzzle_offset(&self, offset: usize) -> usize {
        self.translation().map_or(offset, |translation| translation.text_offset(offset))
    }

    /// Its puzzle's diagnostics as its own. Advice on setting can wait until it is our text.
    pub(super) fn relocated(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        if let Some(translation) = self.translation() {
            diagnostics.retain(|diagnostic| diagnostic.rule.severity != Severity::Hint);
            for diagnostic in &mut diagnostics {
                translation.relocate(diagnostic);
            }
        }
        diagnostics
    }

    /// Whether another program's list holds its puzzle and others.
    pub(super) fn is_part(&self) -> bool {
        matches!(&self.reading().origin, Origin::Translated { conversion, .. } if conversion.puzzles.len() > 1)
    }
}

impl Analysis {
    /// The edit that rewrites a foreign section as our text, with these edits of its puzzle. One
    /// puzzle of a list cannot be rewritten without the others.
    pub(super) fn rewrite(&self, section: &Section, edits: &[Edit]) -> Option<Edit> {
        let Origin::Translated { conversion, index } = &section.reading().origin else {
            return None;
        };
        let mut text = String::new();
        for (other, puzzle) in conversion.puzzles.iter().enumerate() {
            text += &text::apply(&puzzle.text, if other == *index { edits } else { &[] });
        }
        let start = section.start - conversion.puzzles[*index].source.start;
        Some(
            self.replacement(
                Span::new(start, start + conversion.puzzles.last()?.source.end),
                &text,
            ),
        )
    }

    /// Like [`Self::place`], for a caller that places edits for every puzzle of the file.
    pub fn place_with_others(&self, section: &Section, edits: &[Edit]) -> Vec<Edit> {
        if !section.is_part() {
            return self.place(section, edits);
        }
        let whole = Span::new(0, section.text().len()).shifted(section.start);
        vec![self.replacement(whole, &text::apply(section.puzzle_text(), edits))]
    }

    /// The edit that formats a foreign section. It stays as it is unless some puzzle can be read.
    pub(super) fn format_foreign(&self, section: &Section) -> Option<Edit> {
        let Origin::Translated { conversion, index: 0 } = &section.reading().origin else {
            return None;
        };
        let parts = &self.sections[self.index_at(section.start)..][..conversion.puzzles.len()];
        parts.iter().find(|part| part.puzzle().is_some())?;
        self.rewrite(section, &[])
    }

    fn replacement(&self, span: Span, text: &str) -> Edit {
        let kept = span.of(&self.text).trim_start_matches('\u{feff}');
        Edit::replace(
            Span::new(span.end - kept.len(), span.end),
            text.replace('\n', self.line_ending),
        )
    }
}
