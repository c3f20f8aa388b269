//! Rows of a football pool, and chances, as operators and programs write them.

mod cells;
mod chances;
mod export;
mod jobs;
mod operator;
mod rows;
#[cfg(test)]
mod tests;
mod writer;

pub use self::export::RowFormat;
pub(crate) use self::export::{Export, Slip};
pub use self::jobs::{AuditJob, ScoreJob};
pub(crate) use self::rows::{RowFile, holds_rows};
pub use self::writer::RowWriter;
