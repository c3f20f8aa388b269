//! From a lock to a checked list of tries.

use std::time::Duration;

use nimlock_covers::atlas::Atlas;
use nimlock_covers::lower::lower_bound_for;
use nimlock_covers::{Orbits, Planner, fit, two_blocks};
use nimlock_limits::{Exceeded, Limits};
use nimlock_search::{MEMORY_PER_THREAD, MOST_POLISHED, Request};
use nimlock_verify::bound::Bracket;
use nimlock_verify::construction::{Distinct, List};
use nimlock_verify::{Construction, Flaw, VerifiedCover};
use num_bigint::BigUint;

use super::answer::{LockAnswer, Searched, Spent};
use super::list::given::TryList;
use super::options::{Puzzle, Searching, searching};
use super::{Lock, PublishedTable, Symbols, own_flaw};
use crate::ask::choice::choices;
use crate::ask::option::options;
use crate::ask::value::Text;
use crate::budget::Meter;
use crate::error::message;
use crate::wording::{approximate, grouped};
use crate::{Budget, Error, Progress};

/// How long a search runs unless told otherwise.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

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

options! {
    /// Asks for a short list of tries that is sure to open a lock: a covering code.
    #[derive(Clone, Debug)]
    #[must_use]
    pub struct LockJob(puzzle: Puzzle = group(),) {
        /// Where the list may come from
        pub method: Method = value("METHOD").default("auto"),
        /// Label the symbols: 0-9, a-h, 1X2 or red,green,blue; 0-9/a-f for each ring [default: from 1]
        pub symbols: Option<Symbols> = value("SYMBOLS"),
        /// For three equal rings: put I symbols in the first Latin block
        pub split: Option<u32> = value("I"),
        /// Start the search from this list, which need not open the lock yet
        pub start_from: Option<TryList> as Vec<Vec<u32>> = value("FILE").key("from"),
        /// Set the bounds in this table beside the answer, in place of those that nimlock ships
        pub published: Option<Text> as &str = value("FILE"),
        /// Refuse a longer list than this
        pub most_tries: u64 = value("N").key("max_tries").default("1e8"),
        search: Searching = group(),
    }
}

searching!(LockJob.search);

impl LockJob {
    /// The job with every default: all methods, and a search of 5 seconds where one may help.
    pub fn new(lock: Lock) -> Self {
        Self::of(lock.into())
    }

    pub(crate) fn lock(&self) -> &Lock {
        &self.puzzle.lock
    }

    /// The labels that were given, as an option or as the rings.
    pub(crate) fn typed_labels(&self) -> Option<Symbols> {
        self.symbols.clone().or_else(|| self.puzzle.symbols.clone())
    }

    /// The labels of the answer.
    pub(crate) fn labels(&self) -> Symbols {
        self.typed_labels().unwrap_or_default()
    }

    /// The tries that the search is to start from.
    pub(crate) fn start(&self, meter: &Meter) -> Result<Option<Vec<Vec<u32>>>, Error> {
        let read = |list: &TryList| list.within(self.lock(), self.typed_labels(), meter);
        self.start_from.as_ref().map(read).transpose()
    }

    /// Finds a list, and checks it.
    pub fn run(&self, budget: &Budget) -> Result<LockAnswer, Error> {
        self.run_within(Some(self.most_tries), budget)
    }

    /// The same with another limit on the tries, or none for a caller that will not list them.
    pub(crate) fn run_within(
        &self,
        most: Option<u64>,
        budget: &Budget,
    ) -> Result<LockAnswer, Error> {
        let budget = &budget.clone().running();
        let meter = self.start_clock(budget);
        let (lock, flawed) = (&self.lock().0, |flaw| own_flaw(flaw, &meter));
        self.check_options()?;
        let table =
            PublishedTable::given_or_shipped(self.published.as_ref(), Some(self.lock()), budget)?;
        let fewest = (lock.combinations() - 1u8) / lock.opened_by_one_try() + 1u8;
        admit("every list for this lock has at least", &fewest, most)?;
        let target = self.search.target.unwrap_or(0);
        let bound = meter.checking_early(|limits| lower_bound_for(lock, target, 0, limits));
        let mut bound = bound.map_err(flawed)?;
        let own = self.own_list(&meter)?;
        let in_reach =
            nimlock_search::in_reach(&lock.standard()) && *bound.lower() <= self.most_tries.into();
        let mut best = self.without_search(own.as_ref(), in_reach, &meter)?;

        let goal = bound.lower().max(&target.into()).clone();
        let wanted = self.method != Method::Construct && self.split.is_none();
        let mut search = Searched::NotNeeded;
        if wanted && best.as_ref().is_none_or(|best| *best.size() > goal) {
            search = Searched::OutOfReach;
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
        admit("the best list known for this lock has", best.size(), most)?;
        let ticks = search.ticks_for_a_proof();
        if *bound.lower() < target.into() && ticks > 0 {
            let checked = meter.checking(|limits| lower_bound_for(lock, target, ticks, limits));
            match checked {
                Ok(checked) if checked.lower() > bound.lower() => bound = checked,
                Err(flaw @ Flaw::False(_)) => return Err(flawed(flaw)),
                _ => {}
            }
        }
        let cover = self.finished(best, &budget.start(None))?;
        let bracket = Bracket::new(bound, cover).map_err(flawed)?;
        let mut answer = LockAnswer::new(bracket, search, self.labels(), &table, &meter);
        if !answer.is_optimal() && (self.split.is_some() || self.method == Method::Search) {
            let mut planner = Planner::new(Atlas::embedded());
            let planned = meter.checking(|limits| planner.checked(lock, limits)).ok();
            let size = planned.and_then(|cover| cover.size().try_into().ok());
            answer.shorter = size.filter(|&size| size < answer.size());
        }
        Ok(answer)
    }

    /// The shorter of the best construction and the user's own list, if that opens the lock.
    fn without_search(
        &self,
        own: Option<&Construction>,
        in_reach: bool,
        meter: &Meter,
    ) -> Result<Option<VerifiedCover>, Error> {
        let constructed = meter.checking(|limits| match (self.split, self.lock().classic()) {
            (Some(first), Some(symbols)) => Some(
                two_blocks(first, symbols - first)
                    .and_then(|cover| VerifiedCover::by_structure(cover, limits)),
            ),
            _ if self.method == Method::Search && in_reach => None,
            _ => Some(Planner::new(Atlas::embedded()).checked(&self.lock().0, limits)),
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
        let (lock, rings) = (&self.lock().0, self.lock().rings().len() as f64);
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
            let found = orbits.cover("a search", &Limits::NONE)?;
            if known.as_ref().is_some_and(|k| k.size() <= found.size()) {
                return Ok(None);
            }
            let found = fit(found, &self.lock().0)?;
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
            let distinct = meter.checking(|limits| without_repeats(&cover, limits));
            let task = "leaving out the repeated tries";
            cover = distinct.map_err(|flaw| match flaw {
                Flaw::Exceeded(Exceeded::Stopped) => meter.refuse(task, Exceeded::Stopped),
                Flaw::Exceeded(Exceeded::Memory { needed }) => {
                    meter.refuse(task, Exceeded::Memory { needed })
                }
                Flaw::False(_) => own_flaw(flaw, meter),
            })?;
        }
        let is_small = self.lock().combinations() <= TESTED_AT_ONCE.into();
        let spare = |_| meter.has_time() || (is_small && meter.may_finish());
        cover
            .retested(&meter.limits(&spare))
            .map_err(|flaw| own_flaw(flaw, meter))
    }

    pub(super) fn start_clock<'a>(&self, budget: &'a Budget) -> Meter<'a> {
        budget.start(self.search.steps.is_none().then_some(DEFAULT_TIME))
    }

