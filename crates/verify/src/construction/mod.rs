//! A cover as a tree of steps. The tree gives the size, streams the tries, and can be checked
//! step by step, however many secrets the lock has.
//!
//! A kind of step is one file, which holds its theorem, its check, its tries and its words behind
//! the trait `Rule`, and one line in `steps!` below.

mod adapt;
mod amalgam;
mod array;
mod blocks;
mod blockwise;
mod blow_up;
mod census;
mod concatenation;
mod constant;
mod cosets;
mod distinct;
mod filling;
mod list;
mod matrix;
mod parted;
mod patched;
mod sum;
mod tail;
#[cfg(test)]
mod tests;
mod unfold;

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use nimlock_limits::{Limits, Pace};
use num_bigint::BigUint;

pub use self::array::Array;
pub use self::blockwise::{Profile, Split};
pub use self::census::census;
pub use self::filling::Filling;
pub use self::matrix::{Digit, Matrix};
use crate::{Flaw, Lock, Tries};

macro_rules! steps {
    ($($file:ident::$step:ident,)*) => {
        $(pub use self::$file::$step;)*

        /// One way to make a cover. The list is closed, so no other crate can add to what is trusted.
        #[derive(Clone, Debug)]
        pub enum Step {
            $(#[doc = concat!("See [`", stringify!($step), "`].")] $step($step),)*
        }

        impl Step {
            fn rule(&self) -> &dyn Rule {
                match self {
                    $(Self::$step(step) => step,)*
                }
            }
        }

        $(impl From<$step> for Step {
            fn from(step: $step) -> Self {
                Self::$step(step)
            }
        })*
    };
}

steps! {
    adapt::Adapt,
    amalgam::Amalgam,
    blocks::Blocks,
    blockwise::Blockwise,
    blow_up::BlowUp,
    concatenation::Concatenation,
    constant::Constant,
    cosets::Cosets,
    distinct::Distinct,
    list::List,
    parted::Parted,
    patched::Patched,
    sum::Sum,
    tail::Tail,
    unfold::Unfold,
}

/// Receives tries one at a time, and may end the stream.
pub type Visit<'a> = dyn FnMut(&[u32]) -> ControlFlow<()> + 'a;

/// What a kind of step must tell.
trait Rule {
    /// What it claims, if its pieces fit together.
    fn claim(&self) -> Result<Claim, Flaw>;

    /// The covers that it starts from.
    fn parts(&self) -> Vec<&Construction> {
        Vec::new()
    }

    /// Checks what else its theorem needs, once the parts are known to open their locks.
    fn check(&self, limits: &Limits) -> Result<(), Flaw>;

    /// Streams the tries.
    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()>;

    /// The same tries by their syndromes, if they have that form.
    fn matrix(&self) -> Option<Matrix> {
        None
    }

    /// Why it works, for a reader, unless that is plain.
    fn reason(&self) -> Option<&'static str>;
}

#[derive(Clone, Debug)]
struct Claim {
    lock: Lock,
    /// The length of the stream of tries.
    size: BigUint,
    /// False only if no try comes twice in that stream.
    may_repeat: bool,
}

impl Claim {
    fn new(rings: Vec<u32>, wrong: usize, size: BigUint, may_repeat: bool) -> Result<Self, Flaw> {
        let lock = Lock::new(rings, wrong).ok_or_else(|| Flaw::new("the rings make no lock"))?;
        Ok(Self {
            lock,
            size,
            may_repeat,
        })
    }

    fn of(lock: &Lock, size: impl Into<BigUint>, may_repeat: bool) -> Result<Self, Flaw> {
        Self::new(lock.rings().to_vec(), lock.wrong(), size.into(), may_repeat)
    }
}

/// A claim that some tries open a lock. Only [`crate::VerifiedCover`] says that they do.
#[derive(Clone, Debug)]
pub struct Construction(Arc<Node>);

#[derive(Debug)]
struct Node {
    claim: Claim,
    step: Step,
    name: String,
    /// Set once the check has passed, so that a cover which many others share is checked once.
    passed: OnceLock<()>,
}

impl Construction {
    /// The cover that `step` makes, if its pieces fit together. `name` tells the step to a reader;
    /// a step with no name is not told.
    pub fn new(step: impl Into<Step>, name: impl Into<String>) -> Result<Self, Flaw> {
        let step = step.into();
        Ok(Self(Arc::new(Node {
            claim: step.rule().claim()?,
            step,
            name: name.into(),
            passed: OnceLock::new(),
        })))
    }

    /// The lock that it claims to open.
    pub fn lock(&self) -> &Lock {
        &self.0.claim.lock
    }

    /// The number of tries, counting one that comes twice as two.
    pub fn size(&self) -> &BigUint {
        &self.0.claim.size
    }

    /// False only if no try comes twice. [`Distinct::of`] makes it so.
    pub fn may_repeat(&self) -> bool {
        self.0.claim.may_repeat
    }

    /// The last step.
    pub fn step(&self) -> &Step {
        &self.0.step
    }

    /// The last step, in words. The checker pays no heed to them.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The name of the last step that has one.
    pub fn method(&self) -> &str {
        match self.parts().first() {
            Some(part) if self.name().is_empty() => part.method(),
            _ => self.name(),
        }
    }

    /// Why the last step works, for a reader, unless that is plain.
    pub fn reason(&self) -> Option<&'static str> {
        self.step().rule().reason()
    }

    /// The covers that the last step starts from.
    pub fn parts(&self) -> Vec<&Self> {
        self.step().rule().parts()
    }

    /// The same tries as the words with certain syndromes, if every step keeps that form.
    pub fn matrix(&self) -> Option<Matrix> {
        self.step().rule().matrix()
    }

    /// Streams the tries.
    pub fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        self.step().rule().for_each(visit)
    }

    /// Streams the tries for as long as `limits` and `visit` allow.
    pub fn try_for_each(
        &self,
        limits: &Limits,
        mut visit: impl FnMut(&[u32]) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        let (mut pace, mut result) = (Pace::new(limits), Ok(()));
        let _ = self.for_each(&mut |attempt| {
            result = pace
                .spend(16 * attempt.len())
                .map_err(Flaw::from)
                .and_then(|()| visit(attempt));
            match result {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        });
        result
    }

    /// All the tries at once, if they fit in `limits`.
    pub fn listed(&self, limits: &Limits) -> Result<Tries, Flaw> {
        let rings = self.lock().rings().len();
        let count = usize::try_from(self.size()).unwrap_or(usize::MAX);
        limits.afford(count as u128 * rings as u128 * 4)?;
        let mut tries = Tries::with_capacity(rings, count);
        self.try_for_each(limits, |attempt| {
            tries.push(attempt);
            Ok(())
        })?;
        Ok(tries)
    }

    /// All the tries of a cover that is known to be small.
    pub fn tries(&self) -> Tries {
        let mut tries = Tries::new(self.lock().rings().len());
        let _ = self.for_each(&mut |attempt| {
            tries.push(attempt);
            ControlFlow::Continue(())
        });
        tries
    }

    /// Checks the conditions of every step, which prove that the tries open the lock.
    pub fn check(&self, limits: &Limits) -> Result<(), Flaw> {
        if self.0.passed.get().is_none() {
            limits.tick()?;
            for part in self.parts() {
                part.check(limits)?;
            }
            self.step().rule().check(limits)?;
            self.0.passed.get_or_init(|| ());
        }
        Ok(())
    }
}
