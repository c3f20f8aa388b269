//! Proofs that no short list opens a lock: lower bounds on the size of a covering code.
//!
//! A rule is one file, with its theorem, its check and its words, and one line in the list below.

mod blocks;
pub mod classification;
mod counting;
mod exhaustion;
pub mod game;
mod overlaps;
mod pairs;
mod planes;
mod program;
mod proved;
mod reduction;
mod refutation;
pub mod semidefinite;
#[cfg(test)]
mod tests;
mod thin_layers;
mod three_matches;
mod three_rings;
mod two_matches;

use nimlock_limits::Limits;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

pub use self::pairs::Needs;
pub use self::program::{Branch, Cells, Row};
pub use self::proved::{Bracket, ProvedBound};
pub use self::refutation::{Formula, Lemma};
use crate::{Flaw, Lock};

/// One way to prove a bound. The lock is in its [standard form](Lock::standard).
trait Rule: Sized {
    /// The proof, for a rule that needs nothing but the lock.
    const FORMULA: Option<Self> = None;

    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw>;

    /// The argument, as a phrase for a reader.
    fn describe(&self, lock: &Lock) -> String;

    /// The first version of certificates that has all that is inside this step.
    fn inner_version(&self) -> u64 {
        1
    }
}

/// Finds what a short certificate leaves out. Nothing that it says is trusted.
pub trait Guide {
    /// Someone to set the prices for one ring of the game.
    fn pricer(&self) -> game::Pricer;

    /// The cases that show that `lock` takes at least `lower` tries.
    fn classify(&self, lock: &Lock, lower: u32, work: &mut Work) -> Result<Classification, Flaw>;
}

/// The guide of work that asks for none.
struct Unguided;

impl Guide for Unguided {
    fn pricer(&self) -> game::Pricer {
        Box::new(|_, _| Err(Flaw::new("nobody sets the prices")))
    }

    fn classify(&self, _: &Lock, _: u32, _: &mut Work) -> Result<Classification, Flaw> {
        Err(Flaw::new("nobody finds the cases"))
    }
}

macro_rules! rules {
    ($($name:literal since $version:literal => $file:ident::$rule:ident,)*) => {
        $(pub use self::$file::$rule;)*

        /// Why every list that opens a lock is at least so long.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(tag = "rule")]
        pub enum Proof {
            $(#[doc = concat!("The rule `", $name, "`.")] #[serde(rename = $name)] $rule($rule),)*
        }

        $(impl From<$rule> for Proof {
            fn from(rule: $rule) -> Self {
                Self::$rule(rule)
            }
        })*

        impl Proof {
            /// The rule's name in a certificate.
            pub fn rule(&self) -> &'static str {
                match self { $(Self::$rule(_) => $name,)* }
            }

            /// The first version of certificates that can hold it.
            pub fn version(&self) -> u64 {
                match self { $(Self::$rule(rule) => rule.inner_version().max($version),)* }
            }

            /// The proofs that need nothing but the lock. Each applies to some locks only.
            pub fn formulas() -> impl Iterator<Item = Self> {
                [$($rule::FORMULA.map(Self::$rule),)*].into_iter().flatten()
            }

            /// The argument, for a lock in its standard form.
            fn describe(&self, lock: &Lock) -> String {
                match self { $(Self::$rule(rule) => rule.describe(lock),)* }
            }

            fn apply(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
                match self { $(Self::$rule(rule) => rule.bound(lock, work),)* }
            }
        }
    };
}

// Of formulas that give the same figure, the first is the one that is told.
rules! {
    "rare-symbols" since 1 => thin_layers::RareSymbols,
    "sphere" since 1 => counting::Sphere,
    "rodemich" since 1 => counting::Rodemich,
    "excess" since 1 => counting::Excess,
    "thin-planes" since 1 => thin_layers::ThinPlanes,
    "whole-planes" since 2 => planes::WholePlanes,
    "no-array" since 2 => two_matches::NoArray,
    "block-excess" since 3 => blocks::BlockExcess,
    "overlaps" since 3 => overlaps::Overlaps,
    "pair-cover" since 3 => pairs::PairCover,
    "three-matches" since 1 => three_matches::ThreeMatches,
    "game" since 2 => game::Game,
    "classification" since 3 => classification::Classification,
    "partitions" since 2 => classification::Partitions,
    "layer-patterns" since 1 => three_rings::LayerPatterns,
    "exhaustion" since 1 => exhaustion::Exhaustion,
    "thin-layer" since 1 => exhaustion::ThinLayer,
    "program" since 1 => program::Program,
    "refutation" since 1 => refutation::Refutation,
    "semidefinite" since 2 => semidefinite::Semidefinite,
    "easier" since 1 => reduction::Easier,
    "split" since 1 => reduction::Split,
    "lone-try" since 2 => two_matches::LoneTry,
}

impl Proof {
    /// The bound that it proves for `lock`. A flaw names the rules that lead to the false step.
    pub fn check(&self, lock: &Lock, guide: &dyn Guide, limits: &Limits) -> Result<BigUint, Flaw> {
        self.within(
            lock,
            &mut Work {
                guide,
                ..Work::new(limits)
            },
        )
    }

    #[cfg(test)]
    fn bound(&self, lock: &Lock) -> Result<BigUint, Flaw> {
        self.check(lock, &Unguided, &Limits::NONE)
    }

    fn within(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        work.spend(100 + lock.rings().len())?;
        self.apply(&lock.standard(), work)
            .map_err(|flaw| match flaw {
                Flaw::False(reason) => Flaw::new(format_args!("{}: {reason}", self.rule())),
                out_of_budget => out_of_budget,
            })
    }
}

/// The symbols on each ring, if the rings are equal and `applies`.
fn equal_rings(lock: &Lock, applies: bool, condition: &str) -> Result<u32, Flaw> {
    let symbols = lock.common_size().filter(|_| applies);
    symbols.ok_or_else(|| Flaw::new(format_args!("it needs equal rings and {condition}")))
}

fn divide_up(top: BigUint, bottom: &BigUint) -> BigUint {
    (top + bottom - 1u8) / bottom
}

/// Counts the steps of a check, of a few nanoseconds each, and asks the limits at fixed counts.
/// So a caller who counts the questions allows the same work on any machine.
pub struct Work<'a> {
    limits: &'a Limits<'a>,
    guide: &'a dyn Guide,
    steps: usize,
}

impl<'a> Work<'a> {
    /// The steps between two questions: about a millisecond.
    pub const TICK: usize = 200_000;

    /// No steps so far.
    pub fn new(limits: &'a Limits<'a>) -> Self {
        Self {
            limits,
            guide: &Unguided,
            steps: 0,
        }
    }

    /// Counts `steps`, and fails if the caller wants the work stopped.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Flaw> {
        self.steps = self.steps.saturating_add(steps);
        while self.steps >= Self::TICK {
            self.steps -= Self::TICK;
            self.limits.tick()?;
        }
        Ok(())
    }

    /// The limits that it asks.
    pub fn limits(&self) -> &'a Limits<'a> {
        self.limits
    }

    /// Fails if `bytes` would pass the limit on memory.
    pub fn afford(&self, bytes: u128) -> Result<(), Flaw> {
        Ok(self.limits.afford(bytes)?)
    }
}
