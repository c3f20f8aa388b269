//! Proofs that no short list opens a lock: lower bounds on the size of a covering code.
//!
//! A rule is one file, with its theorem, its check and its words, and one line in the list below.

mod counting;
mod exhaustion;
mod game;
mod partitions;
#[cfg(test)]
mod plain_game;
mod planes;
mod prices;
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
}

macro_rules! rules {
    ($($name:literal => $file:ident::$rule:ident,)*) => {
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
    "rare-symbols" => thin_layers::RareSymbols,
    "sphere" => counting::Sphere,
    "rodemich" => counting::Rodemich,
    "excess" => counting::Excess,
    "thin-planes" => thin_layers::ThinPlanes,
    "whole-planes" => planes::WholePlanes,
    "no-array" => two_matches::NoArray,
    "three-matches" => three_matches::ThreeMatches,
    "game" => game::Game,
    "partitions" => partitions::Partitions,
    "layer-patterns" => three_rings::LayerPatterns,
    "exhaustion" => exhaustion::Exhaustion,
    "thin-layer" => exhaustion::ThinLayer,
    "program" => program::Program,
    "refutation" => refutation::Refutation,
    "semidefinite" => semidefinite::Semidefinite,
    "easier" => reduction::Easier,
    "split" => reduction::Split,
    "lone-try" => two_matches::LoneTry,
}

impl Proof {
    /// The bound that it proves for `lock`. A flaw names the rules that lead to the false step.
    pub fn check(&self, lock: &Lock, limits: &Limits) -> Result<BigUint, Flaw> {
        self.within(lock, &mut Work::new(limits))
    }

    /// The same, with no limit on time or memory.
    pub fn bound(&self, lock: &Lock) -> Result<BigUint, Flaw> {
        self.check(lock, &Limits::NONE)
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
    steps: usize,
}

impl<'a> Work<'a> {
    /// The steps between two questions: about a millisecond.
    pub const TICK: usize = 200_000;

    /// No steps so far.
    pub fn new(limits: &'a Limits<'a>) -> Self {
        Self { limits, steps: 0 }
    }

    /// Counts `steps`, and fails if the caller wants the work stopped.
    pub fn spend(&mut self, steps: usize) -> Result<(), Flaw> {
        self.steps = self.steps.saturating_add(steps);
        while self.steps >= Self::TICK {
            self.steps -= Self::TICK;
            self.limits.tick()?;
        }
        Ok(())
    }

    /// Fails if `bytes` would pass the limit on memory.
    pub fn afford(&self, bytes: u128) -> Result<(), Flaw> {
        Ok(self.limits.afford(bytes)?)
    }
}
