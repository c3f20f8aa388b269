//! Opening some of a lock's secrets: what real locks and football pools both come down to.

mod solution;
mod solve;
mod space;

use std::time::Duration;

use nimlock_search::partial::MOST_COMBINATIONS;
use nimlock_verify::Grid;
use nimlock_verify::partial::{CheckedList, Secrets};

pub(crate) use self::solution::{Figures, Solution};
use crate::Error;
use crate::wording::grouped;

/// Which secrets are to be opened, and how.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// There is at least one.
    pub(crate) secrets: Secrets,
    /// How likely each combination of their grid is, from 1 up. `None` if all are alike.
    pub(crate) weights: Option<Vec<u32>>,
    /// The only tries that may be used. They open some secret, and all unless there is a budget.
    pub(crate) candidates: Option<CheckedList>,
    /// The most tries, if not every secret need be opened.
    pub(crate) budget: Option<u64>,
    /// The time that the caller would like to have left after the search.
    pub(crate) reserve: Duration,
}

impl Question {
    /// Any tries, to open all of `secrets`.
    pub(crate) fn new(secrets: Secrets) -> Self {
        Self {
            secrets,
            weights: None,
            candidates: None,
            budget: None,
            reserve: Duration::ZERO,
        }
    }

    /// Whether a try opens only the secret that it is.
    pub(crate) fn is_exact(&self) -> bool {
        let dials = self.secrets.dials();
        dials.lock.wrong() == 0 && dials.tolerance == 0
    }

    /// The number of combinations in `grid`, if they are few enough to be searched one by one.
    pub(crate) fn searchable(grid: &Grid) -> Result<usize, Error> {
        grid.count(1, MOST_COMBINATIONS as u64).map_err(|_| {
            Error::limit(format_args!(
                "tries that failed, candidates, conditions, a budget and ordering by chance are for at most {} combinations; narrow the question",
                grouped(MOST_COMBINATIONS)
            ))
        })
    }
}
