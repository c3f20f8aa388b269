//! What a file must say of a game in which a move changes one heap, and what it may add.

use std::ops::ControlFlow::{self, Break, Continue};

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};

use super::words::{Words, identified};
use crate::play::big::word;
use crate::play::histogram::Histogram;
use crate::play::listing::Listing;
use crate::play::moves::Visit;

/// A game that is a sum of single heaps.
pub trait HeapGame: Words {
    /// Visits everything that one move can leave in place of `heap`, once each, small takes first.
    ///
    /// An option is its non-empty heaps in ascending order, so an emptied heap is `&[]`.
    /// This is the definition of the game, which every other method is tested against.
    fn options(&self, heap: u64, visit: Visit<u64>) -> ControlFlow<()>;

    /// Whether a move may leave more than one heap.
    fn splits(&self) -> bool {
        false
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

    /// Whether a move only ever takes, and may take the same numbers from every heap.
    fn is_subtraction(&self) -> bool {
        false
    }

    /// Whether the rule of misère Nim is proved for sums of the values of such games.
    ///
    /// It is enough that a heap of value 0 with a move can always move to value 1. That is so in
    /// every subtraction game (Ferguson, "On sums of graph games with last player losing", 1974).
    fn is_tame(&self) -> bool {
        self.is_subtraction()
    }

    /// Whether the heaps are the places of heads in a row of coins, so that equal ones cancel.
    fn turns_coins(&self) -> bool {
        false
    }

    /// Why the game cannot be played as a misère game, if it cannot.
    fn misere_refusal(&self) -> Option<&'static str> {
        None
    }

    /// The most that a move takes and the most heaps that it leaves, if both are bounded.
    fn reach(&self) -> Option<(u64, u64)> {
        None
    }

    /// The Grundy value of `heap` by formula. A game that has one also gives [`Self::list`].
    fn formula(&self, _heap: &BigUint) -> Option<BigUint> {
        None
    }

    /// The same in machine words, if the value fits.
    fn small_formula(&self, heap: u64) -> Option<u64> {
        self.formula(&heap.into())?.try_into().ok()
    }

    /// Lists the moves that meet `aim`, by the formula.
    fn list(&self, _aim: &Aim, listing: &mut Listing) -> ControlFlow<()> {
        listing.close()
    }

    /// The values of the heaps below `end` by formula, or their images under a map that keeps
    /// Nim-sums and sends only 0 to 0.
    fn histogram(&self, _end: u128) -> Option<Histogram> {
        None
    }

    /// The takes below `end`, if this is a subtraction game that has few enough to try them all.
    fn takes_below(&self, _end: u64) -> Option<Vec<u64>> {
        None
    }

    /// The values of the heaps below `end`, by a method of the game's own.
    fn own_values(&self, _end: u64, _: &Limits) -> Option<Result<Tabulated, Exceeded>> {
        None
    }

    /// The digits of an octal game, and what to add to a heap to find its value there.
    fn shifted_code(&self) -> Option<(&'static [u8], u64)> {
        None
    }

    /// Why the rule is undefined, if that was met at a heap up to `largest`. Whatever was computed
    /// from the options of such a heap is void.
    fn fault(&self, _largest: u64) -> Option<String> {
        None
    }

    /// The memory that the rule holds, if a short notation may stand for much.
    fn bytes(&self) -> u64 {
        0
    }

    /// A move on the heap with this `number`, where the game has words of its own for it.
    fn move_in_words(&self, _number: usize, _heap: &BigUint, _left: &[BigUint]) -> Option<String> {
        None
    }

    /// What a player leaves of `heap` by typing `number`, where that is not a number to take.
    fn typed(&self, _heap: &BigUint, _number: &BigUint) -> Option<Result<Vec<BigUint>, String>> {
        None
    }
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
