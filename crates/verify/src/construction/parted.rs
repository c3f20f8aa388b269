//! Tries that each keep to one block of the symbols (after Kéri and Östergård, 2005).
//!
//! Two symbols are in one block if a try has both, or if a chain of tries joins them. A secret shares its
//! rings out among the blocks, and a try can match it only on its own block's share. Call a set of rings
//! *safe* in a block if some choice of the block's symbols there matches none of its tries enough. A secret
//! is shut exactly if every share is safe. So the check visits sets of rings, and never the secrets.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use nimlock_limits::{Limits, Pace};

use super::{Claim, List, Rule, Visit};
use crate::{Flaw, Tries};

const MOST_RINGS: usize = 16;

/// A list whose symbols fall into several blocks.
#[derive(Clone, Debug)]
pub struct Parted(pub List);

/// For each ring, the symbols of one block, each as the tries that have it.
type Block = Vec<Vec<Vec<usize>>>;

fn blocks(rings: &[u32], tries: &Tries) -> Vec<Block> {
    // A block is named by one of its tries.
    let mut holders: Vec<_> = rings
        .iter()
        .map(|_| BTreeMap::<u32, Vec<usize>>::new())
        .collect();
    for (number, attempt) in tries.iter().enumerate() {
        (holders.iter_mut().zip(attempt))
            .for_each(|(ring, &symbol)| ring.entry(symbol).or_default().push(number));
    }
    let (mut seen, mut blocks) = (vec![false; tries.len()], Vec::new());
    // The symbols that no try has are a block too, for which one on each ring will do.
    let unused = |(ring, &q): (&BTreeMap<_, _>, &u32)| {
        Vec::from_iter((ring.len() < q as usize).then(Vec::new))
    };
    blocks.push(holders.iter().zip(rings).map(unused).collect());
    for first in 0..tries.len() {
        let (mut block, mut waiting): (Block, _) = (vec![Vec::new(); rings.len()], vec![first]);
        while let Some(number) = waiting.pop() {
            if !std::mem::replace(&mut seen[number], true) {
                for (ring, symbol) in tries.get(number).iter().enumerate() {
                    let symbol = holders[ring].remove(symbol);
                    waiting.extend(symbol.iter().flatten());
                    block[ring].extend(symbol);
                }
            }
        }
        blocks.extend((!block[0].is_empty()).then_some(block));
    }
    blocks
}

/// The way through the choices of one block's symbols that leave the lock shut.
struct Choices<'a> {
    block: &'a Block,
    /// For each try, how many more times it may match.
    allowances: &'a mut [usize],
    is_safe: Vec<bool>,
}

impl Choices<'_> {
    /// Goes on from a choice on the rings of `set`, to those on further rings from `next` on.
    fn extend(&mut self, set: usize, next: usize, pace: &mut Pace) -> Result<(), Flaw> {
        self.is_safe[set] = true;
        let block = self.block;
        for (ring, symbols) in block.iter().enumerate().skip(next) {
            for holders in symbols {
                pace.spend(2 + holders.len())?;
                if holders.iter().all(|&number| self.allowances[number] > 0) {
                    holders
                        .iter()
                        .for_each(|&number| self.allowances[number] -= 1);
                    self.extend(set | 1 << ring, ring + 1, pace)?;
                    holders
                        .iter()
                        .for_each(|&number| self.allowances[number] += 1);
                }
            }
        }
        Ok(())
    }
}

impl Rule for Parted {
    fn claim(&self) -> Result<Claim, Flaw> {
        let lock = &self.0.0;
        let fits = lock.rings().len() <= MOST_RINGS && lock.matching() > 0;
        Flaw::unless(
            fits,
            "blocks take at most 16 rings, of which some must match",
        )?;
        self.0.claim()
    }

    fn check(&self, limits: &Limits) -> Result<(), Flaw> {
        let (List(lock, tries), mut pace) = (&self.0, Pace::new(limits));
        limits.afford(100 * (tries.len() * tries.rings()) as u128)?;
        let (sets, allowances) = (
            1 << lock.rings().len(),
            &mut vec![lock.matching() - 1; tries.len()],
        );
        // The sets of rings that the blocks so far can share out safely.
        let mut shared = Vec::from_iter((0..sets).map(|set| set == 0));
        for block in &blocks(lock.rings(), tries) {
            let is_safe = vec![false; sets];
            let mut choices = Choices {
                block,
                allowances,
                is_safe,
            };
            choices.extend(0, 0, &mut pace)?;
            for set in (0..sets).rev() {
                pace.spend(1u64 << set.count_ones())?;
                let mut shares = std::iter::successors(Some(set), |&share| {
                    share.checked_sub(1).map(|less| less & set)
                });
                shared[set] = shares.any(|share| choices.is_safe[share] && shared[set ^ share]);
            }
        }
        Flaw::unless(
            !shared[sets - 1],
            "the blocks can share out the rings so that no try opens the lock",
        )
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        self.0.for_each(visit)
    }

    fn reason(&self) -> Option<&'static str> {
        Some(
            "The symbols fall into blocks, and each try keeps to one. However a secret shares its rings \
             out among the blocks, one of them gets a set of rings on which its tries leave no way out.",
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{Lock, coverage};

    proptest! {
        #![proptest_config(crate::seeded(600))]
        #[test]
        fn agrees_with_testing_every_secret(
            rows in prop::collection::vec((0u32..2, [0u32..2, 0u32..2, 0u32..2, 0u32..2, 0u32..2]), 1..16),
            last in 4u32..6,
            wrong in 2usize..5,
        ) {
            let lock = Lock::new(vec![4, 4, 4, 4, last], wrong).unwrap();
            let tries = Tries::of(5, rows.iter().map(|(block, row)| row.map(|symbol| 2 * block + symbol)));
            let shut = coverage(&lock, &tries, &Limits::NONE).unwrap().uncovered;
            prop_assert_eq!(Parted(List(lock, tries)).check(&Limits::NONE).is_ok(), shut == 0);
        }
    }
}
