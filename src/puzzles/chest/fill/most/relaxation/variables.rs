//! Vectors with an entry for each cell, and arithmetic on them that the compiler can vectorise.

use std::ops::Range;

use crate::grid::Pos;
use crate::puzzles::chest::room::Room;

/// Where the cells are in a vector: in reading order, within a frame of zeros.
#[derive(Clone)]
pub struct Frame {
    pub stride: usize,
    /// From the first cell to the last.
    pub span: Range<usize>,
}

#[derive(Clone)]
pub struct Variables {
    pub values: Vec<f32>,
    /// How fast each value moves. Where there is no such piece or limit, both are 0.
    rates: Vec<f32>,
}

impl Frame {
    pub fn of(room: &Room) -> Self {
        let stride = room.width() + 1;
        Self { stride, span: stride + 1..stride * (room.height() + 1) }
    }

    pub fn number(&self, at: Pos) -> usize {
        self.span.start + at.row * self.stride + at.col
    }

    pub fn zeros(&self) -> Vec<f32> {
        vec![0.0; self.span.end + 2 * self.stride]
    }

    pub fn variables(&self) -> Variables {
        Variables { values: self.zeros(), rates: self.zeros() }
    }
}

impl Variables {
    pub fn define(&mut self, cell: usize, exists: bool, value: f32, rate: f32) {
        (self.values[cell], self.rates[cell]) = if exists { (value, rate) } else { (0.0, 0.0) };
    }

    /// Moves amounts. `heading` gets each move twice, since prices must anticipate to converge.
    pub fn climb(
        &mut self,
        span: &Range<usize>,
        heading: &mut [f32],
        profit: impl Fn(usize) -> f32,
    ) {
        let (values, rates) = (&mut self.values[span.clone()], &self.rates[span.clone()]);
        let heading = &mut heading[span.clone()];
        for cell in 0..values.len() {
            let moved = (values[cell] + rates[cell] * profit(cell)).clamp(0.0, 1.0);
            heading[cell] = 2.0 * moved - values[cell];
            values[cell] = moved;
        }
    }

    pub fn raise(&mut self, span: &Range<usize>, excess: impl Fn(usize) -> f32) {
        let (values, rates) = (&mut self.values[span.clone()], &self.rates[span.clone()]);
        for cell in 0..values.len() {
            values[cell] = (values[cell] + rates[cell] * excess(cell)).max(0.0);
        }
    }
}

/// Adds slices entry by entry. Cutting them to one length first lets the loops be vectorised.
pub fn sum<const N: usize>(terms: [&[f32]; N], len: usize) -> impl Fn(usize) -> f32 {
    let terms = terms.map(|term| &term[..len]);
    move |index| terms.iter().map(|term| term[index]).sum()
}

pub fn write(values: &mut [f32], value: impl Fn(usize) -> f32) {
    for (index, slot) in values.iter_mut().enumerate() {
        *slot = value(index);
    }
}
