//! What a job may spend, and the clock that holds it to that.

use std::fmt;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use nimlock_limits::{Exceeded, Limits};
use web_time::Instant;

use crate::error::message;
use crate::wording::bytes;
use crate::{Error, number};

/// The memory that a job may use unless told otherwise.
const DEFAULT_MEMORY: u64 = 4_000_000_000;

/// How long checking and writing may go on once the time is up, or a stop is asked for.
const GRACE: Duration = Duration::from_millis(800);

/// More threads than any one machine has cores.
const MAX_THREADS: usize = 1024;

/// Reads a number of threads.
pub(crate) fn threads(text: &str) -> Result<usize, Error> {
    match number::whole(text)? {
        count @ 1..=MAX_THREADS => Ok(count),
        _ => Err(Error::input(format_args!(
            "choose from 1 to {MAX_THREADS} threads"
        ))),
    }
}

type Stop = Arc<dyn Fn() -> bool + Send + Sync>;
type Watcher = Arc<dyn Fn(Progress) + Send + Sync>;

/// The time, threads and memory that a job may spend.
///
/// The default is every core, 4 GB, and a time that each job states for itself.
#[derive(Clone, Default)]
pub struct Budget {
    time: Option<Duration>,
    threads: Option<usize>,
    memory: Option<u64>,
    stop: Option<Stop>,
    watcher: Option<Watcher>,
    clock: Option<Arc<Clock>>,
}

/// When the work began, and when it first saw the stop flag.
struct Clock {
    started: Instant,
    stopped: OnceLock<Instant>,
}

impl Clock {
    fn now() -> Arc<Self> {
        Arc::new(Self {
            started: Instant::now(),
            stopped: OnceLock::new(),
        })
    }
}

/// How far a running job has come. It serializes as its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Progress {
    /// A search for a short list of tries.
    #[non_exhaustive]
    Tries {
        /// The length of the shortest list so far, if there is one.
        best: Option<u64>,
        /// No list is shorter than this.
        lower: u64,
    },
    /// Work that goes through the cells of a table, or the games of a survey.
    #[non_exhaustive]
    Cells {
        /// The cells done.
        done: u64,
        /// The cells wanted, if that is known.
        total: Option<u64>,
    },
    /// Work that goes through the heaps in order.
    #[non_exhaustive]
    Heaps {
        /// The heaps done.
        done: u64,
        /// The heaps wanted, if that is known.
        total: Option<u64>,
    },
}

impl Budget {
    /// Stops after this much wall-clock time.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Uses at most this many threads, from 1 to 1024.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.clamp(1, MAX_THREADS));
        self
    }

    /// Refuses work that needs more than this many bytes.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops, as if out of time, soon after `flag` is set.
    #[must_use]
    pub fn stop_flag(self, flag: Arc<AtomicBool>) -> Self {
        self.stop_when(move || flag.load(Ordering::Relaxed))
    }

    /// The same, once `stop` says so. For the page's worker; not part of the stable API.
    #[doc(hidden)]
    #[must_use]
    pub fn stop_when(mut self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.stop = Some(Arc::new(stop));
        self
    }

    /// Calls `watcher` as the work goes on: often, and from any thread.
    #[must_use]
    pub fn on_progress(mut self, watcher: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.watcher = Some(Arc::new(watcher));
        self
    }

    /// The longest file to read, in bytes. For the Python binding too; not part of the stable API.
    #[doc(hidden)]
    pub fn input_limit(&self) -> u64 {
        self.start(None).memory() / 16
    }

    /// Refuses `task` once it holds too many `bytes`, or its time is up. For work that a binding does
    /// itself; not part of the stable API.
    #[doc(hidden)]
    pub fn admit(&self, task: &str, bytes: u64) -> Result<(), Error> {
        let meter = self.start(None);
        meter.afford(task, bytes).and_then(|()| meter.tick(task))
    }

    /// Starts one clock for every stage that is given this budget.
    pub(crate) fn running(mut self) -> Self {
        self.clock.get_or_insert_with(Clock::now);
        self
    }

    /// Starts the clock, unless it runs. `default_time` limits a search if the user named no time.
    pub(crate) fn start(&self, default_time: Option<Duration>) -> Meter<'_> {
        let clock = self.clock.clone().unwrap_or_else(Clock::now);
        Meter {
            budget: self,
            // The user's time is for the whole question, and a default for one search.
            since: self.time.map_or_else(Instant::now, |_| clock.started),
            clock,
            time: self.time.or(default_time),
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.time)
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

/// A budget whose clock is running.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    clock: Arc<Clock>,
    since: Instant,
    time: Option<Duration>,
}

