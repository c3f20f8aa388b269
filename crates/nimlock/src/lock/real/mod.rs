//! A lock in someone's hands: worn, half remembered, and tried by an owner with little patience.

mod answer;
pub(crate) mod checklist;
mod clicks;
mod job;
mod list;

pub use self::answer::RealAnswer;
pub use self::job::{Order, RealJob};
