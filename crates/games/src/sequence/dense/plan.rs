//! How many splits to flag, and whether a colouring pays.

use crate::sequence::colouring::{Colouring, Outlook};
use crate::sequence::kernel::Vectors;
use crate::sequence::moves::Moves;

/// Splits flagged for each possible value. While most values are missing, a flag strikes out more
/// than the sieve does in the same time.
const FLAGGED_PER_VALUE: f64 = 8.0;

/// The same where only rare values need a test. Most splits give one, and a sieve finds the rest.
const FLAGGED_PER_RARE_VALUE: f64 = 3.0;

/// Roughly the splits, for each possible value, that give all the rare ones below a mex.
const SIFTED_PER_RARE_VALUE: f64 = 24.0;

/// Roughly the cycles of one flag.
const FLAG_COST: f64 = 0.8;

/// The heaps that read the same splits while those are in the nearest cache.
pub(super) const LOT: usize = 64;

/// How one stretch is to be computed.
#[derive(Clone, Copy)]
pub(in crate::sequence) struct Plan {
    pub(in crate::sequence) colouring: Option<Colouring>,
    pub(in crate::sequence) vectors: Option<Vectors>,
    /// How many splits of each total are flagged.
    pub(in crate::sequence) flagged: usize,
    /// Roughly the cycles that a heap takes.
    pub(in crate::sequence) cost: f64,
}

impl Plan {
    /// The fastest plan for the heaps from `heap` on.
    pub(in crate::sequence) fn new(
        outlook: Outlook,
        moves: &Moves,
        vectors: Option<Vectors>,
        heap: usize,
    ) -> Self {
        // A flag serves every take, but the sieve runs for each.
        let (takes, values) = (moves.splits.len() as f64, f64::from(outlook.largest));
        let splits = takes.min(1.0) * heap as f64 / 2.0;
        let sieve = takes * vectors.map_or(FLAG_COST, |vectors| vectors.sieve_cost(values));
        let base = 200.0 + values / 2.0 + 30.0 * takes + FLAG_COST * moves.singles.len() as f64;
        let sample = |per_value: f64| (per_value * values).min(splits);
        let plan = |colouring, flagged: f64, cost| Self {
            colouring,
            vectors,
            flagged: flagged as usize,
            cost: base + cost,
        };
        let (plain, coloured) = (
            sample(FLAGGED_PER_VALUE),
            sample(vectors.map_or(FLAGGED_PER_VALUE, |_| FLAGGED_PER_RARE_VALUE)),
        );
        let (colouring, rare) = (Some(outlook.colouring), outlook.rare as f64);
        // Rare heaps need a whole turn of the sieve, and those that nearly are need much of one.
        let proof = FLAG_COST * coloured
            + sieve * (sample(SIFTED_PER_RARE_VALUE) + 4.0 * outlook.rare_rate * splits);
        let plans = [
            plan(None, f64::INFINITY, FLAG_COST * splits),
            plan(None, plain, FLAG_COST * plain + sieve * (splits - plain)),
            plan(colouring, coloured, 1.2 * rare + proof),
        ];
        let faster = |best: Self, plan: Self| if plan.cost < best.cost { plan } else { best };
        plans.into_iter().fold(plans[0], faster)
    }

    /// Whether a block at `heap` has work enough to share.
    pub(in crate::sequence) fn suits_threads(self, moves: &Moves, heap: usize) -> bool {
        heap > 128 * LOT && !moves.splits.is_empty() && self.cost > 2e3
    }
}
