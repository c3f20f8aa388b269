//! Whether someone's list opens a lock: the whole claim, and what the checker found.

use std::collections::BTreeSet;

use nimlock_limits::Limits;
use num_bigint::BigUint;

use super::Analysis;
use crate::construction::{List, Parted};
use crate::partial::CheckedList;
use crate::{Construction, Coverage, Dials, Flaw, Lock, Tries, coverage};

/// Past so many combinations, blocks are looked for: among at most so many tries, and for so many ticks.
const LARGE: u64 = 1 << 28;
const MOST_TRIES: usize = 100_000;
const MOST_TICKS: u32 = 2000;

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
    /// Tests every combination of `lock` against `tries`, with two bits for each. A large lock whose tries
    /// keep to blocks of the symbols may be seen to open without that.
    pub fn of_list(lock: &Lock, tries: &Tries, limits: &Limits) -> Result<Self, Flaw> {
        let found = match lock.combinations() > LARGE.into() && opens_by_blocks(lock, tries, limits)
        {
            true => Coverage {
                size: BTreeSet::from_iter(tries.iter()).len() as u64,
                uncovered: 0,
                witness: None,
            },
            false => coverage(lock, tries, limits)?,
        };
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

fn opens_by_blocks(lock: &Lock, tries: &Tries, limits: &Limits) -> bool {
    let check = |cover: Construction| limits.for_ticks(MOST_TICKS, |limits| cover.check(limits));
    tries.len() <= MOST_TRIES
        && Construction::new(Parted(List(lock.clone(), tries.clone())), "")
            .and_then(check)
            .is_ok()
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
