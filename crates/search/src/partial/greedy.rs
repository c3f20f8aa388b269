//! Taking, again and again, the try that opens the most, and dropping tries that can be spared.
//!
//! Gains only fall, so an old gain is an upper bound, and few need be counted again (Minoux, 1978).

use std::collections::BinaryHeap;

use nimlock_limits::Limits;

use super::Instance;
use crate::random::CountedRng;

/// A bound on a try's gain, what breaks a tie, and the try.
type Heap = BinaryHeap<(u64, u32, u32)>;

/// The try with the largest `gain` now. `None` if there is none, or if `gain` gives up.
fn pop_best(heap: &mut Heap, mut gain: impl FnMut(u32) -> Option<u64>) -> Option<(u64, u32)> {
    loop {
        let &(bound, tie, attempt) = heap.peek()?;
        let gain = gain(attempt)?;
        heap.pop();
        if gain == bound {
            return Some((gain, attempt));
        }
        heap.push((gain, tie, attempt));
    }
}

impl Instance<'_> {
    /// What `attempt` opens, unless the work must stop.
    pub(super) fn row(
        &self,
        attempt: u32,
        work: &mut CountedRng,
        limits: &Limits,
    ) -> Option<Vec<u32>> {
        work.poll(limits)?;
        let row = self.ball.row(attempt as usize);
        work.spend(200 + 4 * row.len());
        Some(row)
    }

    /// At most `count` tries from all that may be used, while they open something and `limits` says so.
    pub fn greedy_choice(&self, count: usize, limits: &Limits) -> Vec<u32> {
        let (mut tries, work) = (Vec::new(), &mut CountedRng::new(0));
        let mut choose = || {
            let mut gains = self.ball.sums(self.weights, work, limits)?;
            let mut shut = self.weights.to_vec();
            // Ties go in dictionary order, which tends to pack the tries closely.
            let mut heap: Heap = ((0..).zip(&gains))
                .filter(|&(attempt, &gain)| gain > 0 && self.allows(attempt))
                .map(|(attempt, &gain)| (gain, !attempt, attempt))
                .collect();
            let mut left = shut.iter().filter(|&&weight| weight > 0).count();
            while left > 0 && tries.len() < count {
                let gain = |attempt: u32| {
                    work.spend(100);
                    work.poll(limits).map(|()| gains[attempt as usize])
                };
                let (_, attempt) = pop_best(&mut heap, gain).filter(|&(gain, _)| gain > 0)?;
                tries.push(attempt);
                for secret in self.row(attempt, work, limits)? {
                    if let weight @ 1.. = std::mem::take(&mut shut[secret as usize]) {
                        (self.row(secret, work, limits)?.iter())
                            .for_each(|&other| gains[other as usize] -= u64::from(weight));
                        left -= 1;
                    }
                }
            }
            Some(())
        };
        choose();
        tries
    }

    /// The first `count` of `tries`, when each is the one that opens the most of what is still shut.
    /// Once the work is stopped, the rest go by what they were last seen to open.
    pub(super) fn greedy_order(
        &self,
        tries: &[u32],
        count: usize,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Vec<u32> {
        let entry = |&attempt: &u32| (u64::MAX, rng.seed() as u32, attempt);
        let mut heap: Heap = tries.iter().map(entry).collect();
        let (mut shut, work) = (self.weights.to_vec(), &mut CountedRng::new(0));
        let next = || {
            let gain = |attempt| {
                let row = self.row(attempt, work, limits)?;
                Some(row.iter().map(|&at| u64::from(shut[at as usize])).sum())
            };
            let (_, attempt) = pop_best(&mut heap, gain)?;
            (self.ball.row(attempt as usize).iter()).for_each(|&at| shut[at as usize] = 0);
            Some(attempt)
        };
        let mut order: Vec<u32> = std::iter::from_fn(next).take(count).collect();
        if order.len() < count {
            let mut rest = heap.into_vec();
            rest.sort_unstable_by_key(|&(bound, _, attempt)| (!bound, attempt));
            order.extend(rest.iter().map(|entry| entry.2).take(count - order.len()));
        }
        order
    }

    /// About what [`Self::greedy_choice`] takes.
    pub(super) fn greedy_steps(&self, count: usize) -> u64 {
        let row = self.ball.row(0).len();
        let wanted = self.weights.iter().filter(|&&weight| weight > 0).count();
        wanted.min(count.saturating_mul(row)) as u64 * (row as u64 + 50)
    }

    /// `tries` without those that it can spare, if it is seen to open every wanted secret.
    pub fn pruned(&self, tries: &[u32], limits: &Limits) -> Option<Vec<u32>> {
        let unwanted = |&weight: &u32| u32::from(weight == 0) * 2;
        let mut counts: Vec<u32> = self.weights.iter().map(unwanted).collect();
        let work = &mut CountedRng::new(0);
        for &attempt in tries {
            (self.row(attempt, work, limits)?.iter()).for_each(|&at| counts[at as usize] += 1);
        }
        (!counts.contains(&0)).then_some(())?;
        let mut going = true;
        let is_kept = |&attempt: &u32| {
            let row = going.then(|| self.row(attempt, work, limits)).flatten();
            going = row.is_some();
            row.is_none_or(|row| {
                let needed = row.iter().any(|&at| counts[at as usize] == 1);
                (row.iter()).for_each(|&at| counts[at as usize] -= u32::from(!needed));
                needed
            })
        };
        Some(tries.iter().rev().copied().filter(is_kept).collect())
    }

    /// The greedy cover, pruned, unless it is stopped or there is none.
    pub fn greedy_cover(&self, limits: &Limits) -> Option<Vec<u32>> {
        self.pruned(&self.greedy_choice(usize::MAX, limits), limits)
    }
}
