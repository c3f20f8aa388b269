//! The questions about games, as the ways in ask them.

pub(crate) mod count;
pub(crate) mod hackenbush;
pub(crate) mod multiply;
pub(crate) mod nim;
pub(crate) mod play;
