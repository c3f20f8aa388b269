//! Every split of every heap, for games with many rare heaps or large values, and without vectors.
//!
//! The heaps go in blocks. The splits whose parts both precede the block are met first, by lots of
//! heaps on any thread: `flags` takes a sample of them one by one, which leaves few candidates for
//! each mex, and `sieve` tests those against the rest. The few moves that stay within the block are
//! then tried heap by heap. With a colouring, the splits that have a rare part are all flagged, and
//! so a common candidate needs no test.

mod candidates;
mod flags;
mod known;
mod lot;
mod plan;
mod sieve;

use rayon::prelude::*;

use flags::Flags;
use known::Known;
use lot::Lot;
use plan::LOT;
pub(super) use plan::Plan;

use super::colouring::Colouring;
use super::moves::Moves;
use super::values::chunks;
use nimlock_limits::{Exceeded, Limits};

/// The values stay below this, so that every Nim-sum, and the value after them all, fits 16 bits.
pub(super) const VALUE_LIMIT: u16 = 1 << 15;

/// Cycles of work for a thread between two looks at the clock, and two meetings of the threads.
const BLOCK_CYCLES: f64 = 2e7;

/// The most lots that a thread has in a block. Splits within the block are left to one thread.
const LOTS_PER_THREAD: usize = 4;

/// The dense method, and what it keeps from one stretch to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Dense {
    colouring: Option<Colouring>,
    /// The rare heaps among the first `judged`, but for heap 0, each with its value.
    rare: Vec<(usize, u16)>,
    judged: usize,
}

impl Dense {
    /// Appends values up to `heaps`, or up to one that reaches [`VALUE_LIMIT`].
    ///
    /// With `threads` above 1 it uses the current thread pool.
    pub(super) fn run(
        &mut self,
        (values, mut largest): (&mut Vec<u16>, u16),
        (moves, plan): (&Moves, Plan),
        (heaps, threads): (usize, usize),
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        if self.colouring != plan.colouring {
            (self.colouring, self.rare, self.judged) = (plan.colouring, Vec::new(), 1);
        }
        let share = (BLOCK_CYCLES / plan.cost) as usize;
        let lot = share.clamp(1, LOT);
        let block = match threads {
            1 => lot,
            _ => (threads * share.clamp(lot, LOTS_PER_THREAD * LOT)).min(32 * LOT),
        };
        let mut flags = Flags::new();
        while values.len() < heaps && largest < VALUE_LIMIT {
            self.find_rare(values, limits)?;
            limits.reached(values.len() as u64)?;
            // The smaller part of every split must precede the block.
            let first = values.len();
            let end = heaps.min(first + block.min(first / 2));
            let known = Known {
                moves,
                plan,
                rare: &self.rare,
                heaps: first,
                top: (usize::from(largest) + 1).next_power_of_two().max(64),
            };
            let start = |flags: &mut Flags, heap: usize| {
                Lot::new(known, values, heap..end.min(heap + lot), flags)
            };
            let lots: Vec<_> = match threads {
                1 => vec![start(&mut flags, first)],
                _ => ((first..end).into_par_iter().step_by(lot).with_max_len(1))
                    .map_init(Flags::new, start)
                    .collect(),
            };
            for mut lot in lots {
                // A value of more bits than the block was planned for ends it.
                while usize::from(largest) < known.top
                    && let Some(value) = lot.next_value(values, &mut flags)
                {
                    values.push(value);
                    largest = largest.max(value);
                }
            }
        }
        Ok(())
    }

    /// Takes note of the rare heaps among those of `values` that are new.
    fn find_rare(&mut self, values: &[u16], limits: &Limits) -> Result<(), Exceeded> {
        let Some(colouring) = self.colouring else {
            return Ok(());
        };
        for chunk in chunks(self.judged..values.len()) {
            let is_rare =
                |&(heap, value): &(usize, u16)| colouring.is_rare(heap as u64, value.into());
            (self.rare).extend(
                chunk
                    .clone()
                    .map(|heap| (heap, values[heap]))
                    .filter(is_rare),
            );
            self.judged = chunk.end;
            if chunk.end < values.len() {
                limits.reached(values.len() as u64)?;
            }
        }
        Ok(())
    }
}
