//! Games with few rare heaps, and games without splits: guess, then prove, 64 heaps at a time.
//!
//! The guess for a heap is the least common value that none of its options has. That is exact,
//! since only splits with a rare part give common values. The proof finds an option for each rare
//! value below the guess; where one has none, the heap is rare, and the later guesses are dropped.
//! The idea is Gangolli and Plambeck's: see `colouring`.

mod guess;
mod pipeline;
mod proof;
mod ranks;
mod shifts;
mod space;

use nimlock_limits::{Exceeded, Limits};
use ranks::GROUP;
use shifts::Shifts;
use space::Space;

use super::colouring::{Colouring, Outlook};
use super::kernel::{BAND, Vectors};
use super::moves::Moves;
use super::values::{chunks, reserve};

/// Cycles of work between two reports of progress.
const TICK_CYCLES: f64 = 2e6;

/// The first heap that the method can take, since it looks back a group.
pub(super) const START: usize = 2 * GROUP;

/// The sparse method under one colouring.
#[derive(Clone, Debug)]
pub(super) struct Sparse {
    space: Box<Space>,
    /// How many of the moves that leave one heap it has been told of.
    singles: usize,
}

impl Sparse {
    pub(super) fn new(colouring: Colouring, moves: &Moves) -> Self {
        Self {
            space: Box::new(Space::new(colouring, moves)),
            singles: 0,
        }
    }

    pub(super) fn colouring(&self) -> Colouring {
        self.space.colouring
    }

    /// Whether the values, or the moves, have become too large for this method.
    pub(super) fn is_outgrown(&self) -> bool {
        self.space.outgrown
    }

    /// Roughly the cycles that `heap` takes.
    pub(super) fn cost(outlook: Outlook, moves: &Moves, vectors: Vectors, heap: usize) -> f64 {
        let splits = moves.splits.len() as f64;
        let ranks = f64::from(outlook.largest) / (1.0 + splits.min(1.0));
        let bands = (ranks / BAND as f64).floor() + 1.0;
        // Finding every rare value takes some hundreds of witnesses in each band.
        let shared = f64::from(Shifts::of(moves).count());
        let taps = (outlook.rare as f64 + 600.0 / splits.max(1.0)) * splits / shared
            + moves.singles.len() as f64;
        let marking = 7.0 * vectors.cost() * taps * bands / GROUP as f64;
        // A rare heap costs the rest of its group, and a pass over all its splits.
        let redone = outlook.rare_rate * GROUP as f64 / 2.0;
        let passes = outlook.rare_rate * splits * heap as f64 / 2.0 * vectors.cost() / 5.0;
        (40.0 + marking) * (1.0 + redone) + passes
    }

    /// The heaps in a step of the pipeline, if threads would gain at `heap`.
    pub(super) fn block(outlook: Outlook, cost: f64, heap: usize) -> Option<usize> {
        pipeline::block(cost, outlook.rare_rate).filter(|block| heap >= 2 * block + GROUP)
    }

    /// Appends values up to `heaps`, or until the method [is outgrown](Self::is_outgrown).
    ///
    /// With a `block` it uses the current thread pool. A heap takes about `cost` cycles.
    pub(super) fn run(
        &mut self,
        values: &mut Vec<u16>,
        (moves, vectors): (&Moves, Vectors),
        (heaps, cost, block): (usize, f64, Option<usize>),
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        let space = &mut *self.space;
        reserve(values, heaps + pipeline::OVERRUN)?;
        space.ranks.reserve(heaps + pipeline::OVERRUN)?;
        (moves.singles.iter().skip(self.singles)).for_each(|&take| space.add_single(take));
        self.singles = self.singles.max(moves.singles.len());
        for chunk in chunks(space.ranks.heaps()..values.len()) {
            limits.reached(values.len() as u64)?;
            (values[chunk].iter()).for_each(|&value| space.record(value, moves));
        }
        let stride = ((TICK_CYCLES / cost) as usize + 1).next_multiple_of(GROUP);
        while values.len() < heaps && !space.outgrown {
            limits.reached(values.len() as u64)?;
            match block {
                Some(block) => {
                    pipeline::run(space, values, (heaps, block), (moves, vectors), limits)?
                }
                None => space.run_alone(values, heaps.min(values.len() + stride), (moves, vectors)),
            }
        }
        Ok(())
    }
}
