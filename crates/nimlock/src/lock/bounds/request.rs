//! `bounds`: how short a list can be.

use std::io::Write;

use nimlock_covers::Planner;
use nimlock_covers::atlas::Atlas;

use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::{Output, Text};
use crate::budget::Meter;
use crate::lock::bounds::programs;
use crate::lock::options::Puzzle;
use crate::lock::{BoundsJob, Lock, PublishedTable, bounds};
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
    struct Bounds {
        puzzle: Puzzle = group(),
        /// Set the figures of your own table of bounds beside nimlock's
        published: Option<Text> = value("FILE"),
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

impl Bounds {
    /// Writes the files for outside solvers.
    fn export(&self, lock: &Lock, meter: &Meter, reply: &mut Reply) -> Result<(), Error> {
        if self.dimacs.is_some() {
            let best = bounds::answer::at_once(lock, &mut Planner::new(Atlas::embedded()), meter)?;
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
                use crate::lock::bounds::sdpa;
                let program = sdpa::program(lock, meter)?;
                reply.file(Some(output), |out| sdpa::write(&program, out))
            }
            #[cfg(not(feature = "sdp"))]
            Some(_) => Err(Error::input(
                "this build has no semidefinite solver; leave out --sdpa, or build with the feature `sdp`",
            )),
        }
    }
}

impl Request for Bounds {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let lock = self.puzzle.lock.clone();
        let read = |file: &Text| file.read(|text| PublishedTable::read(text, budget));
        let published = self.published.as_ref().map(read).transpose()?;
        self.export(&lock, &budget.start(None), reply)?;
        let answer = BoundsJob::new(lock.clone()).run(budget)?;
        reply.file(self.certificate.as_ref(), |out| {
            out.write_all(answer.certificate().as_bytes())
        })?;
        let Some(published) = published else {
            return reply.answer(&answer);
        };
        let beside = published.beside(&lock, answer.lower(), answer.upper());
        for (key, figure) in serde_json::json!(beside).as_object().into_iter().flatten() {
            reply.add(key, figure.clone());
        }
        reply.answer_as(&answer, &format_args!("{answer}\n{beside}"))
    }
}
