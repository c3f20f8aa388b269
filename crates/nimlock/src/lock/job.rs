//! From a lock to a checked list of tries.

use std::time::Duration;

use nimlock_covers::atlas::Atlas;
use nimlock_covers::lower::lower_bound;
use nimlock_covers::{Orbits, Planner, fit, two_blocks};
use nimlock_limits::Exceeded;
use nimlock_search::{MEMORY_PER_THREAD, MOST_POLISHED, Request};
use nimlock_verify::bound::Bracket;
use nimlock_verify::construction::{Distinct, List};
use nimlock_verify::{Construction, Flaw, VerifiedCover};
use num_bigint::BigUint;

use super::answer::{LockAnswer, Search};
use super::{Lock, Symbols, own_flaw};
use crate::ask::choice::choices;
use crate::budget::Meter;
use crate::wording::{approximate, grouped};
use crate::{Budget, Error, Progress};

/// How long a search runs unless told otherwise.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

const DEFAULT_MOST_TRIES: u64 = 100_000_000;

/// About how many symbols are written in a second, and how many bit operations checked.
const WRITTEN_A_SECOND: f64 = 1e7;
const CHECKED_A_SECOND: f64 = 1e10;

/// So much checking and writing can wait until a search's time is up.
const AFTER_HOURS: f64 = 0.3;

/// Testing every secret of a lock this small is over before any grace is.
const TESTED_AT_ONCE: u32 = 2_000_000;

choices! {
    /// Where a list may come from.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Method {
        /// Everything. It returns at once when the answer is proved optimal.
        #[default]
        Auto = "auto",
        /// Constructions and stored covers, with no search.
        Construct = "construct",
        /// A search from nothing, with no construction or stored cover.
        Search = "search",
    }
}

/// Asks for a short list of tries that is sure to open a lock.
#[derive(Clone, Debug)]
#[must_use]
pub struct LockJob {
    pub(super) lock: Lock,
    pub(super) method: Method,
    pub(super) target: u64,
    pub(super) seed: u64,
    pub(super) steps: Option<u64>,
    pub(super) split: Option<u32>,
    pub(super) start: Option<Vec<Vec<u32>>>,
    pub(super) symbols: Symbols,
    pub(super) most_tries: u64,
    listed: bool,
}

impl LockJob {
    /// The job with every default: all methods, and a search of 5 seconds where one may help.
    pub fn new(lock: Lock) -> Self {
        Self {
            lock,
            method: Method::Auto,
            target: 0,
            seed: 1,
            steps: None,
            split: None,
            start: None,
            symbols: Symbols::default(),
            most_tries: DEFAULT_MOST_TRIES,
            listed: true,
        }
    }

    /// Uses only this method.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Stops as soon as a list is this short.
    pub fn target(mut self, tries: u64) -> Self {
        self.target = tries;
        self
    }

    /// Seeds the search. The default is 1.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Budgets the search in counted work, in place of time; 10⁹ steps take a core a few seconds. A
    /// seed then gives the same list on any machine and any number of threads.
    pub fn steps(mut self, steps: u64) -> Self {
        self.steps = Some(steps);
        self
    }

    /// For three equal rings with two to match: two Latin squares, the first on this many symbols.
    pub fn split(mut self, symbols: u32) -> Self {
        self.split = Some(symbols);
        self
    }

    /// Starts the search from these tries, which need not open the lock yet.
    pub fn start_from(mut self, tries: Vec<Vec<u32>>) -> Self {
        self.start = Some(tries);
        self
    }

    /// Writes the answer's text with these labels.
    pub fn symbols(mut self, symbols: Symbols) -> Self {
        self.symbols = symbols;
        self
    }

    /// Refuses a list longer than this. The default is 10⁸.
    pub fn most_tries(mut self, tries: u64) -> Self {
        self.most_tries = tries;
        self
    }

    /// For a caller that will not list the tries, so that there may be any number of them.
    pub(crate) fn unlisted(mut self) -> Self {
        self.listed = false;
        self
    }

