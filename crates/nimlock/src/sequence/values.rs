//! The Grundy values of the first heaps.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

use nimlock_games::misere;
use nimlock_games::rules::HeapRule;
use nimlock_games::sequence::{BYTES_PER_HEAP, HeapValues, Period, Sequence, Summary};
use nimlock_limits::{Exceeded, Limits};
use serde::{Serialize, Serializer};
use web_time::Instant;

use super::kernel;
use super::summary::Report;
use crate::Error;
use crate::budget::Meter;
use crate::game::Rules;
use crate::wording::grouped;

const MOST_HEAPS: u64 = 10_000_000_000;

/// The engine pauses this often, so that values stream out and checkpoints are written.
const PAUSE: Duration = Duration::from_millis(500);

/// More heaps than fit in memory need a period, which is looked for this long before refusing.
const PERIOD_TIME: Duration = Duration::from_secs(2);

/// The values that a period or a formula gives are handed on this many at a time.
const PIECE: u64 = 1 << 20;

/// The values that the iterator of an answer fetches at a time.
const FETCHED: u64 = 1 << 12;

/// The values of one rule under one ending.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a job holds one")]
pub(crate) enum Series {
    /// Heap `n` has the value of heap `n` plus this in the sequence.
    Normal(Sequence, u64),
    Misere(misere::Values),
}

impl HeapValues for Series {
    fn append(&self, heaps: Range<u64>, values: &mut Vec<u64>) {
        match self {
            Self::Normal(normal, shift) => {
                normal.append(heaps.start + shift..heaps.end + shift, values)
            }
            Self::Misere(misere) => misere.append(heaps, values),
        }
    }

    fn cycle(&self) -> Option<Period> {
        match self {
            Self::Normal(normal, _) => normal.cycle(),
            Self::Misere(misere) => misere.cycle(),
        }
    }
}

impl Series {
    /// How many values are held in memory.
    pub(crate) fn computed(&self) -> u64 {
        match self {
            Self::Normal(normal, shift) => normal.computed().saturating_sub(*shift),
            Self::Misere(misere) => misere.computed(),
        }
    }
}

/// Which values are wanted.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub(crate) rules: Rules,
    pub(crate) heaps: u64,
    pub(crate) offset: u64,
    pub(crate) misere: bool,
    pub(crate) direct: bool,
}

/// Whoever takes the values as they come.
pub(crate) trait Receiver {
    /// The engine has paused, for good if `is_last`.
    fn pause(&mut self, series: &Series, is_last: bool) -> Result<(), Error>;

    /// Whether it takes the values themselves.
    fn wants_values(&self) -> bool;

    /// The next heaps that were asked for have their values.
    fn receive(&mut self, series: &Series, heaps: Range<u64>) -> Result<(), Error>;

    /// The time that it will need after the last pause, if the values end at `heaps`.
    fn reserve(&self, heaps: u64) -> Duration;
}

/// Grundy values, from heap 0 up.
///
/// It displays, and serializes, as what is notable in them: the largest, the last zero and so on.
#[derive(Clone, Debug)]
pub struct ValuesAnswer {
    rule: HeapRule,
    series: Series,
    offset: u64,
    heaps: u64,
    /// Why there are fewer than were asked for.
    shortfall: Option<Error>,
    summary: OnceLock<Summary>,
}

impl Question {
    fn rule(&self) -> Result<&HeapRule, Error> {
        self.rules.of_heap("sequence of values")
    }

    /// Checks the question, and gives its series with nothing computed.
    pub(crate) fn begin(&self) -> Result<Series, Error> {
        let rule = self.rule()?;
        if self.misere && rule.is_normal_play_only() {
            return Err(Error::input(format_args!(
                "{rule} is a sum of its heaps under normal play only; leave out --misere"
            )));
        }
        let (rule, shift) = rule.shifted().unwrap_or_else(|| (rule.clone(), 0));
        let normal = Sequence::new(rule).with_kernel(kernel::chosen()?);
        let heaps = grouped(self.heaps);
        if self.heaps > MOST_HEAPS {
            return Err(Error::limit(format_args!(
                "{heaps} heaps are more than the limit of {}; ask for fewer, or use `nimlock period`",
                grouped(MOST_HEAPS)
            )));
        }
        if self.offset >= self.heaps.max(1) {
            return Err(Error::input(format_args!(
                "--offset {} leaves none of the {heaps} heaps, which count from 0; lower it, or raise --heaps",
                self.offset
            )));
        }
        Ok(match self.misere {
            true => Series::Misere(misere::Values::new(normal)),
            false => Series::Normal(normal, shift),
        })
    }

