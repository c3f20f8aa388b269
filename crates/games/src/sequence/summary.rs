//! What is notable in the values of the first heaps.

use std::ops::Range;

use nimlock_limits::{Exceeded, Limits};

use super::colouring::{Census, Colouring};
use super::period::Period;
use crate::rules::HeapRule;

/// Heaps are called rare only if they are fewer than one in this many.
const RARITY: u64 = 5;

/// The values that are read at a time. It is even.
const CHUNK: u64 = 1 << 13;

/// A value for each of the first heaps, read in bulk.
pub trait HeapValues {
    /// Appends the values of `heaps`, as far as they are known.
    fn append(&self, heaps: Range<u64>, values: &mut Vec<u64>);

    /// A plain period that all the values are known to have.
    fn cycle(&self) -> Option<Period>;

    /// Hands the values of `heaps` to `receive`, some thousands at a time, each lot with its first heap.
    fn read<E>(
        &self,
        heaps: Range<u64>,
        mut receive: impl FnMut(u64, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut values = Vec::new();
        heaps.clone().step_by(CHUNK as usize).try_for_each(|first| {
            values.clear();
            self.append(first..heaps.end.min(first + CHUNK), &mut values);
            receive(first, &values)
        })
    }
}

/// The largest value, the last zero and the rare heaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The largest value, and the first heap that has it.
    pub largest: Option<(u64, u64)>,
    /// The last heap of value 0.
    pub last_zero: Option<u64>,
    /// The sparse space, if the values have one.
    pub rare: Option<Rare>,
}

/// The heaps that are rare in a sparse space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rare {
    /// Which heaps those are.
    pub colouring: Colouring,
    /// How many there are.
    pub count: u64,
    /// The last of them.
    pub last: Option<u64>,
}

impl Summary {
    /// Sums up the first `heaps` values. They have rare heaps only as the Grundy values of a `rule`.
    ///
    /// However often a cycle repeats, it is read only a few times.
    pub fn of(
        values: &impl HeapValues,
        heaps: u64,
        rule: Option<&HeapRule>,
        limits: &Limits,
    ) -> Result<Self, Exceeded> {
        let (mut summary, mut census) = (Self::default(), Census::default());
        let stretches = stretches(values.cycle(), heaps);
        for (stretch, times) in stretches.clone() {
            values.read(stretch, |first, values| {
                let (largest, zeros) = (census.largest(), census.zeros());
                census.count_repeated(values, times);
                if census.largest() > largest || first == 0 {
                    let at = values.iter().position(|&value| value == census.largest());
                    summary.largest = at.map(|at| (census.largest(), first + at as u64));
                }
                if census.zeros() > zeros {
                    let at = values.iter().rposition(|&value| value == 0);
                    summary.last_zero = at.map(|at| first + at as u64);
                }
                limits.reached(first)
            })?;
        }
        let sparsest = rule.and_then(|rule| census.sparsest(rule));
        let Some((colouring, count)) = sparsest.filter(|(_, rare)| rare * RARITY < heaps) else {
            return Ok(summary);
        };
        // Rare heaps mostly come early, so this ends as soon as it has met them all.
        let (mut left, mut last) = (count, None);
        let result = stretches.into_iter().try_for_each(|(stretch, times)| {
            values.read(stretch, |first, values| {
                for (heap, &value) in (first..).zip(values) {
                    if colouring.is_rare(heap, value) {
                        (left, last) = (left - times, Some(heap));
                    }
                }
                limits.reached(first).map_err(Some)?;
                if left == 0 { Err(None) } else { Ok(()) }
            })
        });
        summary.rare = Some(Rare {
            colouring,
            count,
            last,
        });
        result.err().flatten().map_or(Ok(summary), Err)
    }
}

/// Stretches of heaps, each with the times that it counts, which together are like the first `heaps`.
///
/// The one that is repeated is two cycles long, since a colour may depend on a heap's parity. The
/// last is no shorter, so that it holds the last heap of every periodic kind.
fn stretches(cycle: Option<Period>, heaps: u64) -> Vec<(Range<u64>, u64)> {
    let repeated = cycle.and_then(|Period { preperiod, period }| {
        let length = period.checked_mul(2)?;
        let times = (heaps.checked_sub(preperiod)? / length).checked_sub(1)?;
        let (end, last) = (preperiod + length, preperiod + times * length);
        (times > 1).then(|| vec![(0..preperiod, 1), (preperiod..end, times), (last..heaps, 1)])
    });
    repeated.unwrap_or_else(|| vec![(0..heaps, 1)])
}
