//! `analyse`: the covering radius and the other measures of a list or a linear code.

use crate::ask::kind::Kind;
use crate::ask::maybe::Maybe;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::Text;
use crate::lock::AnalyseJob;
use crate::lock::list::given::{Written, written_job};
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Analyse>(
    "analyse",
    "Measure a code: its covering radius, minimum distance and spare tries",
    "\
Examples:
  nimlock analyse tries.txt                          any list that `check` reads
  nimlock analyse G.txt --generator --rings 4^6      a linear code over GF(4)
  nimlock analyse H.txt --parity-check --rings 2^90  judged in its syndromes
  nimlock analyse tries.txt --wrong 2                the tries that two wrong could do without",
);

options! {
    struct Analyse {
        /// The list or matrix, or - for standard input
        text: Text = positional("FILE"),
        written: Written = group(),
        /// Find the spare tries with this many rings to match
        r#match: Option<usize> = value("M"),
        /// Find the spare tries with this many wrong [default: from the file, or the covering radius]
        wrong: Option<usize> = value("R").conflicts(&["match"]),
    }
}

impl Request for Analyse {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let answer = self.text.read(|text| {
            written_job!(AnalyseJob, text, self.written)
                .maybe(self.wrong, AnalyseJob::wrong)
                .maybe(self.r#match, AnalyseJob::matching)
                .run(budget)
        })?;
        reply.answer(&answer)
    }
}
