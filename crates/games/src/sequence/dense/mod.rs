//! One heap at a time, for games with many rare heaps or large values, and without vectors.
//!
//! The first splits are flagged one by one, which leaves few candidates for the mex. Those are
//! tested against the other splits: by the vector sieve, or else by flagging on. With a colouring,
//! the splits with a rare part are flagged too, and then no common candidate needs a test.

mod sieve;
mod splits;

use nimlock_limits::{Exceeded, Limits};
use rayon::prelude::*;

use sieve::{Bytes, Sieve};
use splits::{Seen, Splits};

use super::bits::ones;
use super::colouring::{Colouring, Outlook};
use super::kernel::{RUN, Vectors};
use super::moves::Moves;
use super::values::chunks;

/// The values stay below this, so that every Nim-sum, and the value after them all, fits 16 bits.
pub(super) const VALUE_LIMIT: u16 = 1 << 15;

/// Splits flagged for each possible value before the sieve starts, by what a vector operation costs.
/// While most values are missing, a flag strikes out more than the sieve does in the same time.
const FLAGGED_PER_VALUE: f64 = 4.0;

/// Roughly the cycles of one flag.
const FLAG_COST: f64 = 1.3;

/// Cycles of work between two meetings of the threads: far more than a meeting costs.
const BLOCK_CYCLES: f64 = 4e6;

/// The most heaps in a block. Splits within the block are left to one thread.
const LONGEST_BLOCK: usize = 128;

/// The absent values that a thread finds for a heap, in case splits within the block give the first.
const SPARE_VALUES: usize = 4;

/// The heaps that are rare under a colouring.
#[derive(Clone, Debug)]
struct RareHeaps {
    colouring: Colouring,
    /// Each with its value, among the first `judged` heaps.
    heaps: Vec<(usize, u16)>,
    judged: usize,
}

/// The dense method, and what it keeps from one stretch to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Dense {
    rare: Option<RareHeaps>,
    sieve: Option<(Vectors, Bytes)>,
    /// The largest value so far.
    largest: u16,
}

/// How one stretch is to be computed.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) colouring: Option<Colouring>,
    pub(super) vectors: Option<Vectors>,
    /// Roughly the cycles that a heap takes.
    pub(super) cost: f64,
}

impl Plan {
    /// The faster plan for the heaps from `heap` on, of which those up to `heaps` must fit `memory`.
    pub(super) fn new(
        outlook: Outlook,
        moves: &Moves,
        vectors: Option<Vectors>,
        (heap, heaps, memory): (usize, usize, u64),
    ) -> Self {
        let bytes = Bytes::needed(heaps) + 2 * heaps as u64;
        let vectors = vectors.filter(|_| bytes <= memory && !moves.splits.is_empty());
        let (takes, values) = (moves.splits.len() as f64, f64::from(outlook.largest));
        let splits = takes * heap as f64 / 2.0;
        let pass = splits * vectors.map_or(FLAG_COST, |vectors| vectors.cost() / 3.0);
        let base = 200.0 + values + FLAG_COST * moves.singles.len() as f64;
        let flags = FLAG_COST * FLAGGED_PER_VALUE * values;
        let plain = base + (flags + pass).min(FLAG_COST * splits);
        let proof = takes.min(1.0) * flags * if vectors.is_some() { 2.0 } else { 6.0 };
        let rare = 2.0 * FLAG_COST * takes * outlook.rare as f64;
        let coloured = base + rare + proof + outlook.rare_rate * pass;
        Self {
            colouring: (coloured < plain).then_some(outlook.colouring),
            vectors,
            cost: plain.min(coloured),
        }
    }

    /// Whether a block at `heap` has work enough to share.
    pub(super) fn suits_threads(self, moves: &Moves, heap: usize) -> bool {
        heap > 32 * LONGEST_BLOCK && !moves.splits.is_empty() && self.cost > 2e3
    }
}

impl Dense {
    /// Appends values up to `heaps`, or up to one that reaches [`VALUE_LIMIT`].
    ///
    /// With `threads` above 1 it uses the current thread pool.
    pub(super) fn run(
        &mut self,
        (values, largest): (&mut Vec<u16>, u16),
        (moves, plan): (&Moves, Plan),
        (heaps, threads): (usize, usize),
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        // The smaller part of every split must be among the values that are known now.
        let heaps = heaps.min(2 * values.len() - 2);
        self.prepare(plan, (values, largest), heaps, limits)?;
        let block = ((BLOCK_CYCLES / plan.cost) as usize).max(8 * threads - 7);
        let block = block
            .min(LONGEST_BLOCK.max(2 * threads))
            .min(values.len() / 4);
        let mut seen = new_seen();
        while values.len() < heaps {
            limits.reached(values.len() as u64)?;
            let block = values.len()..heaps.min(values.len() + block);
            let ahead =
                |seen: &mut Box<Seen>, heap| self.absent((values, moves), heap, SPARE_VALUES, seen);
            let ahead: Vec<_> = match threads {
                1 => Vec::new(),
                _ => (block
                    .clone()
                    .into_par_iter()
                    .with_max_len(4)
                    .map_init(new_seen, ahead))
                .collect(),
            };
            for heap in block.clone() {
                let spares = ahead.get(heap - block.start);
                let value = (spares
                    .and_then(|spares| least_left(spares, values, moves, block.start)))
                .unwrap_or_else(|| self.absent((values, moves), heap, 1, &mut seen)[0]);
                values.push(value);
                if value >= VALUE_LIMIT {
                    return Ok(());
                }
                self.largest = self.largest.max(value);
                self.catch_up(values);
            }
        }
        Ok(())
    }