    /// Finds a list, and checks it.
    pub fn run(&self, budget: &Budget) -> Result<LockAnswer, Error> {
        let budget = &budget.clone().running();
        let meter = self.start_clock(budget);
        let (lock, flawed) = (&self.lock.0, |flaw| own_flaw(flaw, &meter));
        self.check_options()?;
        let fewest = (lock.combinations() - 1u8) / lock.opened_by_one_try() + 1u8;
        self.admit("every list for this lock has at least", &fewest)?;
        let bound = meter.checking(|limits| lower_bound(lock, limits));
        let bound = bound.map_err(flawed)?;
        let own = self.own_list()?;
        let in_reach =
            nimlock_search::in_reach(&lock.standard()) && *bound.lower() <= self.most_tries.into();
        let mut best = self.without_search(own.as_ref(), in_reach, &meter)?;

        let goal = bound.lower().max(&self.target.into()).clone();
        let wanted = self.method != Method::Construct && self.split.is_none();
        let mut search = Search::NotNeeded;
        if wanted && best.as_ref().is_none_or(|best| *best.size() > goal) {
            search = Search::OutOfReach;
            if in_reach {
                let known = best.as_ref().map(VerifiedCover::construction);
                let reserve = self.reserve(known.map_or(bound.lower(), Construction::size), &meter);
                let start = own.as_ref().or(known);
                let (found, ran) =
                    self.search_until(reserve, start, known, bound.lower(), &meter)?;
                (best, search) = (self.better(best, found, &meter)?, ran);
            }
        }
        let best = best.ok_or_else(|| self.found_nothing(&meter))?;
        self.admit("the best list known for this lock has", best.size())?;
        let cover = self.finished(best, &budget.start(None))?;
        let bracket = Bracket::new(bound, cover).map_err(flawed)?;
        Ok(LockAnswer::new(
            bracket,
            search,
            self.symbols.clone(),
            &meter,
        ))
    }

    /// The shorter of the best construction and the user's own list, if that opens the lock.
    fn without_search(
        &self,
        own: Option<&Construction>,
        in_reach: bool,
        meter: &Meter,
    ) -> Result<Option<VerifiedCover>, Error> {
        let constructed = meter.checking(|limits| match (self.split, self.lock.classic()) {
            (Some(first), Some(symbols)) => Some(
                two_blocks(first, symbols - first)
                    .and_then(|cover| VerifiedCover::by_structure(cover, limits)),
            ),
            _ if self.method == Method::Search && in_reach => None,
            _ => Some(Planner::new(Atlas::embedded()).checked(&self.lock.0, limits)),
        });
        let check = |own: &Construction| {
            meter.checking(|limits| VerifiedCover::by_structure(own.clone(), limits))
        };
        let own = (own.map(check)).filter(|own| !matches!(own, Err(Flaw::False(_))));
        let covers: Result<Vec<_>, _> = constructed.into_iter().chain(own).collect();
        let covers = covers.map_err(|flaw| own_flaw(flaw, meter))?;
        Ok(covers.into_iter().min_by(|a, b| a.size().cmp(b.size())))
    }

    /// The time that a search keeps back to check and write a list of about `size` tries.
    fn reserve(&self, size: &BigUint, meter: &Meter) -> Duration {
        let real = |number: &BigUint| u64::try_from(number).unwrap_or(u64::MAX) as f64;
        let (lock, rings) = (&self.lock.0, self.lock.rings().len() as f64);
        let checking = real(&lock.combinations()) * rings * lock.wrong() as f64 / CHECKED_A_SECOND;
        let seconds = checking.min(1.0) + real(size) * rings / WRITTEN_A_SECOND - AFTER_HOURS;
        let most = meter.time().unwrap_or_default() / 2;
        Duration::try_from_secs_f64(seconds.max(0.0)).map_or(most, |time| time.min(most))
    }

    /// What the search found, if that is shorter than `known` and there is room to check it.
    fn better(
        &self,
        known: Option<VerifiedCover>,
        found: Option<Orbits>,
        meter: &Meter,
    ) -> Result<Option<VerifiedCover>, Error> {
        let check = |orbits: Orbits| {
            let found = Construction::new(orbits.expand()?, "a search among symmetric lists")?;
            if known.as_ref().is_some_and(|k| k.size() <= found.size()) {
                return Ok(None);
            }
            let found = fit(found, &self.lock.0)?;
            meter.checking(|limits| VerifiedCover::by_structure(found, limits).map(Some))
        };
        match found.map_or(Ok(None), check) {
            Ok(found) => Ok(found.or(known)),
            Err(Flaw::Exceeded(_)) if known.is_some() => Ok(known),
            Err(flaw) => Err(own_flaw(flaw, meter)),
        }
    }

    /// `cover` with no try twice, and with every secret tested if that leaves time to write it.
    /// `meter` has the user's time, and no default.
    fn finished(&self, mut cover: VerifiedCover, meter: &Meter) -> Result<VerifiedCover, Error> {
        if *cover.size() <= self.most_tries.into() {
            let distinct = meter.checking(|limits| {
                let distinct = Distinct::of(cover.construction().clone(), limits)?;
                VerifiedCover::by_structure(distinct, limits)
            });
            let task = "leaving out the repeated tries";
            cover = distinct.map_err(|flaw| match flaw {
                Flaw::Exceeded(Exceeded::Stopped) => meter.refuse(task, Exceeded::Stopped),
                Flaw::Exceeded(Exceeded::Memory { needed }) => {
                    meter.refuse(task, Exceeded::Memory { needed })
                }
                Flaw::False(_) => own_flaw(flaw, meter),
            })?;
        }
        let is_small = self.lock.combinations() <= TESTED_AT_ONCE.into();
        let spare = |_| meter.has_time() || (is_small && meter.may_finish());
        cover
            .retested(&meter.limits(&spare))
            .map_err(|flaw| own_flaw(flaw, meter))
    }