    pub(super) fn check_options(&self) -> Result<(), Error> {
        self.labels().check(self.lock().rings())?;
        if self.method == Method::Construct && self.start_from.is_some() {
            return Err(Error::input(message!(
                --from,
                " starts a search, and ",
                --method,
                " construct runs none; leave one out"
            )));
        }
        match (self.split, self.lock().classic()) {
            (Some(_), None) => Err(Error::input(message!(
                --split,
                " is for three equal rings of which two must match; leave it out"
            ))),
            (Some(first), Some(symbols)) if first > symbols => Err(Error::input(message!(
                --split,
                " {first} is more than a ring's {symbols} symbols; choose from 0 to {symbols}"
            ))),
            (Some(_), _) if self.method == Method::Search || self.start_from.is_some() => {
                Err(Error::input(message!(
                    --split,
                    " asks for a construction, not a search; leave out one or the other"
                )))
            }
            _ => Ok(()),
        }
    }

    fn own_list(&self, meter: &Meter) -> Result<Option<Construction>, Error> {
        let Some(start) = &self.start(meter)? else {
            return Ok(None);
        };
        if self.lock().combinations() > MOST_POLISHED.into() {
            let most = grouped(MOST_POLISHED);
            return Err(Error::limit(message!(
                --from,
                " is for locks of at most {most} combinations; leave it out"
            )));
        }
        let tries = self.lock().fitting(start)?;
        Ok(Construction::new(List(self.lock().0.clone(), tries), "the list that you gave").ok())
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
    ) -> Result<(Option<Orbits>, Searched), Error> {
        let (lock, lower) = (
            self.lock().0.standard(),
            lower.try_into().unwrap_or(u64::MAX),
        );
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
            seed: self.search.seed,
            steps: self.search.steps,
            target: self.search.target.unwrap_or(0).max(lower),
            start: start.as_ref(),
            known,
            normal: false,
            limits: meter.limits(&|best| {
                meter.keep_going(Progress::Tries {
                    best: best.into_iter().chain(known).min(),
                    lower,
                }) && meter.has_time_beyond(reserve)
            }),
        });
        Ok(outcome.map_or((None, Searched::OutOfReach), |outcome| {
            (
                outcome.best,
                Searched::Ran(Spent {
                    seed: self.search.seed.into(),
                    steps: outcome.steps.into(),
                    groups: outcome.trials,
                }),
            )
        }))
    }

    pub(super) fn found_nothing(&self, meter: &Meter) -> Error {
        match self.search.steps {
            Some(_) if !meter.interrupted() => Error::limit(message!(
                "the search found no list in so few steps; raise ",
                --steps
            )),
            _ => meter.refuse("finding a first list by search", Exceeded::Stopped),
        }
    }
}

/// `cover` with no try twice, checked.
pub(super) fn without_repeats(
    cover: &VerifiedCover,
    limits: &Limits,
) -> Result<VerifiedCover, Flaw> {
    VerifiedCover::by_structure(Distinct::of(cover.construction().clone(), limits)?, limits)
}

/// Refuses to list `size` tries if that is more than `most`. `subject` says whose size it is.
fn admit(subject: &str, size: &BigUint, most: Option<u64>) -> Result<(), Error> {
    match most.filter(|&most| *size > most.into()) {
        None => Ok(()),
        Some(most) => Err(Error::limit(message!(
            "{subject} ",
            approximate(size),
            " tries, and the limit is ",
            grouped(most),
            "; `nimlock bounds` gives its size alone, or raise ",
            --max_tries
        ))),
    }
}
