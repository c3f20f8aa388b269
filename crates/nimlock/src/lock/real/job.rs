//! From a real lock to checked tries, in order.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use nimlock_verify::partial::{CheckedList, Secrets};
use nimlock_verify::{Dials, Grid, Tries};
use num_bigint::BigUint;

use super::RealAnswer;
use super::clicks::least_turning;

use crate::ask::choice::choices;
use crate::ask::option::options;
use crate::ask::value::parsed;
use crate::budget::Meter;
use crate::error::message;
use crate::lock::list::given::{TryList, fitting};
use crate::lock::list::tried::Tried;
use crate::lock::question::Question;
use crate::lock::{LockJob, known, own_flaw};
use crate::wording::counted;
use crate::{Budget, Error};

/// The time that a search leaves for putting its tries in order.
const ORDERING_TIME: Duration = Duration::from_secs(1);

choices! {
    /// What the order of the tries is chosen for.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Order {
        /// Opening soonest on average.
        Chance = "chance",
        /// The least turning. A click turns one ring one step, either way round.
        Clicks = "clicks",
    }
}

impl Order {
    /// The places of `tries` in this order.
    pub(crate) fn places(
        self,
        question: &Question,
        tries: &Tries,
        seed: u64,
        meter: &Meter,
    ) -> Result<Vec<u32>, Error> {
        match self {
            Self::Chance => question.soonest(tries, seed, meter),
            Self::Clicks => Ok(least_turning(question.secrets.dials(), tries, seed, meter)),
        }
    }
}

/// The options that speak of a whole lock with no wear.
const WHOLE: &[&str] = &["svg", "certificate", "published"];

const REAL: &str = "A real lock";

options! {
    /// Asks for tries for a real lock. Its options combine freely.
    ///
    /// ```
    /// use nimlock::Budget;
    /// use nimlock::lock::{Lock, LockJob, RealJob};
    ///
    /// let dials = Lock::new([10, 10])?.with_wrong(0)?;
    /// let answer = RealJob::new(LockJob::new(dials)).tolerance(1).run(&Budget::default())?;
    /// assert_eq!(answer.size(), 14);
    /// # Ok::<(), nimlock::Error>(())
    /// ```
    #[derive(Clone, Debug)]
    #[must_use]
    pub struct RealJob(job: LockJob = group(),) {
        /// A ring matches within T steps, wrapping round. Every ring must then match, by default
        pub tolerance: Option<u32> = value("T").conflicts(WHOLE).under(REAL),
        /// What you remember, ring by ring: "3 ? 1,4-6"
        known: Option<Known> = value("ENTRIES").conflicts(WHOLE).under(REAL),
        /// Tries that have already failed, and ranges of them such as 000-499
        tried: Option<Tried> = value("FILE").conflicts(WHOLE).under(REAL),
        /// Use only these tries. "Optimal" then means among them
        pub candidates: Option<TryList> as Vec<Vec<u32>> = value("FILE").conflicts(WHOLE).under(REAL),
        /// Give only this many tries, which open the most combinations
        pub budget: Option<u64> = value("N").conflicts(WHOLE).under(REAL),
        /// Put the tries in order, and give the chance after each
        pub order: Option<Order> = value("ORDER").under(REAL),
    }
}

/// What is remembered: as it was typed, and ring by ring.
#[derive(Clone, Debug, Default)]
pub(crate) struct Known {
    typed: Option<String>,
    rings: BTreeMap<usize, Vec<u32>>,
}

parsed! {
    Known: Word = |text| Ok(Known { typed: Some(text.to_owned()), rings: BTreeMap::new() });
}

impl RealJob {
    /// The lock, labels, method and seed are those of `job`.
    pub fn new(job: LockJob) -> Self {
        Self::of(job)
    }

    /// The secret has one of `symbols` on `ring`. Both count from 0.
    pub fn known(mut self, ring: usize, symbols: impl IntoIterator<Item = u32>) -> Self {
        let known = self.known.get_or_insert_default();
        known.rings.insert(ring, symbols.into_iter().collect());
        self
    }

    /// These tries have failed, so the secrets that they would open are ruled out.
    pub fn tried(mut self, tries: Vec<Vec<u32>>) -> Self {
        self.tried.get_or_insert_default().list = Some(tries.into());
        self
    }

    /// So have all the tries from `first` to `last`, in dictionary order.
    pub fn tried_range(mut self, first: Vec<u32>, last: Vec<u32>) -> Self {
        self.tried
            .get_or_insert_default()
            .ranges
            .push([first, last]);
        self
    }

    /// Whether it asks for anything that its `LockJob` does not.
    pub(crate) fn asks_more(&self) -> bool {
        let narrowed = self.known.is_some() || self.tried.is_some() || self.candidates.is_some();
        narrowed || self.tolerance.is_some() || self.budget.is_some() || self.order.is_some()
    }

