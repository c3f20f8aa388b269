//! Running trials on many threads.
//!
//! With a budget in steps, a trial is planned from the results of exactly those trials that came a
//! fixed distance before it, so the outcome does not depend on the threads. With a budget in time,
//! a result counts as soon as it is there.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use nimlock_limits::on_threads;

use super::breeder::{Breeder, Ticket};
use super::trial::{Report, Trial};
use crate::Request;
use crate::space::points::Points;

/// That distance, which is also the most threads that a budget in steps can keep busy.
const LAG: u64 = 64;

struct Shared<'a> {
    breeder: Breeder<'a>,
    /// Results that wait for their turn.
    finished: BTreeMap<u64, (Ticket, Report)>,
    recorded: u64,
}

enum Next {
    Run(u64, Box<(Trial, Ticket)>),
    Wait,
    Stop,
}

impl Shared<'_> {
    fn best(&self) -> Option<u64> {
        self.breeder.best.as_ref().map(|best| best.size)
    }

    /// Whether the results that wait in line will end the search, so that no more need be started.
    fn end_is_in_line(&self, steps: u64, target: u64) -> bool {
        let mut left = steps.saturating_sub(self.breeder.steps);
        let mut line = (self.recorded..).map_while(|number| self.finished.get(&number));
        line.any(|(_, report)| {
            left = left.saturating_sub(report.steps);
            left == 0
                || (report.cover.iter().chain(&report.pruned)).any(|cover| cover.size <= target)
        })
    }

    fn next(&mut self, request: &Request) -> Next {
        loop {
            let spent = request
                .steps
                .is_some_and(|steps| self.breeder.steps >= steps);
            if spent || self.best().is_some_and(|best| best <= request.target) {
                return Next::Stop;
            }
            let result = match request.steps {
                None => self.finished.pop_first().map(|(_, result)| result),
                Some(steps)
                    if self.breeder.trials < self.recorded + LAG.min(2 + self.recorded / 4)
                        && !self.end_is_in_line(steps, request.target) =>
                {
                    None
                }
                Some(_) if !self.finished.contains_key(&self.recorded) => return Next::Wait,
                Some(_) => self.finished.remove(&self.recorded),
            };
            let Some((ticket, report)) = result else {
                return Next::Run(self.breeder.trials, Box::new(self.breeder.plan()));
            };
            self.breeder.record(ticket, report);
            self.recorded += 1;
        }
    }
}

/// Runs trials until the target, the steps or the caller says stop.
pub(crate) fn run<'a>(
    breeder: Breeder<'a>,
    points: &Points,
    request: &Request,
    threads: usize,
) -> Breeder<'a> {
    let shared = Mutex::new(Shared {
        breeder,
        finished: BTreeMap::new(),
        recorded: 0,
    });
    let (changed, over, cut_short) = (
        Condvar::new(),
        AtomicBool::new(false),
        AtomicBool::new(false),
    );
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let work = || {
        let mut state = lock();
        while !over.load(Ordering::Relaxed) {
            match state.next(request) {
                Next::Stop => break,
                Next::Wait => state = changed.wait(state).unwrap_or_else(PoisonError::into_inner),
                Next::Run(number, planned) => {
                    let ((trial, ticket), best) = (*planned, state.best());
                    drop(state);
                    let go_on = |_| {
                        if !(request.limits.keep_going)(best) {
                            cut_short.store(true, Ordering::Relaxed);
                            over.store(true, Ordering::Relaxed);
                        }
                        !over.load(Ordering::Relaxed)
                    };
                    let limits = request.limits.lasting(&go_on);
                    let report = trial.run(points, &limits);
                    limits.has_time();
                    state = lock();
                    state.finished.insert(number, (ticket, report));
                    changed.notify_all();
                }
            }
        }
        over.store(true, Ordering::Relaxed);
        changed.notify_all();
    };
    on_threads(threads, work);
    let Shared {
        mut breeder,
        finished,
        recorded,
    } = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    // How many more were started depends on the threads.
    breeder.trials = recorded;
    if cut_short.into_inner() || request.steps.is_none() {
        breeder.trials += finished.len() as u64;
        finished
            .into_values()
            .for_each(|(ticket, report)| breeder.record(ticket, report));
    }
    breeder
}
