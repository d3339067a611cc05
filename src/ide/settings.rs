//! The `puzzleLsp` settings.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use crate::puzzle::Mode;
use crate::puzzles;

pub const SECTION: &str = "puzzleLsp";

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub mode: Mode,
    pub timeout: Duration,
    /// The languages whose inlay preview is off.
    pub hidden_previews: BTreeSet<&'static str>,
    pub overflow: Overflow,
    pub code_lens: bool,
}

/// What becomes of the rows of a drawing that have no line to stand beside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Overflow {
    Count,
    Newlines,
    Client,
}

/// What an editor has sent, by dotted name. It may nest the names, and put [`SECTION`] first.
#[derive(Default)]
pub struct Given(Vec<(String, Value)>);

impl Given {
    /// `None` if there is nothing of ours in it.
    pub fn of(sent: &Value) -> Option<Self> {
        let mut given = Self::default();
        given.add("", sent.get(SECTION).unwrap_or(sent));
        let is_ours = |(name, value): &(String, Value)| {
            Settings::default().set(name, value, &Settings::default()) != Ok(false)
        };
        (sent[SECTION].is_object() || given.0.iter().any(is_ours)).then_some(given)
    }

    fn add(&mut self, prefix: &str, fields: &Value) {
        let Some(fields) = fields.as_object() else { return };
        for (key, value) in fields {
            let name = format!("{prefix}{key}");
            self.add(&format!("{name}."), value);
            if !value.is_null() {
                self.0.push((name, value.clone()));
            }
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Author,
            timeout: Duration::from_secs(5),
            hidden_previews: BTreeSet::new(),
            overflow: Overflow::Count,
            code_lens: true,
        }
    }
}

impl Settings {
    /// Takes what is given, and returns a complaint for each bad value. That setting gets its value
    /// from `current`, so that a slip does not end play mode.
    pub fn apply(&mut self, given: &Given, current: &Self) -> Vec<String> {
        let mut complaints = Vec::new();
        for (name, value) in &given.0 {
            if let Err(wanted) = self.set(name, value, current) {
                complaints
                    .push(format!("The setting {SECTION}.{name} is ignored: it must be {wanted}."));
            }
        }
        complaints
    }

    /// Says whether there is such a setting, or else what its value must be.
    fn set(&mut self, name: &str, value: &Value, current: &Self) -> Result<bool, &'static str> {
        const FLAG: &str = "true or false";
        match name {
            "mode" => {
                self.mode = current.mode;
                self.mode = Mode::deserialize(value).or(Err(r#""author" or "play""#))?;
            }
            "timeout" => {
                self.timeout = current.timeout;
                let seconds = value.as_f64().filter(|&seconds| seconds >= 0.0);
                let seconds = seconds.ok_or("a number of seconds")?;
                self.timeout = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            }
            "codeLens" => {
                self.code_lens = current.code_lens;
                self.code_lens = value.as_bool().ok_or(FLAG)?;
            }
            "preview.overflow" => {
                self.overflow = current.overflow;
                self.overflow =
                    Overflow::deserialize(value).or(Err(r#""count", "newlines" or "client""#))?;
            }
            _ => {
                let Some(language) = name.strip_prefix("preview.").and_then(puzzles::language)
                else {
                    return Ok(false);
                };
                if value.as_bool().unwrap_or(!current.hidden_previews.contains(language.name)) {
                    self.hidden_previews.remove(language.name);
                } else {
                    self.hidden_previews.insert(language.name);
                }
                value.as_bool().ok_or(FLAG)?;
            }
        }
        Ok(true)
    }
}
