//! `values`: the Grundy values of a game's first heaps.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use super::answer::ValuesAnswer;
use super::joint::Joint;
use super::list::{Format, Lister};
use super::series::Series;
use super::values::ValuesJob;
use crate::ask::kind::Kind;
use crate::ask::metered::Out;
use crate::ask::option::options;
use crate::ask::outcome::Listed;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::Output;
use crate::error::message;
use crate::game::losing::numbers_of;
use crate::json::Sequence;
use crate::wording::grouped;
use crate::{Budget, Error};

/// Roughly the time of one pass over a value, to sum it up or to plot it.
const PASS: Duration = Duration::from_nanos(8);

pub(crate) const VALUES: Kind = Kind::command::<Values>(
    "values",
    "List the Grundy values (nim-values) of a game's heaps",
    "\
Examples:
  nimlock values kayles --heaps 100
  nimlock values grundy --heaps 1e6 --format bfile --out b002188.txt
  nimlock values kayles --heaps 40 --misere
  nimlock values take:squares --heaps 100 --losing
  nimlock values wythoff --heaps 200 --summary --plot wythoff.svg
  nimlock values 0.6 --heaps 1e7 --summary --plot officers.svg
  nimlock values 0.007 --heaps 1e7 --checkpoint run.ckpt --out values.txt",
);

options! {
    struct Values {
        job: ValuesJob = group(),
        /// List the losing positions (P-positions) in place of the values
        losing: bool = switch(),
        /// How each value is written
        format: Format = value("FORMAT").default("lines"),
        /// Write the values out
        file: Option<Output> = value("FILE").flag("out"),
        /// Draw the values as SVG
        plot: Option<Output> = value("FILE"),
        /// Give only the largest value, the last zero and the last rare heap
        summary: bool = switch(),
    }
}

/// An answer, with the list that was asked of it.
struct List {
    answer: ValuesAnswer,
    /// How many heaps lose, if it is of those.
    losing: Option<u64>,
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.answer.fmt(f)
    }
}

impl Listed for List {
    fn list(&self) -> (&'static str, u64) {
        let heaps = self.answer.listed();
        (self.losing).map_or(("values", heaps.end - heaps.start), |count| {
            ("losing", count)
        })
    }

    fn head(&self) -> serde_json::Result<String> {
        serde_json::to_string(&self.answer)
    }

    fn write_list(&self, out: &mut Out) -> serde_json::Result<()> {
        match self.losing {
            Some(_) => serde_json::to_writer(out, &Sequence(|| self.answer.losing())),
            None => serde_json::to_writer(out, &Sequence(|| self.answer.values())),
        }
    }

    fn flatten(&self, numbers: &mut Vec<u32>) {
        let push = |number| numbers.push(number as u32);
        match self.losing {
            Some(_) => self.answer.losing().for_each(push),
            None => self.answer.values().for_each(push),
        }
    }

    fn picture(&self) -> Option<String> {
        let plot = self.answer.plot(&Budget::default().start(None));
        plot.ok().map(|plot| plot.to_string())
    }
}

/// The refusal of a run that was cut short.
fn shortfall(answer: &ValuesAnswer) -> Result<(), Error> {
    let heaps = grouped(answer.listed().end);
    let stopped = |error: &Error| {
        error
            .clone()
            .at(format_args!("stopped after {heaps} heaps"))
    };
    answer.shortfall().map(stopped).map_or(Ok(()), Err)
}

/// A run that was cut short saves what it has, but never over a file that may hold more.
fn may_keep(output: &Output, answer: &ValuesAnswer) -> bool {
    answer.shortfall().is_none() || output.path().is_some_and(|path| !path.exists())
}

impl Values {
    fn answer_joint(
        &self,
        (width, output): (usize, Option<&Output>),
        budget: &Budget,
        reply: &mut Reply,
    ) -> Result<(), Error> {
        if self.plot.is_some() && width != 2 {
            return Err(Error::input(message!(
                "only positions of two numbers have a picture; leave out ",
                --plot
            )));
        }
        let joint = Joint::find(&self.job, self.losing.then_some(width), budget)?;
        reply.file(self.plot.as_ref(), |out| {
            out.write_all(joint.svg().unwrap_or_default().as_bytes())
        })?;
        reply.file(output, |out| joint.write(self.format, out))?;
        match self.takes_screen(output) {
            true if self.losing => reply.aside(&joint),
            true => {}
            false if self.file.is_none() && !self.summary => reply.listed(Arc::new(joint))?,
            false => reply.answer(&joint)?,
        }
        Ok(())
    }

