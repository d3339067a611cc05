//! The puzzles. They know nothing of LSP, files or each other.

pub mod chest;
pub mod ohno;
#[cfg(test)]
mod toy;
mod vox;

use crate::puzzle::Language;

pub const LANGUAGES: &[&Language] = &[
    &chest::LANGUAGE,
    &ohno::LANGUAGE,
    &vox::LANGUAGE,
    #[cfg(test)]
    &toy::LANGUAGE,
];

/// The language with this name or extension, in either letter case.
pub fn language(name: &str) -> Option<&'static Language> {
    LANGUAGES.iter().copied().find(|language| language.name.eq_ignore_ascii_case(name))
}

/// Every language's export formats, each once.
pub fn formats() -> Vec<&'static str> {
    unique(LANGUAGES.iter().flat_map(|language| language.format_names()))
}

/// Every language's actions and starters, each once.
pub fn action_ids() -> Vec<&'static str> {
    unique(LANGUAGES.iter().flat_map(|language| language.action_ids()))
}

fn unique(names: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut unique = Vec::new();
    for name in names {
        if !unique.contains(&name) {
            unique.push(name);
        }
    }
    unique
}

#[cfg(test)]
mod tests {
    use super::LANGUAGES;
    use crate::puzzle::{Rule, rules};

    #[test]
    fn the_rules_page_lists_the_tables() {
        let own = LANGUAGES
            .iter()
            .filter(|language| language.name != "toy")
            .flat_map(|language| language.rules);
        let row = |Rule { code, severity, when, fixes }: &Rule| {
            format!("| `{code}` | {} | {when} | {fixes} |", severity.name())
        };
        let rows: Vec<_> = rules::ALL.iter().chain(own).copied().map(row).collect();
        let page = include_str!("../../docs/rules.md");
        let listed: Vec<_> = page.lines().filter(|line| line.starts_with("| `")).collect();
        assert!(listed == rows, "docs/rules.md should list:\n{}", rows.join("\n"));
    }
}
