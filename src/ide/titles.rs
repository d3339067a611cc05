//! Finding a puzzle by its title.

use crate::analysis::Analysis;
use crate::text::Span;

const MAX_IN_A_FILE: usize = 20_000;
const MAX_LENGTH: usize = 200;

pub struct Title {
    pub name: String,
    /// Its puzzle's.
    pub span: Span,
}

/// A title matches if it holds every word, in either letter case.
pub struct Query {
    words: Vec<String>,
}

impl Query {
    pub fn new(text: &str) -> Self {
        Self { words: text.split_whitespace().map(str::to_lowercase).collect() }
    }

    pub fn matches(&self, title: &str) -> bool {
        let title = title.to_lowercase();
        self.words.iter().all(|word| title.contains(word))
    }
}

pub fn of_file(analysis: &Analysis) -> Vec<Title> {
    let mut titles = Vec::new();
    for section in &analysis.sections {
        if titles.len() == MAX_IN_A_FILE {
            break;
        }
        if let (Some(title), Some(extent)) = (section.title(), section.extent()) {
            let name = title.chars().take(MAX_LENGTH).collect();
            titles.push(Title { name, span: extent.shifted(section.start) });
        }
    }
    titles
}
