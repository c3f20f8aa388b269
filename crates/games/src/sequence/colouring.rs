//! Sparse spaces: from *Winning Ways* (Berlekamp, Conway and Guy, 1982), as Gangolli and Plambeck
//! (1989) and Flammenkamp used them.
//!
//! Colour each heap by the parity of some bits of its value, and perhaps of its size. Two heaps of
//! one colour, "common", then have a Nim-sum of the other, "rare". So a common option needs a rare
//! part, and in many games almost no heap is rare.

use super::moves::Moves;
use crate::rules::HeapRule;

/// The bit of a code that says common. See [`Colouring::code`].
pub(super) const COMMON: u16 = 1 << 9;

/// A division of heaps into rare and common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colouring {
    /// The bits of the value that count.
    mask: u16,
    /// What an even and an odd heap add to the parity of those bits.
    size_colours: [u16; 2],
}

impl Colouring {
    /// For games without splits, which need no rare heaps.
    pub(super) const ALL_COMMON: Self = Self {
        mask: 0,
        size_colours: [1, 1],
    };

    /// Whether `heap`, which has this value, is rare.
    pub fn is_rare(self, heap: u64, value: u64) -> bool {
        self.colour((heap % 2) as usize, value as u16) == 0
    }

    fn colour(self, heap: usize, value: u16) -> u16 {
        (value & self.mask).count_ones() as u16 & 1 ^ self.size_colours[heap % 2]
    }

    /// The lowest bit of the mask. The colour and the higher bits determine it.
    fn pivot(self) -> u32 {
        (self.mask | COMMON).trailing_zeros()
    }

    /// The colour of a value, and its rank among the values of that colour, which must be below
    /// [`COMMON`].
    ///
    /// The Nim-sum of the codes of the parts of a split is the code of the option.
    pub(super) fn code(self, heap: usize, value: u16) -> u16 {
        let low = (1 << self.pivot()) - 1;
        (self.colour(heap, value) * COMMON) | (value >> 1 & !low) | (value & low)
    }

    /// The inverse of [`Colouring::code`].
    pub(super) fn value(self, heap: usize, code: u16) -> u16 {
        let (rank, low) = (code & !COMMON, (1 << self.pivot()) - 1);
        let others = (rank & !low) << 1 | (rank & low);
        others | (self.colour(heap, others) ^ (code / COMMON)) << self.pivot()
    }

    /// What turns the code of a heap into its code as an option of a heap `take` larger.
    pub(super) fn shift(self, take: usize) -> u16 {
        (self.size_colours[0] ^ self.size_colours[take % 2]) * COMMON
    }

    /// How many rare values are less than this common one.
    pub(super) fn rare_below(self, value: u16) -> u16 {
        (value >> self.pivot()).div_ceil(2) << self.pivot()
    }
}

/// What the engine expects of a stretch, from the heaps just before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    /// The sparsest colouring.
    pub(super) colouring: Colouring,
    /// Rare heaps so far.
    pub(super) rare: u64,
    /// The share of recent heaps that were rare.
    pub(super) rare_rate: f64,
    /// The largest recent value.
    pub(super) largest: u16,
}

/// How often each value has appeared, at even heaps and at odd ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Census {
    counts: Vec<[i64; 2]>,
    heaps: u64,
    largest: u64,
}

impl Census {
    /// Counts the values of the next heaps.
    pub(super) fn count<T: Copy + Into<u64>>(&mut self, values: &[T]) {
        self.count_repeated(values, 1);
    }

    /// Counts `values` this many times over. If more than once, their number must be even.
    pub(super) fn count_repeated<T: Copy + Into<u64>>(&mut self, values: &[T], times: u64) {
        let first = (self.heaps % 2) as usize;
        self.heaps += values.len() as u64 * times;
        let (pairs, last) = values.as_chunks();
        for &[this, next] in pairs {
            self.add(this.into(), first, times);
            self.add(next.into(), 1 - first, times);
        }
        last.iter()
            .for_each(|&value| self.add(value.into(), first, times));
    }

    #[inline(always)]
    fn add(&mut self, value: u64, parity: usize, times: u64) {
        match self.counts.get_mut(value.try_into().unwrap_or(usize::MAX)) {
            Some(counts) => counts[parity % 2] += times as i64,
            None => self.add_largest(value, parity, times),
        }
    }

    #[cold]
    fn add_largest(&mut self, value: u64, parity: usize, times: u64) {
        self.largest = self.largest.max(value);
        // Past 16 bits there is no colouring, and the counts are not needed.
        if value <= u16::MAX.into() {
            self.counts.resize(value as usize + 1, [0; 2]);
            self.counts[value as usize][parity] = times as i64;
        }
    }

    /// The heaps of value 0.
    pub(super) fn zeros(&self) -> i64 {
        self.counts.first().map_or(0, |[even, odd]| even + odd)
    }

    /// The heaps counted.
    pub(super) fn heaps(&self) -> u64 {
        self.heaps
    }

    /// The largest value counted.
    pub(super) fn largest(&self) -> u64 {
        self.largest
    }

    /// The colouring with the fewest rare heaps, and their number.
    ///
    /// `None` unless the game splits heaps into two parts and no more, and its values fit 16 bits.
    pub(super) fn sparsest(&self, rule: &HeapRule) -> Option<(Colouring, u64)> {
        let moves = Moves::new(rule, 0)?;
        let phase = moves.splits.first()? % 2;
        if !moves.triples.is_empty() || self.largest > u16::MAX.into() {
            return None;
        }
        // The size of a heap can count only if it fixes the parity of what every split leaves.
        let sizes_count = moves.splits.iter().all(|take| take % 2 == phase);
        let choices = [[0, 0], [phase as u16, 1 - phase as u16]];
        let choices = &choices[..1 + usize::from(sizes_count)];
        let mut balances = self.counts.clone();
        balances.resize(balances.len().max(2).next_power_of_two(), [0; 2]);
        walsh_hadamard(&mut balances);
        let candidates = balances.iter().zip(0..=u16::MAX).skip(1);
        let candidates = candidates.flat_map(|(balance, mask)| {
            choices.iter().map(move |&size_colours| {
                let excess = |side: usize| balance[side] * (1 - 2 * i64::from(size_colours[side]));
                let rare = (self.heaps as i64 + excess(0) + excess(1)) / 2;
                (Colouring { mask, size_colours }, rare as u64)
            })
        });
        candidates.min_by_key(|&(_, rare)| rare)
    }
}

/// Turns counts by value into, for each mask, the count of even parities less that of odd ones.
fn walsh_hadamard(counts: &mut [[i64; 2]]) {
    for bit in 0..counts.len().ilog2() {
        for block in counts.chunks_mut(2 << bit) {
            let (clear, set) = block.split_at_mut(1 << bit);
            for (clear, set) in clear
                .as_flattened_mut()
                .iter_mut()
                .zip(set.as_flattened_mut())
            {
                (*clear, *set) = (*clear + *set, *clear - *set);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_rank_the_values_of_each_colour() {
        for (mask, size_colours, heap) in
            [(1, [0, 0], 0), (0b10110, [0, 1], 1), (0b11000, [1, 0], 4)]
        {
            let colouring = Colouring { mask, size_colours };
            let mut ranks = [0, COMMON];
            for value in 0..200 {
                let common = !colouring.is_rare(heap as u64, value.into());
                let code = colouring.code(heap, value);
                assert_eq!(code, ranks[usize::from(common)]);
                assert_eq!(colouring.value(heap, code), value);
                assert!(!common || colouring.rare_below(value) == ranks[0]);
                ranks[usize::from(common)] += 1;
            }
        }
    }
}
