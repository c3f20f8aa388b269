//! Whether someone's list opens a lock: the whole claim, and what the checker found.

use nimlock_limits::Limits;
use num_bigint::BigUint;

use super::Analysis;
use crate::partial::CheckedList;
use crate::{Dials, Flaw, Lock, Tries, coverage};

/// A claim that has been tested. Only a test makes one.
#[derive(Clone, Debug)]
pub struct Verdict {
    dials: Dials,
    secrets: BigUint,
    size: BigUint,
    uncovered: BigUint,
    witness: Option<Vec<u32>>,
}

impl Verdict {
    /// Tests every combination of `lock` against `tries`, with two bits for each.
    pub fn of_list(lock: &Lock, tries: &Tries, limits: &Limits) -> Result<Self, Flaw> {
        let found = coverage(lock, tries, limits)?;
        Ok(Self {
            dials: unworn(lock),
            secrets: lock.combinations(),
            size: found.size.into(),
            uncovered: found.uncovered.into(),
            witness: found.witness,
        })
    }

    /// The lock, and its wear.
    pub fn dials(&self) -> &Dials {
        &self.dials
    }

    /// The number of combinations that had to be opened.
    pub fn secrets(&self) -> &BigUint {
        &self.secrets
    }

    /// Whether those are all the lock's combinations.
    pub fn is_whole(&self) -> bool {
        self.secrets == self.dials.lock.combinations()
    }

    /// The number of distinct tries.
    pub fn size(&self) -> &BigUint {
        &self.size
    }

    /// The number of secrets that stay shut.
    pub fn uncovered(&self) -> &BigUint {
        &self.uncovered
    }

    /// One of them, if there is one.
    pub fn witness(&self) -> Option<&[u32]> {
        self.witness.as_deref()
    }
}

fn unworn(lock: &Lock) -> Dials {
    Dials {
        lock: lock.clone(),
        tolerance: 0,
    }
}

impl From<&Analysis> for Verdict {
    fn from(analysis: &Analysis) -> Self {
        let lock = analysis.lock();
        Self {
            dials: unworn(lock),
            secrets: lock.combinations(),
            size: analysis.size().clone(),
            uncovered: analysis.at_distance().iter().skip(lock.wrong() + 1).sum(),
            witness: (analysis.radius() > lock.wrong()).then(|| analysis.farthest().to_vec()),
        }
    }
}

impl From<&CheckedList> for Verdict {
    fn from(list: &CheckedList) -> Self {
        Self {
            dials: list.secrets().dials().clone(),
            secrets: list.secrets().count().clone(),
            size: list.size().into(),
            uncovered: list.shut().into(),
            witness: list.witness(),
        }
    }
}
