//! Some consecutive heaps, and the order in which they meet their splits.

use std::ops::Range;

use super::candidates::Candidates;
use super::flags::{Flags, LANES};
use super::known::Known;
use super::sieve::{STEP_RUNS, Sieve};
use crate::sequence::kernel::{BAND, RUN};

/// The most stretches of splits that are flagged. Values drift as the heaps grow, so a sample from
/// all over strikes out more candidates than the first splits do.
const SAMPLES: usize = 32;

/// The fewest steps in a turn of the sieve, since a band that comes late costs a whole step more.
const LEAST_STEPS: usize = 16;

pub(super) struct Lot<'a> {
    sieve: Sieve<'a>,
    first: usize,
    heaps: Vec<Candidates>,
}

impl<'a> Lot<'a> {
    /// Finds, for each of `heaps`, the least value that no split into known parts gives it.
    pub(super) fn new(
        known: Known<'a>,
        values: &[u16],
        heaps: Range<usize>,
        flags: &mut Flags,
    ) -> Self {
        let (takes, bands) = (&known.moves.splits, known.top / BAND);
        let totals = takes
            .first()
            .zip(takes.last())
            .map_or(1..1, |(least, most)| heaps.start - most..heaps.end - least);

        // 1. Share out the splits that all the totals have.
        let (shared, shared_rare) = (
            known.splits(totals.end - 1).start..known.splits(totals.start).end,
            known.shared_rare(&totals),
        );
        let (samples, steps) = share_out(shared.clone(), known.plan.flagged);
        let falling =
            |parts: &Range<usize>| Vec::from_iter(values[parts.clone()].iter().rev().copied());
        let smaller = Vec::from_iter(samples.iter().map(falling));

        // 2. Flag the samples and the other splits, once for each total.
        let mut sums = vec![0; totals.len() * bands];
        let is_used = |total: usize| takes.iter().any(|take| heaps.contains(&(total + take)));
        for first in totals
            .clone()
            .step_by(LANES)
            .filter(|&first| (first..first + LANES).any(is_used))
        {
            flags.set_parts(values, first, &known.rare[shared_rare.clone()]);
            for (lane, total) in (first..first + LANES).enumerate() {
                if !is_used(total) {
                    flags.drain(lane, bands).for_each(drop);
                    continue;
                }
                // Two equal halves may be no split. If others give 0, which is rare, the sieve finds them.
                if !known.splits(total).contains(&(total / 2)) {
                    flags.clear_zero(lane);
                }
                for (parts, smaller) in samples.iter().zip(&smaller) {
                    flags.set_sums(
                        lane,
                        smaller,
                        &values[total + 1 - parts.end..][..parts.len()],
                    );
                }
                let own = known.splits(total);
                let others = (own.start..shared.start.min(own.end))
                    .chain(shared.end.max(own.start)..own.end);
                (others.chain(known.other_rare_splits(total, &shared_rare)))
                    .for_each(|part| flags.set(lane, values[part] ^ values[total - part]));
                let sums = sums[(total - totals.start) * bands..][..bands].iter_mut();
                sums.zip(flags.drain(lane, bands))
                    .for_each(|(sums, flagged)| *sums = flagged);
            }
        }

        // 3. Sift what that leaves.
        let candidates = |heap: usize| {
            let mut candidates = Candidates::new(bands);
            for total in takes.iter().map(|take| heap - take) {
                candidates.strike_all(
                    sums[(total - totals.start) * bands..][..bands]
                        .iter()
                        .copied(),
                );
            }
            candidates
        };
        let (sieve, first) = (Sieve { known, steps }, heaps.start);
        let mut heaps = Vec::from_iter(heaps.map(candidates));
        sieve.sift(values, (first, &mut heaps), flags);
        Self {
            sieve,
            first,
            heaps,
        }
    }

    /// The value of the first heap that `values` lacks, if it is in the lot.
    pub(super) fn next_value(&mut self, values: &[u16], flags: &mut Flags) -> Option<u16> {
        let (known, heap) = (self.sieve.known, values.len());
        let candidates = self.heaps.get_mut(heap - self.first)?;
        let rests = known
            .moves
            .singles
            .iter()
            .map_while(|&take| heap.checked_sub(take));
        if known.moves.splits.is_empty() {
            rests.for_each(|rest| flags.set(0, values[rest]));
            candidates.strike_all(flags.drain(0, known.top / BAND));
        } else {
            rests.for_each(|rest| candidates.strike(values[rest]));
        }
        for total in known.moves.splits.iter().map(|take| heap - take) {
            (1..known.splits(total).start)
                .for_each(|part| candidates.strike(values[part] ^ values[total - part]));
        }
        self.sieve
            .sift(values, (heap, std::slice::from_mut(candidates)), flags);
        Some(candidates.least())
    }
}

/// Cuts `splits` into samples of at least `flagged` in all, and steps of whole [`RUN`]s.
fn share_out(splits: Range<usize>, flagged: usize) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
    // Steps of one length let the processor foresee where the sieve's loop ends.
    let runs = splits.len().saturating_sub(flagged) / RUN;
    let step = (runs / LEAST_STEPS).clamp(1, STEP_RUNS) * RUN;
    let (count, sampled) = ((runs * RUN).div_ceil(step), splits.len() - runs * RUN);
    let stripes = count.min(sampled / RUN).clamp(1, SAMPLES);
    let (mut samples, mut steps, mut end) = (Vec::new(), Vec::new(), splits.end);
    for stripe in (0..stripes).rev() {
        for _ in 0..(count + stripe) / stripes {
            let length = step.min(runs * RUN - steps.len() * step);
            steps.push(end - length..end);
            end -= length;
        }
        let start = if stripe == 0 {
            splits.start
        } else {
            end - sampled / stripes / BAND * BAND
        };
        samples.extend(Some(start..end).filter(|sample| !sample.is_empty()));
        end = start;
    }
    // The steps too come from all over, in the order of their numbers read backwards in binary.
    let mut order = Vec::from_iter(0..steps.len());
    order.sort_unstable_by_key(|step| (!step).reverse_bits());
    (
        samples,
        order.into_iter().map(|step| steps[step].clone()).collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_split_is_flagged_or_sifted_once() {
        for (length, flagged) in (0..60)
            .flat_map(|at| [0, 70, 900, 5000, usize::MAX].map(|flagged| (11 * at * at, flagged)))
        {
            let (samples, steps) = share_out(7..7 + length, flagged);
            assert!(
                steps
                    .iter()
                    .all(|step| step.len() % RUN == 0 && step.len() <= STEP_RUNS * RUN)
            );
            let mut splits = Vec::from_iter(samples.into_iter().chain(steps).flatten());
            splits.sort_unstable();
            assert!(splits.into_iter().eq(7..7 + length));
        }
    }
}
