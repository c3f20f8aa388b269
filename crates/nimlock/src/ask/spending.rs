//! The options of the budget, which every question has.

use std::time::Duration;

use super::maybe::Maybe;
use super::option::options;
use super::value::parsed;
use crate::{Budget, budget, number};

#[derive(Clone, Copy)]
pub(crate) struct Threads(pub(crate) usize);

#[derive(Clone, Copy)]
pub(crate) struct Bytes(pub(crate) u64);

parsed! {
    Threads: Number = |text| budget::threads(text).map(Threads);
    Bytes: Number = |text| number::size(text).map(Bytes);
}

options! {
    /// What every question may spend.
    pub(crate) struct Spending {
        /// Stop after this many seconds
        time: Option<Duration> = value("SECONDS").under("Budget"),
        /// Use this many threads [default: every core]
        threads: Option<Threads> = value("N").under("Budget"),
        /// Use at most this much memory, such as 500MB [default: 4GB]
        memory: Option<Bytes> = value("SIZE").under("Budget"),
    }
}

impl Spending {
    /// `budget`, but for what is named here.
    pub(crate) fn apply(&self, budget: Budget) -> Budget {
        budget
            .maybe(self.time, Budget::time)
            .maybe(self.threads.map(|threads| threads.0), Budget::threads)
            .maybe(self.memory.map(|memory| memory.0), Budget::memory)
    }
}
