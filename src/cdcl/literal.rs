//! Small integer variables, and the statements that bound them.

use std::ops::{Neg, Not};

/// A variable or its negative, so that an upper bound is just a lower bound of `-var`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Var(u32);

/// The statement `var >= bound`. Of two about the same `Var`, the greater says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lit(u32);

const BOUND_BITS: u32 = 11;
const BOUND_MASK: u32 = (1 << BOUND_BITS) - 1;
/// With this offset, flipping every bit of a stored `bound` gives `1 - bound`, which negates.
const BOUND_ZERO: i32 = (BOUND_MASK / 2) as i32;

impl Var {
    pub fn new(id: usize) -> Self {
        Self(id as u32 * 2)
    }

    /// The same for a variable and its negative.
    pub fn id(self) -> usize {
        self.slot() / 2
    }

    /// An index that tells a variable from its negative.
    pub fn slot(self) -> usize {
        self.0 as usize
    }

    pub fn is_negative(self) -> bool {
        self.0 & 1 == 1
    }

    /// This variable, negated if `other` is negative.
    pub fn signed_like(self, other: Self) -> Self {
        Self(self.0 ^ (other.0 & 1))
    }

    pub fn at_least(self, bound: i32) -> Lit {
        #[cfg(any(test, fuzzing))]
        assert!(bound.abs() <= BOUND_ZERO);
        Lit((self.0 << BOUND_BITS) + (bound + BOUND_ZERO) as u32)
    }

    pub fn at_most(self, bound: i32) -> Lit {
        (-self).at_least(-bound)
    }
}

impl Neg for Var {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Lit {
    /// Always holds, and is less than every other literal.
    pub const TRUE: Self = Self(0);

    pub fn var(self) -> Var {
        Var(self.0 >> BOUND_BITS)
    }

    pub fn bound(self) -> i32 {
        (self.0 & BOUND_MASK) as i32 - BOUND_ZERO
    }

    /// Whether this came to hold when a bound rose from `before` to `now`.
    pub fn is_passed(self, before: Self, now: Self) -> bool {
        (before < self) & (self <= now)
    }

    pub fn weakened(self, by: i32) -> Self {
        Self(self.0.wrapping_sub(by as u32))
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ (1 << BOUND_BITS | BOUND_MASK))
    }
}
