//! Locks on which few rings must match, seen as matrices of partitions (Haas, Schlage-Puchta and
//! Quistorff): each ring shares the tries among its symbols.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Proof, Rule, Work, equal_rings};
use crate::{Flaw, Lock};

/// With two matching and `q = s(n - 1)`, the bound `sq` of `rare-symbols` is not met if `2 ≤ s < n - 1`.
///
/// If it is met, each step of that argument takes a symbol that is in just `s` tries, so every
/// symbol is, and the steps may take any symbols that share no try. Any `n - 1` of those, on
/// different rings, then meet each symbol of the last ring just once, and fewer can be extended to
/// so many. So two symbols share at most one try; and if both share a try with a symbol of a third
/// ring, they share one. Take a symbol of the first ring, and the `s` that it meets on the second.
/// Their `s²` tries use `s` symbols on every ring, and each pair of symbols once: an orthogonal array.
/// One of those tries agrees with `n(s - 1)` of the other `s² - 1`, so `n ≤ s + 1`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoArray {}

impl Rule for NoArray {
    const FORMULA: Option<Self> = Some(Self {});

    fn bound(&self, lock: &Lock, _: &mut Work) -> Result<BigUint, Flaw> {
        let q = u64::from(equal_rings(lock, lock.matching() == 2, "two matching")?);
        let others = lock.rings().len() as u64 - 1;
        let applies = q % others == 0 && (2..others).contains(&(q / others));
        Flaw::unless(
            applies,
            "it needs n rings of s(n - 1) symbols, with s from 2 to n - 2",
        )?;
        Ok((q * (q / others) + 1).into())
    }

    fn describe(&self, _: &Lock) -> String {
        "following the least tried symbols, as a shorter list needs an orthogonal array that cannot exist (after Rodemich)".into()
    }
}

/// With fewer than `2q` tries, some symbol of a ring of `q` is in one try at most. Start the secret
/// with it, and on the other rings avoid the symbols of that try, or else of any one try. What is
/// left is a lock with one ring fewer, one symbol fewer on each, as many to match, and one try fewer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LoneTry {
    /// The proof for the lock that is left.
    pub proof: Box<Proof>,
}

impl LoneTry {
    /// The lock that is left when the first ring goes, if the rule applies.
    pub fn smaller(lock: &Lock) -> Option<Lock> {
        let rings = lock.rings()[1..].iter().map(|q| q - 1).collect();
        Lock::new(rings, lock.wrong().checked_sub(1)?).filter(|_| lock.matching() >= 2)
    }
}

impl Rule for LoneTry {
    fn inner_version(&self) -> u64 {
        self.proof.version()
    }

    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        let smaller = Self::smaller(lock)
            .ok_or_else(|| Flaw::new("it needs a ring wrong, and two matching"))?;
        let twice = BigUint::from(lock.rings()[0]) * 2u8;
        Ok(twice.min(self.proof.within(&smaller, work)? + 1u8))
    }

    fn describe(&self, _: &Lock) -> String {
        "taking a symbol that is in one try alone, and bounding the lock that is left (Haas, Schlage-Puchta and Quistorff)".into()
    }
}
