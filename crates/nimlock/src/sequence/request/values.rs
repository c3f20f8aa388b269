//! `values`: the Grundy values of a game's first heaps.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use crate::ask::kind::Kind;
use crate::ask::maybe::Maybe;
use crate::ask::metered::Out;
use crate::ask::option::options;
use crate::ask::outcome::Listed;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::Output;
use crate::game::{Rules, TableAnswer, TableJob};
use crate::sequence::files::{Format, Plot};
use crate::sequence::values::Series;
use crate::sequence::{ValuesAnswer, ValuesJob};
use crate::wording::grouped;
use crate::{Budget, Error, json};

/// Roughly the time of one pass over a value, to sum it up or to plot it.
const PASS: Duration = Duration::from_nanos(8);

pub(crate) const KIND: Kind = Kind::command::<Values>(
    "values",
    "List the Grundy values (nim-values) of a game's heaps",
    "\
Examples:
  nimlock values kayles --heaps 100
  nimlock values grundy --heaps 1e6 --format bfile --out b002188.txt
  nimlock values kayles --heaps 40 --misere
  nimlock values wythoff --heaps 200 --summary --plot wythoff.svg
  nimlock values 0.6 --heaps 1e7 --summary --plot officers.svg
  nimlock values 0.007 --heaps 1e7 --checkpoint run.ckpt --out values.txt",
);

options! {
    struct Values {
        /// The game, such as 0.77, grundy or take:squares
        rules: Rules = positional("RULES"),
        /// The number of heaps, from heap 0
        heaps: u64 = value("N"),
        /// Give misère Grundy values, for play in which the last move loses
        misere: bool = switch(),
        /// The first heap that is written, as in the offset of an OEIS entry
        offset: u64 = value("I").default("0"),
        /// How each value is written
        format: Format = value("FORMAT").default("lines"),
        /// Write the values out
        file: Option<Output> = value("FILE").flag("out"),
        /// Draw the values as SVG
        plot: Option<Output> = value("FILE"),
        /// Give only the largest value, the last zero and the last rare heap
        summary: bool = switch(),
        /// Compute every value, even past a proved period
        direct: bool = switch(),
        /// Save to this file as it goes, and resume from it if it exists
        checkpoint: Option<Output> = value("FILE").command_only(),
    }
}

impl Listed for ValuesAnswer {
    fn list(&self) -> (&'static str, u64) {
        ("values", self.listed().end - self.listed().start)
    }

    fn head(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    fn write_list(&self, out: &mut Out) -> serde_json::Result<()> {
        serde_json::to_writer(out, &json::Sequence(|| self.values()))
    }

    fn flatten(&self, numbers: &mut Vec<u32>) {
        self.values().for_each(|value| numbers.push(value as u32));
    }

    fn picture(&self) -> Option<String> {
        let plot = Plot::new(self, &Budget::default().start(None));
        plot.ok().map(|plot| plot.to_string())
    }
}

/// The values of a two-heap game, whose list is one of rows.
struct Table {
    rules: Rules,
    table: TableAnswer,
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = grouped(self.table.rows().len());
        write!(
            f,
            "Grundy values of {}, with both heaps below {side}.",
            self.rules
        )
    }
}

impl serde::Serialize for Table {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rules, side) = (self.rules.0.words().notation(), self.table.rows().len());
        let head = serde_json::json!({"schema": json::SCHEMA, "rules": rules, "heaps": side, "rows": side});
        head.serialize(serializer)
    }
}

impl Listed for Table {
    fn list(&self) -> (&'static str, u64) {
        ("values", (self.table.rows().len() as u64).pow(2))
    }

