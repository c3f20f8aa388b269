//! Claims about some of a lock's secrets: worn dials, what is remembered, tries that have failed,
//! the outcomes of a football pool, and lists that are too short to open them all.
//!
//! [`Secrets`] is the question. A [`CheckedList`] has been tested against each of those secrets, a
//! [`ListBound`] is proved for them, and a [`BoundedList`] is a pair that speak of the same ones.
//! Their fields are private, so every count in them was made here.

mod best_score;
mod bound;
mod exhaustion;
mod list;
mod order;
mod scores;
mod secrets;
mod tables;
#[cfg(test)]
mod tests;

pub use best_score::{chance_at_least, chance_at_least_of_full};
pub use bound::{BoundedList, ListBound};
pub use list::CheckedList;
pub use order::OrderedList;
pub use scores::{ScoreClass, ScoreTable, Standing};
pub use secrets::Secrets;
