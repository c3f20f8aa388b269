//! From a coupon to a checked system.

use std::time::Duration;

use nimlock_limits::Exceeded;
use nimlock_verify::partial::ListBound;
use nimlock_verify::{Flaw, Tries};

use super::answer::PoolAnswer;
use super::coupon::Coupon;
use super::price::Price;
use super::table::Table;
use crate::budget::Meter;
use crate::lock::{LockJob, Method, Question, own_flaw};
use crate::{Budget, Error};

/// About what the check and the guarantee table take, for each outcome.
const NANOSECONDS_AN_OUTCOME: u64 = 200;

/// Asks for the fewest rows that keep a coupon's guarantee.
#[derive(Clone, Debug)]
#[must_use]
pub struct PoolJob {
    pub(crate) coupon: Coupon,
    job: LockJob,
    budget: Option<u64>,
    price: Option<Price>,
}

impl PoolJob {
    /// The job with every default: all methods, and a search of 5 seconds where one may help.
    pub fn new(coupon: Coupon) -> Self {
        Self {
            job: LockJob::new(coupon.lock.clone()),
            coupon,
            budget: None,
            price: None,
        }
    }

    /// Uses only this method.
    pub fn method(mut self, method: Method) -> Self {
        self.job = self.job.method(method);
        self
    }

    /// Stops as soon as a system has this few rows.
    pub fn target(mut self, rows: u64) -> Self {
        self.job = self.job.target(rows);
        self
    }

    /// Seeds the search. The default is 1.
    pub fn seed(mut self, seed: u64) -> Self {
        self.job = self.job.seed(seed);
        self
    }

    /// Budgets the search in counted work, as [`LockJob::steps`] does.
    pub fn steps(mut self, steps: u64) -> Self {
        self.job = self.job.steps(steps);
        self
    }

    pub(crate) fn start_from_rows(mut self, rows: &Tries) -> Self {
        self.job = (self.job).start_from(rows.iter().map(<[u32]>::to_vec).collect());
        self
    }

    /// Gives at most this many rows, which keep the guarantee as often as it can find.
    pub fn budget(mut self, rows: u64) -> Self {
        self.budget = Some(rows);
        self
    }

    /// The price of one row.
    pub fn price(mut self, price: Price) -> Self {
        self.price = Some(price);
        self
    }

    /// A number of rows that the answer is sure to reach, known with no search.
    pub(crate) fn fewest_rows(&self, meter: &Meter) -> Result<u64, Error> {
        if self.coupon.is_conditional() {
            return Ok(0);
        }
        let mut bound = ListBound::new(&self.coupon.outcomes(meter)?);
        bound.use_volume();
        Ok(bound.lower().min(self.budget.unwrap_or(u64::MAX)))
    }

    /// Finds the rows, and checks them.
    pub fn run(&self, budget: &Budget) -> Result<PoolAnswer, Error> {
        let (budget, coupon) = (&budget.clone().running(), &self.coupon);
        let meter = budget.start(None);
        let flawed = |flaw| own_flaw(flaw, &meter);
        let mut question = Question::new(coupon.outcomes(&meter)?);
        let outcomes = Table::afford(coupon, &meter)? as u64;
        question.budget = self.budget;
        question.reserve = Duration::from_nanos(outcomes * NANOSECONDS_AN_OUTCOME);
        if let Some(chances) = coupon.chances.as_ref().filter(|_| self.budget.is_some()) {
            Question::searchable(&coupon.signs)?;
            let wanted = |outcome| question.secrets.has(outcome);
            let weights = meter.checking(|limits| chances.weights(&coupon.signs, wanted, limits));
            question.weights = Some(weights.map_err(flawed)?);
        }
        let solution = question.solve(&self.job, budget)?;
        let chance = coupon.chances.as_ref().map(|chances| {
            let of = |at, sign| chances.of_match(at)[sign as usize];
            meter.checking(|limits| solution.list().chance(&of, limits))
        });
        Ok(PoolAnswer {
            // The rows are worth having even if the time runs out here.
            chance: match chance {
                Some(Err(Flaw::Exceeded(Exceeded::Stopped))) => None,
                chance => chance.transpose().map_err(flawed)?,
            },
            table: Table::new(solution.list(), &meter)?,
            coupon: coupon.clone(),
            price: self.price,
            solution,
        })
    }
}
