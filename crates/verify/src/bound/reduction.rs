//! Bounds that follow from the bounds of other locks.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Proof, Rule, Work};
use crate::{Flaw, Lock};

fn part(rings: &[u32], wrong: usize) -> Result<Lock, Flaw> {
    Lock::new(rings.to_vec(), wrong).ok_or_else(|| Flaw::new("a part is not a lock"))
}

/// Any list for this lock gives one as short for a lock with fewer or smaller rings: drop the
/// other rings, and put any symbol in place of those that are gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Easier {
    /// The rings of the easier lock.
    pub rings: Vec<u32>,
    /// The proof for it.
    pub proof: Box<Proof>,
}

impl Rule for Easier {
    fn inner_version(&self) -> u64 {
        self.proof.version()
    }

    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        let easier = part(&self.rings, lock.wrong())?.standard();
        let mut pairs = easier.rings().iter().zip(lock.rings());
        let fits = easier.rings().len() <= lock.rings().len() && pairs.all(|(a, b)| a <= b);
        Flaw::unless(fits, "that lock has more or larger rings")?;
        self.proof.within(&easier, work)
    }

    fn describe(&self, lock: &Lock) -> String {
        let Ok(easier) = part(&self.rings, lock.wrong()) else {
            return "an easier lock".into();
        };
        format!(
            "the easier lock {} with {} wrong, by {}",
            easier.notation(),
            easier.wrong(),
            self.proof.describe(&easier.standard())
        )
    }
}

/// A list too short for the first `rings` rings with `wrong` wrong is more than `wrong` away from
/// some start of a secret. If it is also too short for the other rings with what is left of the
/// allowance, that start has an end that keeps the lock shut (Bhandari and Durairajan, 1996).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Split {
    /// The number of first rings.
    pub rings: usize,
    /// How many of them may be wrong.
    pub wrong: usize,
    /// The proof for the first rings.
    pub first: Box<Proof>,
    /// The proof for the others.
    pub rest: Box<Proof>,
}

impl Rule for Split {
    fn inner_version(&self) -> u64 {
        self.first.version().max(self.rest.version())
    }

    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        let fits = self.rings < lock.rings().len() && self.wrong < lock.wrong();
        Flaw::unless(fits, "the first part takes every ring, or every wrong ring")?;
        let (start, end) = lock.rings().split_at(self.rings);
        let first = (&self.first, part(start, self.wrong)?);
        let rest = (&self.rest, part(end, lock.wrong() - self.wrong - 1)?);
        let lower = first.0.within(&first.1, work)?;
        match first == rest {
            true => Ok(lower),
            false => Ok(lower.min(rest.0.within(&rest.1, work)?)),
        }
    }

    fn describe(&self, _: &Lock) -> String {
        let rings = self.rings;
        format!("splitting off {rings} of the rings, and bounding both parts")
    }
}
