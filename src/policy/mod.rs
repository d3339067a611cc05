//! What a project asks of its puzzle files, as `puzzle-lsp.toml` says. A host finds the file.

mod parse;
#[cfg(test)]
mod tests;

use std::path::Path;

use globset::GlobSet;
pub use parse::{Mistake, rule_named};
use rustc_hash::FxHashMap;

use crate::language::{Language, Rule, Severity};

pub const FILE_NAME: &str = "puzzle-lsp.toml";

/// The default changes nothing.
#[derive(Clone, Default)]
pub struct Policy {
    /// By code. `None` turns a rule off.
    severities: FxHashMap<&'static str, Option<Severity>>,
    exclude: GlobSet,
    /// The formatter writes a space between cells.
    pub spaced: bool,
}

/// Policies are alike if they treat an open file alike, which `exclude` has no say in.
impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        self.severities == other.severities && self.spaced == other.spaced
    }
}

impl Policy {
    /// `None` if the rule is off.
    pub fn severity(&self, rule: &Rule) -> Option<Severity> {
        self.severities.get(rule.code).copied().unwrap_or(Some(rule.severity))
    }

    pub fn set(&mut self, rule: &Rule, severity: Option<Severity>) {
        self.severities.insert(rule.code, severity);
    }

    /// Whether a hint counts for more here, so that a search must not leave hints out.
    pub fn raises_a_hint(&self, language: &Language) -> bool {
        language.all_rules().any(|rule| {
            rule.severity == Severity::Hint
                && self.severity(rule).is_some_and(|severity| severity != Severity::Hint)
        })
    }

    /// Whether a pattern names this very file or folder, by its path from the policy's folder.
    pub fn excludes(&self, path: &Path) -> bool {
        self.exclude.is_match(path)
    }
}
