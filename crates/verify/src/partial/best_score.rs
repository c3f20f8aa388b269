//! How likely each best score of a pool's rows is, over all outcomes.

use nimlock_limits::{Limits, Pace};

use crate::{Flaw, Grid, Tries};

/// Entry i is the chance that some row has i or more matches right. The matches are independent,
/// and `chances` has those of each match's three signs, which add up to 1.
///
/// The outcomes are gone through a match at a time. A table holds, for each way in which a row can go
/// on, the best score so far of the rows that go on so. A match on which all rows agree adds the same
/// to every score, so it is left to the end. The work is 3 to the power of the other matches.
pub fn chance_at_least(
    rows: &Tries,
    chances: &[[f64; 3]],
    limits: &Limits,
) -> Result<Vec<f64>, Flaw> {
    let used = Grid::around(rows);
    let has_signs = |signs: &Vec<u32>| signs.last().is_some_and(|&last| last < 3);
    let fits = chances.len() == rows.rings() && chances.len() < 255 && used.0.iter().all(has_signs);
    Flaw::unless(fits, "the rows do not fit the chances")?;
    // A cell is one more than the score, or 0 if no row goes on so.
    let mut table = vec![0u8; used.count(2, limits.memory)?];
    let mut pace = Pace::new(limits);
    for number in rows.iter().filter_map(|row| used.number_of(row)) {
        table[number] = 1;
        pace.spend(8 * chances.len())?;
    }
    let all = used
        .0
        .iter()
        .map(Vec::as_slice)
        .zip(chances.iter().copied());
    let (agreed, open): (Vec<_>, Vec<_>) = all.partition(|(signs, _)| signs.len() == 1);
    let (mut exactly, mut room) = (vec![0.0; open.len() + 1], table.clone());
    descend(&table, &mut room, &open, 1.0, &mut exactly, &mut pace)?;
    Ok(at_least(exactly, &agreed))
}

/// The same for the full system on `coupon`, which has a row for each of its outcomes.
pub fn chance_at_least_of_full(coupon: &Grid, chances: &[[f64; 3]]) -> Vec<f64> {
    let all = coupon
        .0
        .iter()
        .map(Vec::as_slice)
        .zip(chances.iter().copied());
    at_least(vec![1.0], &Vec::from_iter(all))
}

/// The signs that rows have in a match, and the chance of every sign.
type Match<'a> = (&'a [u32], [f64; 3]);

/// Adds to `exactly` the chance of each best score, after earlier matches that had this `chance`.
fn descend(
    table: &[u8],
    room: &mut [u8],
    matches: &[Match],
    chance: f64,
    exactly: &mut [f64],
    pace: &mut Pace,
) -> Result<(), Flaw> {
    let Some(((signs, chances), later)) = matches.split_first() else {
        exactly[usize::from(table[0]) - 1] += chance;
        return Ok(());
    };
    let (next, room) = room.split_at_mut(table.len() / signs.len());
    pace.spend(32 + table.len())?;
    for (outcome, own) in (0..).zip(chances) {
        next.fill(0);
        for (part, &sign) in table.chunks(next.len()).zip(*signs) {
            for (best, &cell) in next.iter_mut().zip(part) {
                *best = (*best).max(cell + u8::from(sign == outcome && cell > 0));
            }
        }
        descend(next, room, later, chance * own, exactly, pace)?;
    }
    Ok(())
}

/// From the chance of each score to that of each or more, with further `matches` that each add 1 if
/// they end in one of their signs. Only a certainty is 1.
fn at_least(mut exactly: Vec<f64>, matches: &[Match]) -> Vec<f64> {
    for (signs, chances) in matches {
        let mut ways = [0.0; 2];
        (0..)
            .zip(chances)
            .for_each(|(sign, own)| ways[usize::from(signs.contains(&sign))] += own);
        exactly.push(0.0);
        for score in (0..exactly.len()).rev() {
            let before = score.checked_sub(1).map_or(0.0, |less| exactly[less]);
            exactly[score] = exactly[score] * ways[0] + before * ways[1];
        }
    }
    let from = |score: usize| match exactly[..score].iter().all(|&chance| chance == 0.0) {
        true => 1.0,
        false => exactly[score..].iter().sum::<f64>().min(1.0f64.next_down()),
    };
    (0..exactly.len()).map(from).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn plain(rows: &Tries, chances: &[[f64; 3]]) -> Vec<f64> {
        let all = Grid(vec![vec![0, 1, 2]; chances.len()]);
        let mut at_least = vec![0.0; chances.len() + 1];
        for outcome in all.words(0..3usize.pow(chances.len() as u32)).iter() {
            let right = |row: &[u32]| row.iter().zip(outcome).filter(|(a, b)| a == b).count();
            let own = outcome
                .iter()
                .zip(chances)
                .map(|(&sign, of)| of[sign as usize]);
            let (own, best) = (own.product::<f64>(), rows.iter().map(right).max().unwrap());
            at_least[..=best].iter_mut().for_each(|sum| *sum += own);
        }
        at_least
    }

    proptest! {
        #![proptest_config(crate::seeded(100))]
        #[test]
        fn the_chances_follow_the_definition(
            rows in prop::collection::vec(prop::array::uniform5(0u32..3), 1..6),
            shares in prop::collection::vec((0u8..9, 0u8..9, 1u8..9), 1..=5),
        ) {
            let of = |&(a, b, c): &(u8, u8, u8)| [a, b, c].map(|own| f64::from(own) / f64::from(a + b + c));
            let chances = Vec::from_iter(shares.iter().map(of));
            let rows = Tries::of(chances.len(), rows.iter().map(|row| &row[..chances.len()]));
            let coupon = Grid::around(&rows);
            let full = coupon.words(0..coupon.count(1, u64::MAX).unwrap());
            for (found, rows) in [
                (chance_at_least(&rows, &chances, &Limits::NONE).unwrap(), &rows),
                (chance_at_least_of_full(&coupon, &chances), &full),
            ] {
                let plain = plain(rows, &chances);
                prop_assert_eq!((found.len(), found[0]), (plain.len(), 1.0));
                prop_assert!(found.iter().zip(plain).all(|(a, b)| (a - b).abs() < 1e-12));
            }
        }
    }
}
