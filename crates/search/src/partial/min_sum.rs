//! The order that opens soonest on average: min-sum set cover (Feige, Lovász and Tetali, 2004).
//!
//! The greedy order is improved by local search, with a falling threshold and a fixed amount of work.

use nimlock_limits::Limits;

use super::{Instance, ORDERING_STEPS};
use crate::random::CountedRng;

/// How many places one move may carry a try.
const REACH: usize = 6;

impl Instance<'_> {
    /// At most `count` of `tries`, in an order that opens the lock soon on average. With too little
    /// `memory`, or once it is stopped, it gives the best order so far.
    pub fn soonest(
        &self,
        tries: &[u32],
        count: usize,
        seed: u64,
        memory: u64,
        limits: &Limits,
    ) -> Vec<u32> {
        let rng = &mut CountedRng::new(seed);
        let order = self.greedy_order(tries, count, rng, limits);
        match order.len() as u64 * (80 + 4 * self.ball.row(0).len() as u64) <= memory {
            true => improved(self, order, rng, limits),
            false => order,
        }
    }
}

/// Improves `order`, so that the weighted mean of the first try to open each secret is small.
pub(super) fn improved(
    instance: &Instance,
    order: Vec<u32>,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Vec<u32> {
    const SHUT: u32 = u32::MAX;
    let (weights, work) = (instance.weights, &mut CountedRng::new(0));
    let row = |&attempt: &u32| instance.row(attempt, work, limits);
    let Some(rows) = order.iter().map(row).collect::<Option<Vec<_>>>() else {
        return order;
    };
    // The try that is first to open each secret, and the weight that each try is first to open.
    let (mut first, mut gains) = (vec![SHUT; weights.len()], vec![0i64; order.len()]);
    for (attempt, row) in (0..).zip(&rows) {
        for secret in row
            .iter()
            .map(|&secret| secret as usize)
            .filter(|&secret| weights[secret] > 0)
        {
            if first[secret] == SHUT {
                first[secret] = attempt;
                gains[attempt as usize] += i64::from(weights[secret]);
            }
        }
    }
    let mut places: Vec<usize> = (0..order.len()).collect();
    let (mut excess, mut best) = (0, (0, places.clone()));
    let pairs = (order.len() as u64).pow(2);
    let limit = rng.steps + ORDERING_STEPS.min(pairs.saturating_mul(200_000));
    // Short lists get many coolings. One that is too long for a whole cooling only goes downhill.
    let cooling = 3000 * pairs + 1;
    let typical = gains.iter().sum::<i64>() as u64 / order.len().max(1) as u64;
    // If no two tries open the same secret, the largest first is the best order.
    let overlap = (rows.iter().flatten())
        .filter(|&&at| weights[at as usize] > 0)
        .count()
        > first.iter().filter(|&&attempt| attempt != SHUT).count();
    while overlap && rng.steps < limit && rng.poll(limits).is_some() {
        // Carry one try some way by swaps, and perhaps the try that was there the other way.
        let from = rng.below(order.len());
        let to = (from + rng.below(2 * REACH + 1))
            .saturating_sub(REACH)
            .min(order.len() - 1);
        let beside = if from < to { to - 1 } else { to + 1 };
        let carries =
            &[(from, to), (beside, from)][..1 + usize::from(from != to && !rng.one_in(4))];
        let mut carry = |from: usize, to: usize, excess: &mut i64| {
            for step in 0..from.abs_diff(to) {
                let at = if from < to {
                    from + step
                } else {
                    from - step - 1
                };
                let (early, late) = (places[at], places[at + 1]);
                let mut shared = 0;
                for secret in rows[late].iter().map(|&secret| secret as usize) {
                    if first[secret] == early as u32 {
                        first[secret] = late as u32;
                        shared += i64::from(weights[secret]);
                    }
                }
                *excess += gains[early] - shared - gains[late];
                (gains[early], gains[late]) = (gains[early] - shared, gains[late] + shared);
                places.swap(at, at + 1);
            }
        };
        let before = excess;
        carries
            .iter()
            .for_each(|&(from, to)| carry(from, to, &mut excess));
        // The threshold falls again and again, from about half the gain of a try.
        let heat = 1 + 8 * typical * (cooling - rng.steps % cooling) / cooling;
        let allowed = (rng.below(heat as usize) >> rng.below(8)) / 16;
        if excess > before + allowed as i64 * i64::from(cooling < limit) {
            (carries.iter().rev()).for_each(|&(from, to)| carry(to, from, &mut excess));
        }
        rng.spend(40 + 4 * from.abs_diff(to) * rows[0].len());
        if excess < best.0 {
            best = (excess, places.clone());
            rng.spend(places.len());
        }
    }
    best.1.into_iter().map(|at| order[at]).collect()
}
