//! The budget, as the game engines see it.

use std::sync::OnceLock;
use std::time::Duration;

use nimlock_games::position::Unsolved;
use nimlock_limits::Limits;
use web_time::Instant;

use crate::budget::Meter;
use crate::wording::grouped;
use crate::{Budget, Error};

/// How long one question about a game may take unless told otherwise.
pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(10);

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
pub(super) fn refusal(budget: &Budget, task: &str, cause: impl Into<Unsolved>) -> Error {
    let meter = budget.start(Some(DEFAULT_TIME));
    match cause.into() {
        Unsolved::Exceeded(cause) => meter.refuse(task, cause),
        Unsolved::Growing(cause, largest) => {
            let task = format_args!(
                "the numbers grow as play goes on, to {} so far, so these rules may need an `if` that ends the game; as they are, solving them",
                grouped(largest)
            );
            meter.refuse(task, cause)
        }
        Unsolved::Undefined(message) => Error::input(message),
    }
}
