//! Local search on the tries of all blocks together.
//!
//! A secret shares its rings out among the blocks, and is shut if each share is. So the shut secrets are
//! counted from each block's shut shares, set by set. The blocks move in turn. What is at *stake* on a set
//! of rings is the number of ways in which the other blocks leave the other rings shut. A block need thus
//! not be a covering array: it may fail wherever the others do not.

use std::rc::Rc;

use nimlock_limits::Limits;

use super::Parted;
use super::block::{Block, Layout};
use crate::random::CountedRng;
use crate::space::points::Points;

/// The most shares that are numbered, in all blocks. Each takes 4 bytes.
const MOST_SHARES: f64 = 4e7;

pub(super) const MOST_RINGS: usize = 12;

/// The moves that a block makes in its turn.
const TURN: usize = 12;

/// The weights are forgotten about once in so many turns.
const MEMORY: usize = 10;

pub(super) struct Sharing<'a> {
    blocks: Vec<Block>,
    limits: &'a Limits<'a>,
}

/// Whether blocks of these sides can be searched.
pub(super) fn suits(sides: &[usize], rings: usize) -> bool {
    let shares: f64 = sides.iter().map(|&side| Layout::shares(side, rings)).sum();
    let halves_fit = |&side: &usize| Layout::shares(side, rings.div_ceil(2)) < 65_536.0;
    rings <= MOST_RINGS && shares <= MOST_SHARES && sides.iter().all(halves_fit)
}

impl<'a> Sharing<'a> {
    pub(super) fn new(
        start: &Parted,
        points: &Points,
        rng: &mut CountedRng,
        limits: &'a Limits<'a>,
    ) -> Option<Self> {
        let (rings, mut blocks) = (points.sizes.len(), Vec::<Block>::new());
        let matching = rings - points.wrong;
        // Some block has at least its part of the rings, and the others can make up for only a few more.
        let spare = rings - 1 - (start.blocks.len() * (matching - 1)).min(rings - 1);
        let most_rings = (matching + spare.min(2 * matching - 2).max(1)).min(rings);
        for (side, tries) in &start.blocks {
            let alike = blocks.iter().find(|block| block.layout.side == *side);
            let layout = alike.map(|block| Rc::clone(&block.layout));
            let layout = layout
                .unwrap_or_else(|| Layout::new(*side, [rings, matching, most_rings], rng).into());
            let mut block = Block::new(layout, rng);
            for symbols in tries {
                block.add(symbols.clone(), rng);
                rng.poll(limits)?;
            }
            blocks.push(block);
        }
        Some(Self { blocks, limits })
    }

    pub(super) fn parted(&self) -> Parted {
        let blocks = self
            .blocks
            .iter()
            .map(|block| (block.layout.side, block.tries()));
        Parted {
            blocks: blocks.collect(),
        }
    }

    /// For each set of rings, what a shut share of block `own` on it counts for.
    fn stakes(&self, own: usize, rng: &mut CountedRng) -> Vec<f64> {
        let Block { shut, layout, .. } = &self.blocks[own];
        let (all, mut ways) = (shut.len() - 1, vec![0.0; shut.len()]);
        let others = || {
            self.blocks
                .iter()
                .enumerate()
                .filter(|&(at, _)| at != own)
                .map(|(_, block)| block)
        };
        let sets = |block: &Block| Vec::from_iter((0..=all).filter(|&set| block.shut[set] > 0.0));
        let largest = |sets: &[usize]| sets.iter().map(|set| set.count_ones()).max().unwrap_or(0);
        let others = Vec::from_iter(others().map(|block| (block, sets(block))));
        // The rings that the blocks still to come can take.
        let mut room =
            layout.most_rings as u32 + others.iter().map(|(_, sets)| largest(sets)).sum::<u32>();
        ways[0] = 1.0;
        for (block, sets) in others {
            room -= largest(&sets);
            let mut longer = vec![0.0; all + 1];
            let in_reach = |&(set, &ways): &(usize, &f64)| {
                ways > 0.0 && (all ^ set).count_ones() <= room + largest(&sets)
            };
            for (taken, ways) in ways
                .iter()
                .enumerate()
                .filter(|(_, ways)| **ways > 0.0)
                .filter(in_reach)
            {
                for &set in &sets {
                    longer[taken | set] += if taken & set == 0 {
                        ways * block.shut[set]
                    } else {
                        0.0
                    };
                }
                rng.spend(3 * sets.len());
            }
            ways = longer;
            rng.spend(100 + 4 * all);
        }
        let stake = |set: usize| match (set.count_ones() as usize).cmp(&layout.most_rings) {
            std::cmp::Ordering::Less => ways[all ^ set],
            std::cmp::Ordering::Equal => ways[all ^ set].max(1.0),
            std::cmp::Ordering::Greater => 0.0,
        };
        (0..=all).map(stake).collect()
    }

