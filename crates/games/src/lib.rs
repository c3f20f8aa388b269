//! Impartial games: rules, winning moves, Grundy sequences, periods and misère play.
//!
//! Nothing here prints, reads a clock or touches a file. Long work takes `Limits`.
//!
//! Each module uses only those before it: `play`, [`graph`], [`typed`], [`rules`], [`sequence`], [`misere`],
//! [`position`], and last [`count`] and [`hackenbush`].

pub mod count;
pub mod graph;
pub mod hackenbush;
pub mod misere;
mod play;
pub mod position;
pub mod rules;
pub mod sequence;
pub mod typed;
