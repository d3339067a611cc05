//! Completion and hover in a `// @…` line.

use crate::analysis::{Analysis, Section};
use crate::puzzle::Hover;
use crate::syntax::directive::{self, Directive};
use crate::text::{Span, is_filler, puzzle_lines, sentence};

/// The words that may stand in one place.
pub struct Completions {
    /// The word that is there now, which may be empty.
    pub span: Span,
    pub words: Vec<Word>,
}

pub struct Word {
    pub text: &'static str,
    pub description: String,
}

pub fn completions(analysis: &Analysis, offset: usize) -> Option<Completions> {
    let section = analysis.editable_at(offset).ok()?;
    let Completions { span, words } = in_section(section, offset - section.start)?;
    Some(Completions { span: span.shifted(section.start), words })
}

pub fn hover(analysis: &Analysis, offset: usize) -> Option<Hover> {
    let Completions { span, words } = completions(analysis, offset)?;
    let word =
        words.into_iter().find(|word| word.text.eq_ignore_ascii_case(span.of(&analysis.text)))?;
    Some(Hover { cell: Some(span), paragraphs: vec![word.description], drawing: None })
}

fn in_section(section: &Section, offset: usize) -> Option<Completions> {
    let (text, language) = (section.text(), section.language());
    if !text.get(..offset)?.contains('@') {
        return None;
    }
    let line = puzzle_lines(text).find(|line| line.span.touches(Span::at(offset)))?;
    let name = Directive::on(text, line)?.name;
    let mut known = directive::known(language.directives);
    if name.touches(Span::at(offset)) {
        let words = known.map(|it| Word { text: it.name, description: it.description.into() });
        return Some(Completions { span: name, words: words.collect() });
    }
    let before = text.get(name.end..offset).filter(|before| !before.contains("//"))?;
    let start = name.end + before.trim_end_matches(|c| !is_filler(c)).len();
    let after = &text[offset..line.span.end];
    let span = Span::new(start, offset + after.find(is_filler).unwrap_or(after.len()));
    let mut words = Vec::new();
    if name.of(text) == directive::ALLOW.name {
        words.extend(
            language
                .all_rules()
                .map(|rule| Word { text: rule.code, description: rule.when.into() }),
        );
    }
    for choice in known.find(|it| it.name == name.of(text))?.choices {
        let description = [choice.label].into_iter().chain(choice.description);
        words.push(Word {
            text: choice.value,
            description: sentence(&Vec::from_iter(description).join(": ")),
        });
    }
    Some(Completions { span, words })
}
