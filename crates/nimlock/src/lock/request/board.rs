//! `board` and `picture`: what some tries open, for the page and for notebooks.

use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::lock::Lock;
use crate::lock::board::Board;
use crate::lock::list::given::TryList;
use crate::lock::options::Puzzle;
use crate::lock::picture::Picture;
use crate::{Budget, Error};

pub(crate) const BOARD: Kind = Kind::job::<Placed>("board");
pub(crate) const PICTURE: Kind = Kind::job::<Drawn>("picture");

options! {
    struct Placed {
        puzzle: Puzzle = group(),
        /// The tries so far
        tries: Option<TryList> = value("TRIES"),
    }

    struct Drawn {
        placed: Placed = group(),
        /// The picture's title
        title: String = value("TITLE").default(""),
    }
}

impl Placed {
    fn read(&self, budget: &Budget) -> Result<(Lock, Vec<Vec<u32>>), Error> {
        let lock = self.puzzle.lock()?;
        let meter = budget.start(None);
        let tries = (self.tries.as_ref()).map(|list| list.within(&lock, None, &meter));
        Ok((lock, tries.transpose()?.unwrap_or_default()))
    }
}

impl Request for Placed {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let (lock, tries) = self.read(budget)?;
        reply.answer(&Board::new(&lock, &tries)?)
    }
}

impl Request for Drawn {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let (lock, tries) = self.placed.read(budget)?;
        reply.answer(&Picture::new(&lock, &tries, &self.title)?)
    }
}
