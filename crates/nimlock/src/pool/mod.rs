//! Football pools. A reduced system is a list of tries: matches are rings, and the signs chosen for
//! a match are its symbols.
//!
//! ```
//! use nimlock::Budget;
//! use nimlock::pool::{Coupon, PoolJob, ScoreJob};
//!
//! let coupon: Coupon = "1X2 1X2 1 1X2 X 1X2".parse()?;
//! let system = PoolJob::new(coupon.with_guarantee(5)?).run(&Budget::default())?;
//! assert_eq!(system.rows().len(), 9);
//!
//! let played = ScoreJob::new(system.rows().join("\n"), "2X11X2".parse()?);
//! assert!(played.run(&Budget::default())?.best() >= 5);
//! # Ok::<(), nimlock::Error>(())
//! ```

mod answer;
mod audit;
mod chances;
mod condition;
mod coupon;
mod files;
mod job;
mod price;
pub(crate) mod request;
mod results;
mod score;
pub(crate) mod signs;
mod table;

pub use answer::PoolAnswer;
pub use audit::AuditAnswer;
pub use condition::Condition;
pub use coupon::Coupon;
pub use files::{AuditJob, RowFormat, RowWriter, ScoreJob};
pub use job::PoolJob;
pub use price::Price;
pub use results::Results;
pub use score::ScoreAnswer;

pub(crate) use chances::Chances;
pub(crate) use condition::Conditions;
