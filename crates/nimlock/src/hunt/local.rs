//! Running a hunt's units on this machine's threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, Scope};
use std::time::Duration;

use nimlock_search::MEMORY_PER_THREAD;

use super::{Hunt, News};
use crate::error::message;
use crate::{Budget, Error, Job, Progress};

/// How often the driver looks up from waiting, to see if it was interrupted.
const PULSE: Duration = Duration::from_millis(50);

fn outcome_of(job: &str, budget: &Budget) -> Result<String, String> {
    let run = || Ok::<_, Error>(job.parse::<Job>()?.run(budget)?.head()?);
    match catch_unwind(AssertUnwindSafe(run)) {
        Ok(outcome) => outcome.map_err(|error| error.to_string()),
        Err(_) => Err("nimlock crashed; please report this bug".to_owned()),
    }
}

impl Hunt {
    /// Runs units, one to a thread, until there is none left or the budget ends.
    pub fn run(&mut self, tell: impl FnMut(News) -> Result<(), Error>) -> Result<(), Error> {
        let stop = Arc::new(AtomicBool::new(false));
        thread::scope(|scope| {
            let result = self.drive(scope, &stop, tell);
            stop.store(true, Ordering::Relaxed);
            result
        })
    }

    fn drive<'a>(
        &mut self,
        scope: &'a Scope<'a, '_>,
        stop: &Arc<AtomicBool>,
        mut tell: impl FnMut(News) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let budget = self.budget.clone();
        let meter = budget.start(None);
        let threads = meter
            .threads()
            .min((meter.memory() / MEMORY_PER_THREAD) as usize)
            .max(1);
        let ((sender, results), mut flying, mut done) = (mpsc::channel(), 0, 0);
        loop {
            while flying < threads
                && let Some(unit) = self.next_unit()
            {
                let (sender, budget) = (sender.clone(), Budget::default().stop_flag(stop.clone()));
                let work = move || {
                    let outcome = outcome_of(unit.job(), &budget);
                    // The driver is gone only if it has an error of its own.
                    let _ = sender.send((unit, outcome));
                };
                let spawned = thread::Builder::new().spawn_scoped(scope, work);
                spawned.map_err(|_| {
                    Error::limit(message!(
                        "the system gives no more threads; lower ",
                        --threads
                    ))
                })?;
                flying += 1;
            }
            if flying == 0 {
                return Ok(());
            }
            if let Ok((unit, outcome)) = results.recv_timeout(PULSE) {
                (flying, done) = (flying - 1, done + 1);
                self.accept(unit, outcome.as_deref().map_err(String::as_str))?
                    .map_or(Ok(()), &mut tell)?;
            }
            meter.keep_going(Progress::Cells { done, total: None });
            stop.store(self.is_over(), Ordering::Relaxed);
        }
    }
}
