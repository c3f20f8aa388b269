//! `hackenbush`: who wins a picture of green edges.

use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::Text;
use crate::game::{Bush, GraphFormat, HackenbushJob};
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Hackenbush>(
    "hackenbush",
    "Say who wins Green Hackenbush, and by which cuts",
    "\
Example:
  printf '0 1\\n1 2\\n1 3\\n' | nimlock hackenbush -     a stalk that forks",
);

options! {
    struct Hackenbush {
        /// One edge a line, as its two ends; node 0 is the ground
        text: Text = positional("FILE"),
        /// How the file lays out its edges [default: as the file shows]
        graph_format: Option<GraphFormat> = value("FORMAT"),
        /// Whoever cuts last loses
        misere: bool = switch(),
    }
}

impl Request for Hackenbush {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let bush = self
            .text
            .read(|text| Bush::read(text, self.graph_format, budget))?;
        reply.answer(&HackenbushJob::new(bush).misere(self.misere).run(budget)?)
    }
}
