//! The Walsh–Hadamard transform of a histogram, with equal entries found once.
//!
//! Each mask gives a value the sign of the parity of their common 1s. The transform has the sum of
//! the signs of all heaps, for each mask. It is built from the lowest digit up, and masks that agree
//! so far in the sums of all blocks are merged. With a stride that is a power of 2, few are left.

use nimlock_limits::{Exceeded, Limits, Pace};
use rustc_hash::FxHashMap;

use super::blocks::Blocks;

/// Each entry of the transform, and how many masks have it.
pub(super) fn spectrum(blocks: &Blocks, limits: &Limits) -> Result<Vec<(i128, u128)>, Exceeded> {
    let mut masks = FxHashMap::from_iter([(blocks.leaves.clone(), 1u128)]);
    let mut pace = Pace::new(limits);
    for level in blocks.levels.iter().rev() {
        limits.afford(masks.len() as u64 * (level.len() as u64 * 64 + 400))?;
        let mut next = FxHashMap::default();
        for (sums, count) in masks {
            let sum = |half: u32| sums.get(half as usize).copied().unwrap_or(0);
            for sign in [1, -1] {
                let joined = level.iter().map(|&[low, high]| sum(low) + sign * sum(high));
                *next.entry(Vec::from_iter(joined)).or_default() += count;
            }
            pace.spend(50 + 8 * level.len() as u64)?;
        }
        masks = next;
    }
    Ok(masks
        .into_iter()
        .map(|(sums, count)| (sums[0], count))
        .collect())
}
