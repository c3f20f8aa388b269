//! Van Wee's excess count for any rings, as van Lint and van Wee (1991) made it for rings of 2 and 3. It
//! is sharper than `excess` for rings of 4 or more, since it follows how the tries overlap.
//!
//! `R` rings may be wrong. The *excess* of a secret is the number of tries that open it, less one. A
//! secret is *deep* if no try is nearer than `R`. A try that opens it differs from it on a set `S` of
//! `R` rings. Changing a ring of a set `U` gives `w(U) = Σ (q - 1)` *neighbours*, and `T` in all. Write
//! `k(U) = Σ max(q - 2, 1)`, and `e(U)` for what `T - w(U)` lacks of a multiple of `R + 1`.
//!
//! The `f` tries that open a deep secret open its neighbours on the union `U` of their sets. Every other
//! try opens 0 or `R + 1` neighbours, so those tries open `e(U)` or more needlessly. The secret *takes*
//! these from the excess of its neighbours. On a ring of 2 that is in `s` of the sets, it also takes the
//! `s - 1` by which its own tries overlap.
//!
//! Give each secret the sum of `e(S)` over the tries at distance `R`, which makes `M·Σ e(S)·Π(q - 1)` for
//! `M` tries. Subtract what it takes, and add what is taken from it. The total stays, and a secret with
//! no excess ends with at most 0. For each unit of its excess, any other ends with at most `X`, the largest of:
//!
//! - *Not deep.* Set one near try aside. Another at distance `R` brings `e(S)`, and is taken only by
//!   neighbours off `S`: `e(S) + T - w(S)`. A nearer one is taken only on rings of 2, and there are at
//!   most `T - R` of those on which neither differs.
//! - *Deep.* A neighbour off `U` takes at most `f - 1`. On a ring in `s` of the sets, one neighbour is not deep,
//!   and the others take at most `f - s`. That leaves `Σ (e(S) - k(S)) + k(U) - e(U) + (f - 1)(T - |U|)`.
//!   If the sets are all the same, the first case has as much. Otherwise `|U| > R`. For `f = 2` every
//!   kind of pair is tried. For more, the sum is largest at `f = 3` and `|U| = R + 1` or `3R`.
//!
//! So `M·Σ e(S)·Π(q - 1) ≤ X·(M·V - N)`, where a try opens `V` of the `N` secrets. All of this holds as
//! well if each `e(S)` that is given out is capped, and the best cap is used.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::counting::spheres;
use super::{Rule, Work, divide_up};
use crate::odometer::advance;
use crate::{Flaw, Lock};

/// The most ways to count up to `R` rings of each size.
const MOST_KINDS: usize = 64;

/// The secrets that must be opened twice, by the rings on which their tries differ from them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Overlaps {}

/// The rings of each size, as their symbols and their number. A *set* says how many of each it has.
struct Sizes {
    runs: Vec<(i64, u32)>,
    wrong: i64,
    neighbours: i64,
}

impl Sizes {
    fn sum(&self, set: &[u32], each: fn(i64) -> i64) -> i64 {
        let runs = self.runs.iter().zip(set);
        runs.map(|(&(q, _), &count)| each(q) * i64::from(count))
            .sum()
    }

    /// `T - w`.
    fn off(&self, set: &[u32]) -> i64 {
        self.neighbours - self.sum(set, |q| q - 1)
    }

    /// `e`.
    fn lack(&self, set: &[u32]) -> i64 {
        (-self.off(set)).rem_euclid(self.wrong + 1)
    }

    /// `k`.
    fn shared(&self, set: &[u32]) -> i64 {
        self.sum(set, |q| (q - 2).max(1))
    }

