//! Direct sums. One whose second part is one ring leaves that ring free, or ignores it.

use nimlock_limits::Limits;
use nimlock_verify::construction::Sum;
use nimlock_verify::{Construction, Lock};
use num_bigint::BigUint;

use super::adapt::fit;
use super::{Built, Plan, Planning, lock_of};

/// Every way to share out the rings is tried up to this many ways, and past that every cut.
const MOST_SHARES: usize = 80;

/// Past this many rings, or this many smaller locks to plan, a lock is cut in a few places only.
pub(super) const MOST_RINGS: usize = 40;
const MOST_PARTS: usize = 4000;

/// The same, inside a lock that falls into many unlike pieces.
const MOST_PARTS_IN_HASTE: usize = 120;

fn runs(rings: &[u32]) -> impl Iterator<Item = &[u32]> {
    rings.chunk_by(|a, b| a == b)
}

fn ways(rings: &[u32]) -> usize {
    runs(rings).fold(1, |ways, run| ways.saturating_mul(run.len() + 1))
}

/// About how many smaller locks are planned if every share is tried.
fn parts(lock: &Lock) -> usize {
    let (rings, wrongs) = (lock.rings(), lock.wrong().min(lock.matching()) + 1);
    match rings.len() {
        ..=MOST_RINGS => ways(rings).min(MOST_SHARES + rings.len().pow(2) / 2) * wrongs,
        _ => usize::MAX,
    }
}

/// Whether the pieces of `lock` are few enough to plan each of them thoroughly.
pub(super) fn has_few_parts(lock: &Lock) -> bool {
    parts(lock) <= MOST_PARTS || runs(lock.rings()).count() <= 2
}

/// The ways to share `rings` between two parts, neither empty.
fn shares(rings: &[u32]) -> Vec<(Vec<u32>, Vec<u32>)> {
    if ways(rings) > MOST_SHARES {
        let cut = |at| (rings[..at].to_vec(), rings[at..].to_vec());
        return (1..rings.len()).map(cut).collect();
    }
    let mut shares = vec![(Vec::new(), Vec::new())];
    for run in runs(rings) {
        let with = |(a, b): &(Vec<u32>, Vec<u32>), at| {
            ([a, &run[..at]].concat(), [b, &run[at..]].concat())
        };
        shares = shares
            .iter()
            .flat_map(|share| (0..=run.len()).map(move |at| with(share, at)))
            .collect();
    }
    shares.retain(|(a, b)| !b.is_empty() && a >= b);
    shares
}

pub(super) fn plan<'a>(
    planning: &mut Planning<'_, 'a>,
    lock: &Lock,
    _: Option<&BigUint>,
) -> Option<Plan<'a>> {
    let (rings, wrong) = (lock.rings(), lock.wrong());
    let most = match planning.thorough {
        true => MOST_PARTS,
        false => MOST_PARTS_IN_HASTE,
    };
    let mut pairs = Vec::new();
    let mut share = |a: &[u32], b: &[u32], first_wrong| {
        let first = lock_of(a.to_vec(), first_wrong);
        pairs.extend(first.zip(lock_of(b.to_vec(), wrong - first_wrong)));
    };
    if parts(lock) > most {
        // In half, or after the rings that can be ignored, or that constant tries can open.
        let constant = wrong + 1 + wrong / (rings[0] as usize - 1).max(1);
        let cuts = [
            (rings.len() / 2, wrong / 2),
            (wrong, wrong),
            (constant, wrong),
        ];
        for (at, first_wrong) in cuts.into_iter().filter(|&(at, _)| at < rings.len()) {
            share(&rings[..at], &rings[at..], first_wrong);
        }
    } else {
        for (a, b) in shares(rings) {
            let wrongs = wrong.saturating_sub(b.len())..=wrong.min(a.len());
            wrongs.for_each(|first_wrong| share(&a, &b, first_wrong));
        }
    }
    let planned = pairs
        .iter()
        .map(|(a, b)| [planning.best(a), planning.best(b)]);
    let parts = planned.min_by_key(|[a, b]| a.size() * b.size())?;
    Some(of(parts.into(), lock))
}

/// The direct sum of `parts`, whose rings together are those of `lock`.
pub(super) fn of<'a>(parts: Vec<Plan<'a>>, lock: &Lock) -> Plan<'a> {
    let (size, lock): (BigUint, _) = (parts.iter().map(Plan::size).product(), lock.clone());
    Plan::new(size, move |limits| fit(build(&parts, limits)?, &lock))
}

fn build(parts: &[Plan], limits: &Limits) -> Built {
    let first = parts[0].build(limits)?;
    if parts.len() == 1 {
        return Ok(first);
    }
    let name = "a direct sum: every try of one cover beside every try of another";
    Construction::new(Sum(first, build(&parts[1..], limits)?), name)
}
