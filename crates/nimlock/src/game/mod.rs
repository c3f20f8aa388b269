//! Take-away games: who wins, by which moves, and why.
//!
//! ```
//! use nimlock::Budget;
//! use nimlock::game::{NimJob, Position, Rules};
//!
//! let position = Position::new(&Rules::default(), [3u32, 5, 8])?;
//! let answer = NimJob::new(position).run(&Budget::default())?;
//! assert!(answer.first_wins());
//! assert_eq!(answer.moves()[0].to_string(), "Take 2 from heap 3");
//! # Ok::<(), nimlock::Error>(())
//! ```

mod answer;
mod count;
mod custom;
mod explain;
pub(crate) mod graph;
mod hackenbush;
mod heat_map;
mod job;
pub(crate) mod limits;
mod moves;
pub(crate) mod play;
mod position;
pub(crate) mod request;
mod rules;
pub(crate) mod scene;
mod table;
pub(crate) mod typed;

pub use answer::NimAnswer;
pub use count::{CountAnswer, CountJob};
pub use custom::{Game, GameAnswer, GameJob};
pub use hackenbush::{Bush, HackenbushAnswer, HackenbushJob};
pub use job::NimJob;
pub use moves::Move;
pub use position::Position;
pub use rules::Rules;
pub use table::{TableAnswer, TableJob};

pub use graph::GraphFormat;

pub(crate) use job::Session;
pub(crate) use position::{Reader, Size};

/// The nim product of `a` and `b`. With the Nim-sum `a ^ b`, it makes the 64-bit numbers a field.
///
/// ```
/// assert_eq!(nimlock::game::nim_product(8, 8), 13);
/// ```
pub fn nim_product(a: u64, b: u64) -> u64 {
    nimlock_games::position::nimber::product(a, b)
}
