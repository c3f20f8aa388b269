//! Many locks at once: a grid of bounds, and how it compares with a published one.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use nimlock_covers::Planner;
use nimlock_covers::atlas::Atlas;
use nimlock_covers::lower::lower_bound;
use nimlock_limits::{Exceeded, Limits, try_each};
use nimlock_read::Account;
use nimlock_verify::bound::Bracket;
use serde::Serialize;

use crate::error::message;
use crate::lock::published::figures::Published;
use crate::lock::{Lock, own_flaw};
use crate::wording::grouped;
use crate::{Budget, Error, Progress};

/// What a cell's cover and proof take, on the mean.
const CELL_BYTES: u64 = 100_000;

/// The memory that is set aside for the check of one proof.
const PROOF_BYTES: u64 = 400_000_000;

const MOST_CELLS: u64 = 10_000;

/// The locks with equal rings whose symbols, rings and wrong rings lie in these ranges.
pub(super) fn locks(
    sizes: Option<RangeInclusive<u32>>,
    rings: Option<RangeInclusive<u32>>,
    wrong: Option<RangeInclusive<u32>>,
) -> Result<Vec<Lock>, Error> {
    let ranges = [
        sizes.unwrap_or(2..=10),
        rings.unwrap_or(3..=6),
        wrong.unwrap_or(1..=1),
    ];
    let cells = ranges.iter().fold(1u64, |cells, range| {
        cells.saturating_mul(u64::from(range.end() - range.start()) + 1)
    });
    if cells > MOST_CELLS {
        return Err(Error::limit(format_args!(
            "a table has at most {} cells; narrow the ranges",
            grouped(MOST_CELLS)
        )));
    }
    let ([sizes, rings, wrong], mut locks) = (ranges, Vec::new());
    for (size, count) in sizes.flat_map(|size| rings.clone().map(move |count| (size, count))) {
        let lock = Lock::new(std::iter::repeat_n(size, count as usize))?;
        locks.extend(
            wrong
                .clone()
                .filter_map(|wrong| lock.clone().with_wrong(wrong as usize).ok()),
        );
    }
    if locks.is_empty() {
        return Err(Error::input(message!(
            --wrong,
            " is more than the rings of every lock; choose fewer"
        )));
    }
    Ok(locks)
}

pub(super) struct Cell {
    pub(super) bounds: Bracket,
    pub(super) published: Published,
}

pub(super) struct Table {
    pub(super) cells: Vec<Cell>,
    /// How the table that the user gave to compare it with was read.
    pub(super) read: Option<Account>,
}

/// How many cells are better than published, equal and worse.
#[derive(Default, Serialize)]
pub(super) struct Tally {
    pub(super) better: usize,
    pub(super) equal: usize,
    pub(super) worse: usize,
}

impl Cell {
    /// How the lower and the upper bound compare with the published ones. Greater is better.
    pub(super) fn standing(&self) -> [Option<Ordering>; 2] {
        let [lower, upper] = self.published.figures();
        [
            lower.map(|lower| self.bounds.lower().cmp(lower)),
            upper.map(|upper| upper.cmp(self.bounds.upper())),
        ]
    }
}

impl Table {
    /// The bounds of each lock, beside its published ones if it has any.
    pub(super) fn new(
        locks: Vec<(Lock, Published)>,
        read: Option<Account>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (meter, total) = (budget.start(None), Some(locks.len() as u64));
        meter.afford("the table", locks.len() as u64 * CELL_BYTES)?;
        let (flawed, done) = (|flaw| own_flaw(flaw, &meter), AtomicU64::new(0));
        let affordable = usize::try_from(meter.memory() / PROOF_BYTES).unwrap_or(usize::MAX);
        let at_once = meter.threads().min(affordable).min(locks.len()).max(1);
        // Each cell comes up twice, and counts for a half.
        let advance = || {
            let done = done.fetch_add(1, Relaxed) / 2;
            let goes_on = meter.keep_going(Progress::Cells { done, total });
            goes_on
                .then_some(())
                .ok_or_else(|| meter.refuse("the table", Exceeded::Stopped))
        };
        let lower = |(lock, _): &(Lock, _)| {
            advance()?;
            let checked = meter.checking(|limits| {
                let part = Limits {
                    threads: limits.threads / at_once,
                    memory: limits.memory / at_once as u64,
                    ..*limits
                };
                lower_bound(&lock.0, &part)
            });
            checked.map_err(flawed)
        };
        // The proofs take most of the time. The covers have much in common, and so share one planner.
        let (lowers, mut planner) = (
            try_each(at_once, &locks, lower)?,
            Planner::new(Atlas::embedded()),
        );
        let cell = |((lock, published), lower): ((Lock, _), _)| {
            advance()?;
            let cover = meter.checking(|limits| planner.checked(&lock.0, limits));
            let bounds = cover
                .and_then(|cover| Bracket::new(lower, cover))
                .map_err(flawed)?;
            Ok(Cell { bounds, published })
        };
        let cells = locks
            .into_iter()
            .zip(lowers)
            .map(cell)
            .collect::<Result<_, Error>>()?;
        Ok(Self { cells, read })
    }

    /// The counts for the lower and the upper bounds, if any cell has figures in the user's table.
    pub(super) fn tallies(&self) -> Option<[Tally; 2]> {
        let mut tallies = [Tally::default(), Tally::default()];
        for (tally, standing) in self
            .cells
            .iter()
            .flat_map(|cell| cell.standing().into_iter().enumerate())
        {
            match standing {
                Some(Ordering::Greater) => tallies[tally].better += 1,
                Some(Ordering::Equal) => tallies[tally].equal += 1,
                Some(Ordering::Less) => tallies[tally].worse += 1,
                None => {}
            }
        }
        let has_figures = |cell: &Cell| cell.published != Published::default();
        (self.read.is_some() && self.cells.iter().any(has_figures)).then_some(tallies)
    }
}