    pub(super) fn start_clock<'a>(&self, budget: &'a Budget) -> Meter<'a> {
        budget.start(self.steps.is_none().then_some(DEFAULT_TIME))
    }

    pub(super) fn check_options(&self) -> Result<(), Error> {
        self.symbols.check(self.lock.rings())?;
        if self.method == Method::Construct && self.start.is_some() {
            return Err(Error::input(
                "--from starts a search, and --method construct runs none; leave one out",
            ));
        }
        match (self.split, self.lock.classic()) {
            (Some(_), None) => Err(Error::input(
                "--split is for three equal rings of which two must match; leave it out",
            )),
            (Some(first), Some(symbols)) if first > symbols => Err(Error::input(format_args!(
                "--split {first} is more than a ring's {symbols} symbols; choose from 0 to {symbols}"
            ))),
            (Some(_), _) if self.method == Method::Search || self.start.is_some() => {
                Err(Error::input(
                    "--split asks for a construction, not a search; leave out one or the other",
                ))
            }
            _ => Ok(()),
        }
    }

    fn own_list(&self) -> Result<Option<Construction>, Error> {
        let Some(start) = &self.start else {
            return Ok(None);
        };
        if self.lock.combinations() > MOST_POLISHED.into() {
            let most = grouped(MOST_POLISHED);
            return Err(Error::limit(format_args!(
                "--from is for locks of at most {most} combinations; leave it out"
            )));
        }
        let tries = self.lock.fitting(start)?;
        Ok(Construction::new(List(self.lock.0.clone(), tries), "the list that you gave").ok())
    }

    /// Searches the lock in its standard form, until only `reserve` is left of the time. `known` is the
    /// best cover so far.
    fn search_until(
        &self,
        reserve: Duration,
        start: Option<&Construction>,
        known: Option<&Construction>,
        lower: &BigUint,
        meter: &Meter,
    ) -> Result<(Option<Orbits>, Search), Error> {
        let (lock, lower) = (self.lock.0.standard(), lower.try_into().unwrap_or(u64::MAX));
        if meter.memory() < MEMORY_PER_THREAD {
            return Err(meter.refuse(
                "a search",
                Exceeded::Memory {
                    needed: MEMORY_PER_THREAD,
                },
            ));
        }
        let start = start.filter(|_| lock.combinations() <= MOST_POLISHED.into());
        let start = start
            .map(|start| meter.checking(|limits| fit(start.clone(), &lock)?.listed(limits)))
            .transpose()
            .map_err(|flaw| own_flaw(flaw, meter))?;
        let known: Option<u64> = known.and_then(|known| known.size().try_into().ok());
        let outcome = nimlock_search::search(&Request {
            lock: &lock,
            seed: self.seed,
            steps: self.steps,
            target: self.target.max(lower),
            start: start.as_ref(),
            known,
            limits: meter.limits(&|best| {
                meter.keep_going(Progress::Tries {
                    best: best.into_iter().chain(known).min(),
                    lower,
                }) && meter.has_time_beyond(reserve)
            }),
        });
        Ok(outcome.map_or((None, Search::OutOfReach), |outcome| {
            (
                outcome.best,
                Search::Ran {
                    seed: self.seed,
                    steps: outcome.steps,
                    groups: outcome.trials,
                },
            )
        }))
    }

    pub(super) fn found_nothing(&self, meter: &Meter) -> Error {
        match self.steps {
            Some(_) if !meter.interrupted() => {
                Error::limit("the search found no list in so few steps; raise --steps")
            }
            _ => meter.refuse("finding a first list by search", Exceeded::Stopped),
        }
    }

    /// Refuses to list `size` tries if that is past the limit. `subject` says whose size it is.
    fn admit(&self, subject: &str, size: &BigUint) -> Result<(), Error> {
        if !self.listed || *size <= self.most_tries.into() {
            return Ok(());
        }
        Err(Error::limit(format_args!(
            "{subject} {} tries, and the limit is {}; `nimlock bounds` gives its size alone, or raise --max-tries",
            approximate(size),
            grouped(self.most_tries)
        )))
    }
}
