//! `count`: how many positions lose.

use num_bigint::BigUint;

use crate::ask::kind::Kind;
use crate::ask::maybe::Maybe;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::game::{CountJob, Rules};
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Count>(
    "count",
    "Count the positions of a game that lose for the player to move (P-positions)",
    "\
Examples:
  nimlock count nim --piles 3 --max 7                        42 of the 343
  nimlock count kayles --piles 5 --max 1e18 --unordered      by its proved period
  nimlock count nim --piles 1e6 --max 1e18 --modulo 1000000007",
);

options! {
    struct Count {
        /// The game, such as nim, kayles or take:1,3,4
        rules: Rules = positional("RULES"),
        /// The number of heaps
        piles: u64 = value("K"),
        /// The smallest heap
        min: BigUint = value("N").default("1"),
        /// The largest heap
        max: BigUint = value("N"),
        /// Count the orders of the same heaps as one position
        unordered: bool = switch(),
        /// Give the count modulo M
        modulo: Option<BigUint> = value("M"),
        /// Whoever takes last loses
        misere: bool = switch(),
    }
}

impl Request for Count {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let job = CountJob::new(self.rules.clone(), self.piles, self.max.clone())
            .min(self.min.clone())
            .unordered(self.unordered)
            .misere(self.misere)
            .maybe(self.modulo.clone(), CountJob::modulo);
        reply.answer(&job.run(budget)?)
    }
}
