//! The questions about locks, as the ways in ask them.

pub(crate) mod board;
pub(crate) mod lock;
pub(crate) mod search;
