//! From a real lock to checked tries, in order.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use nimlock_verify::partial::{CheckedList, Secrets};
use nimlock_verify::{Dials, Grid, Tries};
use num_bigint::BigUint;

use super::RealAnswer;
use super::clicks::least_turning;
use crate::ask::choice::choices;
use crate::budget::Meter;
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
pub struct RealJob {
    job: LockJob,
    tolerance: u32,
    known: BTreeMap<usize, Vec<u32>>,
    tried: Vec<Vec<u32>>,
    ranges: Vec<[Vec<u32>; 2]>,
    candidates: Option<Vec<Vec<u32>>>,
    budget: Option<u64>,
    order: Option<Order>,
}

impl RealJob {
    /// The lock, labels, method and seed are those of `job`.
    pub fn new(job: LockJob) -> Self {
        Self {
            job,
            tolerance: 0,
            known: BTreeMap::new(),
            tried: Vec::new(),
            ranges: Vec::new(),
            candidates: None,
            budget: None,
            order: None,
        }
    }

    /// A ring matches when it is within this many steps of the secret, either way round.
    pub fn tolerance(mut self, steps: u32) -> Self {
        self.tolerance = steps;
        self
    }

    /// The secret has one of `symbols` on `ring`. Both count from 0.
    pub fn known(mut self, ring: usize, symbols: impl IntoIterator<Item = u32>) -> Self {
        self.known.insert(ring, symbols.into_iter().collect());
        self
    }

    /// These tries have failed, so the secrets that they would open are ruled out.
    pub fn tried(mut self, tries: Vec<Vec<u32>>) -> Self {
        self.tried = tries;
        self
    }

    /// So have all the tries from `first` to `last`, in dictionary order.
    pub fn tried_range(mut self, first: Vec<u32>, last: Vec<u32>) -> Self {
        self.ranges.push([first, last]);
        self
    }

    /// Uses only these tries. "Optimal" then means among them. Without a budget it is an error if
    /// they cannot open every secret.
    pub fn candidates(mut self, tries: Vec<Vec<u32>>) -> Self {
        self.candidates = Some(tries);
        self
    }

    /// Gives at most this many tries, which open as many secrets as it can find.
    pub fn budget(mut self, tries: u64) -> Self {
        self.budget = Some(tries);
        self
    }

    /// Puts the tries in order, and measures the mean tries and the clicks.
    pub fn order(mut self, order: Order) -> Self {
        self.order = Some(order);
        self
    }

    /// Finds the tries, and checks them.
    pub fn run(&self, budget: &Budget) -> Result<RealAnswer, Error> {
        let budget = &budget.clone().running();
        let (meter, seed) = (budget.start(None), self.job.seed);
        let question = self.question(&meter)?;
        let mut solution = question.solve(&self.job, budget)?;
        let mut hurried = false;
        if let Some(order) = self.order {
            let tries = solution.list().tries();
            let places = match order {
                Order::Chance => question.soonest(tries, seed, &meter)?,
                Order::Clicks => least_turning(question.secrets.dials(), tries, seed, &meter),
            };
            hurried = !meter.has_time() && !question.is_exact();
            let ordered = meter.checking(|limits| solution.in_order(&places, limits));
            solution = ordered.map_err(|flaw| own_flaw(flaw, &meter))?;
        }
        Ok(RealAnswer {
            lock: self.job.lock.clone(),
            symbols: self.job.symbols.clone(),
            solution,
            hurried,
        })
    }

    /// The symbols that the secret may have.
    fn grid(&self) -> Result<Grid, Error> {
        let mut grid = known::anything(&self.job.lock)?;
        for (&ring, symbols) in &self.known {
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

    fn question(&self, meter: &Meter) -> Result<Question, Error> {
        self.job.check_options()?;
        let flawed = |flaw| own_flaw(flaw, meter);
        let dials = Dials {
            lock: self.job.lock.0.clone(),
            tolerance: self.tolerance,
        };
        let mut question = Question::new(Secrets::new(dials, self.grid()?).map_err(flawed)?);
        question.budget = self.budget;
        let has_failed = !self.tried.is_empty() || !self.ranges.is_empty();
        let by_search = has_failed || self.order == Some(Order::Chance);
        if self.candidates.is_some() || by_search && !question.is_exact() {
            Question::searchable(question.secrets.grid())?;
        }
        if self.order.is_some() {
            // The chance after each try comes from a table of every combination.
            let bytes = 8 * (self.job.lock.wrong() + 1);
            (question.secrets.grid().count(bytes, meter.memory())).map_err(flawed)?;
            question.reserve = ORDERING_TIME * u32::from(!question.is_exact());
        }
        if has_failed {
            let failed = self.failed(meter)?;
            let left = meter.checking(|limits| question.secrets.clone().after(&failed, limits));
            question.secrets = left.map_err(flawed)?;
        }
        if *question.secrets.count() == BigUint::ZERO {
            return Err(Error::input(
                "the tries that failed would have opened every combination that is left; check --tried, --known, and how many rings must match",
            ));
        }
        if let Some(candidates) = &self.candidates {
            let (secrets, tries) = (question.secrets.clone(), self.fitting(candidates)?);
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
            Some(secret) => Err(Error::input(format_args!(
                "no candidate opens the secret {}, and together they leave {} shut; add tries to --candidates, or give --budget to open the most",
                self.job.symbols.show(&secret),
                counted(candidates.shut(), "combination", "combinations")
            ))),
        }
    }

    fn fitting(&self, tries: &[Vec<u32>]) -> Result<Tries, Error> {
        match tries.iter().find(|attempt| !self.job.lock.0.holds(attempt)) {
            None => Ok(Tries::of(self.job.lock.rings().len(), tries)),
            Some(attempt) => Err(Error::input(format_args!(
                "the try {attempt:?} does not fit the rings; count symbols from 0"
            ))),
        }
    }

    /// The tries that failed, with the ranges written out.
    fn failed(&self, meter: &Meter) -> Result<Tries, Error> {
        const TASK: &str = "listing the tries that failed";
        let (mut failed, rings) = (self.fitting(&self.tried)?, self.job.lock.rings());
        let number = |attempt: &[u32]| {
            (attempt.iter().zip(rings)).fold(BigUint::ZERO, |high, (&s, &size)| high * size + s)
        };
        for ends @ [first, last] in &self.ranges {
            self.fitting(ends)?;
            if first > last {
                let [first, last] = ends.each_ref().map(|end| self.job.symbols.show(end));
                return Err(Error::input(format_args!(
                    "the range of tries from {first} to {last} runs backwards; write the lower one first"
                )));
            }
            let bytes = (number(last) - number(first) + 1u8 + failed.len()) * (8 * rings.len());
            meter.afford(TASK, bytes.try_into().unwrap_or(u64::MAX))?;
            let mut attempt = first.clone();
            failed.push(&attempt);
            while attempt != *last {
                for (symbol, &size) in attempt.iter_mut().zip(rings).rev() {
                    *symbol = (*symbol + 1) % size;
                    if *symbol > 0 {
                        break;
                    }
                }
                failed.push(&attempt);
                if failed.len() % 4096 == 0 {
                    meter.tick(TASK)?;
                }
            }
        }
        Ok(failed)
    }
}