    /// Finds the tries, and checks them.
    pub fn run(&self, budget: &Budget) -> Result<RealAnswer, Error> {
        if self.tolerance.is_some() && !self.job.puzzle.is_allowance_stated {
            let mut exact = self.clone();
            exact.job.symbols = self.job.typed_labels();
            exact.job.puzzle = self.job.lock().clone().with_wrong(0)?.into();
            return exact.run(budget);
        }
        let budget = &budget.clone().running();
        let (meter, seed) = (budget.start(None), self.job.search.seed);
        let (lock, symbols) = (self.job.lock().clone(), self.job.labels());
        self.job.check_options()?;
        let tried = self
            .tried
            .as_ref()
            .map(|tried| tried.tries(&lock, &symbols, &meter));
        let tried = tried.transpose()?.filter(|tried| !tried.is_empty());
        let question = self.question(tried.as_ref(), &meter)?;
        let mut solution = question.solve(&self.job, budget)?;
        let mut hurried = false;
        if let Some(order) = self.order {
            let tries = solution.list().tries();
            let places = order.places(&question, tries, seed, &meter)?;
            hurried = !meter.has_time() && !question.is_exact();
            let ordered = meter.checking(|limits| solution.in_order(&places, limits));
            solution = ordered.map_err(|flaw| own_flaw(flaw, &meter))?;
        }
        Ok(RealAnswer {
            lock,
            symbols,
            tried,
            solution,
            hurried,
        })
    }

    /// The symbols that the secret may have.
    fn grid(&self) -> Result<Grid, Error> {
        let (lock, known) = (self.job.lock(), self.known.as_ref());
        if let Some(text) = known.and_then(|known| known.typed.as_ref()) {
            return known::read(text, lock, &self.job.labels());
        }
        let mut grid = known::anything(lock)?;
        for (&ring, symbols) in known.iter().flat_map(|known| &known.rings) {
            let fits = |all: &&mut Vec<u32>| {
                !symbols.is_empty() && symbols.iter().all(|&symbol| (symbol as usize) < all.len())
            };
            let all = grid.0.get_mut(ring).filter(fits).ok_or_else(|| {
                Error::input(format_args!("what is known of ring {ring} does not fit the lock; count rings and symbols from 0"))
            })?;
            *all = Vec::from_iter(BTreeSet::from_iter(symbols.iter().copied()));
        }
        Ok(grid)
    }

    pub(crate) fn question(&self, tried: Option<&Tries>, meter: &Meter) -> Result<Question, Error> {
        let flawed = |flaw| own_flaw(flaw, meter);
        let dials = Dials {
            lock: self.job.lock().0.clone(),
            tolerance: self.tolerance.unwrap_or(0),
        };
        let mut question = Question::new(Secrets::new(dials, self.grid()?).map_err(flawed)?);
        question.budget = self.budget;
        let by_search = tried.is_some() || self.order == Some(Order::Chance);
        if self.candidates.is_some() || by_search && !question.is_exact() {
            Question::searchable(question.secrets.grid())?;
        }
        if self.order.is_some() {
            // The chance after each try comes from a table of every combination.
            let bytes = 8 * (self.job.lock().wrong() + 1);
            (question.secrets.grid().count(bytes, meter.memory())).map_err(flawed)?;
            question.reserve = ORDERING_TIME * u32::from(!question.is_exact());
        }
        if let Some(failed) = tried {
            let left = meter.checking(|limits| question.secrets.clone().after(failed, limits));
            question.secrets = left.map_err(flawed)?;
        }
        if *question.secrets.count() == BigUint::ZERO {
            return Err(Error::input(message!(
                "the tries that failed would have opened every combination that is left; check ",
                --tried,
                ", ",
                --known,
                ", and how many rings must match"
            )));
        }
        if let Some(candidates) = &self.candidates {
            let candidates = &candidates.within(self.job.lock(), self.job.typed_labels(), meter)?;
            let (secrets, tries) = (
                question.secrets.clone(),
                fitting(candidates, self.job.lock())?,
            );
            let list = meter.checking(|limits| CheckedList::new(secrets, tries, limits));
            question.candidates = Some(self.sufficient(list.map_err(flawed)?)?);
        }
        Ok(question)
    }

    /// `candidates`, if they can do what is asked.
    fn sufficient(&self, candidates: CheckedList) -> Result<CheckedList, Error> {
        let will_do = self.budget.is_some() && candidates.opened() > BigUint::ZERO;
        match candidates.witness().filter(|_| !will_do) {
            None => Ok(candidates),
            Some(secret) => Err(Error::input(message!(
                "no candidate opens the secret ",
                self.job.labels().show(&secret),
                ", and together they leave ",
                counted(candidates.shut(), "combination", "combinations"),
                " shut; add tries to ",
                --candidates,
                ", or give ",
                --budget,
                " to open the most"
            ))),
        }
    }
}
