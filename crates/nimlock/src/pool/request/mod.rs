//! The questions about pools, as the ways in ask them.

pub(crate) mod pool;
pub(crate) mod score;
