//! `search`: one unit of a hunt.

use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::lock::Lock;
use crate::lock::list::given::TryList;
use crate::lock::options::Puzzle;
use crate::lock::unit::SearchUnit;
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::job::<Unit>("search");

options! {
    struct Unit {
        puzzle: Puzzle = group(),
        /// Seed the random choices
        seed: u64 = value("N").default("1"),
        /// Search for this much counted work
        steps: u64 = value("N"),
        /// The size to beat, which tells the search how large a matrix to try
        beat: Option<u64> = value("N"),
        /// Start from these tries, whose rings are in falling order
        from: Option<TryList> = value("FILE"),
        /// Give a cover only if it is smaller than this
        below: Option<u64> = value("N"),
    }
}

impl Request for Unit {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let lock = self.puzzle.lock()?;
        let standard = Lock(lock.0.standard());
        let unit = SearchUnit {
            start: self
                .from
                .as_ref()
                .map(|tries| tries.within(&standard, None, &budget.start(None)))
                .transpose()?,
            lock,
            target: 0,
            beat: self.beat,
            seed: self.seed,
            steps: Some(self.steps),
            below: self.below,
        };
        reply.answer(&unit.run(budget)?)
    }
}
