//! A lock of one's own whose code is lost: what to try, in which order, and how long it will take.
//!
//! ```
//! use nimlock::Budget;
//! use nimlock::unlock::{LockKind, UnlockJob};
//!
//! let job = UnlockJob::new(LockKind::Wheels).wheels(4).near("4721");
//! let answer = job.run(&Budget::default())?;
//! assert_eq!((answer.size(), &answer.tries()[0][..]), (10_000, &[4, 7, 2, 1][..]));
//!
//! let keypad = UnlockJob::new(LockKind::Keypad).run(&Budget::default())?;
//! assert_eq!(keypad.sequence().map(<[u32]>::len), Some(10_003));
//! # Ok::<(), nimlock::Error>(())
//! ```

mod answer;
mod buttons;
mod job;
mod options;
mod popular;
pub(crate) mod request;
mod runs;
#[cfg(test)]
mod tests;
mod typed;
mod wheels;
mod words;

pub use answer::UnlockAnswer;
pub use options::{LockKind, Turn, UnlockJob};
