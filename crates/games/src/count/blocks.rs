//! A histogram as a binary tree in which equal subtrees are one.
//!
//! A block is the values that share their leading binary digits. Between two steps of a histogram,
//! blocks of one length that start a whole number of strides apart are equal. So each level has
//! few different blocks, however many values there are.

use nimlock_limits::{Exceeded, Limits, Pace};
use rustc_hash::FxHashMap;

use crate::play::histogram::Histogram;

/// Stands for a block whose values no heap has.
pub(super) const EMPTY: u32 = u32::MAX;

const BYTES_PER_BLOCK: u64 = 100;

pub(super) struct Blocks {
    /// From the whole down, the two halves of each block, by their numbers in the next level.
    pub(super) levels: Vec<Vec<[u32; 2]>>,
    /// The number of heaps in each block of one value.
    pub(super) leaves: Vec<i128>,
}

/// A histogram that can be looked up.
pub(super) struct Steps {
    pub(super) stride: u128,
    /// Where each step is, and the sum of all steps so far.
    totals: Vec<(u128, i128)>,
    /// The same, by remainder first, with the sums of one remainder each.
    by_remainder: Vec<((u128, u128), i128)>,
}

/// Sorts the steps, joins those at one place, and puts the running sum in place of each.
fn running_sums<K: Ord + Copy>(mut steps: Vec<(K, i128)>) -> Vec<(K, i128)> {
    steps.sort_unstable_by_key(|step| step.0);
    let (places, mut sum) = (steps.chunk_by(|a, b| a.0 == b.0), 0);
    let places = places.map(|same| (same[0].0, same.iter().map(|step| step.1).sum::<i128>()));
    Vec::from_iter(places.filter(|step| step.1 != 0).map(|(place, step)| {
        sum += step;
        (place, sum)
    }))
}

impl Steps {
    pub(super) fn new(Histogram { stride, steps }: &Histogram) -> Self {
        // The steps of each remainder add up to 0, so one running sum serves them all in turn.
        let by_remainder = steps
            .iter()
            .map(|&(value, step)| ((value % stride, value), step));
        Self {
            stride: *stride,
            totals: running_sums(steps.clone()),
            by_remainder: running_sums(by_remainder.collect()),
        }
    }

    /// The number of heaps with this value.
    pub(super) fn heaps(&self, value: u128) -> i128 {
        let place = (value % self.stride, value);
        let passed = self.by_remainder.partition_point(|step| step.0 <= place);
        self.by_remainder[..passed].last().map_or(0, |step| step.1)
    }

    /// A number of binary digits that is enough for every value.
    pub(super) fn bits(&self) -> u32 {
        let end = self.totals.last().map_or(0, |step| step.0);
        u128::BITS - end.saturating_sub(self.stride).leading_zeros()
    }

    pub(super) fn blocks(&self, limits: &Limits) -> Result<Blocks, Exceeded> {
        let (mut starts, mut levels, mut pace, mut held) =
            (vec![0], Vec::new(), Pace::new(limits), 0);
        for length in (0..self.bits()).rev().map(|bit| 1u128 << bit) {
            held += starts.len() as u64 * 2 * BYTES_PER_BLOCK;
            limits.afford(held)?;
            let (mut next, mut regular, mut level) = (Vec::new(), FxHashMap::default(), Vec::new());
            let mut number = |start: u128| {
                let passed = self.totals.partition_point(|step| step.0 <= start);
                let is_regular = self
                    .totals
                    .get(passed)
                    .is_none_or(|step| step.0 >= start + length);
                let mut add = || {
                    next.push(start);
                    next.len() as u32 - 1
                };
                match self.totals[..passed].last() {
                    _ if !is_regular => add(),
                    None | Some((_, 0)) => EMPTY,
                    _ => *regular
                        .entry((passed, start % self.stride))
                        .or_insert_with(add),
                }
            };
            for start in starts {
                level.push([number(start), number(start + length)]);
                pace.spend(100)?;
            }
            levels.push(level);
            starts = next;
        }
        let leaves = starts.into_iter().map(|value| self.heaps(value)).collect();
        Ok(Blocks { levels, leaves })
    }
}
