//! What a request answers through: printed by the command, or kept as a job's outcome.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use serde_json::{Map, Value};

use super::metered::{self, Out};
use super::outcome::{Answer, Body, Listed, Outcome};
use super::value::Output;
use crate::{Budget, Error};

/// What one number of a long list takes, in an array or in JSON.
const BYTES_PER_NUMBER: u64 = 8;

/// One kind of question, with its options read.
pub(crate) trait Request: Send + Sync {
    /// Works under `budget`, and gives `reply` its files, then its further keys, then its answer.
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error>;
}

/// The command's standard output and standard error.
pub(crate) trait Terminal: Write {
    /// The work is over, so any progress line goes.
    fn settle(&mut self);
    /// Says something that is no part of the output.
    fn aside(&mut self, words: &dyn Display);
}

/// The command's side of a reply.
pub(crate) struct Printer<'a> {
    pub(crate) terminal: &'a mut dyn Terminal,
    pub(crate) json: bool,
    /// Whether a file goes to standard output, so that nothing else may.
    pub(crate) taken: bool,
}

pub(crate) struct Reply<'a> {
    budget: &'a Budget,
    printer: Option<Printer<'a>>,
    extras: Map<String, Value>,
    pub(crate) outcome: Option<Outcome>,
    /// False once a claim is found false, which gives the command status 1.
    pub(crate) holds: bool,
}

impl<'a> Reply<'a> {
    pub(crate) fn new(budget: &'a Budget, printer: Option<Printer<'a>>) -> Self {
        Self {
            budget,
            printer,
            extras: Map::new(),
            outcome: None,
            holds: true,
        }
    }

    /// Whether the answer is kept in memory, for a job.
    pub(crate) fn is_held(&self) -> bool {
        self.printer.is_none()
    }

    /// Whether the answer is printed in words.
    pub(crate) fn is_in_words(&self) -> bool {
        let printer = self.printer.as_ref();
        printer.is_some_and(|printer| !printer.json && !printer.taken)
    }

    /// Refuses, for a job, a list of `numbers` that its caller could not hold.
    pub(crate) fn admit(&self, numbers: u64) -> Result<(), Error> {
        let needed = numbers.saturating_mul(BYTES_PER_NUMBER * u64::from(self.is_held()));
        self.budget.start(None).afford("holding the answer", needed)
    }

    /// Prints to the command's standard output, whatever its form. A job has none.
    pub(crate) fn stream(
        &mut self,
        mut contents: impl FnMut(&mut Out) -> io::Result<()>,
    ) -> Result<(), Error> {
        if let Some(printer) = &mut self.printer {
            let meter = self.budget.start(None);
            metered::timed(printer.terminal, true, &meter, &mut contents)?;
        }
        Ok(())
    }

    /// Prints only if the answer [is in words](Self::is_in_words).
    pub(crate) fn say(
        &mut self,
        contents: impl FnMut(&mut Out) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.settle();
        match self.is_in_words() {
            true => self.stream(contents),
            false => Ok(()),
        }
    }

    /// Tells the command's user something on standard error.
    pub(crate) fn aside(&mut self, words: &dyn Display) {
        if let Some(printer) = &mut self.printer {
            printer.terminal.aside(words);
        }
    }

    /// Writes `contents` to `output`, if that was asked for.
    pub(crate) fn file(
        &mut self,
        output: Option<&Output>,
        mut contents: impl FnMut(&mut Out) -> io::Result<()>,
    ) -> Result<(), Error> {
        let meter = self.budget.start(None);
        match output {
            None => Ok(()),
            Some(Output::Key(key)) => {
                metered::held(&meter, &mut contents).map(|text| self.add(key, text))
            }
            Some(Output::Screen) => {
                self.settle();
                self.stream(contents)
            }
            Some(Output::File(file)) => {
                file.write(|out| metered::timed(out, file.is_stream(), &meter, &mut contents))
            }
        }
    }

    /// Adds a key to the answer's JSON.
    pub(crate) fn add(&mut self, key: &str, value: impl Into<Value>) {
        self.extras.insert(key.to_owned(), value.into());
    }

    pub(crate) fn answer(&mut self, answer: &dyn Answer) -> Result<(), Error> {
        self.answer_as(answer, answer)
    }

    /// The same, in other words than the answer's own.
    pub(crate) fn answer_as(
        &mut self,
        answer: &dyn Answer,
        words: &dyn Display,
    ) -> Result<(), Error> {
        let meter = self.budget.start(None);
        match &self.printer {
            Some(Printer { json: false, .. }) => self.say(|out| writeln!(out, "{words}")),
            Some(_) if self.extras.is_empty() => {
                self.settle();
                self.stream(|out| answer.write_json(out).and_then(|()| writeln!(out)))
            }
            _ => self.conclude(Body::Short {
                words: metered::held(&meter, &mut |out| write!(out, "{words}"))?,
                json: metered::held(&meter, &mut |out| answer.write_json(out))?,
            }),
        }
    }

    /// An answer with a long list, which is in its JSON but not in its words.
    pub(crate) fn listed(&mut self, answer: Arc<dyn Listed>) -> Result<(), Error> {
        self.admit(answer.list().1)?;
        match &self.printer {
            Some(Printer { json: false, .. }) => self.say(|out| writeln!(out, "{answer}")),
            _ => self.conclude(Body::Listed(answer)),
        }
    }

    fn conclude(&mut self, body: Body) -> Result<(), Error> {
        let extras = std::mem::take(&mut self.extras);
        let outcome = Outcome { body, extras };
        self.settle();
        self.stream(|out| outcome.write(false, out).and_then(|()| writeln!(out)))?;
        self.outcome = Some(outcome);
        Ok(())
    }

    fn settle(&mut self) {
        if let Some(printer) = &mut self.printer {
            printer.terminal.settle();
        }
    }
}