    fn head(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    fn write_list(&self, out: &mut Out) -> serde_json::Result<()> {
        serde_json::to_writer(out, &json::Sequence(|| self.table.rows()))
    }

    fn flatten(&self, numbers: &mut Vec<u32>) {
        self.table.rows().for_each(|row| numbers.extend(row));
    }

    fn picture(&self) -> Option<String> {
        Some(self.table.svg())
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
    fn answer_table(
        &self,
        output: Option<&Output>,
        budget: &Budget,
        reply: &mut Reply,
    ) -> Result<(), Error> {
        let given = [
            ("--misere", self.misere),
            ("--offset", self.offset > 0),
            ("--checkpoint", self.checkpoint.is_some()),
        ];
        if let Some((flag, _)) = given.iter().find(|(_, given)| *given) {
            return Err(Error::input(format_args!(
                "the values of {} form a table, under normal play; leave out {flag}",
                self.rules
            )));
        }
        let table = TableJob::new(self.rules.clone(), self.heaps).run(budget)?;
        reply.file(self.plot.as_ref(), |out| {
            out.write_all(table.svg().as_bytes())
        })?;
        reply.file(output, |out| self.format.write_table(&table, out))?;
        let rules = self.rules.clone();
        match Arc::new(Table { rules, table }) {
            _ if self.takes_screen(output) => Ok(()),
            table if self.file.is_none() && !self.summary => reply.listed(table),
            table => reply.answer(table.as_ref()),
        }
    }

    /// Whether standard output holds the values or the plot, and so nothing else.
    fn takes_screen(&self, output: Option<&Output>) -> bool {
        [output, self.plot.as_ref()]
            .iter()
            .any(|output| matches!(output, Some(Output::Screen)))
    }

    fn job(&self) -> Result<ValuesJob, Error> {
        let checkpoint = self.checkpoint.as_ref().map(|checkpoint| {
            let path = checkpoint.path();
            path.ok_or_else(|| Error::input("a checkpoint cannot be standard output; name a file"))
        });
        let job = ValuesJob::new(self.rules.clone(), self.heaps).misere(self.misere);
        let job = job.offset(self.offset).direct(self.direct);
        Ok(job.maybe(checkpoint.transpose()?, ValuesJob::checkpoint))
    }

    /// Computes the values, and writes them to `output` as they come, so that a stop finds them there.
    fn compute(
        &self,
        output: Option<&Output>,
        budget: &Budget,
        reply: &mut Reply,
    ) -> Result<ValuesAnswer, Error> {
        let (job, mut header) = (self.job()?, self.format.header());
        let per_heap = PASS * 2 * u32::from(self.plot.is_some());
        let mut write = |series: &Series, heaps: Range<u64>, out: &mut Out| {
            out.write_all(std::mem::take(&mut header))?;
            self.format.write(series, heaps, out)
        };
        let Some(output) = output else {
            return job.stream(budget, per_heap, None);
        };
        if let Output::Screen = output {
            let mut print = |series: &Series, heaps: Range<u64>| {
                reply.stream(|out| write(series, heaps.clone(), out))
            };
            return job.stream(budget, per_heap, Some(&mut print));
        }
        let mut result = None;
        let written = reply.file(Some(output), |out| {
            let mut save = |series: &Series, heaps| {
                write(series, heaps, out).map_err(|cause| match output.path() {
                    Some(path) => Error::writing(path, &cause),
                    None => cause.into(),
                })
            };
            let answer = job
                .stream(budget, per_heap, Some(&mut save))
                .map_err(io::Error::other)?;
            let answer = result.insert(answer);
            // An error here drops the draft, and leaves the old file as it is.
            (shortfall(answer).or_else(|error| {
                if may_keep(output, answer) {
                    Ok(())
                } else {
                    Err(error)
                }
            }))
            .map_err(io::Error::other)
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
        if listed {
            reply.admit(self.heaps.saturating_sub(self.offset))?;
        }
        let usual = (listed && reply.is_in_words()).then_some(&Output::Screen);
        let output = self.file.as_ref().or(usual);
        if self.rules.is_two_heap() {
            return self.answer_table(output, budget, reply);
        }
        let answer = Arc::new(self.compute(output, budget, reply)?);

        // If the values fell short, that is the refusal to give, whatever else then lacks time.
        let first_cause = |error| shortfall(&answer).err().unwrap_or(error);
        if let Some(file) = self.plot.as_ref().filter(|plot| may_keep(plot, &answer)) {
            let plot = Plot::new(&answer, &meter).map_err(first_cause)?;
            reply.file(Some(file), |out| write!(out, "{plot}"))?;
        }
        let is_taken = self.takes_screen(output);
        if is_taken || reply.is_held() {
            shortfall(&answer)?;
        }
        let summary = answer.summarize(&meter).map_err(first_cause)?;
        if is_taken {
            reply.aside(&answer);
        } else if !listed {
            reply.answer(answer.as_ref())?;
        } else if reply.is_held()
            && summary
                .largest
                .is_some_and(|(value, _)| value > u32::MAX.into())
        {
            return Err(Error::limit(
                "a job lists only values below 2^32; ask for fewer --heaps",
            ));
        } else {
            reply.listed(answer.clone()).map_err(first_cause)?;
        }
        shortfall(&answer)
    }
}
