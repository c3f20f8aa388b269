//! Games in which a move changes one heap.
//!
//! A game must say what its [options](HeapGame::options) are. It may also state some [`Facts`], and
//! name one [`Shortcut`] to its values. All of that is tested against the options.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};

use super::words::{Words, identified};
use crate::play::big::word;
use crate::play::histogram::Histogram;
use crate::play::listing::Listing;
use crate::play::moves::Visit;
use crate::typed::Game;

/// A game that is a sum of single heaps.
pub trait HeapGame: Words {
    /// Visits everything that one move can leave in place of `heap`, once each, small takes first.
    ///
    /// An option is its non-empty heaps in ascending order, so an emptied heap is `&[]`.
    /// This is the definition of the game, which every other method is tested against.
    fn options(&self, heap: u64, visit: Visit<u64>) -> ControlFlow<()>;

    /// What the solver may assume of them.
    fn facts(&self) -> Facts {
        Facts::default()
    }

    /// How the Grundy values are best found.
    fn shortcut(&self) -> Shortcut<'_> {
        Shortcut::None
    }

    /// Whether `pieces`, which ascend and are not empty heaps, are an option of `heap`.
    ///
    /// A game whose heaps may be too large for a table must answer without listing the options.
    fn allows(&self, heap: &BigUint, pieces: &[BigUint]) -> bool {
        let pieces: Vec<u64> = pieces.iter().map(word).collect();
        let seek = &mut |option: &[u64]| match option == pieces {
            true => Break(()),
            false => Continue(()),
        };
        heap.bits() < 64 && self.options(word(heap), seek).is_break()
    }

    /// The first `count` options, where those of the largest machine word do not stand for them.
    fn first_options(&self, _heap: &BigUint, _count: usize) -> Option<Vec<Vec<BigUint>>> {
        None
    }
}

/// What holds for all the moves of a game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    /// Whether a move may leave more than one heap.
    pub splits: bool,
    /// The most that a move takes and the most heaps that it leaves, if both are bounded.
    pub reach: Option<(u64, u64)>,
    /// What becomes of a sum when the last move loses.
    pub misere: Misere,
    /// The memory that the rule holds, if a short notation may stand for much.
    pub bytes: u64,
}

impl Facts {
    /// Those of a subtraction game whose takes have no bound.
    pub(super) const SUBTRACTION: Self = Self {
        splits: false,
        reach: None,
        misere: Misere::Subtraction,
        bytes: 0,
    };
}

/// How a sum of heaps behaves under misère play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Misere {
    /// Nothing is known.
    #[default]
    Wild,
    /// The rule of misère Nim holds for the values. It is enough that a heap of value 0 with a move
    /// can always move to value 1.
    Tame,
    /// A move only ever takes, and may take the same numbers from every heap. Such a game is tame
    /// (Ferguson, "On sums of graph games with last player losing", 1974).
    Subtraction,
    /// The heaps are the places of heads in a row of coins, and are no longer a sum.
    Coins,
    /// The heaps no longer stand for the real game, for this reason.
    Refused(&'static str),
}

/// A quicker way to the values than the least that no option has.
#[derive(Clone, Copy)]
pub enum Shortcut<'a> {
    /// There is none, beyond what the engines for sequences know of a variant of `HeapRule`.
    None,
    /// The value of a heap of any size, at once.
    Formula(&'a dyn Formula),
    /// Those of a subtraction game, whose takes are few enough to try them all.
    Takes(&'a dyn TakeSet),
    /// A table by a method of the game's own.
    Table(&'a dyn Tabulate),
    /// The values of the octal game with these digits, at heaps that are larger by this much.
    Shifted(&'static [u8], u64),
    /// Those of compiled rules.
    Typed(&'a dyn Compiled),
}

/// Grundy values in closed form.
pub trait Formula {
    /// The value of `heap`.
    fn value(&self, heap: &BigUint) -> BigUint;

    /// The same in machine words, if the value fits.
    fn small_value(&self, heap: u64) -> Option<u64> {
        self.value(&heap.into()).try_into().ok()
    }

    /// Lists the moves that meet `aim`.
    fn list(&self, aim: &Aim, listing: &mut Listing) -> ControlFlow<()>;

    /// The values of the heaps below `end`, or their images under a map that keeps Nim-sums and
    /// sends only 0 to 0.
    fn histogram(&self, end: u128) -> Histogram;
}

/// What a subtraction game may take.
pub trait TakeSet {
    /// The takes below `end`, ascending.
    fn below(&self, end: u64) -> Vec<u64>;
}

/// A game's own way to many values.
pub trait Tabulate {
    /// The values of the heaps below `end`.
    fn values(&self, end: u64, limits: &Limits) -> Result<Tabulated, Exceeded>;
}

/// What only typed rules have. No new game need implement it.
pub trait Compiled {
    /// The rules.
    fn game(&self) -> &Game;

    /// Whether the engines for sequences have a method for it, from its takes or from its name.
    fn has_engine(&self) -> bool;

    /// The rules, if a position is best solved by what it can reach.
    fn searched(&self) -> Option<&Arc<Game>>;

    /// Why a heap up to `largest` has no value, if that has been found.
    fn fault(&self, largest: u64) -> Option<String>;

    /// The takes below `end`, if it is a subtraction game.
    fn takes_below(&self, end: u64) -> Option<Vec<u64>>;

    /// The values of the heaps below `end`. From a fault on they are void.
    fn values(&self, end: u64, limits: &Limits) -> Result<Tabulated, Exceeded>;
}

identified!(dyn HeapGame);

/// What a winning move must make of one heap.
pub struct Aim<'a> {
    /// The index of the heap.
    pub(crate) at: usize,
    pub(crate) heap: &'a BigUint,
    /// The value to leave.
    pub(crate) target: &'a BigUint,
    /// Whether the target is that of the misère ending, where no value above 1 is left.
    pub(crate) is_endgame: bool,
}

/// G(n + period) = G(n) + saltus, proved for every n from the preperiod on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The first heap of the periodic part.
    pub preperiod: u64,
    /// The length of the cycle.
    pub period: u64,
    /// What each cycle adds to the values.
    pub saltus: u64,
}

impl Cycle {
    /// The heap that has the same place in the first cycle, and what to add to its value.
    pub fn reduce(self, heap: &BigUint) -> (u64, BigUint) {
        match heap.checked_sub(&self.preperiod.into()) {
            Some(past) => (
                self.preperiod + word(&(&past % self.period)),
                past / self.period * self.saltus,
            ),
            None => (word(heap), BigUint::ZERO),
        }
    }
}

/// The values of heaps from 0 up: all that were asked for, or those up to the end of a cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tabulated {
    /// The value of each heap.
    pub values: Vec<u32>,
    /// What gives the values of all other heaps.
    pub cycle: Option<Cycle>,
}

/// Visits what is left when `take` objects leave `heap`.
pub(super) fn visit_rest(heap: u64, take: u64, visit: Visit<u64>) -> ControlFlow<()> {
    match heap - take {
        0 => visit(&[]),
        rest => visit(&[rest]),
    }
}

/// How many a move takes that leaves `pieces`, if it takes some and does not split.
pub(super) fn plain_take(heap: &BigUint, pieces: &[BigUint]) -> Option<BigUint> {
    let take = heap.checked_sub(&pieces.iter().sum())?;
    (pieces.len() <= 1 && !take.is_zero()).then_some(take)
}

/// Whether `pieces` are all of `heap`, in two.
pub(super) fn is_plain_split(heap: &BigUint, pieces: &[BigUint]) -> bool {
    matches!(pieces, [small, large] if small + large == *heap)
}