impl Meter<'_> {
    pub(crate) fn threads(&self) -> usize {
        // Asking the system reads files, which a batch of many positions would feel.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        self.budget.threads.unwrap_or_else(|| *CORES)
    }

    pub(crate) fn memory(&self) -> u64 {
        self.budget.memory.unwrap_or(DEFAULT_MEMORY)
    }

    pub(crate) fn time(&self) -> Option<Duration> {
        self.time
    }

    pub(crate) fn interrupted(&self) -> bool {
        let stopped = self.budget.stop.as_ref().is_some_and(|stop| stop());
        if stopped {
            self.clock.stopped.get_or_init(Instant::now);
        }
        stopped
    }

    /// Passes `progress` on, and says whether there is time to go on.
    pub(crate) fn keep_going(&self, progress: Progress) -> bool {
        if let Some(watcher) = &self.budget.watcher {
            watcher(progress);
        }
        self.has_time()
    }

    /// Whether a search may go on.
    pub(crate) fn has_time(&self) -> bool {
        self.has_time_beyond(Duration::ZERO)
    }

    /// The same, for a search that keeps back `reserve` to check and write its best.
    pub(crate) fn has_time_beyond(&self, reserve: Duration) -> bool {
        let elapsed = || self.since.elapsed() + reserve;
        !self.interrupted() && self.time.is_none_or(|time| elapsed() < time)
    }

    /// Whether work that every answer needs may go on: reading, planning, checking and writing.
    /// A default time does not limit it, and it has a short grace after the user's time or a stop.
    pub(crate) fn may_finish(&self) -> bool {
        self.may_finish_despite(Duration::ZERO)
    }

    /// The same, if the work has `waited` so long for its reader.
    pub(crate) fn may_finish_despite(&self, waited: Duration) -> bool {
        let Clock { started, stopped } = &*self.clock;
        let late = |time: Duration| started.elapsed() >= time.saturating_add(GRACE + waited);
        let stopped = self.interrupted() && stopped.get().is_some_and(|at| at.elapsed() >= GRACE);
        !stopped && !self.budget.time.is_some_and(late)
    }

    /// Refuses `task` unless it [may finish](Self::may_finish).
    pub(crate) fn tick(&self, task: impl fmt::Display) -> Result<(), Error> {
        match self.may_finish() {
            true => Ok(()),
            false => Err(self.refuse(task, Exceeded::Stopped)),
        }
    }

    /// Refuses `task` if it needs more memory than there is. Ask before allocating.
    pub(crate) fn afford(&self, task: impl fmt::Display, needed: u64) -> Result<(), Error> {
        match needed <= self.memory() {
            true => Ok(()),
            false => Err(self.refuse(task, Exceeded::Memory { needed })),
        }
    }

    /// This budget's threads and memory, for as long as `keep_going` says so.
    pub(crate) fn limits<'b>(
        &self,
        keep_going: &'b (dyn Fn(Option<u64>) -> bool + Sync),
    ) -> Limits<'b> {
        Limits {
            threads: self.threads(),
            memory: self.memory(),
            keep_going,
        }
    }

    /// Runs a reader, the planner or the checker for as long as it [may finish](Self::may_finish).
    pub(crate) fn checking<T>(&self, work: impl FnOnce(&Limits) -> T) -> T {
        work(&self.limits(&|_| self.may_finish()))
    }

    /// The same for work that can settle for less, and must leave time for what follows: it has half.
    pub(crate) fn checking_early<T>(&self, work: impl FnOnce(&Limits) -> T) -> T {
        let is_early =
            |time: Duration| self.clock.started.elapsed() < time.saturating_add(GRACE) / 2;
        work(&self.limits(&|_| self.may_finish() && self.budget.time.is_none_or(is_early)))
    }

    /// Runs a step of the one reader in the same way, and words its refusal.
    pub(crate) fn reading<T>(
        &self,
        work: impl FnOnce(&Limits) -> Result<T, nimlock_read::Error>,
    ) -> Result<T, Error> {
        self.checking(work).map_err(|error| match error {
            nimlock_read::Error::Exceeded(cause) => self.refuse("reading the file", cause),
            fault => Error::input(fault.to_string()),
        })
    }

    /// Runs a game engine under this budget. `total` is the number of heaps wanted, if known.
    pub(crate) fn with_limits<T>(&self, total: Option<u64>, work: impl FnOnce(&Limits) -> T) -> T {
        work(&self.limits(&|done| {
            let done = done.unwrap_or(0);
            self.keep_going(Progress::Heaps { done, total })
        }))
    }

    /// The refusal for `task`, a phrase such as "solving this position".
    pub(crate) fn refuse(&self, task: impl fmt::Display, cause: Exceeded) -> Error {
        Error::limit(match (cause, self.time) {
            (Exceeded::Memory { needed }, _) => message!(
                "{task} needs at least ",
                bytes(needed),
                ", and the limit is ",
                bytes(self.memory()),
                "; raise ",
                --memory,
                " or ask for less"
            ),
            (Exceeded::Stopped, Some(time)) if !self.interrupted() => message!(
                "{task} takes more than ",
                time.as_secs_f64(),
                " s; raise ",
                --time,
                " or ask for less"
            ),
            (Exceeded::Stopped, _) => message!("{task} was interrupted before it had an answer"),
        })
    }
}
