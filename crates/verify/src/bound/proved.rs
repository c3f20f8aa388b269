//! The one way to a lower bound that may be shown to anyone.

use nimlock_limits::Limits;
use num_bigint::BigUint;

use super::{Guide, Proof};
use crate::{Flaw, Lock, VerifiedCover};

/// A lock, and a length below which no list opens it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProvedBound {
    lock: Lock,
    lower: BigUint,
    proof: Proof,
}

impl ProvedBound {
    /// Checks `proof`, in exact arithmetic.
    pub fn check(
        lock: &Lock,
        proof: Proof,
        guide: &dyn Guide,
        limits: &Limits,
    ) -> Result<Self, Flaw> {
        Ok(Self {
            lock: lock.clone(),
            lower: proof.check(lock, guide, limits)?,
            proof,
        })
    }

    /// The lock that it speaks of.
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// The bound.
    pub fn lower(&self) -> &BigUint {
        &self.lower
    }

    /// Its proof.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// The last step of the proof, as a phrase for a reader.
    pub fn reason(&self) -> String {
        self.proof.describe(&self.lock.standard())
    }
}

/// A lower bound and a cover of one and the same lock. The fewest tries lie between them.
#[derive(Clone, Debug)]
pub struct Bracket {
    bound: ProvedBound,
    cover: VerifiedCover,
}

impl Bracket {
    /// Refuses a bound and a cover of different locks, or that contradict each other.
    pub fn new(bound: ProvedBound, cover: VerifiedCover) -> Result<Self, Flaw> {
        let list = cover.construction();
        Flaw::unless(
            bound.lock() == list.lock(),
            "the bound and the list are for different locks",
        )?;
        Flaw::unless(
            bound.lower() <= list.size(),
            "the list is shorter than the bound",
        )?;
        Ok(Self { bound, cover })
    }

    /// The lock.
    pub fn lock(&self) -> &Lock {
        self.bound.lock()
    }

    /// The lower end.
    pub fn bound(&self) -> &ProvedBound {
        &self.bound
    }

    /// The upper end.
    pub fn cover(&self) -> &VerifiedCover {
        &self.cover
    }

    /// No list is shorter than this.
    pub fn lower(&self) -> &BigUint {
        self.bound.lower()
    }

    /// The size of the cover.
    pub fn upper(&self) -> &BigUint {
        self.cover.construction().size()
    }

    /// Whether no list is shorter than the cover.
    pub fn is_optimal(&self) -> bool {
        self.lower() == self.upper()
    }
}
