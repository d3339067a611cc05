//! Sets of small numbers that can be added to each other.

/// A set of the numbers below `64 * WORDS`. Larger ones are dropped.
#[derive(Clone, Copy, Debug)]
pub struct Lengths<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Lengths<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn insert(&mut self, length: usize) {
        if length < 64 * WORDS {
            self.0[length / 64] |= 1 << (length % 64);
        }
    }

    pub fn contains(&self, length: usize) -> bool {
        length < 64 * WORDS && self.0[length / 64] >> (length % 64) & 1 == 1
    }

    /// Smallest first.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let (mut words, mut index) = (self.0, 0);
        std::iter::from_fn(move || {
            while index < WORDS {
                if words[index] != 0 {
                    let bit = words[index].trailing_zeros() as usize;
                    words[index] &= words[index] - 1;
                    return Some(index * 64 + bit);
                }
                index += 1;
            }
            None
        })
    }

    /// Every sum of one number from each set.
    pub fn plus(self, other: Self) -> Self {
        let mut sums = Self::EMPTY;
        for length in self.iter() {
            let (mut index, mut carry) = (length / 64, 0);
            while index < WORDS {
                let shifted = u128::from(other.0[index - length / 64]) << (length % 64);
                sums.0[index] |= shifted as u64 | carry;
                carry = (shifted >> 64) as u64;
                index += 1;
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_carry_across_words_and_drop_off_the_end() {
        let set = |lengths: &[usize]| {
            let mut set = Lengths::<3>::EMPTY;
            lengths.iter().for_each(|&length| set.insert(length));
            set
        };
        let sums = set(&[0, 63, 130]).plus(set(&[1, 64, 500]));
        assert_eq!(sums.iter().collect::<Vec<_>>(), [1, 64, 127, 131]);
    }
}
