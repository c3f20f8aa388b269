//! How many presses are wasted in a run that holds every order of n keys (a superpermutation).
//!
//! After the first order, a press is *wasted* unless it ends an order that is new.
//!
//! **By rotations.** One press leads from an order to another only by repeating its first key, which
//! rotates it. The orders fall into (n - 1)! classes of rotations, and each class but the first is
//! first entered just after a press that ends no order. So at least (n - 1)! - 1 are wasted.
//!
//! **By exhaustion** (Chaffin's method). Let `most[w]` be the most orders in any run that wastes w
//! presses. Renaming the keys lets it start with any order. From a new order on, the rest of a run
//! is such a run itself, so after a waste that leaves w it gains at most `most[w]`. That prunes the
//! search for the next entry. The first w at which all the orders are reached is the least waste.

use nimlock_limits::{Exceeded, Limits, Pace};

/// The most keys whose runs are searched. Their 120 orders each have a bit in one word.
const MOST_SEARCHED: usize = 5;

/// No run that holds every order of `keys` keys wastes fewer presses.
pub(super) fn least_wasted(keys: usize, limits: &Limits) -> Result<u64, Exceeded> {
    if keys > MOST_SEARCHED {
        return Ok((1..keys as u64).product::<u64>() - 1);
    }
    let mut runs = Runs::new(keys, limits);
    while runs.best < runs.steps.len() {
        runs.extend(0, 1, runs.most.len())?;
        runs.most.push(runs.best);
    }
    Ok(runs.most.len() as u64 - 1)
}

struct Runs<'a> {
    /// For each order: the least waste on the way to each order, with that order. Cheapest first.
    steps: Vec<Vec<(usize, usize)>>,
    most: Vec<usize>,
    best: usize,
    pace: Pace<'a>,
}

impl<'a> Runs<'a> {
    fn new(keys: usize, limits: &Limits<'a>) -> Self {
        let mut orders = vec![Vec::new()];
        for key in 0..keys {
            let with_key = |order: &Vec<usize>, at| [&order[..at], &[key], &order[at..]].concat();
            let longer = |order| (0..=key).map(move |at| with_key(order, at));
            orders = orders.iter().flat_map(longer).collect();
        }
        let steps = |from: &Vec<usize>| {
            let waste = |to: &Vec<usize>| {
                (1..keys)
                    .take_while(|&k| !to.starts_with(&from[k..]))
                    .count()
            };
            let mut steps = Vec::from_iter(orders.iter().map(waste).zip(0..));
            steps.sort_unstable();
            steps
        };
        Self {
            steps: orders.iter().map(steps).collect(),
            most: Vec::new(),
            best: 0,
            pace: Pace::new(limits),
        }
    }

    /// Goes on from order `last` of a run that has `seen` these orders, and may waste `spare` more.
    fn extend(&mut self, last: usize, seen: u128, spare: usize) -> Result<(), Exceeded> {
        let count = seen.count_ones() as usize;
        self.best = self.best.max(count);
        for at in 0..self.steps.len() {
            let (waste, next) = self.steps[last][at];
            let Some(left) = spare.checked_sub(waste) else {
                break;
            };
            let gain = self.most.get(left).unwrap_or(&usize::MAX);
            if count.saturating_add(*gain).min(self.steps.len()) <= self.best {
                break;
            } else if seen >> next & 1 == 0 {
                self.extend(next, seen | 1 << next, left)?;
            }
        }
        self.pace.spend(8)
    }
}
