//! Formats for graphs that announce themselves: DOT, Pajek and DIMACS.
//!
//! A graph may be far larger than its text, so it goes to a [`Drawing`] as it is parsed.

mod dimacs;
mod dot;
mod drawing;
mod numbered;
mod pajek;

pub use dimacs::dimacs;
pub use dot::{dot, is_dot};
pub use drawing::{Drawing, Lines, Note, Part};
pub use pajek::pajek;
