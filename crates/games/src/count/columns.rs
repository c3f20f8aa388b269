//! Counting ordered positions digit by digit, where each column must have a multiple of some
//! number of 1s. After some leading digits, all that matters is how many heaps are in each block.

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::BigUint;
use num_traits::Pow;
use rustc_hash::FxHashMap;

use super::blocks::{Blocks, EMPTY, Steps};
use super::tuples::Tuples;
use crate::play::big::pass;
use crate::play::ending::Ending;
use crate::play::histogram::Histogram;

/// Blocks in ascending order, each with its number of heaps.
type Spread = Vec<(u32, u64)>;

/// One level's work.
struct Level<'a> {
    halves: &'a [[u32; 2]],
    modulus: u64,
    ways: FxHashMap<Spread, BigUint>,
    /// The halves that the heaps so far have gone to.
    chosen: Spread,
    bytes: u64,
    pace: Pace<'a>,
}

impl Level<'_> {
    /// Sends the heaps of `rest` to their halves in every way.
    fn divide(&mut self, rest: &[(u32, u64)], ones: u64, ways: &BigUint) -> Result<(), Exceeded> {
        let Some((&(block, heaps), rest)) = rest.split_first() else {
            return self.record(ways);
        };
        let [low, high] = self.halves[block as usize];
        let mut ways = ways.clone();
        for up in 0..=heaps {
            self.pace.spend(4 * pass(&ways))?;
            let halves = [(low, heaps - up), (high, up)]
                .into_iter()
                .filter(|half| half.1 > 0);
            let is_balanced = !rest.is_empty() || (ones + up).is_multiple_of(self.modulus);
            if is_balanced && halves.clone().all(|half| half.0 != EMPTY) {
                let before = self.chosen.len();
                self.chosen.extend(halves);
                self.divide(rest, ones + up, &ways)?;
                self.chosen.truncate(before);
            }
            if heaps > 1 {
                ways = ways * (heaps - up) / (up + 1);
            }
        }
        Ok(())
    }

    fn record(&mut self, ways: &BigUint) -> Result<(), Exceeded> {
        let mut spread = self.chosen.clone();
        spread.sort_unstable();
        spread.dedup_by(|next, first| {
            first.1 += if next.0 == first.0 { next.1 } else { 0 };
            next.0 == first.0
        });
        let bytes = 200 + 16 * self.chosen.len() as u64 + ways.bits() / 8;
        *self.ways.entry(spread).or_insert_with(|| {
            // The level before is held too.
            self.bytes += 2 * bytes;
            BigUint::ZERO
        }) += ways;
        self.pace.limits.afford(self.bytes)?;
        self.pace.spend(50)
    }
}

/// The ordered ways to choose `piles` heaps whose values have a multiple of `modulus` 1s in each column.
pub(super) fn balanced(
    blocks: &Blocks,
    piles: u64,
    modulus: u64,
    limits: &Limits,
) -> Result<BigUint, Exceeded> {
    let start = Vec::from_iter((piles > 0).then_some((0, piles)));
    let mut ways = FxHashMap::from_iter([(start, BigUint::ONE)]);
    for halves in &blocks.levels {
        let mut level = Level {
            halves,
            modulus,
            ways: FxHashMap::default(),
            chosen: Vec::new(),
            bytes: 0,
            pace: Pace::new(limits),
        };
        limits.tick()?;
        (ways.iter()).try_for_each(|(spread, ways)| level.divide(spread, 0, ways))?;
        ways = level.ways;
    }
    let (mut total, mut pace) = (BigUint::ZERO, Pace::new(limits));
    for (spread, ways) in ways {
        let sizes = |&(leaf, heaps): &(u32, u64)| {
            Pow::pow(
                BigUint::from(blocks.leaves[leaf as usize].unsigned_abs()),
                heaps,
            )
        };
        total += spread.iter().map(sizes).product::<BigUint>() * ways;
        pace.spend(16 * pass(&total))?;
    }
    Ok(total)
}

/// The lost positions of Moore's Nim, for a histogram of the sizes.
pub(super) fn losing(
    histogram: &Histogram,
    tuples: &Tuples,
    modulus: u64,
    limits: &Limits,
) -> Result<BigUint, Exceeded> {
    let (steps, piles) = (Steps::new(histogram), tuples.piles);
    let mut losing = balanced(&steps.blocks(limits)?, piles, modulus, limits)?;
    let (mut ways, mut lost_normally, mut pace) = (BigUint::ONE, BigUint::ZERO, Pace::new(limits));
    for ones in (0..=piles).take_while(|_| tuples.ending == Ending::Misere) {
        if (ones == 0 || steps.heaps(1) > 0) && (ones == piles || steps.heaps(0) > 0) {
            match ones % modulus {
                0 => lost_normally += &ways,
                1 => losing += &ways,
                _ => {}
            }
        }
        ways = ways * (piles - ones) / (ones + 1);
        pace.spend(4 * pass(&ways))?;
    }
    Ok(losing - lost_normally)
}
