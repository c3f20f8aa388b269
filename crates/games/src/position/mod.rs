//! Positions: who wins, and by which moves.
//!
//! A [`Position`] is a list of heaps, each under a [`Rule`]. [`Solver`] picks the method.

mod assumed;
mod heaps;
mod joint_values;
mod legal;
mod lone_misere;
mod loopy;
mod misere_sum;
pub mod nimber;
mod pairs;
mod parts;
mod placed;
mod reach;
mod rule;
mod shortcut;
mod solution;
mod solver;
mod sum;
#[cfg(test)]
mod tests;
mod typed;
mod typed_values;
pub(crate) mod values;

pub use assumed::{Assumption, Assumptions};
pub use heaps::{Malformed, Position};
pub use pairs::{losing_pairs, two_heap_values};
pub use placed::Placed;
pub use rule::Rule;
pub use solution::{Method, Outcome, Solution};
pub use solver::Solver;

pub use crate::play::big::brief;
pub use crate::play::ending::Ending;
pub use crate::play::moves::{Change, Move};
pub use crate::play::search;
pub use crate::typed::Unsolved;
