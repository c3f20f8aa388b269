//! The questions about sequences, as the ways in ask them.

pub(crate) mod period;
pub(crate) mod values;
