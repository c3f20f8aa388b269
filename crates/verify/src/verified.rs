//! The one way to a cover that may be shown to anyone.

use nimlock_limits::Limits;
use num_bigint::BigUint;

use crate::construction::{Matrix, Step};
use crate::{Construction, Flaw, Lock, coverage};

/// Covers whose list test takes at most this many bit operations get that test too: about a second.
const SECOND_OPINION: u64 = 4_000_000_000;

/// The longest list, in symbols, that is held in memory for that test.
const HELD_SYMBOLS: u64 = 20_000_000;

/// The proved claim that at most [`size`](Self::size) tries open every secret of
/// [`lock`](Self::lock), with no tolerance.
#[derive(Clone, Debug)]
pub struct VerifiedCover {
    construction: Construction,
    every_secret_tested: bool,
}

impl VerifiedCover {
    /// Checks every step of `construction`, and then [every secret](Self::retested).
    pub fn new(construction: Construction, limits: &Limits) -> Result<Self, Flaw> {
        Self::by_structure(construction, limits)?.retested(limits)
    }

    /// Checks every step of `construction`, which is a proof however many secrets there are.
    pub fn by_structure(construction: Construction, limits: &Limits) -> Result<Self, Flaw> {
        construction.check(limits)?;
        Ok(Self {
            every_secret_tested: matches!(construction.step(), Step::List(_)),
            construction,
        })
    }

    /// Where that is quick and within `limits`, also lists the tries and tests every secret against
    /// them, which leans on no theorem.
    pub fn retested(mut self, limits: &Limits) -> Result<Self, Flaw> {
        let (lock, size) = (self.lock(), self.size());
        let passes = lock.rings().len() * lock.wrong().max(1);
        let quick = lock.combinations() * passes <= SECOND_OPINION.into()
            && size * lock.rings().len() <= HELD_SYMBOLS.into();
        if self.every_secret_tested || !quick {
            return Ok(self);
        }
        let half = &Limits {
            memory: limits.memory / 2,
            ..*limits
        };
        let tested = self.construction.listed(half).and_then(|tries| {
            let counted = *size == tries.len().into();
            Flaw::unless(counted, "the tries are not as many as claimed")?;
            coverage(lock, &tries, half)?.complete()
        });
        match tested {
            Ok(()) => self.every_secret_tested = true,
            Err(Flaw::Exceeded(_)) => {}
            Err(flaw) => return Err(flaw),
        }
        Ok(self)
    }

    /// The lock that it opens.
    pub fn lock(&self) -> &Lock {
        self.construction.lock()
    }

    /// The number of tries: an upper bound on the fewest that open the lock.
    pub fn size(&self) -> &BigUint {
        self.construction.size()
    }

    /// How it is made, in a few words.
    pub fn method(&self) -> &str {
        self.construction.method()
    }

    /// The same tries as the words with certain syndromes, if every step keeps that form.
    pub fn matrix(&self) -> Option<Matrix> {
        self.construction.matrix()
    }

    /// The cover.
    pub fn construction(&self) -> &Construction {
        &self.construction
    }

    /// Whether every secret was tested, besides the steps being checked.
    pub fn every_secret_tested(&self) -> bool {
        self.every_secret_tested
    }
}
