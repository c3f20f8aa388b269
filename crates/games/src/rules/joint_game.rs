//! Games whose heaps make one whole.
//!
//! A [`JointGame`] says what its positions and moves are, which is enough to search it. It may also
//! offer [`Shortcuts`], each a small trait of its own. They are tested against the moves.

use std::ops::ControlFlow::{self, Continue};
use std::ops::RangeInclusive;
use std::sync::Arc;

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;

use super::words::{Words, identified};
use crate::play::big::word;
use crate::play::ending::Ending;
use crate::play::listing::Listing;
use crate::play::moves::Visit;

/// A game, such as Wythoff's, that is no sum of its heaps.
pub trait JointGame: Words {
    /// Says why `heaps` are no position of the game, if they are none.
    fn check(&self, _heaps: &[BigUint]) -> Result<(), String> {
        Ok(())
    }

    /// What the order of the heaps means.
    fn order(&self) -> Order;

    /// The position in machine words: the heaps, and then whatever else decides the moves.
    fn state(&self, heaps: &[BigUint]) -> Vec<u64> {
        heaps.iter().map(word).collect()
    }

    /// Visits the state that each move leaves. This is the definition of the game.
    fn options(&self, state: &[u64], visit: Visit<u64>) -> ControlFlow<()>;

    /// Spells a state so that equal games are equal.
    fn normalise(&self, state: &mut [u64]) {
        if self.order() == Order::Free {
            state.sort_unstable();
        }
    }

    /// Whether one move turns `heaps` into `left`, which differs from it.
    fn allows(&self, heaps: &[BigUint], left: &[BigUint]) -> bool;

    /// The rules once the previous player has taken `last`, if they depend on that.
    fn after_taking(&self, _last: &BigUint) -> Option<Arc<dyn JointGame>> {
        None
    }

    /// Makes the changes to other heaps that follow when `taken` objects have left heap `at`.
    fn follow_take(&self, _heaps: &mut [BigUint], _at: usize, _taken: &BigUint) {}

    /// What spares the search.
    fn shortcuts(&self) -> Shortcuts<'_> {
        Shortcuts::default()
    }
}

identified!(dyn JointGame);

/// What is known of a game beyond its moves.
#[derive(Clone, Copy, Default)]
pub struct Shortcuts<'a> {
    /// Who wins the game by itself.
    pub theorem: Option<&'a dyn Theorem>,
    /// Its Grundy value in closed form, which sums need.
    pub formula: Option<&'a dyn JointFormula>,
    /// Its Grundy values by a method faster than search.
    pub tables: Option<&'a dyn Tables>,
}

/// Who wins a game by itself, and how.
pub trait Theorem {
    /// Whether the player to move wins, if the theorem covers the position.
    fn first_wins(&self, _: &[BigUint], _: Ending, _: &Limits) -> Result<Option<bool>, Exceeded>;

    /// Lists the winning moves of a position that it calls won.
    fn list(&self, _: &[BigUint], _: Ending, listing: &mut Listing) -> ControlFlow<()>;

    /// The theorem at work on a position that it decides.
    fn explain(&self, _: &[BigUint], _: Ending, _: &Limits) -> Result<Explanation, Exceeded>;

    /// What it says of the lost positions of `piles` heaps with these `sizes`.
    fn losing(&self, _piles: u64, _sizes: &RangeInclusive<u128>, _: Ending) -> Option<Losing> {
        None
    }
}

/// Grundy values in closed form.
pub trait JointFormula {
    /// The value, if the formula covers the position.
    fn value(&self, heaps: &[BigUint]) -> Option<BigUint>;

    /// Lists the moves that change the value by the Nim-sum with `flips`, if it can without trying
    /// each. `indices` are those of the heaps in their position.
    fn list_flipping(
        &self,
        _heaps: &[BigUint],
        _indices: &[usize],
        _flips: &BigUint,
        _: &mut Listing,
    ) -> Option<ControlFlow<()>> {
        None
    }
}

/// A game's own way to many Grundy values.
pub trait Tables {
    /// The values of `state` and of all that play can reach from it, if it has a method for this
    /// ending. Under misère play a state with no move has value 1.
    fn table(&self, state: &[u64], _: Ending, _: &Limits) -> Option<TableResult>;

    /// Whether the table for `state` takes no more than some milliseconds.
    fn is_small(&self, state: &[u64]) -> bool;
}

impl dyn JointGame {
    /// The Grundy value by formula.
    pub fn formula(&self, heaps: &[BigUint]) -> Option<BigUint> {
        self.shortcuts().formula?.value(heaps)
    }

    /// Whether the value of `state` takes no more than some milliseconds to find.
    pub fn is_small(&self, state: &[u64]) -> bool {
        const MOST_SEARCHED: u64 = 1000;
        let count = |count: u64, size: &u64| count.checked_mul(size.checked_add(1)?);
        match self.shortcuts().tables {
            Some(tables) => tables.is_small(state),
            None => (state.iter().try_fold(1, count)).is_some_and(|count| count <= MOST_SEARCHED),
        }
    }
}

/// What the order of a game's heaps means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Nothing: every order gives the same game.
    Free,
    /// Each heap has a part of its own.
    Fixed,
    /// The heaps never grow from one to the next.
    Descending,
}

/// A table of Grundy values.
pub trait StateValues {
    /// The value of `state`, if the table reaches it.
    fn value(&self, state: &[u64]) -> Option<u32>;

    /// The memory that the table holds.
    fn bytes(&self) -> u64;
}

pub type TableResult = Result<Box<dyn StateValues>, Exceeded>;

/// The lost positions of a game, for counting.
pub enum Losing {
    /// They are these many, with the heaps in order and without.
    Counted { ordered: u128, unordered: u128 },
    /// Among `counted` of the heaps, the 1s of each binary column are a multiple of `modulus`.
    /// Under misère play, when none of those is above 1, they are one more than a multiple.
    Columns { counted: u64, modulus: u64 },
}

/// Why a position is won or lost.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// One paragraph.
    pub text: String,
    /// The heaps to lay out in binary below it.
    pub columns: Option<Columns>,
}

/// Which heaps are written in binary, and how their columns are judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    /// All, with the 1s counted modulo this.
    Modulo(u64),
    /// Every second one, as heaps of Nim that go by this noun.
    EverySecond(&'static str),
}

/// Visits every way to lower from 1 to `reach` of the sizes, counting down like an odometer.
pub(super) fn for_each_lowering(sizes: &[u64], reach: u64, visit: Visit<u64>) -> ControlFlow<()> {
    let (mut next, mut lowered, mut at) = (sizes.to_vec(), 0, 0);
    while at < sizes.len() {
        let was_lowered = u64::from(next[at] < sizes[at]);
        lowered -= was_lowered;
        if next[at] > 0 && lowered < reach {
            next[at] -= 1;
            (lowered, at) = (lowered + 1, 0);
            visit(&next)?;
        } else {
            next[at] = sizes[at];
            at += 1;
        }
    }
    Continue(())
}
