//! One cell of a hunt, as its file holds it.

use std::collections::BTreeMap;

use nimlock_covers::Planner;
use nimlock_covers::atlas::Entry;
use nimlock_covers::lower::lower_bound;
use nimlock_verify::{Flaw, ProvedBound, VerifiedCover};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::budget::Meter;
use crate::lock::{Lock, own_flaw};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cell {
    #[serde(flatten)]
    pub(super) subject: Subject,
    /// The number of each unit that is done, and the steps that it counts for.
    pub(super) done: BTreeMap<u64, u64>,
    /// The latest units that failed or were rejected, in words.
    pub(super) faults: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Subject {
    Lock(LockCell),
    Game(GameCell),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LockCell {
    /// In standard order.
    pub(super) rings: String,
    pub(super) wrong: usize,
    pub(super) target: Option<u64>,
    pub(super) published: Option<u64>,
    pub(super) best: Option<Cover>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cover {
    pub(super) size: u64,
    pub(super) found_by: String,
    /// A line of the atlas.
    pub(super) entry: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GameCell {
    pub(super) rules: String,
    /// The most heaps to compute.
    pub(super) heaps: u64,
    pub(super) best: Option<Reach>,
}

/// How far a game's values were computed, and the period that they proved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Reach {
    pub(super) heaps: u64,
    pub(super) preperiod: Option<u64>,
    pub(super) period: Option<u64>,
}

/// What nimlock knows of a lock with no search.
#[derive(Clone, Copy)]
pub(super) struct Known {
    lower: u64,
    upper: u64,
}

impl Known {
    fn new(bound: &ProvedBound, cover: &VerifiedCover) -> Self {
        let word = |size: &BigUint| size.try_into().unwrap_or(u64::MAX);
        Self {
            lower: word(bound.lower()),
            upper: word(cover.size()),
        }
    }

    /// The same, if `cover` is known too.
    pub(super) fn with(self, cover: &VerifiedCover) -> Self {
        Self {
            upper: cover
                .size()
                .try_into()
                .map_or(self.upper, |size| self.upper.min(size)),
            ..self
        }
    }

    pub(super) fn lower(self) -> u64 {
        self.lower
    }

    pub(super) fn upper(self) -> u64 {
        self.upper
    }
}

impl LockCell {
    pub(super) fn lock(&self) -> Result<Lock, Error> {
        self.rings.parse::<Lock>()?.with_wrong(self.wrong)
    }

    pub(super) fn known(&self, planner: &mut Planner, meter: &Meter) -> Result<Known, Error> {
        let lock = self.lock()?.0;
        let known = meter.checking(|limits| {
            let cover = planner.checked(&lock, limits)?;
            Ok(Known::new(&lower_bound(&lock, limits)?, &cover))
        });
        known.map_err(|flaw| own_flaw(flaw, meter))
    }

    pub(super) fn size(&self) -> Option<u64> {
        self.best.as_ref().map(|best| best.size)
    }

    /// The target, or else one fewer than anyone has. `None` once there is nothing left to find.
    pub(super) fn aim(&self, known: Known) -> Option<u64> {
        let record = [self.size(), self.published]
            .into_iter()
            .flatten()
            .fold(known.upper, u64::min);
        let aim = self.target.unwrap_or(record.saturating_sub(1));
        (aim >= known.lower && self.size().is_none_or(|size| size > aim)).then_some(aim)
    }

    /// The best cover, if the checker passes it again.
    pub(super) fn checked(&self, meter: &Meter) -> Result<Option<Entry<'static>>, Error> {
        let (Some(best), lock) = (&self.best, self.lock()?.0) else {
            return Ok(None);
        };
        match meter.checking(|limits| Entry::recheck(&best.entry, &lock, limits)) {
            Ok(entry) if entry.size == best.size => Ok(Some(entry)),
            Err(flaw @ Flaw::Exceeded(_)) => Err(own_flaw(flaw, meter)),
            other => Err(Error::input(format_args!(
                "the cover of {} with {} wrong fails the checker ({}); delete that cell's file",
                self.rings,
                self.wrong,
                other.map_or_else(
                    |flaw| flaw.to_string(),
                    |_| "its size is misstated".to_owned()
                )
            ))),
        }
    }
}

impl GameCell {
    /// Keeps `reach` if it says more than what is there.
    pub(super) fn offer(&mut self, reach: Reach) -> bool {
        let better = self.best.is_none_or(|old| {
            old.period.is_none() && (reach.period.is_some() || reach.heaps > old.heaps)
        });
        self.best = if better { Some(reach) } else { self.best };
        better
    }

    pub(super) fn is_finished(&self) -> bool {
        self.best
            .is_some_and(|best| best.period.is_some() || best.heaps >= self.heaps)
    }
}

impl Cell {
    pub(super) fn new(subject: Subject) -> Self {
        Self {
            subject,
            done: BTreeMap::new(),
            faults: Vec::new(),
        }
    }

    /// `6^5 with 2 wrong`, or a game's rules.
    pub(super) fn name(&self) -> String {
        match &self.subject {
            Subject::Lock(cell) => format!("{} with {} wrong", cell.rings, cell.wrong),
            Subject::Game(cell) => cell.rules.clone(),
        }
    }

    /// A name that any file system takes, and that no other cell has.
    pub(super) fn stem(&self) -> String {
        let spelt = match &self.subject {
            Subject::Lock(cell) => format!("K_{}_R{}", cell.rings.replace('^', "p"), cell.wrong),
            Subject::Game(cell) => format!("game_{}", cell.rules),
        };
        let plain = |c: char| {
            if c.is_ascii_alphanumeric() || matches!(c, '.' | '-') {
                c
            } else {
                '_'
            }
        };
        let stem: String = spelt.chars().map(plain).collect();
        match stem.len() {
            ..=80 => stem,
            _ => format!("{}_{:08x}", &stem[..80], crc32fast::hash(spelt.as_bytes())),
        }
    }

    /// Takes in the work of `other`, which is the same cell. The goals stay those of `self`.
    pub(super) fn absorb(&mut self, other: Self) {
        match (&mut self.subject, other.subject) {
            (Subject::Lock(own), Subject::Lock(other)) => {
                own.best = own
                    .best
                    .take()
                    .into_iter()
                    .chain(other.best)
                    // A tie is broken the same way whichever is merged into which.
                    .min_by_key(|best| (best.size, best.found_by.clone()));
            }
            (Subject::Game(own), Subject::Game(other)) => other
                .best
                .into_iter()
                .for_each(|reach| _ = own.offer(reach)),
            _ => {}
        }
        self.done.extend(other.done);
        let faults: Vec<_> = other
            .faults
            .into_iter()
            .filter(|fault| !self.faults.contains(fault))
            .collect();
        self.faults.extend(faults);
    }
}
