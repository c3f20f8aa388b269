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
mod batch;
pub(crate) mod count;
mod custom;
mod explain;
mod graph;
pub(crate) mod hackenbush;
mod heat_map;
mod job;
mod limits;
pub(crate) mod losing;
mod moves;
pub(crate) mod multiply;
pub(crate) mod nim;
pub(crate) mod options;
pub(crate) mod parts;
pub(crate) mod play;
mod position;
mod rules;
pub(crate) mod scene;
mod table;
pub(crate) mod typed;

pub use answer::NimAnswer;
pub(crate) use answer::repeating;
pub use count::{CountAnswer, CountJob};
pub use custom::{Game, GameAnswer, GameJob};
pub use hackenbush::{Bush, HackenbushAnswer, HackenbushJob};
pub use job::NimJob;
pub use moves::Move;
pub use position::Position;
pub use rules::Rules;
pub use table::{TableAnswer, TableJob};

pub use graph::GraphFormat;

pub use multiply::nim_product;
pub(crate) use position::{PartAt, Reader, Size};
