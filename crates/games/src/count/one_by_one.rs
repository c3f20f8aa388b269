//! Counting by solving every position, where nothing better is known.

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;

use super::tuples::Tuples;
use crate::position::{Position, Rule, Solver, Unsolved};
use crate::rules::Order;

/// The positions that lose, and all of them. The largest come first, so that one table serves.
pub(super) fn count(
    rule: &Rule,
    tuples: &Tuples,
    limits: &Limits,
) -> Result<(BigUint, BigUint), Unsolved> {
    let order = rule.order(tuples.piles);
    limits.afford(tuples.piles.saturating_mul(200))?;
    let (least, most) = (*tuples.sizes.start(), *tuples.sizes.end());
    let (mut heaps, mut solver) = (vec![most; tuples.piles as usize], Solver::default());
    let (mut losing, mut all) = (BigUint::ZERO, BigUint::ZERO);
    loop {
        limits.tick()?;
        let position = Position::of(rule, heaps.iter().copied());
        let repeats = || {
            heaps
                .windows(2)
                .any(|pair| pair[0] == pair[1] && pair[0] > 0)
        };
        if position.validate().is_ok() && !(tuples.distinct && repeats()) {
            let orders = match order == Order::Free && !tuples.unordered {
                true => orders(&heaps, limits)?,
                false => BigUint::ONE,
            };
            if solver
                .solve(&position, tuples.ending, 0, limits)?
                .first_loses()
            {
                losing += &orders;
            }
            all += orders;
        }
        let Some(last) = heaps.iter().rposition(|&heap| heap > least) else {
            return Ok((losing, all));
        };
        heaps[last] -= 1;
        let refill = if order == Order::Fixed {
            most
        } else {
            heaps[last]
        };
        heaps[last + 1..].fill(refill);
    }
}

/// The different orders of some sorted heaps.
fn orders(heaps: &[u128], limits: &Limits) -> Result<BigUint, Exceeded> {
    let repeats = heaps.chunk_by(u128::eq).flat_map(|same| 1..=same.len());
    (1usize..)
        .zip(repeats)
        .try_fold(BigUint::ONE, |orders, (placed, repeat)| {
            if placed % 256 == 0 {
                limits.tick()?;
            }
            Ok(orders * placed / repeat)
        })
}
