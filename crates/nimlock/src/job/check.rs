//! `check`: whether a list, a pool's rows or a certificate does what is claimed.

use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::lock::CheckJob;
use crate::pool::audit::Audit;
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Check>(
    "check",
    "Verify a list of tries, the rows of a pool, or a certificate",
    "\
Examples:
  nimlock check tries.txt                         a list that nimlock wrote, or a plain one
  nimlock check code.csv --rings 4^6 --wrong 2    say which lock it is for
  nimlock check G.txt --generator --rings 3^13    a linear code, as GAP, Sage or Magma prints it
  nimlock check proof.json                        a certificate of a lower bound
  nimlock check rows.txt --coupon \"1X2 1X 1\"      what the rows of a football pool guarantee

Exit status: 0 the claim holds, 1 it is false, 2 bad input or past a limit.",
);

options! {
    struct Check {
        job: CheckJob = group(),
        pool: Audit = group().under("Pools"),
    }
}

impl Request for Check {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let CheckJob {
            text, allowance, ..
        } = &self.job;
        if self.pool.is_asked(text, self.job.is_of_lock())? {
            return self.pool.answer(text, allowance, budget, reply);
        }
        let answer = self.job.run(budget)?;
        reply.holds = answer.holds();
        reply.answer(&answer)
    }
}
