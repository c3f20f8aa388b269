//! Computing the Grundy values of the first heaps.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use nimlock_games::misere;
use nimlock_games::sequence::BYTES_PER_HEAP;
use nimlock_limits::Exceeded;
use web_time::Instant;

use super::answer::ValuesAnswer;
use super::checkpoint::{Checkpoint, CheckpointFile};
use super::series::{Series, chosen_kernel, sequence_of};
use crate::ask::option::options;
use crate::budget::Meter;
use crate::error::message;
use crate::game::Rules;
use crate::game::options::GivenRules;
use crate::wording::grouped;
use crate::{Budget, Error};

const MOST_HEAPS: u64 = 10_000_000_000;

/// The engine pauses this often, so that values stream out and checkpoints are written.
const PAUSE: Duration = Duration::from_millis(500);

/// More heaps than fit in memory need a period, which is looked for this long before refusing.
const PERIOD_TIME: Duration = Duration::from_secs(2);

/// The values that a period or a formula gives are handed on this many at a time.
const PIECE: u64 = 1 << 20;

options! {
    /// Asks for the Grundy values (nim-values) of heaps 0 to `heaps - 1`.
    #[derive(Clone, Debug)]
    #[must_use]
    pub struct ValuesJob(
        /// The game, such as 0.77, grundy or take:squares
        rules: GivenRules = positional("RULES"),
        /// The number of heaps, from heap 0
        heaps: u64 = value("N"),
    ) {
        /// Give misère Grundy values, for play in which the last move loses
        pub misere: bool = switch(),
        /// The first heap that is listed, as in the offset of an OEIS entry
        pub offset: u64 = value("I").default("0"),
        /// Compute every value, even past a proved period
        pub direct: bool = switch(),
        /// Save to this file as it goes, and resume from it if it exists
        checkpoint: Option<CheckpointFile> = value("FILE").command_only(),
    }
}

/// Writes the values of some heaps.
pub(super) type Writer<'a> = &'a mut dyn FnMut(&Series, Range<u64>) -> Result<(), Error>;

impl ValuesJob {
    /// The job for up to 10¹⁰ heaps of a game that is a sum of single heaps.
    pub fn new(rules: Rules, heaps: u64) -> Self {
        Self::of(GivenRules(rules), heaps)
    }

    /// Saves the values to this file as it goes, and starts from those in it if it exists.
    pub fn checkpoint(mut self, path: impl Into<PathBuf>) -> Self {
        self.checkpoint = Some(CheckpointFile(path.into()));
        self
    }

    /// Computes the values, with no limit on time unless `budget` has one. If that runs out, the
    /// answer has the values so far, and a [shortfall](ValuesAnswer::shortfall).
    pub fn run(&self, budget: &Budget) -> Result<ValuesAnswer, Error> {
        self.stream(budget, Duration::ZERO, None)
    }

    /// The same, giving each new range of heaps to `write`, and keeping back `per_heap` of the time.
    pub(super) fn stream(
        &self,
        budget: &Budget,
        per_heap: Duration,
        mut write: Option<Writer>,
    ) -> Result<ValuesAnswer, Error> {
        let meter = &budget.start(None);
        let (mut series, mut checkpoint) = self.begin(meter)?;
        let refused = |cause| {
            meter.refuse(
                format_args!("computing {} heaps", grouped(self.heaps)),
                cause,
            )
        };
        let solver = &mut misere::Solver::new();
        let mut extend = |series: &mut Series, times| {
            let result = self.extend(series, solver, times, meter);
            let largest = series.computed().min(self.heaps).saturating_sub(1);
            self.rules.check_defined(largest).map(|()| result)
        };
        let needed = self.heaps * BYTES_PER_HEAP;
        if needed > meter.memory() {
            match extend(&mut series, (PERIOD_TIME, Duration::ZERO))? {
                Err(Exceeded::Stopped) if !meter.has_time() => {}
                result => result.map_err(|_| refused(Exceeded::Memory { needed }))?,
            }
        }
        let mut heaps = 0;
        let shortfall = loop {
            let saving = (checkpoint.as_ref()).map(|file| file.time_to_save(series.computed()));
            let reserve = saving.unwrap_or_default() + per_heap.mul_f64(series.computed() as f64);
            let mut result = extend(&mut series, (PAUSE, reserve))?;
            let goes_on = result == Err(Exceeded::Stopped) && meter.has_time_beyond(reserve);
            if let (Some(checkpoint), Series::Normal(sequence, _)) = (&mut checkpoint, &series) {
                checkpoint.save(sequence, !goes_on)?;
            }
            let known = result.map_or(series.computed().min(self.heaps), |()| self.heaps);
            while heaps < known {
                let Some(write) = &mut write else {
                    heaps = known;
                    break;
                };
                let end = known.min(heaps + PIECE);
                write(&series, heaps.max(self.offset).min(end)..end)?;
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
        let rule = self.rules.of_heap("sequence of values")?;
        Ok(ValuesAnswer::new(
            rule,
            series,
            self.offset..heaps,
            shortfall,
        ))
    }

    /// Checks the question, and gives its series with what the checkpoint holds.
    fn begin(&self, meter: &Meter) -> Result<(Series, Option<Checkpoint>), Error> {
        let (rule, heaps) = (
            self.rules.of_heap("sequence of values")?,
            grouped(self.heaps),
        );
        if self.heaps > MOST_HEAPS {
            return Err(Error::limit(format_args!(
                "{heaps} heaps are more than the limit of {}; ask for fewer, or use `nimlock period`",
                grouped(MOST_HEAPS)
            )));
        }
        let (mut normal, shift) = sequence_of(rule, chosen_kernel()?);
        Err(Error::input(match (self.misere, &self.checkpoint) {
            _ if self.offset >= self.heaps.max(1) => message!(
                --offset,
                " ",
                self.offset,
                " leaves none of the {heaps} heaps, which count from 0; lower it, or raise ",
                --heaps
            ),
            (true, _) if rule.is_normal_play_only() => {
                message!(
                    "{rule} is a sum of its heaps under normal play only; leave out ",
                    --misere
                )
            }
            (true, Some(_)) => message!(
                "a checkpoint holds values of normal play only; leave out ",
                --checkpoint,
                " or ",
                --misere
            ),
            (true, None) => return Ok((Series::Misere(misere::Values::new(normal)), None)),
            (false, file) => {
                let checkpoint =
                    (file.as_ref()).map(|file| Checkpoint::open(file, &mut normal, meter));
                let checkpoint = checkpoint.transpose()?;
                return Ok((Series::Normal(normal, shift), checkpoint));
            }
        }))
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
        let (started, before) = (Instant::now(), series.progress());
        meter.with_limits(Some(self.heaps), |limits| {
            let keep_going = |done: Option<u64>| {
                (limits.keep_going)(done)
                    && (reserve.is_zero() || meter.has_time_beyond(reserve))
                    && (done <= Some(before) || started.elapsed() < slice)
            };
            series.extend(
                (self.heaps, self.direct),
                solver,
                &limits.lasting(&keep_going),
            )
        })
    }
}
