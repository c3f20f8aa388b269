//! Independent runs of local search, for the shortest list or for the most that a few tries open.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use nimlock_limits::{Limits, on_threads};

use super::Instance;
use super::max_coverage::Choice;
use crate::random::CountedRng;
use crate::set_cover::rows::{ListsBuilder, MOST_BYTES, Rows};
use crate::set_cover::{Graph, Solver};

/// A budget in steps is shared among this many runs, however many threads there are.
const COUNTED_RUNS: usize = 4;

/// A greedy start is skipped if it would take more steps than this, and there is another.
const MOST_GREEDY_STEPS: u64 = 600_000_000;

/// The cost of a try that is no candidate. The solver takes nothing that costs more than its best.
const FORBIDDEN: u32 = 1 << 30;

/// What is wanted, and how long to search.
pub struct PartialSearch<'a> {
    /// The question.
    pub instance: Instance<'a>,
    /// Decides every random choice.
    pub seed: u64,
    /// Stops after this much counted work, with the same result on any machine and any threads.
    pub steps: Option<u64>,
    /// They hear the size of the best list so far.
    pub limits: Limits<'a>,
}

impl PartialSearch<'_> {
    /// The shortest list found that opens every wanted secret, as `given` does. It stops at `target`
    /// tries.
    pub fn shortest(&self, given: Option<&[u32]>, target: u64) -> Option<Vec<u32>> {
        let (instance, known) = (&self.instance, given.map(|given| given.len() as u64));
        let mut starts = Vec::from_iter(given.map(<[u32]>::to_vec));
        if known.is_some_and(|known| known <= target) {
            return starts.pop();
        }
        if given.is_none() || instance.greedy_steps(usize::MAX) <= MOST_GREEDY_STEPS {
            starts.extend(
                instance.greedy_cover(&self.limits.lasting(&|_| (self.limits.keep_going)(known))),
            );
        }
        starts.sort_by_key(Vec::len);
        let best = AtomicU64::new(starts.first()?.len() as u64);
        let reporting = |_| self.limits.reached(best.load(Ordering::Relaxed)).is_ok();
        let limits = &self.limits.lasting(&reporting);
        let Some(graph) = self.graph(limits) else {
            return starts.into_iter().next();
        };
        let lists = self.runs(|run, rng, go_on| {
            let wanted = |secret: usize| instance.weights[secret] > 0;
            let start = &starts[run % starts.len()];
            let mut solver = Solver::completing(&graph, wanted, start, rng, limits)?;
            // With a budget in steps, no run may be cut short by another.
            let rival = || self.steps.is_none() && best.load(Ordering::Relaxed) <= target;
            while solver.best_cost > target.max(1)
                && !rival()
                && go_on(rng, best.load(Ordering::Relaxed))
            {
                let moves = if matches!(graph.rows, Rows::Ball(_)) {
                    1
                } else {
                    16
                };
                solver.run(moves, target.max(1), rng, &|_| true);
                best.fetch_min(solver.best_cost, Ordering::Relaxed);
            }
            Some(solver.best)
        });
        (lists.into_iter().flatten().chain(starts)).min_by_key(Vec::len)
    }

    /// At most `count` tries that open the most weight found, starting from the best tries of each
    /// of `starts`. It stops at a weight of `target`.
    pub fn most_opened(&self, starts: &[Vec<u32>], count: usize, target: u64) -> Vec<u32> {
        let (instance, limits) = (&self.instance, &self.limits);
        let mut lists = Vec::new();
        if starts.is_empty() || instance.greedy_steps(count) <= MOST_GREEDY_STEPS {
            lists.push(instance.greedy_choice(count, limits));
        }
        let rng = &mut CountedRng::new(0);
        lists.extend((starts.iter()).map(|all| instance.greedy_order(all, count, rng, limits)));
        let graph = self.graph(limits);
        let choice = |list: &Vec<u32>| Choice::new(&graph.as_ref()?.rows, instance, list, limits);
        let Some(mut starts) = lists.iter().map(choice).collect::<Option<Vec<_>>>() else {
            return lists
                .into_iter()
                .rev()
                .max_by_key(Vec::len)
                .unwrap_or_default();
        };
        starts.sort_by_key(|start| std::cmp::Reverse(start.opened));
        let best = AtomicU64::new(starts[0].opened);
        let found = self.runs(|run, rng, go_on| {
            let go_on = |rng: &CountedRng, opened: u64| {
                let rival = best.fetch_max(opened, Ordering::Relaxed);
                opened < target
                    && (self.steps.is_some() || rival < target)
                    && go_on(rng, count as u64)
            };
            (starts[run % starts.len()].clone()).improve(count, rng, &go_on)
        });
        let best = (found.into_iter()).min_by_key(|(opened, _)| std::cmp::Reverse(*opened));
        best.map(|(_, tries)| tries).unwrap_or_default()
    }

    /// `None` if it was stopped.
    pub(super) fn graph(&self, limits: &Limits) -> Option<Graph> {
        let (instance, work) = (&self.instance, &mut CountedRng::new(0));
        let count = instance.weights.len();
        let mut listed = || {
            (count.saturating_mul(instance.ball.row(0).len()) <= MOST_BYTES / 8).then_some(())?;
            let mut lists = ListsBuilder::new(count);
            for number in 0..count as u32 {
                lists.extend(instance.row(number, work, limits)?.into_iter());
                lists.end_row()?;
            }
            Some(Rows::Lists(lists.finish()))
        };
        let rows = listed().unwrap_or_else(|| Rows::Ball(instance.ball.clone()));
        let mut costs = vec![instance.candidates.map_or(1, |_| FORBIDDEN); count];
        (instance.candidates.into_iter().flatten()).for_each(|&at| costs[at as usize] = 1);
        limits.has_time().then_some(Graph {
            orbit_of: Vec::new(),
            representatives: Vec::new(),
            costs,
            rows,
        })
    }

    /// The results of independent runs, in order. Each gets its number, its generator, and a test
    /// that hears the best size and says whether to go on.
    fn runs<T: Send>(
        &self,
        run: impl Fn(usize, &mut CountedRng, &dyn Fn(&CountedRng, u64) -> bool) -> T + Sync,
    ) -> Vec<T> {
        let count = self
            .steps
            .map_or(self.limits.threads.max(1), |_| COUNTED_RUNS);
        let go_on = |rng: &CountedRng, best| {
            (self.steps).is_none_or(|steps| rng.steps < steps / count as u64)
                && self.limits.reached(best).is_ok()
        };
        let (next, results) = (AtomicU64::new(0), Mutex::new(Vec::new()));
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for number in numbers.take_while(|&number| number < count as u64) {
                let rng = &mut CountedRng::new(self.seed ^ number << 48);
                let result = (number, run(number as usize, rng, &go_on));
                (results.lock().unwrap_or_else(PoisonError::into_inner)).push(result);
            }
        };
        on_threads(self.limits.threads.min(count), work);
        let mut results = results.into_inner().unwrap_or_default();
        results.sort_by_key(|(number, _)| *number);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