    /// The most that a secret with these two tries ends with, but for their own `e`.
    fn pair(&self, sets: [&[u32]; 2], work: &mut Work) -> Result<Option<i64>, Flaw> {
        let least = Vec::from_iter(sets[0].iter().zip(sets[1]).map(|(&a, &b)| a.max(b)));
        let choices = |i: usize| self.runs[i].1.min(sets[0][i] + sets[1][i]) - least[i] + 1;
        let choices = Vec::from_iter((0..least.len()).map(choices));
        let (mut more, mut most) = (vec![0; least.len()], None);
        loop {
            work.spend(20 * least.len())?;
            let union = Vec::from_iter(least.iter().zip(&more).map(|(a, b)| a + b));
            let rings = self.sum(&union, |_| 1);
            let left = self.shared(&union) - self.lack(&union) + self.neighbours - rings;
            most = most.max((rings > self.wrong).then_some(left));
            if !advance(&mut more, &choices) {
                return Ok(most.map(|most| most - self.shared(sets[0]) - self.shared(sets[1])));
            }
        }
    }

    /// The secrets that differ from a try on a set like this.
    fn secrets(&self, set: &[u32]) -> BigUint {
        let ways = |(&(q, rings), &count): (&(i64, u32), &u32)| {
            (0..count).fold(BigUint::from(1u8), |ways, k| {
                ways * (rings - k) * (q - 1) as u64 / (k + 1)
            })
        };
        self.runs.iter().zip(set).map(ways).product()
    }
}

impl Rule for Overlaps {
    const FORMULA: Option<Self> = Some(Self {});

    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        let (rings, wrong) = (lock.rings(), lock.wrong() as i64);
        let runs = rings.chunk_by(|a, b| a == b);
        let runs = Vec::from_iter(runs.map(|run| (i64::from(run[0]), run.len() as u32)));
        let radices = Vec::from_iter(runs.iter().map(|run| run.1.min(wrong as u32) + 1));
        let kinds =
            (radices.iter()).fold(1usize, |kinds, &radix| kinds.saturating_mul(radix as usize));
        Flaw::unless(
            wrong > 0 && lock.matching() > 0 && kinds <= MOST_KINDS,
            "it needs some but not all rings wrong, and at most 64 ways to count up to so many of each size",
        )?;
        let neighbours = rings.iter().map(|&q| i64::from(q) - 1).sum();
        let sizes = Sizes {
            runs,
            wrong,
            neighbours,
        };
        let (mut set, mut sets) = (vec![0; radices.len()], Vec::new());
        while advance(&mut set, &radices) {
            sets.extend((sizes.sum(&set, |_| 1) == wrong).then(|| set.clone()));
        }
        let lacks = Vec::from_iter(sets.iter().map(|set| sizes.lack(set)));
        let secrets = Vec::from_iter(sets.iter().map(|set| sizes.secrets(set)));
        let mut pairs = Vec::new();
        for (i, j) in (0..sets.len()).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            pairs.extend(
                sizes
                    .pair([&sets[i], &sets[j]], work)?
                    .map(|most| (i, j, most)),
            );
        }
        let binary = rings.iter().filter(|&&q| q == 2).count() as i64;
        let k = (i64::from(rings[rings.len() - 1]) - 2).max(1);
        let (all, ball) = (
            lock.combinations(),
            spheres(lock, work)?.iter().sum::<BigUint>(),
        );
        let mut best = divide_up(all.clone(), &ball);
        for cap in 1..=lacks.iter().copied().max().unwrap_or(0) {
            work.spend(200 + pairs.len() + (all.bits() as usize / 64).pow(2))?;
            let e = |set: usize| lacks[set].min(cap);
            let near = (0..sets.len()).map(|set| e(set) + sizes.off(&sets[set]));
            let two = pairs.iter().map(|&(i, j, most)| e(i) + e(j) + most);
            let few = near
                .chain(two)
                .fold(binary.min(neighbours - wrong), i64::max);
            // This is `2X`, which is whole.
            let spread = (2 * (wrong + 1) + k * (2 * wrong - 1)).min(6 * wrong);
            let twice = (2 * few).max(2 * neighbours + 3 * cap - spread) as u64;
            let given: BigUint = (0..sets.len())
                .map(|set| &secrets[set] * e(set) as u64)
                .sum();
            best = best.max(divide_up(&all * twice, &(&ball * twice - given * 2u8)));
        }
        Ok(best)
    }

    fn describe(&self, _: &Lock) -> String {
        "counting the combinations that must be opened twice, and how their tries overlap (after van Lint and van Wee)".into()
    }
}
