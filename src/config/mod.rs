//! What a project asks of its puzzle files, as `puzzle-lsp.toml` says. A host finds the file.

mod parse;
mod source;
#[cfg(test)]
mod tests;

use std::path::Path;

use globset::GlobSet;
pub use parse::{Mistake, rule_named};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
pub use source::Source;

use crate::puzzle::{Rule, Severity};
use crate::puzzles::LANGUAGES;

pub const FILE_NAME: &str = "puzzle-lsp.toml";
/// Like `exclude`, these say what a walk of the folders leaves out.
pub const IGNORE_FILES: [&str; 2] = [".gitignore", ".ignore"];

/// The default changes nothing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Config {
    /// By code. `None` turns a rule off.
    severities: FxHashMap<String, Option<Severity>>,
    /// A worker is told which file to check, so it has no use for this.
    #[serde(skip)]
    exclude: GlobSet,
    /// The formatter writes a space between cells.
    pub spaced: bool,
}

/// Configs are alike if they treat an open file alike, which `exclude` has no say in.
impl PartialEq for Config {
    fn eq(&self, other: &Self) -> bool {
        self.severities == other.severities && self.spaced == other.spaced
    }
}

impl Config {
    /// `None` if the rule is off.
    pub fn severity(&self, rule: &Rule) -> Option<Severity> {
        self.severities.get(rule.code).copied().unwrap_or(Some(rule.severity))
    }

    pub fn set(&mut self, rule: &Rule, severity: Option<Severity>) {
        self.severities.insert(rule.code.into(), severity);
    }

    /// Whether a hint counts for more here, so that a search must not leave hints out.
    pub fn raises_a_hint(&self) -> bool {
        LANGUAGES.iter().flat_map(|language| language.rules).any(|rule| {
            rule.severity == Severity::Hint
                && self.severity(rule).is_some_and(|severity| severity != Severity::Hint)
        })
    }

    /// Whether a pattern names this very file or folder, by its path from the config's folder.
    pub fn excludes(&self, path: &Path) -> bool {
        self.exclude.is_match(path)
    }
}
