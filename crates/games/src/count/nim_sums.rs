//! Counting the positions whose values have Nim-sum 0.
//!
//! Under each mask, a position has the sign of the parity of the 1s that its Nim-sum shares with the
//! mask. The mean of that over all masks is 1 for Nim-sum 0, and 0 for any other. So the count is a
//! mean of signed sums, one for each entry of the histogram's Walsh–Hadamard transform.
//!
//! In a tame misère game the positions with no value above 1 change sides. That takes away their
//! signed sum under the mask 1.

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::{BigInt, BigUint};

use super::blocks::{Blocks, Steps};
use super::columns::balanced;
use super::spectrum::spectrum;
use super::tuples::{Signed, Tuples};
use crate::play::big::pass;
use crate::play::ending::Ending;
use crate::play::histogram::Histogram;

pub(super) fn losing(
    histogram: &Histogram,
    tuples: &Tuples,
    limits: &Limits,
) -> Result<BigUint, Exceeded> {
    let steps = Steps::new(histogram);
    let (bits, sizes) = (steps.bits(), tuples.choices());
    let small = Signed {
        sizes: (steps.heaps(0) + steps.heaps(1)) as u128,
        balance: steps.heaps(0) - steps.heaps(1),
        times: -BigInt::from(tuples.ending == Ending::Misere),
    };
    let powers = Vec::from_iter((0..bits).map(|bit| steps.heaps(1 << bit)));
    let are_powers = steps.heaps(0) + powers.iter().sum::<i128>() == sizes as i128;
    // Otherwise a transform has as many different entries as there are masks.
    let is_short = bits <= if tuples.piles > 3 { 22 } else { 14 };
    let found = if !is_short && are_powers {
        of_powers(steps.heaps(0), &powers, tuples, limits)?
    } else if !is_short && !tuples.distinct && !steps.stride.is_power_of_two() {
        by_columns(&steps.blocks(limits)?, tuples, limits)?
    } else {
        let entries = spectrum(&steps.blocks(limits)?, limits)?.into_iter();
        let terms = entries.map(|(balance, masks)| Signed {
            sizes,
            balance,
            times: masks.into(),
        });
        let small = Signed {
            times: small.times << bits,
            ..small
        };
        return tuples.sum(&Vec::from_iter(terms.chain([small])), bits, limits);
    };
    if tuples.distinct {
        return Ok(tuples.reduce(found));
    }
    // With one size there is one position, so a count is a term like any other.
    let found = Signed {
        sizes: 1,
        balance: 1,
        times: found.into(),
    };
    tuples.sum(&[found, small], 0, limits)
}

/// Where every value is 0 or a power of 2, as in Ruler, each power must occur an even number of times.
fn of_powers(
    zeros: i128,
    powers: &[i128],
    tuples: &Tuples,
    limits: &Limits,
) -> Result<BigUint, Exceeded> {
    let piles = tuples.piles;
    limits.afford(piles.saturating_mul(100))?;
    let (mut ways, mut pace) = (vec![BigUint::ZERO; piles as usize + 1], Pace::new(limits));
    ways[0] = BigUint::ONE;
    for (sizes, step) in powers.iter().map(|&sizes| (sizes, 2)).chain([(zeros, 1)]) {
        let sizes = sizes.unsigned_abs();
        for before in (0..piles).rev() {
            let mut more = ways[before as usize].clone();
            for added in 1..=piles - before {
                if more == BigUint::ZERO {
                    break;
                }
                more *= match (tuples.distinct, tuples.unordered) {
                    (true, _) => sizes.saturating_sub(u128::from(added) - 1),
                    (false, true) => sizes + u128::from(added) - 1,
                    (false, false) => sizes,
                };
                more = more * if tuples.unordered { 1 } else { before + added } / added;
                if added % step == 0 {
                    ways[(before + added) as usize] += &more;
                }
                pace.spend(16 * pass(&more))?;
                limits.afford((more.bits() / 8).saturating_mul(piles))?;
            }
        }
        ways = ways.into_iter().map(|ways| tuples.reduce(ways)).collect();
    }
    Ok(ways.pop().unwrap_or_default())
}

/// An unordered signed sum is a polynomial in the balance, whose powers give the ordered counts.
fn by_columns(blocks: &Blocks, tuples: &Tuples, limits: &Limits) -> Result<BigUint, Exceeded> {
    let ordered = balanced(blocks, tuples.piles, 2, limits)?;
    if !tuples.unordered {
        return Ok(ordered);
    }
    let (mut before, mut now, mut factorial) = (Vec::new(), vec![BigUint::ONE], BigUint::ONE);
    for k in 0..tuples.piles {
        limits.tick()?;
        let mut next = [&[BigUint::ZERO], &now[..]].concat();
        for (sum, term) in next.iter_mut().zip(before) {
            *sum += term * k * (tuples.choices() + u128::from(k) - 1);
        }
        (before, now, factorial) = (now, next, factorial * (k + 1));
    }
    let mut total = ordered;
    for (piles, times) in (0..tuples.piles)
        .zip(now)
        .filter(|term| term.1 != BigUint::ZERO)
    {
        total += balanced(blocks, piles, 2, limits)? * times;
    }
    Ok(total / factorial)
}
