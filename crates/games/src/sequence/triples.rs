//! Hexadecimal games, whose moves may leave three heaps.
//!
//! The Nim-sums of the two-part splits of every size are kept as bit sets. A three-part split is a
//! heap beside a two-part split, so a heap costs a pass over the sets, not over all triples.

use nimlock_limits::{Exceeded, Limits};

use super::bits::ones;
use super::moves::Moves;

/// For each size so far, the Nim-sums of its splits into two heaps.
#[derive(Clone, Debug, Default)]
pub(super) struct Triples {
    pair_sums: Vec<Box<[u64]>>,
    bytes: u64,
}

impl Triples {
    /// The value of the first heap that `values` lacks. None of them is above `largest`.
    pub(super) fn next_value<T: Copy + Into<u32>>(
        &mut self,
        moves: &Moves,
        values: &[T],
        largest: u32,
        limits: &Limits,
    ) -> Result<u32, Exceeded> {
        let heap = values.len();
        let at = |heap: usize| values[heap].into() as usize;
        let words = (largest as usize + 1).next_power_of_two().div_ceil(64);
        // More than one size is behind only at the start and after resuming.
        for total in self.pair_sums.len()..=heap {
            limits.reached(heap as u64)?;
            limits.afford(self.bytes + 8 * words as u64 + size_of_val(values) as u64)?;
            let mut sums = vec![0; words];
            (1..=total / 2).for_each(|part| insert(&mut sums, at(part) ^ at(total - part)));
            sums.truncate(
                sums.iter()
                    .rposition(|&word| word != 0)
                    .map_or(0, |last| last + 1),
            );
            self.bytes += (size_of_val(&sums[..]) + 2 * size_of::<Box<[u64]>>()) as u64;
            self.pair_sums.push(sums.into());
        }

        // Row `low` gathers the sums that are still to be Nim-added to `low`.
        let mut rows = vec![0; 64 * words];
        let mut used = 1;
        for take in &moves.singles {
            insert(&mut rows, at(heap - take));
        }
        let pairs = moves.splits.iter().map(|take| (0, heap - take));
        let triples = moves.triples.iter().flat_map(|take| {
            let total = heap - take;
            (1..=total / 3).map(move |smallest| (at(smallest), total - smallest))
        });
        pairs.chain(triples).for_each(|(value, rest)| {
            used |= 1 << (value % 64);
            let row = &mut rows[value % 64 * words..][..words];
            for (index, sums) in self.pair_sums[rest].iter().enumerate() {
                row[index ^ (value / 64)] |= sums;
            }
        });
        let options = |index: usize| {
            ones(used).fold(0, |word, low| {
                word | nim_add(rows[low * words + index], low)
            })
        };
        let mut options = (0..words).map(options).zip((0..).step_by(64));
        let gap = options.find(|&(word, _)| word != u64::MAX);
        Ok(gap.map_or(64 * words as u32, |(word, base)| {
            base + word.trailing_ones()
        }))
    }
}

fn insert(set: &mut [u64], value: usize) {
    set[value / 64] |= 1 << (value % 64);
}

/// The set of `member ^ value`, for a `value` below 64.
fn nim_add(set: u64, value: usize) -> u64 {
    ones(value as u64).fold(set, |set, bit| {
        let width = 1 << bit;
        let lower_halves = u64::MAX / ((1 << width) + 1);
        (set & lower_halves) << width | (set >> width & lower_halves)
    })
}
