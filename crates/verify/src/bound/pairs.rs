//! Zhang's count (1991) for `n` rings of 2 with `R` wrong: the tries near a secret must cover pairs of rings.
//!
//! Give every try one more ring, which makes its number of ones even. Call a word of these `n + 1` rings a
//! *secret* if its distance from such tries has the parity of `R`. There are `2ⁿ`, and each is within `R` of a
//! try. Suppose that a secret has no try nearer than `R`, and `j ≥ 1` at that distance. They agree with it
//! on `v ≥ n + 1 - jR` rings. Changing any two of those gives a secret that only a try at distance `R + 2`
//! opens, and it differs on both. So those tries are blocks of `R + 2` that cover the pairs of `v` points.
//!
//! If that takes `C(v)` blocks, put `β = min (λj + C(v))` for any `λ ≥ 0`. Count a try `β` if it is nearer
//! than `R`, `λ` at `R` and 1 at `R + 2`. Then every secret counts at least `β`. The best `λ` is used.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Rule, Work, divide_up, equal_rings};
use crate::{Flaw, Lock};

/// The tries that cover the pairs of rings around a secret. For rings of 2.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PairCover {}

/// For up to `points` points, a number of blocks of `size` below which some pair is in none.
///
/// Each point is in at least `r` blocks, which gives Schönheim's bound. A point in just `r` meets the others
/// `d` times more than it must. If `d < r - 1`, the matrix of how often such points meet is all ones plus
/// one whose diagonal dominates. It then has full rank, so there are no more of them than blocks (Horsley, 2017).
fn blocks(points: u64, size: u64) -> Vec<u64> {
    let mut fewest = vec![0, 0];
    for v in 2..=points {
        let r = (v - 1).div_ceil(size - 1);
        let d = r * (size - 1) - (v - 1);
        let by_rank = if d + 1 < r {
            (v * (r + 1)).div_ceil(size + 1)
        } else {
            0
        };
        fewest.push(
            (v * r)
                .div_ceil(size)
                .max(by_rank)
                .max(fewest[v as usize - 1]),
        );
    }
    fewest
}

/// What each secret of a lock needs.
pub struct Needs(Vec<u64>);

impl Needs {
    /// `C(v)` for `j` = 1, 2, … until it is 0.
    pub fn of(lock: &Lock) -> Result<Self, Flaw> {
        let (n, wrong) = (lock.rings().len() + 1, lock.wrong());
        let applies = lock.rings()[0] == 2 && wrong > 0 && lock.matching() > 0;
        equal_rings(
            lock,
            applies,
            "two symbols, with some but not all rings wrong",
        )?;
        let blocks = blocks(n as u64, wrong as u64 + 2);
        let needs = (1..=n.div_ceil(wrong)).map(|j| blocks[n.saturating_sub(j * wrong)]);
        Ok(Self(needs.collect()))
    }

    /// Each `λ` that may be the best, as a fraction: the slopes of the sides of their lower hull.
    pub fn slopes(&self) -> impl Iterator<Item = [u64; 2]> {
        let (needs, mut corner) = (&self.0, 0);
        std::iter::from_fn(move || {
            let slope = |end: usize| [needs[corner] - needs[end], (end - corner) as u64];
            let steeper = |&a: &usize, &b: &usize| {
                (slope(a)[0] * slope(b)[1]).cmp(&(slope(b)[0] * slope(a)[1]))
            };
            let end = (corner + 1..needs.len()).max_by(steeper)?;
            let side = slope(end);
            corner = end;
            Some(side)
        })
    }

    /// `β` for this `λ`, times its denominator. A greater `j` than is listed counts no less than the last.
    pub(super) fn least(&self, [fall, run]: [u64; 2]) -> u128 {
        let count =
            |(j, &need): (u128, &u64)| u128::from(fall) * j + u128::from(run) * u128::from(need);
        (1..).zip(&self.0).map(count).min().unwrap_or(0)
    }
}

impl Rule for PairCover {
    const FORMULA: Option<Self> = Some(Self {});

    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        let (n, wrong, needs) = (lock.rings().len() + 1, lock.wrong(), Needs::of(lock)?);
        let mut spheres = vec![BigUint::from(1u8)];
        (0..wrong + 2).for_each(|k| spheres.push(&spheres[k] * (n - k) / (k + 1)));
        let near: BigUint = spheres[..wrong - 1].iter().rev().step_by(2).sum();
        let (mut best, all) = (BigUint::from(1u8), lock.combinations());
        for [fall, run] in needs.slopes() {
            work.spend(100 + needs.0.len() + n * n / 1000)?;
            let least = needs.least([fall, run]);
            let each = &near * least + &spheres[wrong] * fall + &spheres[wrong + 2] * run;
            best = best.max(divide_up(&all * least, &each));
        }
        Ok(best)
    }

    fn describe(&self, _: &Lock) -> String {
        "counting the tries that must cover pairs of rings around a secret (after Zhang)".into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether `count` of these sets hold all of `pairs`.
    fn can_cover(sets: &[u16], pairs: &[u16], count: u64) -> bool {
        let Some(&first) = pairs.first() else {
            return true;
        };
        let size = u64::from(sets[0].count_ones());
        count * size * (size - 1) / 2 >= pairs.len() as u64
            && sets.iter().filter(|&set| set & first == first).any(|set| {
                let rest = Vec::from_iter(pairs.iter().copied().filter(|pair| pair & !set != 0));
                can_cover(sets, &rest, count - 1)
            })
    }

    #[test]
    fn no_design_has_fewer_blocks() {
        for (points, size) in
            (3..=8).flat_map(|points| (3..=points).map(move |size| (points, size)))
        {
            let sets =
                |size| Vec::from_iter((0..1u16 << points).filter(|set| set.count_ones() == size));
            let fewest = blocks(points.into(), size.into())[points as usize];
            assert!(
                !can_cover(&sets(size), &sets(2), fewest - 1),
                "{points} {size}"
            );
        }
        // The projective planes meet it, and the rank rules out 8 and 9 blocks of 6 for 16 points.
        assert_eq!(
            [(7, 3), (13, 4), (21, 5), (16, 6)].map(|(v, k)| blocks(v, k)[v as usize]),
            [7, 13, 21, 10]
        );
    }
}
