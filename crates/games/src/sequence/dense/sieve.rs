//! Testing the splits that were not flagged, for a lot of heaps at once.

use std::ops::Range;

use super::candidates::Candidates;
use super::flags::Flags;
use super::known::Known;
use super::plan::LOT;
use crate::rules::MAX_CODE_DIGITS;
use crate::sequence::colouring::Colouring;
use crate::sequence::kernel::{self, BAND, RUN, Task, Vector};

/// The most runs of splits between two changes of the candidates.
pub(super) const STEP_RUNS: usize = 32;
const STEP: usize = STEP_RUNS * RUN;

/// The most by which the totals of a lot differ: its heaps, and the digits of a code.
const SPREAD: usize = (LOT + MAX_CODE_DIGITS).next_multiple_of(RUN);

/// Splits that all the totals of a lot have, in steps of whole runs.
pub(super) struct Sieve<'a> {
    pub(super) known: Known<'a>,
    pub(super) steps: Vec<Range<usize>>,
}

impl Sieve<'_> {
    /// Strikes out candidates of the heaps from `first` on, until no step can give the least of any.
    ///
    /// They must be of one age.
    pub(super) fn sift(
        &self,
        values: &[u16],
        (first, heaps): (usize, &mut [Candidates]),
        flags: &mut Flags,
    ) {
        if (first..)
            .zip(&mut *heaps)
            .all(|(heap, candidates)| self.is_settled(heap, candidates))
        {
            return;
        }
        match self.known.plan.vectors {
            Some(vectors) => vectors.run(Sift {
                sieve: self,
                values,
                first,
                heaps,
            }),
            None => (first..)
                .zip(heaps)
                .for_each(|heap| self.flag(values, heap, flags)),
        }
    }

    #[inline(always)]
    fn is_settled(&self, heap: usize, candidates: &mut Candidates) -> bool {
        let (least, plan) = (candidates.least(), self.known.plan);
        let is_common = |colouring: Colouring| !colouring.is_rare(heap as u64, least.into());
        candidates.has_lasted(self.steps.len()) || plan.colouring.is_some_and(is_common)
    }

    /// Sifts with no vectors, and so with no slots: every band meets every step.
    fn flag(
        &self,
        values: &[u16],
        (heap, candidates): (usize, &mut Candidates),
        flags: &mut Flags,
    ) {
        while !self.is_settled(heap, candidates)
            && let Some(parts) = self.steps.get(candidates.age)
        {
            let smaller = Vec::from_iter(values[parts.clone()].iter().rev().copied());
            for take in &self.known.moves.splits {
                flags.set_sums(
                    0,
                    &smaller,
                    &values[heap - take + 1 - parts.end..][..parts.len()],
                );
            }
            candidates.strike_all(flags.drain(0, self.known.top / BAND));
            candidates.age += 1;
        }
    }
}

/// The low bytes of some values and their high bytes, where vectors are loaded fastest.
#[repr(align(64))]
struct Bytes<const LENGTH: usize>([[u8; LENGTH]; 2]);

impl<const LENGTH: usize> Bytes<LENGTH> {
    #[inline(always)]
    fn fill<'a>(&mut self, values: impl Iterator<Item = &'a u16>) {
        let [low, high] = &mut self.0;
        for ((low, high), value) in low.iter_mut().zip(high).zip(values) {
            [*low, *high] = value.to_le_bytes();
        }
    }

    #[inline(always)]
    fn slices(&self, start: usize, length: usize) -> [&[u8]; 2] {
        [&self.0[0][start..][..length], &self.0[1][start..][..length]]
    }
}

/// The splits of one run that give candidates of a heap.
#[derive(Clone, Copy, Default)]
struct Hits {
    lanes: u64,
    /// The run's number, if the step of each heap in turn had [`STEP_RUNS`].
    run: usize,
}

struct Sift<'a> {
    sieve: &'a Sieve<'a>,
    values: &'a [u16],
    first: usize,
    heaps: &'a mut [Candidates],
}

impl Task for Sift<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, vector: V) {
        let Self {
            sieve,
            values,
            first,
            heaps,
        } = self;
        let (takes, steps) = (&sieve.known.moves.splits[..], &sieve.steps[..]);
        let totals = first - takes[takes.len() - 1]..first + heaps.len() - takes[0];
        let (mut smaller, mut larger) = (Bytes([[0; STEP]; 2]), Bytes([[0; STEP + SPREAD]; 2]));
        let mut hits = vec![Hits::default(); heaps.len() * STEP_RUNS];
        let (mut age, mut open) = (heaps[0].age, Vec::from_iter(0..heaps.len()));
        loop {
            // 1. Choose each heap's candidates.
            open.retain(
                #[inline(always)]
                |&index| !sieve.is_settled(first + index, &mut heaps[index]),
            );
            for &index in &open {
                heaps[index].fill_slots();
                heaps[index].age += 1;
            }
            if open.is_empty() {
                return;
            }

            // 2. Turn the smaller parts round, so that the two of each split lie side by side.
            let parts = steps[age % steps.len()].clone();
            smaller.fill(values[parts.clone()].iter().rev());
            larger.fill(values[totals.start + 1 - parts.end..totals.end - parts.start].iter());
            age += 1;
            for take in takes {
                // 3. List the hits. None could be predicted, so no branch depends on one.
                let mut count = 0;
                for &index in &open {
                    let shift = first + index - take - totals.start;
                    let pairs = (
                        smaller.slices(0, parts.len()),
                        larger.slices(shift, parts.len()),
                    );
                    let (tables, mut run) = (&heaps[index].tables, index * STEP_RUNS);
                    let list = |lanes| {
                        hits[count] = Hits { lanes, run };
                        (count, run) = (count + usize::from(lanes != 0), run + 1);
                    };
                    match sieve.known.top {
                        ..=0x1000 => kernel::sieve::<V, 3>(vector, pairs, tables, list),
                        _ => kernel::sieve::<V, 4>(vector, pairs, tables, list),
                    }
                }

                // 4. Strike them out, one of each run at a time.
                while count > 0 {
                    for at in 0..std::mem::take(&mut count) {
                        let Hits { lanes, run } = hits[at];
                        let (index, split) = (
                            run / STEP_RUNS,
                            run % STEP_RUNS * RUN + lanes.trailing_zeros() as usize,
                        );
                        let part = parts.end - 1 - split;
                        heaps[index].strike_hit(values[part] ^ values[first + index - take - part]);
                        let lanes = lanes & (lanes - 1);
                        hits[count] = Hits { lanes, run };
                        count += usize::from(lanes != 0);
                    }
                }
            }
        }
    }
}
