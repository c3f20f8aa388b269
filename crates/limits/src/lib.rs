//! What a long computation may spend, and how it learns that it must stop.
//!
//! Every engine, checker and reader takes the same [`Limits`]. The caller owns the clock. Running
//! out is an outcome of its own, [`Exceeded`], and never a verdict.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

/// The budget of one computation.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// Threads that it may use, at least one.
    pub threads: usize,
    /// Bytes that it may allocate.
    pub memory: u64,
    /// Called every few milliseconds, from any thread; `false` stops the work. It hears how far the
    /// work has come, where that is known: the heaps done, or the size of the best list.
    pub keep_going: &'a (dyn Fn(Option<u64>) -> bool + Sync),
}

/// Why a computation ended without its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exceeded {
    /// [`Limits::keep_going`] said no.
    Stopped,
    /// Going on would pass [`Limits::memory`].
    Memory {
        /// The bytes known to be needed, or `u64::MAX` if they are more still.
        needed: u64,
    },
}

impl Exceeded {
    /// The want of `needed` bytes.
    pub fn memory(needed: impl TryInto<u64>) -> Self {
        let needed = needed.try_into().unwrap_or(u64::MAX);
        Self::Memory { needed }
    }
}

impl fmt::Display for Exceeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped => f.write_str("stopped before the answer"),
            Self::Memory { needed } => write!(f, "needs at least {needed} bytes"),
        }
    }
}

impl std::error::Error for Exceeded {}

impl Limits<'_> {
    /// One thread, with no limit on time or memory.
    pub const NONE: Limits<'static> = Limits {
        threads: 1,
        memory: u64::MAX,
        keep_going: &|_| true,
    };

    /// The same threads and memory, for as long as another test says so.
    pub fn lasting<'b>(&self, keep_going: &'b (dyn Fn(Option<u64>) -> bool + Sync)) -> Limits<'b> {
        Limits {
            keep_going,
            threads: self.threads,
            memory: self.memory,
        }
    }

    /// Runs `work` until it has asked to go on so many times. These ticks are the same on any machine.
    pub fn for_ticks<T>(&self, most: u32, work: impl FnOnce(&Limits) -> T) -> T {
        let ticks = AtomicU32::new(0);
        work(&self.lasting(&|_| ticks.fetch_add(1, Ordering::Relaxed) < most && self.has_time()))
    }

    /// Whether the work may go on.
    pub fn has_time(&self) -> bool {
        (self.keep_going)(None)
    }

    /// Fails if the caller wants the work stopped.
    pub fn tick(&self) -> Result<(), Exceeded> {
        self.has_time().then_some(()).ok_or(Exceeded::Stopped)
    }

    /// The same, and tells the caller how far the work has come.
    pub fn reached(&self, progress: u64) -> Result<(), Exceeded> {
        let may_go_on = (self.keep_going)(Some(progress));
        may_go_on.then_some(()).ok_or(Exceeded::Stopped)
    }

    /// Fails if holding `needed` bytes in all would pass the limit. Ask before allocating.
    pub fn afford(&self, needed: impl TryInto<u64>) -> Result<(), Exceeded> {
        match needed.try_into() {
            Ok(needed) if needed <= self.memory => Ok(()),
            needed => Err(Exceeded::memory(needed.unwrap_or(u64::MAX))),
        }
    }

    /// Runs `work` in the memory that is left beside `held` bytes.
    pub fn beside<T>(
        &self,
        held: u64,
        work: impl FnOnce(&Limits) -> Result<T, Exceeded>,
    ) -> Result<T, Exceeded> {
        let memory = self.memory.saturating_sub(held);
        work(&Limits { memory, ..*self }).map_err(|cause| match cause {
            Exceeded::Memory { needed } => Exceeded::memory(needed.saturating_add(held)),
            stopped => stopped,
        })
    }
}

/// Calls `work` on each of `threads` threads, this one included, or on as many as the system gives.
/// WebAssembly gives none.
pub fn on_threads(threads: usize, work: impl Fn() + Sync) {
    if threads <= 1 {
        return work();
    }
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, &work));
        work();
    });
}

/// What `work` makes of each of `items`, on so many threads. After a failure no more are begun, and the
/// first in their order is given.
pub fn try_each<I: Sync, T: Send + Sync, E: Send + Sync>(
    threads: usize,
    items: &[I],
    work: impl Fn(&I) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let (next, outcomes) = (
        AtomicUsize::new(0),
        Vec::from_iter(items.iter().map(|_| OnceLock::new())),
    );
    on_threads(threads.min(items.len()), || {
        while let at = next.fetch_add(1, Ordering::Relaxed)
            && let Some(item) = items.get(at)
        {
            if outcomes[at].get_or_init(|| work(item)).is_err() {
                next.store(items.len(), Ordering::Relaxed);
            }
        }
    });
    outcomes
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}

/// Consults the limits of a tight loop, once in every millisecond or so of counted work.
pub struct Pace<'a> {
    /// The limits that it consults.
    pub limits: Limits<'a>,
    work: u64,
}

impl<'a> Pace<'a> {
    const WORK_PER_TICK: u64 = 1 << 18;

    /// No work is counted yet.
    pub fn new(limits: &Limits<'a>) -> Self {
        let limits = *limits;
        Self { limits, work: 0 }
    }

    /// Counts `work`, in units of a few nanoseconds, and fails if the caller wants it stopped.
    #[inline]
    pub fn spend(&mut self, work: impl TryInto<u64>) -> Result<(), Exceeded> {
        let work = work.try_into().unwrap_or(u64::MAX);
        self.work = self.work.saturating_add(work);
        if self.work < Self::WORK_PER_TICK {
            return Ok(());
        }
        self.work = 0;
        self.limits.tick()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_is_held_counts_towards_the_need() {
        let limits = Limits {
            memory: 100,
            ..Limits::NONE
        };
        assert_eq!(limits.beside(60, |rest| rest.afford(40)), Ok(()));
        let refusal = limits.beside(60, |rest| rest.afford(41));
        assert_eq!(refusal, Err(Exceeded::Memory { needed: 101 }));
        assert!(Limits::NONE.afford(u128::MAX).is_err());
    }

    #[test]
    fn threads_give_every_outcome_in_order_or_the_first_failure() {
        let items = Vec::from_iter(0..500);
        for threads in [1, 3] {
            let below = |most| {
                try_each(threads, &items, |&item| {
                    if item < most { Ok(item) } else { Err(item) }
                })
            };
            assert_eq!((below(500), below(77)), (Ok(items.clone()), Err(77)));
        }
    }

    #[test]
    fn a_pace_asks_only_after_enough_work() {
        let mut pace = Pace::new(&Limits {
            keep_going: &|_| false,
            ..Limits::NONE
        });
        assert_eq!(pace.spend(1), Ok(()));
        assert_eq!(pace.spend(usize::MAX), Err(Exceeded::Stopped));
    }
}
