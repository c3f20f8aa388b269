//! From a question to a checked list: a construction, a bound, a search, and the checker.

use std::time::Duration;

use nimlock_covers::{window_centres, worn_cover};
use nimlock_limits::Limits;
use nimlock_search::partial::{BYTES_PER_COMBINATION, PartialSearch};
use nimlock_verify::partial::{BoundedList, CheckedList, ListBound, Secrets};
use nimlock_verify::{Flaw, Tries};

use super::space::Space;
use super::{Question, Solution};
use crate::budget::Meter;
use crate::error::message;
use crate::lock::{Lock, LockAnswer, LockJob, Method, own_flaw};
use crate::wording::grouped;
use crate::{Budget, Error, Progress};

/// Lists of up to this many symbols are put in dictionary order.
const MOST_SORTED: u64 = 2_000_000;

/// A search keeps back no more than the grace that its own check has.
const MOST_RESERVED: Duration = Duration::from_millis(800);

/// Tries that the checker has yet to see, and where they came from.
type Found = (Tries, String);

/// Runs the checker on nimlock's own work.
fn checked<T>(meter: &Meter, work: impl FnOnce(&Limits) -> Result<T, Flaw>) -> Result<T, Error> {
    meter.checking(work).map_err(|flaw| own_flaw(flaw, meter))
}

impl Question {
    /// Answers by the method, seed and limits of `job`, whose own lock plays no part.
    pub(crate) fn solve(&self, job: &LockJob, budget: &Budget) -> Result<Solution, Error> {
        let meter = budget.start(None);
        if self.budget == Some(0) {
            return Err(Error::input(message!(
                --budget,
                " 0 allows nothing; choose 1 or more"
            )));
        }
        let searching = match meter.time() {
            Some(time) => {
                (budget.clone()).time(time - self.reserve.min(time / 4).min(MOST_RESERVED))
            }
            None => budget.clone(),
        };
        let is_whole_grid = self.secrets.fill_grid() && self.budget.is_none();
        let is_free = is_whole_grid && self.candidates.is_none();
        let mut bound = match &self.candidates {
            Some(candidates) => ListBound::among(&self.secrets, candidates),
            None => ListBound::new(&self.secrets),
        };
        if is_free && self.secrets.dials().tolerance == 0 {
            let (list, plain) = self.as_plain_lock(job.clone(), &mut bound, &searching, &meter)?;
            let list = checked(&meter, |limits| BoundedList::new(list, bound, limits))?;
            let mut solution = Solution::new(list, plain.method().to_owned());
            solution.plain = Some(plain);
            return Ok(solution);
        }
        job.check_options()?;
        if job.split.is_some() {
            return Err(Error::input(message!(
                --split,
                " is for the whole lock, with no wear; leave it out"
            )));
        }

        let lists_itself = self.is_exact() && self.candidates.is_none() && self.weights.is_none();
        let grid = match Space::plan(self, &meter) {
            _ if lists_itself => None,
            Err(_) if is_free => None,
            grid => Some(grid?),
        };
        checked(&meter, |limits| {
            self.secrets.grid().count(16, limits.memory)
        })?;
        bound.use_slices();
        checked(&meter, |limits| bound.use_counting(limits))?;
        let mut found = match lists_itself {
            true => self.each_secret(&meter)?,
            false => self.construct(&mut bound, budget)?,
        };
        if let Some(grid) = grid {
            let space = Space::new(self, grid, &meter)?;
            found = self.search(&space, found, &mut bound, job, &searching, &meter)?;
        }

        let (tries, method) = found;
        let list = checked(&meter, |limits| {
            let list = CheckedList::new(self.secrets.clone(), tries, limits)?;
            match self
                .budget
                .map_or(list.shut() == 0, |most| list.size() <= most)
            {
                true => BoundedList::new(list, bound, limits),
                false => Err(Flaw::False("the tries are not what was asked for".into())),
            }
        })?;
        if list.list().size() > job.most_tries {
            return Err(Error::limit(message!(
                "the best list found has ",
                grouped(list.list().size()),
                " tries, and the limit is ",
                grouped(job.most_tries),
                "; raise ",
                --max_tries,
                ", or give ",
                --budget
            )));
        }
        let mut solution = Solution::new(list, method);
        solution.counts_decide =
            self.weights.is_none() && self.budget == Some(solution.list().size());
        Ok(solution)
    }

