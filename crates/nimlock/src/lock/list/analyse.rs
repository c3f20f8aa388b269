//! Measuring anyone's code.

use nimlock_verify::analysis::Analysis;

use super::layout::Layout;
use super::list;
use super::reading::{Code, Hints, Reading, Wrong, reading_options};
use super::stated::MatrixKind;
use crate::lock::{AnalyseAnswer, Symbols, own_flaw};
use crate::{Budget, Error};

/// Asks for the covering radius, minimum distance and spare tries of a list or a linear code.
///
/// ```
/// use nimlock::Budget;
/// use nimlock::lock::AnalyseJob;
///
/// let job = AnalyseJob::new("1 0 1 1\n0 1 1 2").generator().rings([3; 4]);
/// let answer = job.run(&Budget::default())?;
/// assert_eq!((answer.radius(), answer.min_distance()), (1, Some(3)));
/// # Ok::<(), nimlock::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct AnalyseJob {
    text: String,
    hints: Hints,
    wrong: Option<Wrong>,
}

impl AnalyseJob {
    /// The job for the text of a list or a matrix, in any form that [`CheckJob`] reads.
    ///
    /// [`CheckJob`]: crate::lock::CheckJob
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            hints: Hints::default(),
            wrong: None,
        }
    }

    reading_options!();

    /// The radius at which a try counts as spare. The default is what the text says, or else the
    /// covering radius.
    pub fn wrong(mut self, wrong: usize) -> Self {
        self.wrong = Some(Wrong::AtMost(wrong));
        self
    }

    /// Reads the text, and measures every combination or every syndrome.
    pub fn run(&self, budget: &Budget) -> Result<AnalyseAnswer, Error> {
        let meter = budget.start(None);
        let mut reading = list::read(&self.text, &self.hints, &meter)?;
        if reading.tolerance > 0 || reading.known.is_some() {
            reading.wrong = None;
            let note = "The file is for a worn or partly known lock. These figures are for the whole lock, with no wear.";
            reading.notes.push(note.to_owned());
        }
        let wrong = reading.settle_wrong(self.wrong)?;
        let Reading {
            code,
            lock,
            inferred,
            symbols,
            notes,
            ..
        } = reading;
        let analysis = meter.checking(|limits| match &code {
            Code::List(tries) => Analysis::of_list(lock.rings(), tries, wrong, limits),
            Code::Cosets(code) => Analysis::of_cosets(code, wrong, limits),
        });
        Ok(AnalyseAnswer {
            analysis: analysis.map_err(|flaw| own_flaw(flaw, &meter))?,
            inferred,
            symbols,
            notes,
        })
    }
}
