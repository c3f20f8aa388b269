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
//!
//! let week = "Ajax - PSV 2.10 3.40 3.50\nLens - Nice 1.85 3.40 4.50\nRoma - Como 1.50 4.00 6.50";
//! let job = PoolJob::from_chances(week)?.money("1".parse()?).price("0.50".parse()?);
//! let likeliest = job.guarantee(3).run(&Budget::default())?;
//! assert_eq!(likeliest.rows(), ["111", "X11"]);
//! # Ok::<(), nimlock::Error>(())
//! ```

mod answer;
pub(crate) mod audit;
mod chances;
mod choice;
mod claim;
mod condition;
mod coupon;
mod export;
pub(crate) mod job;
mod names;
pub(crate) mod odds;
mod operator;
mod placing;
mod price;
mod prospects;
mod results;
mod rows;
pub(crate) mod score;
mod signs;
mod table;

pub use answer::PoolAnswer;
pub use audit::{AuditAnswer, AuditJob};
pub use condition::Condition;
pub use coupon::Coupon;
pub use export::{RowFormat, RowWriter};
pub use job::PoolJob;
pub use price::{Price, Prizes};
pub use results::Results;
pub use score::{ScoreAnswer, ScoreJob};
