//! `check`: whether a list, a pool's rows or a certificate does what is claimed.

use crate::ask::kind::Kind;
use crate::ask::maybe::Maybe;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::Text;
use crate::lock::CheckJob;
use crate::lock::list::given::{Written, written_job};
use crate::lock::options::Allowance;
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
        /// The list, matrix or certificate, or - for standard input
        text: Text = positional("FILE"),
        written: Written = group(),
        allowance: Allowance = group(),
        /// A ring matches within T steps, wrapping round [default: from the file]
        tolerance: Option<u32> = value("T"),
        /// Test only the secrets that fit this, ring by ring: "3 ? 1,4-6"
        known: Option<String> = value("ENTRIES"),
        pool: Audit = group().under("Pools"),
    }
}

impl Request for Check {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let narrowed = self.tolerance.is_some() || self.known.is_some();
        if self
            .pool
            .is_asked(&self.text, narrowed || self.written.is_given())?
        {
            return self.pool.answer(&self.text, &self.allowance, budget, reply);
        }
        let answer = self.text.read(|text| {
            written_job!(CheckJob, text, self.written)
                .maybe(self.allowance.wrong, CheckJob::wrong)
                .maybe(self.allowance.r#match, CheckJob::matching)
                .maybe(self.tolerance, CheckJob::tolerance)
                .maybe(self.known.clone(), CheckJob::known)
                .run(budget)
        })?;
        reply.holds = answer.holds();
        reply.answer(&answer)
    }
}
