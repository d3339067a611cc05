//! Text in, text out: what each feature makes of a file.

pub mod diagnostics;
mod edits;
pub mod import;
mod properties;
mod read_back;
mod reshaping;
mod reuse;
pub mod styles;

use super::Analysis;
use crate::puzzle::{Budget, Depth, Mode, Options};
use crate::testing::analysis;
use crate::text::{self, ColumnUnit, LineIndex};

fn investigated(language: &str, text: &str) -> Analysis {
    let analysis = analysis(language, text);
    for section in &analysis.sections {
        section.investigate(Depth::Everything, &Budget::unlimited());
    }
    analysis
}

/// Each diagnostic but the hints, as `line:column code`.
fn problems(language: &str, text: &str) -> Vec<String> {
    let (analysis, index) = (investigated(language, text), LineIndex::new(text, ColumnUnit::Char));
    let mut problems = Vec::new();
    for section in &analysis.sections {
        for problem in section
            .diagnostics(Mode::Author)
            .iter()
            .filter(|problem| problem.rule.code != "ohno-redundant")
        {
            let at = index.line_col(section.start + problem.span.start);
            problems.push(format!("{}:{} {}", at.line + 1, at.col + 1, problem.rule.code));
        }
    }
    problems
}

/// The text after the first quick fix whose title starts so.
fn fixed(language: &str, text: &str, title: &str) -> String {
    let analysis = investigated(language, text);
    for section in &analysis.sections {
        let problems = section.diagnostics(Mode::Author);
        if let Some(fix) = problems
            .iter()
            .flat_map(|problem| problem.find_fixes())
            .find(|fix| fix.title.starts_with(title))
        {
            return text::apply(text, &analysis.place(section, &fix.edits().unwrap()));
        }
    }
    panic!("no fix {title:?} for {text:?}");
}

/// The text after an action at its end.
fn performed(analysis: &Analysis, action: &str) -> String {
    let options = Options::default().with("size", 2);
    let (section, outcome) =
        analysis.perform(analysis.text.len(), action, &options, &Budget::unlimited).unwrap();
    text::apply(&analysis.text, &analysis.place(section, &outcome.edits))
}
