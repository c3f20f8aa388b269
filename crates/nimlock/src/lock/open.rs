//! `lock`: a short list of tries.

use std::convert::Infallible;
use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::ask::kind::Kind;
use crate::ask::metered::Out;
use crate::ask::option::options;
use crate::ask::outcome::Listed;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::Output;
use crate::budget::Meter;
use crate::lock::list::Export;
use crate::lock::{Cube, ListFormat, LockAnswer, RealAnswer, RealJob};
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Open>(
    "lock",
    "Find a short list of tries that is sure to open a broken lock (a covering code)",
    "\
Examples:
  nimlock lock 8 8 8                        32 tries, and no list is shorter
  nimlock lock 8 8 8 --explain --svg c.svg  the proof, and a picture of the cube
  nimlock lock 0-9 0-9 0-9 0-9              four rings of digits, three to match
  nimlock lock 3^4,2^4 --wrong 2 --time 30  search for half a minute
  nimlock lock 3^4 --format gap             the tries as source for GAP
  nimlock lock 40^3 --tolerance 1 --symbols 0-39 --known \"? 10-19 ?\" --order clicks",
);

options! {
    struct Open {
        real: RealJob = group(),
        /// Tell the construction and the proof
        explain: bool = switch(),
        /// Draw three rings as a cube and its layers
        svg: Option<Output> = value("FILE"),
        /// Write the tries out
        file: Option<Output> = value("FILE").flag("out").renews(&["from"]),
        /// How the tries are written [default: plain]
        format: Option<ListFormat> = value("NAME"),
        /// Write the proof of the lower bound
        certificate: Option<Output> = value("FILE"),
        /// Write a page of HTML to print and tick off
        checklist: Option<Output> = value("FILE"),
    }
}

impl Listed for LockAnswer {
    fn list(&self) -> (&'static str, u64) {
        ("tries", self.symbol_count())
    }

    fn head(&self) -> serde_json::Result<String> {
        serde_json::to_string(&self.without_tries())
    }

    fn write_list(&self, out: &mut Out) -> serde_json::Result<()> {
        serde_json::to_writer(out, &self.listed())
    }

    fn flatten(&self, numbers: &mut Vec<u32>) {
        let Ok(()) = self.try_for_each(|attempt| {
            numbers.extend_from_slice(attempt);
            Ok::<_, Infallible>(())
        });
    }
}

/// A cover that is handed over as its matrix, and so may be too long to list.
struct Unlisted<'a>(&'a LockAnswer);

impl fmt::Display for Unlisted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Unlisted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.without_tries().serialize(serializer)
    }
}

impl Open {
    fn is_matrix(&self) -> bool {
        self.format == Some(ListFormat::Matrix)
    }

    /// Where the list goes. A format that is asked for is meant for a program, so with no file named
    /// it is a job's `file`, or all that the command prints.
    fn output(&self, reply: &Reply) -> Option<&Output> {
        match (&self.file, self.format) {
            (None, Some(_)) if reply.is_in_words() => Some(&Output::Screen),
            (None, Some(_)) if reply.is_held() || self.is_matrix() => Some(&Output::Key("file")),
            (file, _) => file.as_ref(),
        }
    }

    /// Writes the picture and the certificate.
    fn about_whole_lock(&self, answer: &LockAnswer, reply: &mut Reply) -> Result<(), Error> {
        if self.svg.is_some() {
            let cube = Cube::new(answer)?;
            reply.file(self.svg.as_ref(), |out| write!(out, "{cube}"))?;
        }
        reply.file(self.certificate.as_ref(), |out| {
            out.write_all(answer.certificate().as_bytes())
        })
    }

    /// The `verdict`, the explanation, and the tries or where they are.
    fn tell(
        &self,
        verdict: impl FnOnce(&mut Reply) -> Result<(), Error>,
        explanation: Option<String>,
        tries: impl Fn(&mut Out) -> io::Result<()>,
        reply: &mut Reply,
    ) -> Result<(), Error> {
        if matches!(self.output(reply), Some(Output::Screen)) {
            return Ok(());
        }
        (explanation.iter()).for_each(|words| reply.add("explanation", words.clone()));
        verdict(reply)?;
        let file = self.file.as_ref().or(self.checklist.as_ref());
        reply.say(|out| {
            (explanation.iter()).try_for_each(|words| writeln!(out, "\n{words}\n"))?;
            match file.and_then(Output::path) {
                Some(path) => writeln!(out, "The tries are in {}.", path.display()),
                None => tries(out),
            }
        })
    }

    fn give_real(&self, answer: &RealAnswer, reply: &mut Reply) -> Result<(), Error> {
        let export = answer.export(self.format.unwrap_or_default())?;
        reply.file(self.output(reply), |out| answer.write_export(&export, out))?;
        reply.file(self.checklist.as_ref(), |out| answer.write_checklist(out))?;
        (answer.plain()).map_or(Ok(()), |plain| self.about_whole_lock(plain, reply))?;
        self.tell(
            |reply| reply.answer(answer),
            self.explain.then(|| answer.explanation()),
            |out| answer.write_tries(out),
            reply,
        )
    }

    fn give_plain(
        &self,
        answer: Arc<LockAnswer>,
        meter: &Meter,
        reply: &mut Reply,
    ) -> Result<(), Error> {
        if !self.is_matrix() {
            reply.admit(answer.symbol_count())?;
        }
        let (format, output) = (self.format.unwrap_or_default(), self.output(reply));
        if format == ListFormat::Plain && matches!(output, Some(Output::Key(_))) {
            meter.afford("holding the answer", answer.written_size())?;
        }
        let export = Export::new(format, answer.header(), || answer.matrix())?;
        reply.file(output, |out| {
            export.write(
                &|visit| answer.try_for_each(|attempt| visit(attempt, None)),
                out,
            )
        })?;
        self.about_whole_lock(&answer, reply)?;
        let verdict = |reply: &mut Reply| match self.is_matrix() {
            true => reply.answer(&Unlisted(&answer)),
            false => reply.listed(answer.clone()),
        };
        let explanation = self.explain.then(|| answer.explanation());
        self.tell(verdict, explanation, |out| answer.write_tries(out), reply)
    }
}

impl Request for Open {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let job = &self.real.job;
        let is_exact = self.real.tolerance.is_some() && !job.puzzle.is_allowance_stated;
        if job.lock().rings().len() == 1 && job.lock().wrong() > 0 && !is_exact {
            return Err(Error::input(
                "this is one ring that need not match, so any try opens it; if you have lost the \
                 code of a lock, use `nimlock unlock`, as in `nimlock unlock wheels 3`",
            ));
        }
        if self.svg.is_some() {
            Cube::sizes(job.lock())?;
        }
        if self.real.asks_more() || self.checklist.is_some() {
            return self.give_real(&self.real.run(budget)?, reply);
        }
        let most = (!self.is_matrix()).then_some(job.most_tries);
        let answer = job.run_within(most, budget)?;
        self.give_plain(answer.into(), &budget.start(None), reply)
    }
}
