//! `bounds`: how short a list can be.

use std::io::Write;

use super::answer::{BoundsAnswer, at_once};
use super::programs;
use super::search::BoundRaiser;
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::{Output, Text};
use crate::budget::Meter;
use crate::lock::options::Puzzle;
use crate::lock::{Lock, PublishedTable};
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Bounds>(
    "bounds",
    "Say how short a list can be, without searching for one",
    "\
Examples:
  nimlock bounds 5^4                                    what is known, at once
  nimlock bounds 2^9 --time 60 --certificate low.json   look for a better proof, and keep it
  nimlock bounds 3^4 --dimacs lock.cnf --tries 8        a question for a SAT solver",
);

options! {
    /// Asks how short a list can be proved to be, and how short a one nimlock can produce.
    #[derive(Clone, Debug)]
    #[must_use]
    pub struct BoundsJob(puzzle: Puzzle = group(),) {
        /// Set the bounds in this table beside the answer, in place of those that nimlock ships
        pub published: Option<Text> as &str = value("FILE"),
    }

    struct Bounds {
        job: BoundsJob = group(),
        /// Write the proof of the lower bound
        certificate: Option<Output> = value("FILE"),
        /// Write clauses that can be met exactly if --tries tries will do
        dimacs: Option<Output> = value("FILE"),
        /// The tries that --dimacs asks about [default: one fewer than the best list]
        tries: Option<u32> = value("N").needs("dimacs"),
        /// Write the integer program for the fewest tries
        lp: Option<Output> = value("FILE"),
        /// Write the semidefinite program, in the sparse format of SDPA
        sdpa: Option<Output> = value("FILE"),
    }
}

impl BoundsJob {
    /// The job for `lock`.
    pub fn new(lock: Lock) -> Self {
        Self::of(lock.into())
    }

    /// Answers at once from formulas, constructions and stored proofs.
    ///
    /// If `budget` names a time, it then looks for better proofs for up to that long: it plays the game,
    /// solves a semidefinite program, and goes through cases. For that it also runs the SAT solver
    /// `cadical`, if that is installed, and checks what it says.
    pub fn run(&self, budget: &Budget) -> Result<BoundsAnswer, Error> {
        let (lock, meter) = (&self.puzzle.lock, &budget.start(None));
        let table = PublishedTable::given_or_shipped(self.published.as_ref(), Some(lock), budget)?;
        let bracket = at_once(lock, meter)?;
        let mut search = BoundRaiser {
            bracket,
            notes: Vec::new(),
            meter,
        };
        if meter.time().is_some() {
            search.run()?;
        }
        let BoundRaiser { bracket, notes, .. } = search;
        let published = table.beside(lock, bracket.lower(), bracket.upper());
        Ok(BoundsAnswer {
            bracket,
            notes,
            published,
        })
    }
}

impl Bounds {
    /// Writes the files for outside solvers.
    fn export(&self, lock: &Lock, meter: &Meter, reply: &mut Reply) -> Result<(), Error> {
        if self.dimacs.is_some() {
            let best = at_once(lock, meter)?;
            let one_fewer = (best.upper() - 1u8).try_into().unwrap_or(u32::MAX);
            let formula = programs::formula(lock, self.tries.unwrap_or(one_fewer), meter)?;
            reply.file(self.dimacs.as_ref(), |out| {
                programs::write_dimacs(&formula, out)
            })?;
        }
        if self.lp.is_some() {
            let formula = programs::formula(lock, 0, meter)?;
            reply.file(self.lp.as_ref(), |out| programs::write_lp(&formula, out))?;
        }
        match &self.sdpa {
            None => Ok(()),
            #[cfg(feature = "sdp")]
            Some(output) => {
                use super::sdpa;
                let program = sdpa::program(lock, meter)?;
                reply.file(Some(output), |out| sdpa::write(&program, out))
            }
            #[cfg(not(feature = "sdp"))]
            Some(_) => Err(Error::input(crate::error::message!(
                "this build has no semidefinite solver; leave out ",
                --sdpa,
                ", or build with the feature `sdp`"
            ))),
        }
    }
}

impl Request for Bounds {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        self.export(&self.job.puzzle.lock, &budget.start(None), reply)?;
        let answer = self.job.run(budget)?;
        reply.file(self.certificate.as_ref(), |out| {
            out.write_all(answer.certificate().as_bytes())
        })?;
        reply.answer(&answer)
    }
}
