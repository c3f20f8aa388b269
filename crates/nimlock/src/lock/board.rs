//! A small lock in full: which try is the first to open each combination.

use std::fmt;

use serde::Serialize;

use super::list::given::TryList;
use super::options::Puzzle;
use super::{Lock, known};
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::json::SCHEMA;
use crate::wording::{counted, grouped};
use crate::{Budget, Error};

const MOST_COMBINATIONS: u32 = 10_000;
const MOST_TRIES: usize = 2000;

pub(crate) const KIND: Kind = Kind::job::<Placed>("board");

options! {
    /// A lock and some tries.
    pub(crate) struct Placed {
        puzzle: Puzzle = group(),
        /// The tries so far
        tries: Option<TryList> = value("TRIES"),
    }
}

impl Placed {
    pub(super) fn tries(&self, budget: &Budget) -> Result<Vec<Vec<u32>>, Error> {
        let read = |list: &TryList| list.within(&self.puzzle.lock, None, &budget.start(None));
        self.tries.as_ref().map_or(Ok(Vec::new()), read)
    }
}

impl Request for Placed {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        reply.answer(&Board::new(&self.puzzle.lock, &self.tries(budget)?)?)
    }
}

#[derive(Serialize)]
pub(crate) struct Board {
    schema: u32,
    /// For each combination, with the last ring counting fastest, the index of that try.
    opened_by: Vec<Option<usize>>,
    /// The combinations that stay shut after 0, 1, 2 and so on of the tries.
    left: Vec<usize>,
}

impl Board {
    pub(crate) fn new(lock: &Lock, tries: &[Vec<u32>]) -> Result<Self, Error> {
        let count = u32::try_from(lock.combinations()).ok();
        let count = count.filter(|&count| count <= MOST_COMBINATIONS && tries.len() <= MOST_TRIES).ok_or_else(|| {
            let (combinations, tries) = (grouped(MOST_COMBINATIONS), grouped(MOST_TRIES));
            Error::limit(format_args!("a board has at most {combinations} combinations and {tries} tries; choose a smaller lock"))
        })? as usize;
        lock.fitting(tries)?;
        let grid = known::anything(lock)?;
        // A ring of one symbol always matches, and a small lock can have very many.
        let rings = (0..lock.rings().len()).filter(|&ring| lock.rings()[ring] > 1);
        let rings: Vec<usize> = rings.collect();
        let opener = |number| {
            let secret = grid.word(number);
            let wrong =
                |attempt: &[u32]| rings.iter().filter(|&&r| attempt[r] != secret[r]).count();
            (tries.iter()).position(|attempt| wrong(attempt) <= lock.wrong())
        };
        let opened_by: Vec<_> = (0..count).map(opener).collect();
        let mut opened = vec![0; tries.len()];
        opened_by
            .iter()
            .flatten()
            .for_each(|&index| opened[index] += 1);
        let mut left = vec![count];
        opened
            .iter()
            .for_each(|opened| left.push(left[left.len() - 1] - opened));
        Ok(Self {
            schema: SCHEMA,
            opened_by,
            left,
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let left = self.left[self.left.len() - 1];
        write!(
            f,
            "{} shut.",
            counted(left, "combination stays", "combinations stay")
        )
    }
}