    /// Keeps what `plan` can use of the last stretch, and builds the rest.
    fn prepare(
        &mut self,
        plan: Plan,
        (values, largest): (&[u16], u16),
        heaps: usize,
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        let (rare, sieve) = (self.rare.take(), self.sieve.take());
        self.largest = largest;
        self.rare = plan.colouring.map(|colouring| {
            (rare.filter(|rare| rare.colouring == colouring)).unwrap_or(RareHeaps {
                colouring,
                heaps: Vec::new(),
                judged: 1,
            })
        });
        self.sieve = (plan.vectors)
            .map(|vectors| (vectors, sieve.map(|(_, bytes)| bytes).unwrap_or_default()));
        for chunk in chunks(0..values.len()) {
            limits.reached(values.len() as u64)?;
            self.catch_up(&values[..chunk.end]);
        }
        (self.sieve.as_mut()).map_or(Ok(()), |(_, bytes)| bytes.prepare(heaps))
    }

    /// Takes note of those of `values` that are new.
    fn catch_up(&mut self, values: &[u16]) {
        if let Some(rare) = self.rare.as_mut().filter(|rare| rare.judged < values.len()) {
            let new = (rare.judged..).zip(values[rare.judged..].iter().copied());
            let is_rare =
                |&(heap, value): &(usize, u16)| rare.colouring.is_rare(heap as u64, value.into());
            rare.heaps.extend(new.filter(is_rare));
            rare.judged = values.len();
        }
        if let Some((_, bytes)) = &mut self.sieve {
            bytes.extend(values.get(bytes.heaps()..).unwrap_or_default());
        }
    }

    /// The least `wanted` values that no option of `heap` has, among the options whose parts are all
    /// in `known`.
    fn absent(
        &self,
        (known, moves): (&[u16], &Moves),
        heap: usize,
        wanted: usize,
        seen: &mut Seen,
    ) -> Vec<u16> {
        // 1. Flag the moves that leave one heap, the splits with a rare part, and the first splits.
        let top = (usize::from(self.largest) + 1).next_power_of_two();
        seen[..top + wanted].fill(0);
        let singles = moves
            .singles
            .iter()
            .map_while(|&take| heap.checked_sub(take));
        (singles.filter_map(|rest| known.get(rest)))
            .for_each(|&value| seen[usize::from(value)] = 1);
        let mut splits: Vec<_> = Splits::of(moves, heap, known.len()).collect();
        let per_value = FLAGGED_PER_VALUE
            * self
                .sieve
                .as_ref()
                .map_or(1.0, |(vectors, _)| vectors.cost());
        let step = RUN + (per_value * f64::from(self.largest)) as usize / splits.len().max(1);
        for all in &mut splits {
            self.rare
                .iter()
                .for_each(|rare| rare.flag(known, all, seen));
            all.take(step).flag(known, seen);
        }

        // 2. Test the values that are left.
        let is_settled = |value: usize| {
            let is_common = |rare: &RareHeaps| !rare.colouring.is_rare(heap as u64, value as u64);
            value >= top || self.rare.as_ref().is_some_and(is_common)
        };
        let mut least = 0;
        while splits.iter().any(|rest| !rest.parts.is_empty()) {
            if let Some((vectors, bytes)) = &self.sieve {
                return vectors.run(Sieve {
                    bytes,
                    splits: &splits,
                    candidates: unflagged(seen, 0).map(|value| (value as u16, is_settled(value))),
                    wanted,
                    largest: self.largest,
                });
            }
            least = unflagged(seen, least).next().unwrap_or(top);
            if unflagged(seen, least).take(wanted).all(is_settled) {
                break;
            }
            (splits.iter_mut()).for_each(|rest| rest.take(step).flag(known, seen));
        }
        unflagged(seen, least)
            .take(wanted)
            .map(|value| value as u16)
            .collect()
    }
}

impl RareHeaps {
    /// Flags those of `splits` that have a rare part.
    fn flag(&self, values: &[u16], splits: &Splits, seen: &mut Seen) {
        for parts in [splits.parts.clone(), splits.larger_parts()] {
            let before = |part| self.heaps.partition_point(|&(heap, _)| heap < part);
            for &(part, value) in &self.heaps[before(parts.start)..before(parts.end)] {
                seen[usize::from(value ^ values[splits.total - part])] = 1;
            }
        }
    }
}

/// The first of `spares` that is absent from the next heap's options, given that they were when
/// only `known` heaps were.
fn least_left(spares: &[u16], values: &[u16], moves: &Moves, known: usize) -> Option<u16> {
    let heap = values.len();
    let is_option = |value: u16| {
        (moves.singles.iter()).any(|take| values[heap - take] == value)
            || Splits::of(moves, heap, known).any(|Splits { total, parts }| {
                (1..parts.start).any(|part| values[part] ^ values[total - part] == value)
            })
    };
    spares.iter().copied().find(|&value| !is_option(value))
}

fn new_seen() -> Box<Seen> {
    vec![0; 1 << 16].try_into().expect("the lengths agree")
}

/// The values from `least` up that have no flag.
fn unflagged(seen: &Seen, least: usize) -> impl Iterator<Item = usize> {
    let words = seen.as_chunks::<8>().0.iter().enumerate().skip(least / 8);
    words.flat_map(|(index, &word)| {
        ones(u64::from_le_bytes(word) ^ u64::from_le_bytes([1; 8]))
            .map(move |bit| 8 * index + bit / 8)
    })
}
