//! The budget, as the game engines see it.

use std::sync::OnceLock;
use std::time::Duration;

use nimlock_limits::{Exceeded, Limits};
use web_time::Instant;

use crate::budget::Meter;
use crate::{Budget, Error};

/// How long one question about a game may take unless told otherwise.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Runs an engine on one question. The default time starts when it first asks whether to go on, so
/// that neither reading nor the earlier lines of a batch count against it.
pub(super) fn solving<T>(meter: &Meter, work: impl FnOnce(&Limits) -> T) -> T {
    let started = OnceLock::new();
    let has_default_time =
        || meter.time().is_some() || started.get_or_init(Instant::now).elapsed() < DEFAULT_TIME;
    meter.with_limits(None, |limits| {
        work(&limits.lasting(&|done| (limits.keep_going)(done) && has_default_time()))
    })
}

/// The refusal of `task`, a phrase such as "solving this position".
pub(super) fn refusal(budget: &Budget, task: &str, cause: Exceeded) -> Error {
    budget.start(Some(DEFAULT_TIME)).refuse(task, cause)
}
