//! The actions that write a new puzzle.

use serde::{Deserialize, Serialize};

use super::{Budget, Error};
use crate::text::quoted;

pub struct Starter {
    pub id: &'static str,
    pub title: &'static str,
    /// What an editor asks for first.
    pub parameters: &'static [Parameter],
    /// What is offered where there is no puzzle yet.
    pub presets: fn() -> Vec<Preset>,
    /// Whether the options make sense.
    pub check: fn(&Options) -> Result<(), Error>,
    pub write: fn(&Options, &Budget) -> Result<String, Error>,
}

/// One field of [`Options`].
#[derive(Serialize)]
pub struct Parameter {
    pub name: &'static str,
    pub title: &'static str,
    pub default: Option<&'static str>,
    /// How to write a value of one's own. Without it, there are only the choices.
    pub advice: Option<&'static str>,
    pub choices: &'static [Choice],
}

#[derive(Serialize)]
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
    pub size: Option<String>,
    pub difficulty: Option<String>,
    pub symmetry: Option<String>,
    /// A text with anything but `.` where the givens go.
    pub pattern: Option<String>,
    pub seed: Option<u64>,
    /// The most steps that any hint may have.
    pub max_steps: Option<usize>,
}

impl Options {
    pub const NONE: &Self = &Self {
        size: None,
        difficulty: None,
        symmetry: None,
        pattern: None,
        seed: None,
        max_steps: None,
    };

    /// Unless a seed is given, a starter makes a new puzzle each time, and an action the same edit.
    pub fn or_any_seed(self) -> Self {
        Self { seed: self.seed.or_else(|| Some(fastrand::u64(..))), ..self }
    }
}

impl Preset {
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
