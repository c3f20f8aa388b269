//! Games that the user types, such as `{a,b} -> {a, b-k*a} for k in 1..b if a > 0`.
//!
//! A position is a sum of [`Part`]s, and a rule says what one part may become.
//!
//! - `source` and `parse` read the text, and `syntax` defines what it means.
//! - `draft` turns each rule into loops and inequalities on `terms`, and has `prove` find its shape.
//!   `plan` compiles it for the `machine`, and `batch` for many parts at once, in `lanes`.
//! - [`Values`] solves parts. It begins with a `search` over a hash map, which always works. Where
//!   that finds the positions to fill a box, a `table` of values or a bit for each of the `losses`
//!   takes over, and leaves to the search whatever it cannot tell.
//!   A table has quicker ways with `short` lists of moves, and with games that have a `memory`.
//! - Rules that go round in circles are `unfolded` into a graph.

mod batch;
mod draft;
mod game;
mod goal;
mod lanes;
mod layout;
mod losses;
mod machine;
mod memory;
mod numbers;
mod operator;
mod parse;
mod part;
mod plan;
mod prove;
mod search;
mod sets;
mod short;
mod source;
mod survey;
mod syntax;
mod table;
mod terms;
#[cfg(test)]
pub(crate) mod tests;
mod unfolded;
mod values;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use nimlock_limits::{Exceeded, Limits};

pub use game::Game;
pub use goal::Goal;
pub use part::{Kind, MOST_NUMBERS, Part};
pub use survey::survey;
pub use values::Values;

pub(crate) use unfolded::Unfolded;

/// Why a question about a game has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unsolved {
    /// The limits ran out.
    Exceeded(Exceeded),
    /// They ran out, and play had reached this number, far above those that it started from.
    Growing(Exceeded, i64),
    /// The rules are undefined at a position that play can reach. The message gives the cure.
    Undefined(String),
}

impl From<Exceeded> for Unsolved {
    fn from(cause: Exceeded) -> Self {
        Self::Exceeded(cause)
    }
}

impl Unsolved {
    /// Runs `work` in the memory that is left beside `held` bytes.
    pub fn beside<T>(
        limits: &Limits,
        held: u64,
        work: impl FnOnce(&Limits) -> Result<T, Self>,
    ) -> Result<T, Self> {
        let mut other = None;
        let result = limits.beside(held, |limits| {
            work(limits).map_err(|cause| match other.insert(cause) {
                Self::Exceeded(cause) | Self::Growing(cause, _) => *cause,
                Self::Undefined(_) => Exceeded::Stopped,
            })
        });
        result.map_err(|cause| match other {
            Some(Self::Growing(_, largest)) => Self::Growing(cause, largest),
            Some(fault @ Self::Undefined(_)) => fault,
            _ => cause.into(),
        })
    }

    /// The refusal of a value that is infinite.
    pub(crate) fn endless(game: &Game, part: &Part) -> Self {
        Self::Undefined(format!(
            "play from {} can go round for ever, so it has no finite value; ask who wins it instead",
            game.write(part)
        ))
    }

    pub(crate) fn lacks_memory(&self) -> bool {
        matches!(
            self,
            Self::Exceeded(Exceeded::Memory { .. }) | Self::Growing(Exceeded::Memory { .. }, _)
        )
    }

    /// The same, for work that began with numbers up to `start` and met some up to `largest`.
    fn noting_growth(self, start: i64, largest: i64) -> Self {
        match self {
            Self::Exceeded(cause) if largest / 2 > start.saturating_add(100) => {
                Self::Growing(cause, largest)
            }
            other => other,
        }
    }
}

/// Why a walk through some options ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Halt {
    /// The visitor has seen enough.
    Enough,
    Undefined,
    Exceeded(Exceeded),
}

impl From<Exceeded> for Halt {
    fn from(cause: Exceeded) -> Self {
        Self::Exceeded(cause)
    }
}

/// Runs `work` within `limits`, and for at most `ticks` stints of a millisecond or so.
///
/// Counted work, unlike time, ends at the same place on every machine.
pub(crate) fn for_a_while<T>(ticks: u64, limits: &Limits, work: impl FnOnce(&Limits) -> T) -> T {
    let spent = AtomicU64::new(0);
    let keep_going = |done| spent.fetch_add(1, Relaxed) < ticks && (limits.keep_going)(done);
    work(&limits.lasting(&keep_going))
}
