//! `unlock`, as the command and a job ask it.

use std::io::Write;

use super::options::UnlockJob;
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::Output;
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Unlock>(
    "unlock",
    "List what to try on a lock of your own whose code is lost, and how long it will take",
    "\
Examples:
  nimlock unlock suitcase 3 --tried 000-299    the 700 codes that are left
  nimlock unlock bike 4 --near 4721            those most like 4721 first
  nimlock unlock wheels 4 --digits 1,3,3,7     these digits, in every order
  nimlock unlock bike 4 --wrong 1              one wheel is loose
  nimlock unlock dial --tolerance 1 --known \"12 ? ?\"
  nimlock unlock keybox --length 4-6 --checklist list.html
  nimlock unlock keypad --keys 1,4,7           39 presses, from the worn keys",
);

options! {
    struct Unlock {
        job: UnlockJob = group(),
        /// Write a page of HTML to print and tick off
        checklist: Option<Output> = value("FILE"),
    }
}

impl Request for Unlock {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let answer = self.job.run(budget)?;
        reply.file(self.checklist.as_ref(), |out| answer.write_checklist(out))?;
        reply.answer(&answer)?;
        reply.say(|out| match self.checklist.as_ref().and_then(Output::path) {
            Some(path) => writeln!(out, "The list is in {}.", path.display()),
            None => writeln!(out).and_then(|()| answer.write_list(out)),
        })
    }
}
