//! `quotient`: a game's misère quotient.

use crate::ask::kind::Kind;
use crate::ask::maybe::Maybe;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::game::Rules;
use crate::quotient::QuotientJob;
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Quotient>(
    "quotient",
    "Find a game's misère quotient, which decides its sums when the last move loses",
    "\
Examples:
  nimlock quotient kayles              40 elements, proved for all heaps
  nimlock quotient grundy --heaps 28   a partial quotient",
);

options! {
    struct Quotient {
        /// The game, such as 0.77 or grundy
        rules: Rules = positional("RULES"),
        /// Go up to this heap [default: until it is proved for all heaps, or 10 seconds]
        heaps: Option<u64> = value("N"),
    }
}

impl Request for Quotient {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let job = QuotientJob::new(self.rules.clone()).maybe(self.heaps, QuotientJob::largest_heap);
        reply.answer(&job.run(budget)?)
    }
}
