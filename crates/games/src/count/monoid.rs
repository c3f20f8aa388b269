//! Counting misère positions by the elements of their quotient: a position's element is the product
//! of its heaps' (Plambeck and Siegel, "Misère quotients for impartial games", 2008).

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::BigUint;
use num_traits::Zero;

use super::tuples::Tuples;
use crate::misere::{Element, Monoid, Quotient};
use crate::play::big::pass;

/// The number of positions with each element.
type Ways = Vec<BigUint>;

pub(super) fn losing(
    quotient: &Quotient,
    tuples: &Tuples,
    limits: &Limits,
) -> Result<BigUint, Exceeded> {
    let (monoid, pace) = (quotient.monoid(), &mut Pace::new(limits));
    let (sizes, mut none) = (
        sizes(quotient, tuples, pace)?,
        vec![BigUint::ZERO; monoid.order()],
    );
    none[monoid.product_of([]) as usize] = BigUint::ONE;
    let ways = match tuples.unordered {
        true => unordered(monoid, none, &sizes, tuples, pace)?,
        false => (0..u64::BITS - tuples.piles.leading_zeros())
            .rev()
            .try_fold(none, |ways, bit| {
                let doubled = product(monoid, [&ways, &ways], tuples, pace)?;
                match tuples.piles >> bit & 1 {
                    0 => Ok(doubled),
                    _ => product(monoid, [&doubled, &sizes], tuples, pace),
                }
            })?,
    };
    let lost = occurring(monoid, &ways).filter(|&(element, _)| monoid.is_losing(element));
    Ok(lost.map(|(_, ways)| ways).sum())
}

fn occurring<'a>(monoid: &Monoid, ways: &'a Ways) -> impl Iterator<Item = (Element, &'a BigUint)> {
    monoid
        .elements()
        .zip(ways)
        .filter(|(_, ways)| !ways.is_zero())
}

/// The number of sizes with each element.
fn sizes(quotient: &Quotient, tuples: &Tuples, pace: &mut Pace) -> Result<Ways, Exceeded> {
    let (map, mut ways) = (
        &quotient.maps()[0],
        vec![BigUint::ZERO; quotient.monoid().order()],
    );
    let (start, end) = (*tuples.sizes.start(), tuples.sizes.end() + 1);
    let (regular, length) = (map.period).map_or((end, 0), |period| {
        (start.max(period.start.into()), period.length.into())
    });
    for size in start..end.min(regular + length) {
        let element = map.element(&size.into()).ok_or(Exceeded::Stopped)?;
        ways[element as usize] += if size < regular {
            1
        } else {
            (end - size).div_ceil(length)
        };
        pace.spend(20)?;
    }
    Ok(ways)
}

fn product(
    monoid: &Monoid,
    [a, b]: [&Ways; 2],
    tuples: &Tuples,
    pace: &mut Pace,
) -> Result<Ways, Exceeded> {
    let mut ways = vec![BigUint::ZERO; monoid.order()];
    for (x, a) in occurring(monoid, a) {
        for (y, b) in occurring(monoid, b) {
            ways[monoid.product(x, y) as usize] += a * b;
            pace.spend(pass(a) * pass(b))?;
        }
    }
    Ok(ways.into_iter().map(|ways| tuples.reduce(ways)).collect())
}

/// Adds the sizes of one element at a time, to the positions of each number of heaps.
fn unordered(
    monoid: &Monoid,
    none: Ways,
    sizes: &Ways,
    tuples: &Tuples,
    pace: &mut Pace,
) -> Result<Ways, Exceeded> {
    let bytes = match &tuples.modulus {
        Some(modulus) => modulus.bits() / 4 + tuples.piles.saturating_mul(16),
        None => (tuples.digits() / 2.0) as u64,
    };
    let cells = tuples.piles.saturating_mul(none.len() as u64);
    pace.limits
        .afford(cells.saturating_mul(bytes.saturating_add(32)))?;
    let piles = tuples.piles as usize;
    let mut ways = vec![vec![BigUint::ZERO; none.len()]; piles + 1];
    ways[0] = none;
    for (element, sizes) in occurring(monoid, sizes) {
        for before in (0..piles).rev() {
            let (from, later) = ways[before..].split_at_mut(1);
            let (mut power, mut choices) = (element, sizes.clone());
            for (added, to) in (1u64..).zip(later) {
                let times = tuples.reduce(choices.clone());
                for (x, ways) in occurring(monoid, &from[0]) {
                    to[monoid.product(x, power) as usize] += tuples.reduce(ways * &times);
                    pace.spend(pass(ways) * pass(&times))?;
                }
                (power, choices) = (
                    monoid.product(power, element),
                    choices * (sizes + added) / (added + 1),
                );
                pace.spend(from[0].len() as u64 + pass(&choices))?;
            }
        }
    }
    Ok(ways.swap_remove(piles))
}