    /// The places of `tries`, in an order that opens the lock soon on average.
    pub(crate) fn soonest(
        &self,
        tries: &Tries,
        seed: u64,
        meter: &Meter,
    ) -> Result<Vec<u32>, Error> {
        if self.is_exact() || !meter.has_time() {
            return Ok((0..tries.len() as u32).collect());
        }
        let space = Space::new(self, Space::plan(self, meter)?, meter)?;
        let numbers = space.numbers(tries.iter());
        let (memory, has_time) = (meter.memory() / 2, |_| meter.has_time());
        let order = (space.instance()).soonest(
            &numbers,
            numbers.len(),
            seed,
            memory,
            &meter.limits(&has_time),
        );
        let mut places = vec![0; space.instance().weights.len()];
        (numbers.iter().zip(0..)).for_each(|(&number, at)| places[number as usize] = at);
        Ok(order
            .iter()
            .map(|&number| places[number as usize])
            .collect())
    }

    /// Runs `job` on the lock that has only the grid's symbols, and gives its bound to `bound`.
    fn as_plain_lock(
        &self,
        mut job: LockJob,
        bound: &mut ListBound,
        budget: &Budget,
        meter: &Meter,
    ) -> Result<(CheckedList, LockAnswer), Error> {
        let (grid, wrong) = (self.secrets.grid(), self.secrets.dials().lock.wrong());
        let narrowed = Lock::new(grid.sizes())?.with_wrong(wrong)?;
        if narrowed != *job.lock() {
            let mut start = job.start(meter)?;
            (job.puzzle, job.symbols, job.published) = (narrowed.into(), None, None);
            // A symbol that cannot match loses nothing by turning into any other.
            for attempt in start.iter_mut().flatten() {
                (attempt.iter_mut().zip(&grid.0)).for_each(|(symbol, ring)| {
                    *symbol = ring.binary_search(symbol).unwrap_or(0) as u32
                });
            }
            job.start_from = start.map(Into::into);
        }
        let plain = job.run(budget)?;
        // Latin squares read best layer by layer, which is how they are made.
        let sorted = plain.symbol_count() <= MOST_SORTED && job.lock().classic().is_none();
        let list = checked(meter, |limits| {
            bound.use_proof(plain.bound())?;
            CheckedList::of_cover(self.secrets.clone(), plain.cover(), sorted, limits)
        })?;
        Ok((list, plain))
    }

    /// The secrets themselves, or as many as the budget allows.
    fn each_secret(&self, meter: &Meter) -> Result<Found, Error> {
        let grid = self.secrets.grid();
        let count = u64::try_from(self.secrets.count()).unwrap_or(u64::MAX);
        let count = count.min(self.budget.unwrap_or(count));
        meter.afford(
            "listing the tries",
            count.saturating_mul(8 * grid.0.len() as u64),
        )?;
        let numbers = (0..).filter(|&number| self.secrets.has(number));
        let going = numbers.take(count as usize).enumerate();
        let going = going.take_while(|&(at, _)| at % 4096 > 0 || meter.may_finish());
        let tries = grid.words(going.map(|(_, number)| number));
        meter.tick("listing the tries")?;
        Ok((tries, "trying the combinations one by one".to_owned()))
    }

    /// Tries that open the whole grid.
    fn construct(&self, bound: &mut ListBound, budget: &Budget) -> Result<Found, Error> {
        let (dials, meter) = (self.secrets.dials(), budget.start(None));
        let job = LockJob::new(Lock(dials.lock.clone())).method(Method::Construct);
        if dials.tolerance == 0 {
            let (list, plain) = self.as_plain_lock(job, bound, budget, &meter)?;
            return Ok((list.into_tries(), plain.method().to_owned()));
        }
        if dials.lock.wrong() == 0 {
            let (tries, name) = checked(&meter, |limits| {
                worn_cover(dials, self.secrets.grid(), limits)
            })?;
            return Ok((tries, name.to_owned()));
        }
        let centres = window_centres(dials, self.secrets.grid());
        let unworn = nimlock_verify::Dials {
            tolerance: 0,
            ..dials.clone()
        };
        let coarse = Self::new(checked(&meter, |_| Secrets::new(unworn, centres))?);
        let (tries, _) = coarse.construct(&mut ListBound::new(&coarse.secrets), budget)?;
        let name = "a cover of the lock with one symbol for each window";
        Ok((tries, name.to_owned()))
    }

