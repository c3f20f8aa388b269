//! One seeded search, whose cover travels as a line of the atlas.

use std::fmt;

use nimlock_covers::Planner;
use nimlock_covers::atlas::{Atlas, Entry};
use nimlock_covers::lower::lower_bound_for;
use nimlock_limits::Limits;
use nimlock_search::{MEMORY_PER_THREAD, MOST_POLISHED};
use nimlock_verify::{Flaw, VerifiedCover};
use serde::{Deserialize, Serialize};

use super::list::given::TryList;
use super::options::{Puzzle, Searching};
use super::{Lock, own_flaw};
use crate::ask::kind::Kind;
use crate::ask::option::{missing, options};
use crate::ask::reply::{Reply, Request};
use crate::budget::Meter;
use crate::json::SCHEMA;
use crate::wording::counted;
use crate::{Budget, Error, Progress};

/// The most symbols in a list that a search is given to start from.
const MOST_START_SYMBOLS: u64 = 1_000_000;

pub(crate) const KIND: Kind = Kind::job::<SearchUnit>("search");

options! {
    pub(crate) struct SearchUnit {
        puzzle: Puzzle = group(),
        search: Searching = group(),
        /// The size to beat, which tells the search how large a matrix to try
        beat: Option<u64> = value("N"),
        /// Start from these tries, whose rings are in falling order
        from: Option<TryList> = value("FILE"),
        /// Give a cover only if it is smaller than this
        below: Option<u64> = value("N"),
    }
}

impl Request for SearchUnit {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let steps = self.search.steps.ok_or_else(|| missing("steps"))?;
        let meter = budget.start(None);
        let mut entry = self.search(false, &meter)?;
        if let Some(entry) = &mut entry {
            let (lock, how) = (&self.puzzle.lock, flags(self.beat, self.from.is_some()));
            let steps = format!("--steps {steps}");
            entry.command = command(lock, &how, self.search.seed, entry.size, &steps).into();
        }
        reply.answer(&Found {
            schema: SCHEMA,
            complete: meter.has_time(),
            size: entry.as_ref().map(|entry| entry.size),
            entry: entry.map(|entry| entry.to_string()),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Found {
    schema: u32,
    /// False if time ran out before the steps did.
    pub(crate) complete: bool,
    pub(crate) size: Option<u64>,
    pub(crate) entry: Option<String>,
}

pub(crate) fn out_of_reach() -> Error {
    Error::limit("this lock is trivial or too large to search; choose another")
}

/// The best cover that `atlas` and the constructions make of `lock`, in its standard form.
pub(crate) fn best_known(
    lock: &Lock,
    atlas: &Atlas,
    limits: &Limits,
) -> Result<VerifiedCover, Flaw> {
    Planner::new(atlas).checked(&lock.0.standard(), limits)
}

/// The tries of `cover`, unless it or its lock is too large for a search to start from.
pub(crate) fn as_start(cover: &VerifiedCover, limits: &Limits) -> Option<Vec<Vec<u32>>> {
    let (lock, size) = (cover.lock(), cover.size());
    let fits = lock.combinations() <= MOST_POLISHED.into()
        && size * lock.rings().len() <= MOST_START_SYMBOLS.into();
    let tries = fits.then(|| cover.construction().listed(limits))?.ok()?;
    Some(tries.iter().map(<[u32]>::to_vec).collect())
}

/// The command that finds a cover of `size` again. `how` is its other flags.
pub(crate) fn command(lock: &Lock, how: &str, seed: u64, size: u64, budget: &str) -> String {
    let (rings, wrong) = (lock.0.standard().notation(), lock.wrong());
    format!(
        "nimlock atlas improve {rings} --wrong {wrong}{how} --seed {seed} --target {size} {budget}"
    )
}

/// The flags for a search that has a size to beat, or starts from the best known cover.
pub(crate) fn flags(beat: Option<u64>, from_best: bool) -> String {
    let beat = beat.map(|size| format!(" --beat {size}"));
    beat.unwrap_or_default() + if from_best { " --from-best" } else { "" }
}

impl SearchUnit {
    /// The best cover that the search finds, checked, and with no command. It may have to be `normal`.
    pub(super) fn search(
        &self,
        normal: bool,
        meter: &Meter,
    ) -> Result<Option<Entry<'static>>, Error> {
        let (lock, flawed) = (self.puzzle.lock.0.standard(), |flaw| own_flaw(flaw, meter));
        meter.afford("a search", MEMORY_PER_THREAD)?;
        let target = self.search.target.unwrap_or(0);
        let bound = meter.checking_early(|limits| lower_bound_for(&lock, target, 0, limits));
        let bound = bound.map_err(flawed)?;
        let lower = bound.lower().try_into().unwrap_or(u64::MAX);
        let read = |list: &TryList| {
            let standard = Lock(lock.clone());
            standard.fitting(&list.within(&standard, None, meter)?)
        };
        let start = self.from.as_ref().map(read).transpose()?;
        let outcome = nimlock_search::search(&nimlock_search::Request {
            lock: &lock,
            seed: self.search.seed,
            steps: self.search.steps,
            target: target.max(lower),
            start: start.as_ref(),
            known: self.beat,
            normal,
            limits: meter.limits(&|best| meter.keep_going(Progress::Tries { best, lower })),
        });
        let Some(orbits) = outcome.ok_or_else(out_of_reach)?.best else {
            return Ok(None);
        };
        let checked = meter.checking(|limits| {
            let size = orbits.cover("a search", limits)?.size().clone();
            let is_wanted = self.below.is_none_or(|below| size < below.into());
            is_wanted
                .then(|| Entry::of_checked_cover(&orbits, limits))
                .transpose()
        });
        checked.map_err(flawed)
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.size {
            Some(size) => write!(
                f,
                "The search found a list of {}.",
                counted(size, "try", "tries")
            ),
            None => f.write_str("The search found no list that is short enough."),
        }
    }
}
