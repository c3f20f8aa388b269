//! Graphs of positions and moves, bushes, and files of positions.
//!
//! Where a file has two readings that could give different answers, it is refused, and the message
//! names the flag that settles it.

pub(crate) mod batch;
mod counted;
mod document;
mod dot;
mod drawing;
mod lines;
mod list;
mod read;
mod sheet;
#[cfg(test)]
mod tests;

pub use read::GraphFormat;
