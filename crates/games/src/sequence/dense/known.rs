//! The splits whose parts have values when a block starts.
//!
//! A *total* is what a take leaves of a heap to be split. A split is named by its smaller part.

use std::ops::Range;

use super::flags::LANES;
use super::plan::Plan;
use crate::sequence::moves::Moves;

/// What is known when a block starts.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub(super) moves: &'a Moves,
    pub(super) plan: Plan,
    /// Each rare heap, with its value, if the plan has a colouring.
    pub(super) rare: &'a [(usize, u16)],
    /// The heaps that have values.
    pub(super) heaps: usize,
    /// A power of two above all their values.
    pub(super) top: usize,
}

impl Known<'_> {
    /// The splits of `total` whose parts both have values. All larger ones are splits too.
    pub(super) fn splits(&self, total: usize) -> Range<usize> {
        (total + 1).saturating_sub(self.heaps).max(1)..self.moves.smaller_parts(total).end
    }

    /// The splits of `total` that have a rare part whose place is not among the `shared`.
    pub(super) fn other_rare_splits(
        &self,
        total: usize,
        shared: &Range<usize>,
    ) -> impl Iterator<Item = usize> {
        let (splits, parts) = (
            self.splits(total),
            self.rare[..shared.start]
                .iter()
                .chain(&self.rare[shared.end..]),
        );
        let smaller = move |&(part, _): &(usize, u16)| part.min(total.saturating_sub(part));
        parts.map(smaller).filter(move |part| splits.contains(part))
    }

    /// The places of the rare heaps that are a part of every one of `totals`, and of a few more.
    pub(super) fn shared_rare(&self, totals: &Range<usize>) -> Range<usize> {
        let before = |part| self.rare.partition_point(|&(heap, _)| heap < part);
        let start = before((totals.end + LANES).saturating_sub(self.heaps));
        start..before(totals.start).max(start)
    }
}
