//! What it takes to judge other people's answers, and to test their programs.

use std::iter::{successors, zip};
use std::ops::Range;

use super::{Budget, Error, Mark, Options, Starter, parse_size};
use crate::text::{plural, quoted};

/// A puzzle without one has only the answer that `solve` prints.
pub trait Referee {
    /// Given an answer's rows without their trailing spaces.
    fn judge(&self, rows: &[&str]) -> Result<(), Mistake>;

    /// The puzzle as the challenge hands it to a program.
    fn input(&self) -> Result<String, Error>;

    /// Inputs that are simpler than this one, the boldest first. They keep to the challenge's shapes,
    /// so that a program does not fail for a new reason. Those without an answer are passed over.
    fn simpler(&self, budget: &Budget) -> Inputs<'_>;
}

/// The cases that `test` makes. A language without them needs files.
pub struct Challenge {
    /// Its defining examples.
    pub examples: &'static [&'static str],
    /// Of the size that is asked for, if any.
    pub edge_cases: fn(&Options) -> Result<Vec<String>, Error>,
    /// It heeds a size and a seed.
    pub random: &'static Starter,
}

pub type Inputs<'a> = Box<dyn Iterator<Item = String> + 'a>;

/// The first thing that is wrong with an answer.
#[derive(Debug)]
pub struct Mistake {
    /// It may lie past the end of its row, or below the last.
    pub mark: Mark,
    pub reason: String,
}

impl Mistake {
    pub fn new(line: usize, bytes: Range<usize>, reason: impl Into<String>) -> Self {
        Self { mark: Mark { line, start: bytes.start, end: bytes.end }, reason: reason.into() }
    }

    pub fn check_height(rows: &[&str], height: usize) -> Result<(), Self> {
        if rows.len() == height {
            return Ok(());
        }
        let reason = format!("The answer has {}, not {height}", plural(rows.len(), "row"));
        Err(Self::new(height, 0..rows.get(height).map_or(0, |row| row.len()), reason))
    }

    /// Finds the first character that differs from the one right answer.
    pub fn compare(right: &[String], rows: &[&str]) -> Result<(), Self> {
        for (line, (right, row)) in zip(right, rows).enumerate() {
            let right = right.trim_end();
            let same = zip(right.chars(), row.chars()).take_while(|(a, b)| a == b);
            let start: usize = same.map(|(c, _)| c.len_utf8()).sum();
            let (wanted, found) = (right[start..].chars().next(), row[start..].chars().next());
            let reason = match (wanted, found) {
                (None, None) => continue,
                (None, Some(_)) => "This row should end here".into(),
                (Some(_), None) => {
                    format!("This row ends too soon: {} should follow", quoted(&right[start..]))
                }
                (Some(wanted), Some(found)) => {
                    format!("This should be {}, not {}", named(wanted), named(found))
                }
            };
            return Err(Self::new(line, start..start + found.map_or(0, char::len_utf8), reason));
        }
        Self::check_height(rows, right.len())
    }
}

fn named(c: char) -> String {
    if c == ' ' { "a space".into() } else { quoted(&c.to_string()) }
}

/// The size, for what takes no other option.
pub fn asked_size<const N: usize>(
    options: &Options,
    longest: usize,
) -> Result<Option<[usize; N]>, Error> {
    if let Some(other) = options.values.keys().find(|&name| name != "size") {
        return Err(Error::new(format!("these puzzles take a size and a seed, but no --{other}")));
    }
    options.get("size").map(|size| parse_size(size, longest)).transpose()
}

/// All of `0..length`, then its halves, its quarters and so on, down to each index alone.
pub fn halvings(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = successors(Some(length.max(1)), |&width| (width > 1).then(|| width.div_ceil(2)));
    widths.flat_map(move |width| {
        (0..length).step_by(width).map(move |start| start..length.min(start + width))
    })
}
