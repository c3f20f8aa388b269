//! `period`: the period of one game, or of each in a family.

use std::io::Write;
use std::slice;

use crate::ask::choice::choices;
use crate::ask::kind::Kind;
use crate::ask::maybe::Maybe;
use crate::ask::option::options;
use crate::ask::outcome::Answer;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::Output;
use crate::sequence::files::periods::write_csv;
use crate::sequence::{PeriodAnswer, PeriodJob, SurveyJob, is_family};
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Period>(
    "period",
    "Prove that a game's Grundy values repeat, or survey a family of games",
    "\
Examples:
  nimlock period kayles              period 12 from heap 71, proved
  nimlock period 0.6 --heaps 1e6     an open problem
  nimlock period 0.3F                arithmetic period 6, with saltus 3
  nimlock period 0.xxx               all 512 three-digit games, on every core
  nimlock period take:x,x,x --max 20 --out sets.csv",
);

choices! {
    #[derive(Clone, Copy, PartialEq)]
    enum Format {
        /// In words
        Text = "text",
        /// A row for each game, under a header
        Csv = "csv",
    }
}

options! {
    struct Period {
        /// The game, or a code or subtraction set with x for each number that is open
        rules: String = positional("RULES"),
        /// Compute at most this many heaps [default: two minutes' worth; in a survey, 50,000]
        heaps: Option<u64> = value("N"),
        /// The largest x of a survey [default for a code: 7; up to 15 for hexadecimal games]
        max: Option<u64> = value("N"),
        /// The form of the periods [default: text, or csv in a file]
        format: Option<Format> = value("FORMAT"),
        /// Write the periods out
        file: Option<Output> = value("FILE").flag("out"),
    }
}

impl Period {
    /// `brief` is said in place of the answer's own words when those go to a file.
    fn report(
        &self,
        answer: &dyn Answer,
        games: &[PeriodAnswer],
        brief: &str,
        reply: &mut Reply,
    ) -> Result<(), Error> {
        let is_csv = self
            .format
            .map_or(self.file.is_some(), |format| format == Format::Csv);
        let usual = (is_csv && reply.is_in_words()).then_some(&Output::Screen);
        let output = self.file.as_ref().or(usual);
        reply.file(output, |out| match is_csv {
            true => write_csv(games, out),
            false => writeln!(out, "{answer}"),
        })?;
        match output {
            None => reply.answer(answer),
            Some(Output::Screen) => Ok(()),
            Some(_) => reply.answer_as(answer, &brief),
        }
    }
}

impl Request for Period {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        if is_family(&self.rules) || self.max.is_some() {
            let job = SurveyJob::new(&self.rules).maybe(self.max, SurveyJob::max);
            let survey = job.maybe(self.heaps, SurveyJob::heaps).run(budget)?;
            return self.report(&survey, survey.games(), &survey.tally(), reply);
        }
        let job = PeriodJob::new(self.rules.parse()?).maybe(self.heaps, PeriodJob::heaps);
        let answer = job.run(budget)?;
        self.report(
            &answer,
            slice::from_ref(&answer),
            &answer.to_string(),
            reply,
        )
    }
}