    /// Whether standard output holds the values or the plot, and so nothing else.
    fn takes_screen(&self, output: Option<&Output>) -> bool {
        [output, self.plot.as_ref()]
            .iter()
            .any(|output| matches!(output, Some(Output::Screen)))
    }

    /// Computes the values, and writes them to `output` as they come, so that a stop finds them there.
    fn compute(
        &self,
        output: Option<&Output>,
        budget: &Budget,
        reply: &mut Reply,
    ) -> Result<ValuesAnswer, Error> {
        let (job, mut lister) = (&self.job, Lister::new(self.format, self.losing));
        let per_heap = PASS * 2 * u32::from(self.plot.is_some());
        let Some(output) = output else {
            return job.stream(budget, per_heap, None);
        };
        if let Output::Screen = output {
            let mut print = |series: &Series, heaps: std::ops::Range<u64>| {
                reply.stream(|out| lister.write(series, heaps.clone(), out))
            };
            return job.stream(budget, per_heap, Some(&mut print));
        }
        let mut result = None;
        let written = reply.file(Some(output), |out| {
            let mut save = |series: &Series, heaps| {
                lister
                    .write(series, heaps, out)
                    .map_err(|cause| match output.path() {
                        Some(path) => Error::writing(path, &cause),
                        None => cause.into(),
                    })
            };
            let answer = job
                .stream(budget, per_heap, Some(&mut save))
                .map_err(io::Error::other)?;
            let answer = result.insert(answer);
            // An error here drops the draft, and leaves the old file as it is.
            match may_keep(output, answer) {
                true => Ok(()),
                false => shortfall(answer).map_err(io::Error::other),
            }
        });
        match result {
            Some(answer) if written.is_ok() || !may_keep(output, &answer) => Ok(answer),
            _ => Err(written.expect_err("a file that was written has its answer")),
        }
    }
}

impl Request for Values {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let (meter, listed) = (budget.start(None), self.file.is_none() && !self.summary);
        if listed && !self.losing {
            reply.admit(self.job.heaps.saturating_sub(self.job.offset))?;
        }
        let usual = (listed && reply.is_in_words()).then_some(&Output::Screen);
        let output = self.file.as_ref().or(usual);
        match numbers_of(&self.job.rules) {
            Some(width) if width == 2 || self.losing => {
                return self.answer_joint((width, output), budget, reply);
            }
            Some(_) => {
                return Err(Error::input(message!(
                    &self.job.rules.0,
                    " is not a sum of single heaps, so it has no sequence of values; add ",
                    --losing,
                    " for its losing positions"
                )));
            }
            None => {}
        }
        let answer = self.compute(output, budget, reply)?;

        // If the values fell short, that is the refusal to give, whatever else then lacks time.
        let shortfall = shortfall(&answer);
        let first_cause = |error| shortfall.clone().err().unwrap_or(error);
        if let Some(file) = self.plot.as_ref().filter(|plot| may_keep(plot, &answer)) {
            let plot = answer.plot(&meter).map_err(first_cause)?;
            reply.file(Some(file), |out| write!(out, "{plot}"))?;
        }
        let is_taken = self.takes_screen(output);
        if is_taken || reply.is_held() {
            shortfall.clone()?;
        }
        let summary = *answer.summarize(&meter).map_err(first_cause)?;
        let largest = if self.losing {
            summary.last_zero
        } else {
            summary.largest.map(|(value, _)| value)
        };
        if is_taken {
            reply.aside(&answer);
        } else if !listed {
            reply.answer(&answer)?;
        } else if reply.is_held() && largest > Some(u32::MAX.into()) {
            return Err(Error::limit(message!(
                "a job lists only numbers below 2^32; ask for fewer ",
                --heaps
            )));
        } else {
            let losing = self
                .losing
                .then(|| answer.count_losing(&meter))
                .transpose()
                .map_err(first_cause)?;
            reply
                .listed(Arc::new(List { answer, losing }))
                .map_err(first_cause)?;
        }
        shortfall
    }
}
