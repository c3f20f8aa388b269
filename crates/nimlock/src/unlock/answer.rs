//! A checked list for a lock whose code is lost, and its JSON.

use std::borrow::Cow;
use std::time::Duration;

use nimlock_verify::Tries;
use nimlock_verify::unlock::{ButtonSets, Presses, Route, Spindle};
use serde::{Serialize, Serializer};

use super::options::{LockKind, UnlockJob};
use super::typed;
use crate::Error;
use crate::json::{SCHEMA, Sequence};
use crate::lock::Symbols;

/// A try that only turns the dial on takes this part of a dialling.
pub(super) const TURNING_ON: f64 = 0.2;

/// What the checker has passed.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "an answer has one")]
pub(super) enum List {
    Route(Route),
    Sets(ButtonSets),
    Presses(Presses),
}

/// What to try, in order. The checker has found that it opens every code that is left.
///
/// It displays as the verdict, the time and what to do, and serializes as `nimlock unlock --json`.
#[derive(Clone, Debug)]
pub struct UnlockAnswer {
    pub(super) job: UnlockJob,
    pub(super) list: List,
    pub(super) pace: Duration,
    /// The labels of each wheel, or one list for any other lock.
    pub(super) labels: Vec<Vec<String>>,
    pub(super) is_packed: bool,
}

impl UnlockAnswer {
    pub(super) fn new(
        job: &UnlockJob,
        symbols: &Symbols,
        list: List,
        pace: Duration,
    ) -> Result<Self, Error> {
        let mut sizes = match &list {
            List::Route(route) => route.list().list().secrets().dials().lock.rings().to_vec(),
            _ => vec![job.button_count(symbols)?],
        };
        sizes.truncate(if job.kind == LockKind::Wheels {
            usize::MAX
        } else {
            1
        });
        let labels =
            |(ring, &size): (usize, &u32)| (0..size).map(|at| symbols.label(ring, at)).collect();
        Ok(Self {
            job: job.clone(),
            list,
            pace,
            labels: sizes.iter().enumerate().map(labels).collect(),
            is_packed: typed::is_packed(symbols, &sizes),
        })
    }

    /// The number of tries. On a keypad, those are the codes that its presses hold.
    pub fn size(&self) -> u64 {
        match &self.list {
            List::Route(route) => route.list().list().size(),
            List::Sets(sets) => sets.sets().len() as u64,
            List::Presses(presses) => presses.count(),
        }
    }

    /// The number of codes that the lock may still have.
    pub fn codes(&self) -> u64 {
        match &self.list {
            // The checker has held a table of them.
            List::Route(route) => route
                .list()
                .list()
                .secrets()
                .count()
                .try_into()
                .unwrap_or(u64::MAX),
            _ => self.size(),
        }
    }

    /// All the tries, in order, with symbols counted from 0. A key box's are its buttons.
    pub fn tries(&self) -> Vec<Vec<u32>> {
        self.each_try().map(Cow::into_owned).collect()
    }

    /// On a keypad, the keys to press.
    pub fn sequence(&self) -> Option<&[u32]> {
        match &self.list {
            List::Presses(presses) => Some(presses.sequence()),
            _ => None,
        }
    }

    /// No list has fewer tries, and on a keypad no run has fewer presses.
    pub fn lower(&self) -> u64 {
        match &self.list {
            List::Route(route) => route.list().bound().lower(),
            List::Sets(_) => self.size(),
            List::Presses(presses) => presses.lower(),
        }
    }

    /// Whether it is proved that nothing shorter is sure to open the lock.
    pub fn is_optimal(&self) -> bool {
        self.steps() == self.lower()
    }

    /// On a dial, the tries that are dialled from the start. The others only go on turning.
    pub fn diallings(&self) -> Option<u64> {
        let (_, tries) = self.dial()?;
        Some((0..tries.len()).filter(|&at| !self.turns_on(at)).count() as u64)
    }

    /// The seconds that the whole list takes, at the job's pace.
    pub fn seconds(&self) -> f64 {
        let whole = self.diallings().unwrap_or(self.steps());
        self.pace.as_secs_f64() * (whole as f64 + TURNING_ON * (self.steps() - whole) as f64)
    }

    /// The tries, or a keypad's presses.
    pub(super) fn steps(&self) -> u64 {
        self.sequence().map_or(self.size(), |run| run.len() as u64)
    }

    pub(super) fn dial(&self) -> Option<(Spindle, &Tries)> {
        let List::Route(route) = &self.list else {
            return None;
        };
        Some((
            self.job.spindle(self.labels[0].len() as u32)?,
            route.list().list().tries(),
        ))
    }

    fn turns_on(&self, at: usize) -> bool {
        (self.dial()).is_some_and(|(spindle, tries)| {
            at > 0 && spindle.turns_on(tries.get(at - 1), tries.get(at))
        })
    }

    /// On a dial, the turns of the try at this place: `R12`, `L4` and `R37`, or the last alone.
    pub(super) fn turns(&self, at: usize) -> Vec<String> {
        let Some((spindle, tries)) = self.dial() else {
            return Vec::new();
        };
        let turn = |(place, &number): (usize, &u32)| {
            let way = if spindle.turns_right(place) { 'R' } else { 'L' };
            format!("{way}{}", self.labels[0][number as usize])
        };
        let dialled = usize::from(self.turns_on(at)) * (tries.rings() - 1);
        tries
            .get(at)
            .iter()
            .enumerate()
            .skip(dialled)
            .map(turn)
            .collect()
    }

    fn each_try(&self) -> Box<dyn Iterator<Item = Cow<'_, [u32]>> + '_> {
        match &self.list {
            List::Route(route) => Box::new(route.list().list().tries().iter().map(Cow::from)),
            List::Sets(sets) => Box::new(sets.sets().iter().map(|&set| buttons(set).into())),
            List::Presses(presses) => Box::new(presses.codes().map(Cow::from)),
        }
    }
}

pub(super) fn buttons(set: u64) -> Vec<u32> {
    (0..u64::BITS - set.leading_zeros())
        .filter(|button| set >> button & 1 == 1)
        .collect()
}

#[derive(Serialize)]
struct Json<'a, D, T> {
    schema: u32,
    kind: LockKind,
    size: u64,
    codes: u64,
    lower: u64,
    optimal: bool,
    pace: f64,
    seconds: f64,
    labels: &'a [Vec<String>],
    #[serde(skip_serializing_if = "Option::is_none")]
    diallings: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<D>,
    #[serde(skip_serializing_if = "Option::is_none")]
    presses: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sequence: Option<&'a [u32]>,
    tries: T,
}

impl Serialize for UnlockAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let turns = || (0..self.size() as usize).map(|at| self.turns(at).join(" "));
        let json = Json {
            schema: SCHEMA,
            kind: self.job.kind,
            size: self.size(),
            codes: self.codes(),
            lower: self.lower(),
            optimal: self.is_optimal(),
            pace: self.pace.as_secs_f64(),
            seconds: self.seconds(),
            labels: &self.labels,
            diallings: self.diallings(),
            turns: self.dial().map(|_| Sequence(turns)),
            presses: self.sequence().map(<[u32]>::len),
            sequence: self.sequence(),
            tries: Sequence(|| self.each_try()),
        };
        json.serialize(serializer)
    }
}
