//! The budget, as the game engines see it.

use std::time::Duration;

use nimlock_limits::{Exceeded, Limits};
use web_time::Instant;

use crate::{Budget, Error};

/// How long one question about a game may take unless told otherwise.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Runs an engine on one question. The default time starts now, so that neither reading nor the
/// earlier lines of a batch count against it.
pub(super) fn solving<T>(budget: &Budget, work: impl FnOnce(&Limits) -> T) -> T {
    let (meter, started) = (budget.start(None), Instant::now());
    let has_default_time = || meter.time().is_some() || started.elapsed() < DEFAULT_TIME;
    meter.with_limits(None, |limits| {
        let keep_going = &|done| (limits.keep_going)(done) && has_default_time();
        work(&Limits {
            keep_going,
            ..*limits
        })
    })
}

/// Runs work that every answer needs, such as reading, which no default time limits.
pub(crate) fn finishing<T>(budget: &Budget, work: impl FnOnce(&Limits) -> T) -> T {
    let meter = budget.start(None);
    work(&Limits {
        threads: 1,
        memory: meter.memory(),
        keep_going: &|_| meter.may_finish(),
    })
}

/// The refusal of `task`, a phrase such as "solving this position".
pub(crate) fn refusal(budget: &Budget, task: &str, cause: Exceeded) -> Error {
    budget.start(Some(DEFAULT_TIME)).refuse(task, cause)
}
