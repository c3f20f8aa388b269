//! The job for Grundy values, which may keep a checkpoint file.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use super::checkpoint::Checkpoint;
use crate::game::Rules;
use crate::sequence::values::{Question, Receiver, Series, ValuesAnswer};
use crate::{Budget, Error};

/// Asks for the Grundy values (nim-values) of heaps 0 to `heaps - 1`.
#[derive(Clone, Debug)]
#[must_use]
pub struct ValuesJob {
    question: Question,
    checkpoint: Option<PathBuf>,
}

impl ValuesJob {
    /// The job for up to 10¹⁰ heaps of a game that is a sum of single heaps.
    pub fn new(rules: Rules, heaps: u64) -> Self {
        let question = Question {
            rules,
            heaps,
            offset: 0,
            misere: false,
            direct: false,
        };
        Self {
            question,
            checkpoint: None,
        }
    }

    /// Whether to compute every value, even past a proved period.
    pub fn direct(mut self, direct: bool) -> Self {
        self.question.direct = direct;
        self
    }

    /// Whether to give misère Grundy values, in which a heap with no move has 1.
    pub fn misere(mut self, misere: bool) -> Self {
        self.question.misere = misere;
        self
    }

    /// Lists the values from this heap on. The last heap stays the same, and so does the summary.
    pub fn offset(mut self, heap: u64) -> Self {
        self.question.offset = heap;
        self
    }

    /// Saves the values to this file as it goes, and starts from those in it if it exists.
    pub fn checkpoint(mut self, path: impl Into<PathBuf>) -> Self {
        self.checkpoint = Some(path.into());
        self
    }

    /// Computes the values, with no limit on time unless `budget` has one. If that runs out, the
    /// answer has the values so far, and a [shortfall](ValuesAnswer::shortfall).
    pub fn run(&self, budget: &Budget) -> Result<ValuesAnswer, Error> {
        self.stream(budget, Duration::ZERO, None)
    }

    /// The same, giving each new range of heaps to `write`, and keeping back `per_heap` of the time.
    pub(crate) fn stream(
        &self,
        budget: &Budget,
        per_heap: Duration,
        write: Option<Writer>,
    ) -> Result<ValuesAnswer, Error> {
        let (meter, mut series) = (budget.start(None), self.question.begin()?);
        let checkpoint = match (&self.checkpoint, &mut series) {
            (None, _) => None,
            (Some(path), Series::Normal(sequence, _)) => {
                Some(Checkpoint::open(path, sequence, &meter)?)
            }
            (Some(_), Series::Misere(_)) => {
                return Err(Error::input(
                    "a checkpoint holds values of normal play only; leave out --checkpoint or --misere",
                ));
            }
        };
        let mut files = Files {
            checkpoint,
            write,
            per_heap,
        };
        self.question.answer(series, &meter, &mut files)
    }
}

/// Writes the values of some heaps.
pub(crate) type Writer<'a> = &'a mut dyn FnMut(&Series, Range<u64>) -> Result<(), Error>;

struct Files<'a> {
    checkpoint: Option<Checkpoint>,
    write: Option<Writer<'a>>,
    per_heap: Duration,
}

impl Receiver for Files<'_> {
    fn pause(&mut self, series: &Series, is_last: bool) -> Result<(), Error> {
        match (&mut self.checkpoint, series) {
            (Some(checkpoint), Series::Normal(sequence, _)) => checkpoint.save(sequence, is_last),
            _ => Ok(()),
        }
    }

    fn wants_values(&self) -> bool {
        self.write.is_some()
    }

    fn receive(&mut self, series: &Series, heaps: Range<u64>) -> Result<(), Error> {
        self.write
            .as_mut()
            .map_or(Ok(()), |write| write(series, heaps))
    }

    fn reserve(&self, heaps: u64) -> Duration {
        let saving = self
            .checkpoint
            .as_ref()
            .map(|checkpoint| checkpoint.time_to_save(heaps));
        saving.unwrap_or_default() + self.per_heap.mul_f64(heaps as f64)
    }
}
