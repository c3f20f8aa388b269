//! What solving a position finds.

use num_bigint::BigUint;

use crate::play::moves::Move;

/// How a position was decided. Each method is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// By the Nim-sum of the heaps' Grundy values, with the ending of misère Nim where it is proved.
    Values,
    /// By the theorem for one joint game.
    Formula,
    /// By a verified misère quotient.
    Quotient {
        /// The number of its elements.
        order: usize,
        /// Whether it holds for heaps of every size.
        complete: bool,
    },
    /// By working through the positions that play can reach.
    Search,
}

/// What perfect play brings the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A win.
    Win,
    /// A loss.
    Loss,
    /// Play for ever, which this move keeps up.
    Draw(Move),
}

impl Outcome {
    pub(super) fn of(first_wins: bool) -> Self {
        if first_wins { Self::Win } else { Self::Loss }
    }
}

/// Who wins a position, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// What the player to move gets.
    pub outcome: Outcome,
    /// The normal-play Grundy value, where it is known and finite.
    pub value: Option<BigUint>,
    /// Winning moves. Given room, there is one whenever the player to move wins and can move,
    /// unless it is too long to write. Where play can go round in circles, the first gets nearer
    /// to the end.
    pub moves: Vec<Move>,
    /// Whether `moves` is known to hold them all.
    pub all_moves: bool,
    /// The proof.
    pub method: Method,
}

impl Solution {
    /// Whether the player to move wins.
    pub fn first_wins(&self) -> bool {
        self.outcome == Outcome::Win
    }

    /// Whether the player to move loses, which a draw is not.
    pub fn first_loses(&self) -> bool {
        self.outcome == Outcome::Loss
    }
}