    /// Whether the tries come to open the lock within so many turns of each block. Block `first` begins.
    pub(super) fn settle(&mut self, first: usize, turns: usize, rng: &mut CountedRng) -> bool {
        let (count, mut calm) = (self.blocks.len(), 0);
        self.blocks.iter_mut().for_each(Block::forget);
        for at in (first..first + (turns + 1) * count).map(|turn| turn % count) {
            if at == first && rng.one_in(MEMORY) {
                self.blocks.iter_mut().for_each(Block::forget);
            }
            let stakes = self.stakes(at, rng);
            let is_calm = |block: &Block| {
                block
                    .shut
                    .iter()
                    .zip(&stakes)
                    .all(|(shut, stake)| shut * stake == 0.0)
            };
            calm = if is_calm(&self.blocks[at]) {
                calm + 1
            } else {
                0
            };
            if calm == count || rng.poll(self.limits).is_none() {
                break;
            }
            self.blocks[at].improve(&stakes, TURN, rng);
        }
        calm == count
    }

    pub(super) fn add_any(&mut self, at: usize, rng: &mut CountedRng) {
        let block = &mut self.blocks[at];
        let (side, rings) = (block.layout.side, block.shut.len().ilog2());
        block.add((0..rings).map(|_| rng.below(side) as u32).collect(), rng);
    }

    pub(super) fn restore(&mut self, parted: &Parted, rng: &mut CountedRng) {
        (self.blocks.iter_mut().zip(&parted.blocks))
            .for_each(|(block, (_, tries))| block.restore(tries, rng));
    }

    /// Drops tries from block `at` for as long as the rest settle within so many turns, or until step
    /// `limit`. The tries must open the lock.
    pub(super) fn shave(&mut self, at: usize, turns: usize, limit: u64, rng: &mut CountedRng) {
        while self.blocks[at].len() > self.blocks[at].layout.side
            && rng.steps < limit
            && rng.poll(self.limits).is_some()
        {
            let (before, stakes) = (self.parted(), self.stakes(at, rng));
            let spare = self.blocks[at].least_needed(&stakes, rng);
            spare
                .into_iter()
                .for_each(|spare| self.blocks[at].remove(spare, rng));
            if !self.settle(at, turns, rng) {
                return self.restore(&before, rng);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use nimlock_verify::{Lock, Tries, coverage};

    use super::*;

    #[test]
    fn the_stakes_count_the_shut_secrets_move_after_move() {
        let (lock, rng) = (Lock::new(vec![6; 5], 3).unwrap(), &mut CountedRng::new(1));
        let layout = |side: usize| {
            Block::new(
                Layout::new(side, [5, 2, 5], &mut CountedRng::new(0)).into(),
                &mut CountedRng::new(0),
            )
        };
        let (blocks, limits) = ([1, 2, 3].map(layout).into(), &Limits::NONE);
        let mut search = Sharing { blocks, limits };
        [0, 1, 1, 2, 2, 2, 2]
            .into_iter()
            .for_each(|at| search.add_any(at, rng));
        let first = search.parted();
        for at in (0..60).map(|turn| turn % 3) {
            search.blocks[at].improve(&vec![1.0; 32], 5, rng);
            if rng.one_in(9) {
                search.restore(&first, rng);
            }
            search.blocks.iter_mut().for_each(Block::forget);
            let shares = search.blocks[at].shut.iter().zip(search.stakes(at, rng));
            let shut = coverage(&lock, &Tries::of(5, search.parted().tries()), limits).unwrap();
            assert_eq!(
                shares.map(|(shut, stake)| shut * stake).sum::<f64>(),
                shut.uncovered as f64
            );
        }
    }
}
