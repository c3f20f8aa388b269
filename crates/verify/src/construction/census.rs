//! A complete weight enumerator: how many tries have each total, when every symbol has a mark.

use std::collections::{BTreeMap, HashMap};

use nimlock_limits::{Limits, Pace};

use super::{Construction, Cosets, Step};
use crate::Flaw;

/// For each sum of `marks[ring][symbol]` over a try, the number of tries that have it.
///
/// A cover by the matrix method is counted syndrome by syndrome where that is quicker than listing
/// it. That suits few distinct totals; one ring may have many distinct marks at little cost.
pub fn census(
    cover: &Construction,
    marks: &[Vec<u128>],
    limits: &Limits,
) -> Result<BTreeMap<u128, u128>, Flaw> {
    let rings = cover.lock().rings();
    let fits = (marks.iter().map(Vec::len)).eq(rings.iter().map(|&q| q as usize));
    let largest = |sum: u128, ring: &Vec<u128>| sum.checked_add(*ring.iter().max()?);
    let fits = fits && marks.iter().try_fold(0, largest).is_some();
    Flaw::unless(fits, "the marks do not fit the rings")?;
    if let Step::Cosets(cosets) = cover.step()
        && cover.lock().combinations().bits() < 128
    {
        let symbols: u64 = rings.iter().map(|&q| u64::from(q)).sum();
        if cover.size() * 8u8 > (u128::from(cosets.syndromes()) * u128::from(symbols)).into() {
            return by_syndromes(cosets, marks, limits);
        }
    }
    by_listing(cover, marks, limits)
}

pub(super) fn by_listing(
    cover: &Construction,
    marks: &[Vec<u128>],
    limits: &Limits,
) -> Result<BTreeMap<u128, u128>, Flaw> {
    let mut counts = HashMap::new();
    cover.try_for_each(limits, |attempt| {
        let total = attempt.iter().zip(marks).map(|(&s, ring)| ring[s as usize]);
        *counts.entry(total.sum()).or_default() += 1;
        Ok(limits.afford(128 * counts.len() as u128)?)
    })?;
    Ok(counts.into_iter().collect())
}

pub(super) fn by_syndromes(
    cosets: &Cosets,
    marks: &[Vec<u128>],
    limits: &Limits,
) -> Result<BTreeMap<u128, u128>, Flaw> {
    let ((rings, _, set), count) = (cosets.parts(), cosets.syndromes() as usize);
    let mut order: Vec<usize> = (0..rings.len()).collect();
    order.sort_by_key(|&ring| marks[ring].iter().max());
    // For each total and each syndrome: the ways to choose the rings so far that add up to that
    // total, and move the syndrome into the set.
    limits.afford(16 * count as u128)?;
    let (mut start, mut pace) = (vec![0u128; count], Pace::new(limits));
    set.iter().for_each(|&s| start[s as usize] = 1);
    let mut ways = BTreeMap::from([(0, start)]);
    for (done, &ring) in order.iter().enumerate() {
        // A word's own syndrome starts from 0, which is all that the last ring needs to reach.
        let wanted = if done + 1 == order.len() { 1 } else { count };
        let mut next = BTreeMap::<u128, Vec<u128>>::new();
        for (symbol, mark) in (0..).zip(&marks[ring]) {
            let shift = cosets.shift(&cosets.added_by(ring, symbol), 1);
            for (total, from) in &ways {
                limits.afford(16 * (count * ways.len() + wanted * (next.len() + 1)) as u128)?;
                pace.spend(2 * wanted)?;
                let into = next.entry(total + mark).or_insert_with(|| vec![0; wanted]);
                shift.join(from, into, |a, b| a + b);
            }
        }
        ways = next;
    }
    let counts = ways.into_iter().map(|(total, ways)| (total, ways[0]));
    Ok(counts.filter(|&(_, count)| count > 0).collect())
}
