//! Broken combination locks: lists of tries that are sure to open them.
//!
//! In coding terms a list of tries is a covering code: rings are coordinates, tries are codewords,
//! and the rings that may be wrong are the covering radius. Symbols count from 0 here.
//!
//! ```
//! use nimlock::Budget;
//! use nimlock::lock::{Lock, LockJob};
//!
//! let lock = Lock::new([8, 8, 8])?.with_matching(2)?;
//! let answer = LockJob::new(lock).run(&Budget::default())?;
//! assert_eq!((answer.size(), answer.is_optimal()), (32, true));
//! # Ok::<(), nimlock::Error>(())
//! ```

mod answer;
pub(crate) mod board;
pub(crate) mod bounds;
pub(crate) mod check;
mod cube;
mod explain;
pub(crate) mod header;
pub(crate) mod improve;
mod job;
pub(crate) mod known;
pub(crate) mod list;
pub(crate) mod open;
pub(crate) mod options;
pub(crate) mod picture;
pub(crate) mod published;
mod puzzle;
mod question;
pub(crate) mod real;
pub(crate) mod records;
mod rings;
mod symbols;
pub(crate) mod table;
pub(crate) mod unit;

pub use answer::LockAnswer;
pub use bounds::{BoundsAnswer, BoundsJob};
pub use check::{AnalyseAnswer, AnalyseJob, CheckAnswer, CheckJob};
pub use job::{LockJob, Method};
pub use list::{Layout, ListFormat};
pub use published::PublishedTable;
pub use puzzle::Lock;
pub use real::{Order, RealAnswer, RealJob};
pub use rings::TypedRings;
pub use symbols::Symbols;

pub(crate) use cube::Cube;
pub(crate) use question::{Figures, Question, Solution};

use nimlock_limits::Exceeded;
use nimlock_verify::Flaw;

use crate::budget::Meter;
use crate::{Error, ErrorKind};

/// The error for a flaw in nimlock's own work: it was too large to check, or else a bug.
pub(crate) fn own_flaw(flaw: Flaw, meter: &Meter) -> Error {
    match flaw {
        Flaw::Exceeded(Exceeded::Memory { needed }) => {
            meter.refuse("checking the tries", Exceeded::Memory { needed })
        }
        Flaw::Exceeded(Exceeded::Stopped) => meter.refuse("checking the answer", Exceeded::Stopped),
        Flaw::False(reason) => Error::new(
            ErrorKind::Internal,
            format_args!(
                "the checker rejected nimlock's own answer ({reason}); please report this bug"
            ),
        ),
    }
}
