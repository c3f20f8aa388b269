//! How many positions of K heaps lose for the player to move.

mod blocks;
mod columns;
mod monoid;
mod nim_sums;
mod one_by_one;
mod spectrum;
#[cfg(test)]
mod tests;
mod tuples;
mod typed;

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::BigUint;

pub use tuples::Tuples;

use crate::misere::Quotient;
use crate::play::big::word;
use crate::play::ending::Ending;
use crate::play::histogram::Histogram;
use crate::position::values::Tables;
use crate::position::{Method, Rule, Unsolved};
use crate::rules::{HeapRule, JointGame, Losing};

/// With up to this many sets of heaps, solving each is quicker than seeking a misère quotient.
const FEW_POSITIONS: f64 = 20_000.0;

/// A number of positions, reduced by the modulus if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// Those that the player to move loses.
    pub losing: BigUint,
    /// All of them.
    pub positions: BigUint,
    /// How they were told apart.
    pub method: Method,
}

/// Counts the `tuples` that are positions under `rule`, and those that lose.
///
/// Under misère play the rule must not be for [normal play only](HeapRule::is_normal_play_only).
pub fn count(rule: &Rule, tuples: &Tuples, limits: &Limits) -> Result<Count, Unsolved> {
    if tuples.distinct && *tuples.sizes.start() == 0 {
        return with_empty_heaps(rule, tuples, limits);
    }
    let by_survey = rule.typed().map(|game| typed::losing(game, tuples, limits));
    let by_survey = by_survey.transpose()?.flatten();
    let found = match rule {
        _ if by_survey.is_some() => by_survey,
        Rule::Heap(rule) if tuples.ending == Ending::Normal || rule.is_tame() => {
            let histogram = histogram(rule, tuples, limits)?;
            Some((
                nim_sums::losing(&histogram, tuples, limits)?,
                Method::Values,
            ))
        }
        Rule::Heap(rule) => by_quotient(rule, tuples, limits)?,
        Rule::Joint(game) => {
            by_theorem(&**game, tuples, limits)?.map(|losing| (losing, Method::Formula))
        }
        Rule::Graph(_) | Rule::Typed(_) => None,
    };
    let Some((losing, method)) = found else {
        let (losing, positions) = one_by_one::count(rule, tuples, limits)?;
        let (losing, positions) = (tuples.reduce(losing), tuples.reduce(positions));
        return Ok(Count {
            losing,
            positions,
            method: Method::Search,
        });
    };
    Ok(Count {
        losing: tuples.reduce(losing),
        positions: tuples.all(limits)?,
        method,
    })
}

/// Only 0 may come twice, so the positions are counted by how many of their heaps are not 0.
fn with_empty_heaps(rule: &Rule, tuples: &Tuples, limits: &Limits) -> Result<Count, Unsolved> {
    let (mut losing, mut positions, mut places) = (BigUint::ONE, BigUint::ONE, BigUint::ONE);
    let largest = *tuples.sizes.end();
    for piles in (1..=tuples.piles).take_while(|&piles| u128::from(piles) <= largest) {
        limits.tick()?;
        if !tuples.unordered {
            places = places * (tuples.piles - piles + 1) / piles;
        }
        let some = Tuples {
            piles,
            sizes: 1..=largest,
            ..tuples.clone()
        };
        let some = count(rule, &some, limits)?;
        losing += some.losing * &places;
        positions += some.positions * &places;
    }
    Ok(Count {
        losing: tuples.reduce(losing),
        positions: tuples.reduce(positions),
        method: Method::Values,
    })
}

/// How many of the sizes have each value.
fn histogram(rule: &HeapRule, tuples: &Tuples, limits: &Limits) -> Result<Histogram, Exceeded> {
    let (start, end) = (*tuples.sizes.start(), tuples.sizes.end() + 1);
    if let Some(formula) = rule.formula() {
        return Ok(formula.histogram(end).without(&formula.histogram(start)));
    }
    let (mut tables, mut pace) = (Tables::default(), Pace::new(limits));
    let table = tables.table(rule, word(&(end - 1).into()), limits)?;
    let cycle = table.cycle();
    let irregular = cycle.map_or(end, |cycle| end.min(cycle.preperiod.into()));
    let mut counts = Vec::new();
    for heap in start..irregular {
        let value = table.small(heap as u64) as usize;
        counts.resize(counts.len().max(value + 1), 0);
        counts[value] += 1;
        pace.spend(2)?;
    }
    let places = counts.len() as u64 + cycle.map_or(0, |cycle| cycle.period);
    limits.afford(places.saturating_mul(200))?;
    let saltus = cycle.map_or(0, |cycle| cycle.saltus);
    let mut histogram = Histogram::new(saltus.max(1).into());
    for (value, heaps) in (0..).zip(counts) {
        histogram = histogram.with(value, heaps);
    }
    let period = cycle.map_or(0, |cycle| cycle.period);
    for first in (start.max(irregular)..end).take(period as usize) {
        let value = table.value(&first.into()).try_into().unwrap_or(0);
        let repeats = (end - first).div_ceil(period.into());
        histogram = match saltus {
            0 => histogram.with(value, repeats as i128),
            _ => histogram.with_run(value, repeats, 1),
        };
        pace.spend(50)?;
    }
    Ok(histogram)
}

fn by_quotient(
    rule: &HeapRule,
    tuples: &Tuples,
    limits: &Limits,
) -> Result<Option<(BigUint, Method)>, Exceeded> {
    let unordered = Tuples {
        unordered: true,
        ..tuples.clone()
    };
    let is_few = unordered.digits() <= FEW_POSITIONS.log10() && *tuples.sizes.end() <= 100;
    if is_few || (tuples.piles == 1 && !rule.splits() && rule.reach().is_none()) {
        return Ok(None);
    }
    let (quotient, shortfall) = Quotient::of(rule, word(&(*tuples.sizes.end()).into()), limits);
    if shortfall.is_some() {
        return limits.tick().map(|()| None);
    }
    let method = Method::Quotient {
        order: quotient.monoid().order(),
        complete: quotient.is_complete(),
    };
    Ok(Some((monoid::losing(&quotient, tuples, limits)?, method)))
}

fn by_theorem(
    game: &dyn JointGame,
    tuples: &Tuples,
    limits: &Limits,
) -> Result<Option<BigUint>, Exceeded> {
    let theorem = game.shortcuts().theorem;
    let (counted, modulus) = match theorem
        .and_then(|theorem| theorem.losing(tuples.piles, &tuples.sizes, tuples.ending))
    {
        Some(Losing::Counted { unordered, .. }) if tuples.unordered => {
            return Ok(Some(unordered.into()));
        }
        Some(Losing::Counted { ordered, .. }) => return Ok(Some(ordered.into())),
        Some(Losing::Columns { counted, modulus }) if modulus == 2 || !tuples.unordered => {
            (counted, modulus)
        }
        _ => return Ok(None),
    };
    let with_piles = |piles| Tuples {
        piles,
        ..tuples.clone()
    };
    let histogram = histogram(&HeapRule::Nim, tuples, limits)?;
    let losing = match modulus {
        2 => nim_sums::losing(&histogram, &with_piles(counted), limits)?,
        _ => columns::losing(&histogram, &with_piles(counted), modulus, limits)?,
    };
    Ok(Some(
        losing * with_piles(tuples.piles - counted).all(limits)?,
    ))
}
