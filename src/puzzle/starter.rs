//! The actions that write a new puzzle.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Budget, Error};
use crate::text::{list, quoted};

pub struct Starter {
    pub id: &'static str,
    pub title: &'static str,
    /// What an editor asks for first.
    pub parameters: &'static [Parameter],
    /// What is offered where there is no puzzle yet.
    pub presets: fn() -> Vec<Preset>,
    /// It makes another puzzle for each seed.
    pub is_random: bool,
    /// Whether the options make sense.
    pub check: fn(&Options) -> Result<(), Error>,
    pub write: fn(&Options, &Budget) -> Result<String, Error>,
}

/// One field of [`Options`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Parameter {
    pub name: &'static str,
    pub title: &'static str,
    pub default: Option<&'static str>,
    /// How to write a value of one's own. Without it, there are only the choices.
    pub advice: Option<&'static str>,
    pub choices: &'static [Choice],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    pub value: &'static str,
    pub label: &'static str,
    pub description: Option<&'static str>,
}

pub struct Preset {
    pub title: String,
    /// `None` where the editor should ask for them.
    pub options: Option<Options>,
}

/// What a puzzle that is made or changed should be like.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Options {
    /// By the names of the parameters, which are each puzzle's own.
    pub values: BTreeMap<String, String>,
    pub seed: Option<u64>,
}

impl Starter {
    /// It writes a puzzle that is ready to be tried.
    pub const fn example(write: fn(&Options, &Budget) -> Result<String, Error>) -> Self {
        Self {
            id: "new-example",
            title: "Start from an example",
            parameters: &[],
            presets: || vec![Preset::new("Start from an example", Options::default())],
            is_random: false,
            check: |_| Ok(()),
            write,
        }
    }
}

impl Options {
    pub const NONE: &Self = &Self { values: BTreeMap::new(), seed: None };

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.values.insert(name.into(), value.to_string());
        self
    }

    /// The one of the `known` values that an option names.
    pub fn choice<T: Copy>(&self, name: &str, known: &[(&str, T)]) -> Result<Option<T>, Error> {
        let Some(given) = self.get(name) else { return Ok(None) };
        match known.iter().find(|(word, _)| word.eq_ignore_ascii_case(given)) {
            Some(&(_, value)) => Ok(Some(value)),
            None => {
                let (given, words) = (quoted(given), list(known.iter().map(|it| it.0), "or"));
                Err(Error::new(format!("{given} is not a choice of {name}: give {words}")))
            }
        }
    }

    /// Unless a seed is given, a starter makes a new puzzle each time, and an action the same edit.
    pub fn or_any_seed(self) -> Self {
        Self { seed: self.seed.or_else(|| Some(fastrand::u32(..).into())), ..self }
    }
}

impl Preset {
    pub fn new(title: impl Into<String>, options: Options) -> Self {
        Self { title: title.into(), options: Some(options) }
    }

    pub fn asking(title: &str) -> Self {
        Self { title: title.into(), options: None }
    }
}

impl Choice {
    pub const fn new(value: &'static str, label: &'static str) -> Self {
        Self { value, label, description: None }
    }

    pub const fn described(self, description: &'static str) -> Self {
        Self { description: Some(description), ..self }
    }
}

/// Reads "9" or "12x8" as `N` sides of 1 to `longest`.
pub fn parse_size<const N: usize>(size: &str, longest: usize) -> Result<[usize; N], Error> {
    let error = || {
        let size = quoted(size);
        Error::new(format!(
            "{size} is not a size: give one side, or {N} joined by x, of 1 to {longest}"
        ))
    };
    let mut sides = Vec::new();
    for side in size.split(['x', 'X', '×']) {
        match side.trim().parse() {
            Ok(side) if (1..=longest).contains(&side) => sides.push(side),
            _ => return Err(error()),
        }
    }
    match sides[..] {
        [side] => Ok([side; N]),
        _ => sides.try_into().map_err(|_| error()),
    }
}