    /// Goes on from what `series` holds. If the budget ends, the answer has the values so far.
    pub(crate) fn answer(
        &self,
        mut series: Series,
        meter: &Meter,
        receiver: &mut dyn Receiver,
    ) -> Result<ValuesAnswer, Error> {
        let refused = |cause| {
            meter.refuse(
                format_args!("computing {} heaps", grouped(self.heaps)),
                cause,
            )
        };
        let solver = &mut misere::Solver::new();
        let needed = self.heaps * BYTES_PER_HEAP;
        if needed > meter.memory() {
            match self.extend(&mut series, solver, (PERIOD_TIME, Duration::ZERO), meter) {
                Err(Exceeded::Stopped) if !meter.has_time() => {}
                Err(_) => {
                    self.rules
                        .check_defined(series.computed().saturating_sub(1))?;
                    return Err(refused(Exceeded::Memory { needed }));
                }
                Ok(()) => {}
            }
        }
        let mut heaps = 0;
        let shortfall = loop {
            let reserve = receiver.reserve(series.computed());
            let mut result = self.extend(&mut series, solver, (PAUSE, reserve), meter);
            let goes_on = result == Err(Exceeded::Stopped) && meter.has_time_beyond(reserve);
            self.rules
                .check_defined(series.computed().min(self.heaps).saturating_sub(1))?;
            receiver.pause(&series, !goes_on)?;
            let known = result.map_or(series.computed().min(self.heaps), |()| self.heaps);
            if !receiver.wants_values() {
                heaps = known;
            }
            while heaps < known {
                let end = known.min(heaps + PIECE);
                receiver.receive(&series, heaps.max(self.offset).min(end)..end)?;
                heaps = end;
                // What was computed since the last pause is soon handed on. The rest may be endless.
                let is_late =
                    || !meter.may_finish() || heaps > series.computed() && !meter.has_time();
                if heaps < known && is_late() {
                    result = Err(Exceeded::Stopped);
                    break;
                }
            }
            if !goes_on || heaps < known {
                break result.err().filter(|_| heaps < self.heaps).map(refused);
            }
        };
        Ok(ValuesAnswer {
            rule: self.rule()?.clone(),
            series,
            offset: self.offset,
            heaps,
            shortfall,
            summary: OnceLock::new(),
        })
    }

    /// Works for about `slice`, but never stops for that reason before it has a new value. It leaves
    /// `reserve` of the budget's time.
    fn extend(
        &self,
        series: &mut Series,
        solver: &mut misere::Solver,
        (slice, reserve): (Duration, Duration),
        meter: &Meter,
    ) -> Result<(), Exceeded> {
        let shift = if let Series::Normal(_, shift) = series {
            *shift
        } else {
            0
        };
        let (started, before) = (Instant::now(), series.computed() + shift);
        meter.with_limits(Some(self.heaps), |limits| {
            let keep_going = |done: Option<u64>| {
                (limits.keep_going)(done)
                    && (reserve.is_zero() || meter.has_time_beyond(reserve))
                    && (done <= Some(before) || started.elapsed() < slice)
            };
            let limits = &Limits {
                keep_going: &keep_going,
                ..*limits
            };
            match series {
                Series::Normal(normal, shift) if self.direct => {
                    normal.extend_directly(self.heaps + *shift, limits)
                }
                Series::Normal(normal, shift) => normal.extend(self.heaps + *shift, limits),
                Series::Misere(misere) => misere.extend(self.heaps, self.direct, solver, limits),
            }
        })
    }
}

impl ValuesAnswer {
    /// The values of heaps 0, 1, 2 and so on, or of those from the job's offset on.
    pub fn values(&self) -> impl Iterator<Item = u64> + Clone {
        self.listed().step_by(FETCHED as usize).flat_map(|first| {
            let mut values = Vec::new();
            (self.series).append(first..self.heaps.min(first + FETCHED), &mut values);
            values
        })
    }

    /// Why there are fewer values than were asked for, if there are.
    pub fn shortfall(&self) -> Option<&Error> {
        self.shortfall.as_ref()
    }

    pub(crate) fn series(&self) -> &Series {
        &self.series
    }

    /// The heaps whose values are listed.
    pub(crate) fn listed(&self) -> Range<u64> {
        self.offset.min(self.heaps)..self.heaps
    }

    pub(crate) fn title(&self) -> String {
        let ending = if self.is_misere() { "Misère " } else { "" };
        format!("{ending}Grundy values of {}", self.rule.title())
    }

    fn is_misere(&self) -> bool {
        matches!(self.series, Series::Misere(_))
    }

    /// Reads all the values within the budget, so that displaying the answer no longer has to.
    pub(crate) fn summarize(&self, meter: &Meter) -> Result<&Summary, Error> {
        let keep_going = &|_| meter.may_finish();
        let summary = self.summary(&Limits {
            keep_going,
            ..Limits::NONE
        });
        summary.map_err(|cause| {
            meter.refuse(
                format_args!("summing up {} heaps", grouped(self.heaps)),
                cause,
            )
        })
    }

    fn summary(&self, limits: &Limits) -> Result<&Summary, Exceeded> {
        if let Some(summary) = self.summary.get() {
            return Ok(summary);
        }
        let rule = Some(&self.rule).filter(|_| !self.is_misere());
        let summary = Summary::of(&self.series, self.heaps, rule, limits)?;
        Ok(self.summary.get_or_init(|| summary))
    }

    fn report(&self) -> Report<'_> {
        Report {
            rule: &self.rule,
            misere: self.is_misere(),
            heaps: self.heaps,
            offset: self.offset,
            summary: self.summary(&Limits::NONE).expect("there is no limit"),
        }
    }
}

impl fmt::Display for ValuesAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report().fmt(f)
    }
}

impl Serialize for ValuesAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.report().serialize(serializer)
    }
}
