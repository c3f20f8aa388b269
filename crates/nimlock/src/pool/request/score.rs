//! `score`: the rows of a pool in each prize class.

use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::{Text, parsed};
use crate::pool::{Results, ScoreJob};
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Score>(
    "score",
    "Count the rows of a football pool in each prize class, given the result",
    "\
Examples:
  nimlock score rows.txt --result 1X21X21X21X21     the week's winnings
  nimlock score rows.txt --result \"1X2??21X2???1\"   while some matches are not over",
);

parsed! {
    Results: Word = str::parse;
}

options! {
    struct Score {
        /// The rows, or - for standard input
        text: Text = positional("ROWS"),
        /// The sign of each match, with ? for one that is not over: 1X2?1
        result: Results = value("SIGNS"),
        /// Each row is a column of the file [default: by its shape]
        columns: bool = switch(),
    }
}

impl Request for Score {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let job = |text| ScoreJob::new(text, self.result.clone()).columns(self.columns);
        let answer = self.text.read(|text| job(text).run(budget))?;
        reply.add("summary", answer.summary());
        reply.answer(&answer)
    }
}
