//! Tries with no structure, which are tested against every secret.

use std::ops::ControlFlow;

use nimlock_limits::Limits;

use super::{Claim, Rule, Visit};
use crate::{Flaw, Lock, Tries, coverage};

/// A lock, and the tries themselves.
#[derive(Clone, Debug)]
pub struct List(pub Lock, pub Tries);

impl Rule for List {
    fn claim(&self) -> Result<Claim, Flaw> {
        let Self(lock, tries) = self;
        let fits = tries.iter().all(|attempt| lock.holds(attempt));
        Flaw::unless(fits, "a try does not fit the rings")?;
        Claim::of(lock, tries.len(), tries.may_repeat())
    }

    fn check(&self, limits: &Limits) -> Result<(), Flaw> {
        coverage(&self.0, &self.1, limits)?.complete()
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        self.1.iter().try_for_each(visit)
    }

    fn reason(&self) -> Option<&'static str> {
        None
    }
}
