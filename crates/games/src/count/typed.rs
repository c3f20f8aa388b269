//! Counting the lost positions of typed games, from a survey of one part's box.

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;

use super::nim_sums;
use super::tuples::Tuples;
use crate::play::ending::Ending;
use crate::play::histogram::Histogram;
use crate::position::Method;
use crate::typed::{Game, Goal, Part, Unsolved, survey};

/// `None` for a misère sum. The piles fill whole parts, and are in order unless they make one part
/// in braces, or a part each.
pub(super) fn losing(
    game: &Game,
    tuples: &Tuples,
    limits: &Limits,
) -> Result<Option<(BigUint, Method)>, Unsolved> {
    let numbers = game.kinds()[0].numbers;
    let parts = tuples.piles / numbers as u64;
    let (goal, method) = match tuples.ending {
        _ if parts == 1 && !game.splits() => (Goal::outcome(tuples.ending), Method::Search),
        Ending::Normal => (Goal::VALUE, Method::Values),
        Ending::Misere => return Ok(None),
    };
    let end = |size: &u128| i64::try_from(*size).map_err(|_| Exceeded::memory(*size));
    let ends = [end(tuples.sizes.start())?, end(tuples.sizes.end())?];
    // A sum with an infinite value is never lost, so those are left out.
    let see = |counts: &mut Vec<u64>, part: &Part, value: Option<u32>| {
        if let Some(value) =
            value.filter(|_| !tuples.unordered || part.numbers[..numbers].is_sorted())
        {
            counts.resize(counts.len().max(value as usize + 1), 0);
            counts[value as usize] += 1;
        }
    };
    let mut counts = Vec::new();
    survey(game, (ends, goal), limits, (&mut counts, see))?;
    if parts == 1 || counts.is_empty() {
        return Ok(Some((counts.first().copied().unwrap_or(0).into(), method)));
    }
    limits.afford(counts.len().saturating_mul(200))?;
    let sums = Tuples {
        piles: parts,
        sizes: 1..=counts.iter().sum::<u64>().into(),
        ..tuples.clone()
    };
    let histogram = (0..)
        .zip(counts)
        .fold(Histogram::new(1), |all, (value, count)| {
            all.with(value, count.into())
        });
    Ok(Some((nim_sums::losing(&histogram, &sums, limits)?, method)))
}