    /// Does better than `built` if it can. `meter` limits what comes before the search itself.
    fn search(
        &self,
        space: &Space,
        (built, name): Found,
        bound: &mut ListBound,
        job: &LockJob,
        searching: &Budget,
        meter: &Meter,
    ) -> Result<Found, Error> {
        let (instance, has_time) = (space.instance(), |_| meter.has_time());
        let limits = &meter.limits(&has_time);
        let (constructs, searches) = (
            job.method != Method::Search,
            job.method != Method::Construct,
        );

        // 1. The lists to start from, and the shortest of them that opens every secret.
        let mut starts = Vec::from_iter(constructs.then(|| (space.numbers(built.iter()), name)));
        let fits = |attempt: &&[u32]| self.secrets.dials().lock.holds(attempt);
        let own = |own: &Vec<Vec<u32>>| space.numbers(own.iter().map(Vec::as_slice).filter(fits));
        starts.extend(
            (job.start(meter)?.iter()).map(|start| (own(start), "the list that you gave".into())),
        );
        starts.retain(|(start, _)| !start.is_empty());
        let pruned = |(start, name): &(Vec<u32>, String)| {
            Some((instance.pruned(start, limits)?, name.clone()))
        };
        let mut given = starts
            .iter()
            .filter_map(pruned)
            .min_by_key(|(list, _)| list.len());
        match (instance.candidates, &self.candidates) {
            (Some(all), Some(candidates)) if given.is_none() && candidates.shut() == 0 => {
                given = Some(match instance.greedy_cover(limits) {
                    Some(list) => (list, "a greedy choice among the candidates".into()),
                    None => (all.to_vec(), "all the candidates".into()),
                });
            }
            // It was stopped before the construction was pruned.
            (None, _) if given.is_none() && constructs => given = starts.first().cloned(),
            _ => {}
        }
        let size = given
            .as_ref()
            .map_or(u64::MAX, |(list, _)| list.len() as u64);
        let short = self.budget.filter(|&most| most < size);

        // 2. A small question is settled outright.
        if short.is_none() {
            bound.use_exhaustion(size, limits);
        }

        // 3. The search.
        let (clock, lower) = (job.start_clock(searching), bound.lower());
        let room = meter.memory() / (BYTES_PER_COMBINATION * instance.weights.len()) as u64;
        let search = PartialSearch {
            instance,
            seed: job.search.seed,
            steps: job.search.steps,
            limits: Limits {
                threads: (meter.threads() as u64).min(room).max(1) as usize,
                memory: meter.memory(),
                keep_going: &|best| clock.keep_going(Progress::Tries { best, lower }),
            },
        };
        let count = short.map(|most| most.min(instance.weights.len() as u64) as usize);
        let (found, method) = match (count, given) {
            (Some(count), Some((given, name))) if !searches => {
                let best =
                    instance.soonest(&given, count, job.search.seed, meter.memory() / 2, limits);
                (best, format!("the best tries of {name}"))
            }
            (Some(count), None) if !searches => {
                let best = instance.greedy_choice(count, limits);
                (best, "a greedy choice among the candidates".into())
            }
            (Some(count), given) => {
                let all: u64 = instance
                    .weights
                    .iter()
                    .map(|&weight| u64::from(weight))
                    .sum();
                let ceiling =
                    (bound.most_opened_by(count as u64)).filter(|_| self.weights.is_none());
                let mut starts = Vec::from_iter(starts.into_iter().map(|(start, _)| start));
                starts.extend(
                    given
                        .filter(|_| self.candidates.is_some())
                        .map(|(list, _)| list),
                );
                let most = search.most_opened(&starts, count, all.min(ceiling.unwrap_or(all)));
                (most, "a search".into())
            }
            (None, Some(given)) if !searches || self.budget.is_some() => given,
            (None, given) => {
                let start = given.as_ref().map(|(list, _)| list.as_slice());
                let found = search
                    .shortest(start, lower.max(job.search.target.unwrap_or(0)))
                    .unwrap_or_default();
                (given.filter(|(given, _)| given.len() <= found.len()))
                    .unwrap_or((found, "a search".into()))
            }
        };
        match found.is_empty() {
            true => Err(job.found_nothing(&clock)),
            false => Ok((space.tries(found), method)),
        }
    }
}
