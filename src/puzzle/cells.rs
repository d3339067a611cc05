//! A puzzle's cells by place: where each is written, and the edits that set, add or remove them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Error, Inlay};
use crate::grid::Pos;
use crate::text::{Edit, Span};

/// A cell of a grid, or of one layer of several. It counts from 0, and in JSON from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Cell", type = "readonly number[]"))]
#[serde(into = "Vec<usize>", try_from = "Vec<usize>")]
pub struct Place {
    pub layer: Option<usize>,
    pub at: Pos,
}

pub struct WrittenCell {
    pub place: Place,
    pub span: Span,
    /// Its canonical symbol. `None` for a gap: a cell that is mistyped or missing.
    pub value: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Layer,
    Row,
    Column,
}

/// A change that moves cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reshape {
    /// A new slice gets this index.
    Insert(Axis, usize),
    Delete(Axis, usize),
    /// Reverses the order of the slices.
    Mirror(Axis),
    RotateLeft,
    RotateRight,
}

pub trait Cells {
    /// The last cell, which gives the size.
    fn last(&self) -> Place;
    fn span(&self, place: Place) -> Option<Span>;
    /// The cells that touch `within`, in order.
    fn written(&self, within: Span) -> Vec<WrittenCell>;
    /// The cell under a cursor, or else the nearest on its line or the next.
    fn nearest(&self, offset: usize) -> Option<Place>;
    /// Lays rows out beside the text's own.
    fn inlay(&self, rows: Vec<String>) -> Inlay {
        Inlay { lines: Vec::new(), rows }
    }
    /// The edits that write these symbols, in the text's own style.
    fn set(&self, changes: &[(Place, &str)]) -> Result<Vec<Edit>, Error>;
    fn reshape(&self, reshape: Reshape) -> Result<Vec<Edit>, Error>;
}

impl Place {
    /// Its index along an axis.
    pub fn along(self, axis: Axis) -> usize {
        match axis {
            Axis::Layer => self.layer.unwrap_or(0),
            Axis::Row => self.at.row,
            Axis::Column => self.at.col,
        }
    }

    pub fn is_missing(self) -> Error {
        Error::new(format!("there is no cell at {self}"))
    }
}

impl Axis {
    pub fn name(self) -> &'static str {
        match self {
            Self::Layer => "layer",
            Self::Row => "row",
            Self::Column => "column",
        }
    }
}

impl Reshape {
    /// Along `axis`, of `count` slices: the old index of each new slice, or `None` for a new one.
    pub fn sources(self, axis: Axis, count: usize) -> Vec<Option<usize>> {
        let mut sources: Vec<_> = (0..count).map(Some).collect();
        match self {
            Self::Insert(along, index) if along == axis => sources.insert(index, None),
            Self::Delete(along, index) if along == axis => _ = sources.remove(index),
            Self::Mirror(along) if along == axis => sources.reverse(),
            _ => {}
        }
        sources
    }

    /// Refuses to leave nothing of a puzzle whose last cell is `last`, or to pass its limit.
    pub fn check(self, last: Place, longest_side: usize) -> Result<(), Error> {
        match self {
            Self::Delete(axis, _) if last.along(axis) == 0 => {
                Err(Error::new(format!("this is the only {}", axis.name())))
            }
            Self::Insert(axis, _) if last.along(axis) + 1 == longest_side => Err(Error::too_large(
                format!("there are {longest_side} {}s, the limit", axis.name()),
            )),
            _ => Ok(()),
        }
    }
}

impl From<Pos> for Place {
    fn from(at: Pos) -> Self {
        Self { layer: None, at }
    }
}

impl From<Place> for Vec<usize> {
    fn from(Place { layer, at }: Place) -> Self {
        match layer {
            Some(layer) => vec![layer + 1, at.row + 1, at.col + 1],
            None => vec![at.row + 1, at.col + 1],
        }
    }
}

impl TryFrom<Vec<usize>> for Place {
    type Error = &'static str;

    /// A 0 wraps to a place that no puzzle has.
    fn try_from(numbers: Vec<usize>) -> Result<Self, Self::Error> {
        match Vec::from_iter(numbers.iter().map(|number| number.wrapping_sub(1)))[..] {
            [row, col] => Ok(Pos::new(row, col).into()),
            [layer, row, col] => Ok(Self { layer: Some(layer), at: Pos::new(row, col) }),
            _ => Err("a cell is [row, column] or [layer, row, column]"),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(layer) = self.layer {
            write!(f, "layer {}, ", layer.wrapping_add(1))?;
        }
        write!(f, "row {}, column {}", self.at.row.wrapping_add(1), self.at.col.wrapping_add(1))
    }
}
