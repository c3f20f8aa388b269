//! Options that several questions about locks share.

use crate::Error;
use crate::ask::keys::Keys;
use crate::ask::option::{Field, options};
use crate::ask::spec::Spec;
use crate::ask::value::parsed;
use crate::lock::{Lock, Symbols, TypedRings};

parsed! {
    Lock: Words = str::parse;
    TypedRings: Words = str::parse;
    Symbols: Word = str::parse;
}

options! {
    #[derive(Clone, Debug)]
    pub(crate) struct Allowance {
        /// This many rings must match
        r#match: Option<usize> = value("M"),
        /// This many rings, or matches of a pool, may be wrong [default: 1]
        wrong: Option<usize> = value("R").conflicts(&["match"]),
    }

    struct TypedPuzzle {
        /// The rings: 8 8 8, 8x8x8, 8^3, 3^4,2^4, their symbols as in 0-9 0-9 0-9, or K_3(6,1)
        rings: TypedRings = positional("RINGS"),
        allowance: Allowance = group(),
    }

    #[derive(Clone, Debug)]
    pub(crate) struct Searching => searching {
        /// Stop at a list of this many tries
        pub target: Option<u64> = value("N").under("Search"),
        /// Seed the random choices
        pub seed: u64 = value("N").default("1").under("Search"),
        /// Search for this much counted work (1e9 takes a core a few seconds), with the same answer anywhere
        pub steps: Option<u64> = value("N").under("Search"),
    }
}

/// A lock, as its options give it.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub(crate) lock: Lock,
    /// The labels, if the rings were given as their symbols.
    pub(crate) symbols: Option<Symbols>,
    /// Whether anything said how many rings may be wrong. If not, it is one.
    pub(crate) is_allowance_stated: bool,
}

impl From<Lock> for Puzzle {
    fn from(lock: Lock) -> Self {
        Self {
            lock,
            symbols: None,
            is_allowance_stated: true,
        }
    }
}

impl Field for Puzzle {
    fn declare(spec: Spec, all: &mut Vec<Spec>) {
        TypedPuzzle::declare(spec, all);
    }

    fn take(spec: Spec, keys: &mut Keys) -> Result<Self, Error> {
        let TypedPuzzle { rings, allowance } = Field::take(spec, keys)?;
        let (lock, wrong) = (rings.lock().clone(), allowance.wrong.or(rings.wrong()));
        Ok(Self {
            lock: match allowance.r#match {
                Some(matching) => lock.with_matching(matching)?,
                None => lock.with_wrong(wrong.unwrap_or(1))?,
            },
            symbols: rings.symbols().cloned(),
            is_allowance_stated: allowance.r#match.or(wrong).is_some(),
        })
    }
}
