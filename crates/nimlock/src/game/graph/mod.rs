//! What a file means as a graph of moves, or as a bush.
//!
//! Where a file has two readings that could give different answers, it is refused, and the message
//! names the option that settles it.

mod counted;
mod doubts;
mod drawing;
mod edges;
mod format;
mod list;
mod matrix;
mod notes;
mod read;
#[cfg(test)]
mod tests;
mod tree;
mod words;

pub(crate) use drawing::{Drawn, Reading};
pub use format::GraphFormat;
pub(super) use notes::Purpose;
pub(super) use read::read;
