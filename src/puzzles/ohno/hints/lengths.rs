//! Sets of small numbers that can be added to each other.

/// A set of the numbers below `64 * WORDS`. Larger ones are dropped.
#[derive(Clone, Copy, Debug)]
pub struct Lengths<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Lengths<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn insert(&mut self, length: usize) {
        if let Some(word) = self.0.get_mut(length / 64) {
            *word |= 1 << (length % 64);
        }
    }

    pub fn contains(&self, length: usize) -> bool {
        self.0.get(length / 64).is_some_and(|word| word >> (length % 64) & 1 == 1)
    }

    /// Smallest first.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let (mut words, mut index) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(index)? == 0 {
                index += 1;
            }
            let bit = words[index].trailing_zeros() as usize;
            words[index] &= words[index] - 1;
            Some(index * 64 + bit)
        })
    }

    /// Every sum of one number from each set.
    pub fn plus(self, other: Self) -> Self {
        let mut sums = Self::EMPTY;
        for length in self.iter() {
            let mut carry = 0;
            for (sum, word) in sums.0[length / 64..].iter_mut().zip(other.0) {
                let shifted = u128::from(word) << (length % 64);
                *sum |= shifted as u64 | carry;
                carry = (shifted >> 64) as u64;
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
