//! The commands for positions.

mod count;
mod graph;
mod nim;
mod play;
mod typed;
