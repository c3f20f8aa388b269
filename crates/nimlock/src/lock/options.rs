//! Options that several questions about locks share.

use crate::Error;
use crate::ask::option::options;
use crate::ask::value::parsed;
use crate::lock::{Lock, Symbols, TypedRings};

parsed! {
    Lock: Words = str::parse;
    TypedRings: Words = str::parse;
    Symbols: Word = str::parse;
}

options! {
    pub(crate) struct Allowance {
        /// This many rings must match
        pub(crate) r#match: Option<usize> = value("M"),
        /// This many rings, or matches of a pool, may be wrong [default: 1]
        wrong: Option<usize> = value("R").conflicts(&["match"]),
    }

    /// A lock.
    pub(crate) struct Puzzle {
        /// The rings: 8 8 8, 8x8x8, 8^3, 3^4,2^4, their symbols as in 0-9 0-9 0-9, or K_3(6,1)
        rings: TypedRings = positional("RINGS"),
        allowance: Allowance = group(),
    }

    pub(crate) struct Searching {
        /// Stop at a list of this many tries
        target: Option<u64> = value("N").under("Search"),
        /// Seed the random choices
        seed: u64 = value("N").default("1").under("Search"),
        /// Search for this much counted work (1e9 takes a core a few seconds), with the same answer anywhere
        steps: Option<u64> = value("N").under("Search"),
    }
}

impl Puzzle {
    pub(crate) fn lock(&self) -> Result<Lock, Error> {
        self.usually_wrong(1)
    }

    /// The lock, on which `usually` rings may be wrong if no option says.
    pub(crate) fn usually_wrong(&self, usually: usize) -> Result<Lock, Error> {
        let (lock, Allowance { r#match, wrong }) = (self.rings.lock().clone(), &self.allowance);
        match *r#match {
            Some(matching) => lock.with_matching(matching),
            None => lock.with_wrong(wrong.or(self.rings.wrong()).unwrap_or(usually)),
        }
    }

    /// The labels, if the rings were given as their symbols.
    pub(crate) fn symbols(&self) -> Option<&Symbols> {
        self.rings.symbols()
    }
}
